"""Whether the title race's chances come true, on simulated clubs whose bots play real cards.

Run `python -m benchmarks.title_race [SEASONS]`. It fails if a band of chances is more than 5 points
from what happened, if someone wins after being ruled out, or if 60 players take a second.
"""

import datetime as dt
import sys
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from multiprocessing import Pool
from random import Random
from statistics import fmean

from benchmarks.ratings import clubs
from papayoo_league.rules import title_race
from papayoo_league.rules.games import Line, progress
from papayoo_league.rules.rating import NEWCOMER, Rating, rate
from papayoo_league.rules.scoring import PARTS, Scoring, SessionScore, score_of, seat_results
from papayoo_league.rules.seasons import Night, Season
from papayoo_league.rules.standings import Rules, TieBreak, rank

RULES = {
    "challenge": Rules(Scoring.CHALLENGE, tie_breaks=(TieBreak.PAR,)),
    "par": Rules(),
    "places, best 20": Rules(Scoring.PLACES, best=20),
}
NIGHTS_LEFT = (20, 15, 10, 5, 2)
BANDS = (0.02, 0.1, 0.3, 0.5, 0.7, 0.9)

Forecast = tuple[float, bool, float]
"""A chance, whether they could still win, and their share of the title in the end."""


def nights_of(club: clubs.Club, rules: Rules) -> Iterator[tuple[Night, dict[int, Rating]]]:
    ratings: dict[int, Rating] = {}
    for number in range(clubs.NIGHTS):
        results = defaultdict(list)
        for key, game in enumerate(club.sessions):
            if game.night != number:
                continue
            seats = list(range(len(game.players)))
            so_far = progress(len(seats), [Line(seats, points, None) for points in game.rounds])
            before = [ratings.get(player, NEWCOMER) for player in game.players]
            rated = rate(before, game.totals, len(game.rounds))
            for one in seat_results(so_far, [0] * len(seats), Fraction(1)):
                player, over = game.players[one.seat], one.points * PARTS - one.par
                figures = (one.places_top, one.places_bottom, one.standard)
                score = score_of(rules.scoring, over, one.rounds, *figures)
                results[player].append(SessionScore(key, one.points, one.rounds, over, 0, score))
                ratings[player] = rated[one.seat].after
        yield Night(dt.date(2026, 1, 2) + dt.timedelta(weeks=number), results, rules, ()), ratings


def forecasts(seed: int) -> dict[str, list[Forecast]]:
    club, found = clubs.simulate(seed), {}
    for name, rules in RULES.items():
        season, races = Season(rules), []
        for number, (night, ratings) in enumerate(nights_of(club, rules), 1):
            season = season.then([night])
            if (left := clubs.NIGHTS - number) in NIGHTS_LEFT:
                races.append(title_race.race(season, ratings, (), left, left))
        first = [x.tally.player_id for x in rank(season.tallies.values(), rules) if x.rank == 1]
        found[name] = [
            (one.title, one.can_win, (player in first) / len(first))
            for race in races
            for player, one in race.items()
        ]
    return found


def report(name: str, made: Sequence[Forecast]) -> bool:
    bands = defaultdict(list)
    for chance, _can_win, won in made:
        bands[bisect(BANDS, chance)].append((chance, won))
    means = [(len(own), *map(fmean, zip(*own, strict=True))) for _at, own in sorted(bands.items())]
    out = [won for _chance, can_win, won in made if not can_win]
    cells = (f"{said:.0%}, {came:.0%} of {count}" for count, said, came in means)
    gap = max(abs(said - came) for _count, said, came in means)
    print(f"| {name} | {' | '.join(cells)} | {100 * gap:.1f} | {sum(out):.0f} of {len(out)} |")
    return gap <= 0.05 and not sum(out)


def seconds_for_60(nights_left: int) -> float:
    rng, rules = Random(0), RULES["challenge"]
    results = (
        {p: [SessionScore(n, 500, 8, rng.randrange(10**4), 0, Fraction())] for p in range(60)}
        for n in range(10)
    )
    season = Season(rules).then([Night(dt.date.min, one, rules, ()) for one in results])
    start = time.process_time()
    title_race.race(season, dict.fromkeys(range(60), NEWCOMER), (), nights_left, nights_left)
    return time.process_time() - start


if __name__ == "__main__":
    slowest = max(map(seconds_for_60, (1, 5, 20, 40, title_race.MOST_NIGHTS_LEFT)))
    print(f"60 players who always come: {slowest:.2f} s at the slowest.\n")
    with Pool() as pool:
        seasons = pool.map(forecasts, range(6000, 6000 + int(next(iter(sys.argv[1:]), 300))))
    print("Each band gives the chance that was said, and how often it came true.")
    print("The last cells are the widest gap in points, and the titles of those ruled out.\n")
    met = [report(name, [one for its in seasons for one in its[name]]) for name in RULES]
    sys.exit(not (all(met) and slowest < 1))
