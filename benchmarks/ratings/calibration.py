"""Whether the chances that we forecast come true.

Strong favourites to win are rare, so `python -m benchmarks.ratings.calibration` repeats this
part alone on many more clubs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import hypot
from typing import NamedTuple

from benchmarks.ratings.clubs import CALIBRATION_SEEDS, simulate
from benchmarks.ratings.markdown import print_table, shown
from benchmarks.ratings.scoring import Estimate, Replay, replay
from benchmarks.ratings.systems import Ours
from papayoo_league.rules.forecast import chance_ahead, forecast

Outcomes = list[tuple[float, float]]  # a chance, and what happened


class Band(NamedTuple):
    """Forecasts within 10 points of each other. The figures are percentages."""

    lowest: int
    forecasts: int
    predicted: float
    gap: Estimate  # what happened, less what was predicted


def calibrate(replays: Iterable[Replay]) -> dict[str, list[Band]]:
    pairs, wins = [], []
    for club in replays:
        pairs.append(list(pair_outcomes(club)))
        wins.append(list(_win_outcomes(club)))
    return {"finishing ahead": bands(pairs), "winning": bands(wins)}


def pair_outcomes(club: Replay) -> Iterator[tuple[float, float]]:
    """From the favourite's side: the other side would only mirror it."""
    for player, rival, players, rounds, outcome in club.pairs:
        chance = chance_ahead(player, rival, players, rounds)
        yield (chance, outcome) if chance >= 0.5 else (1 - chance, 1 - outcome)


def _win_outcomes(club: Replay) -> Iterator[tuple[float, float]]:
    for before, session in club.tables:
        best = min(session.totals)
        for seat, total in zip(forecast(before, len(session.rounds)), session.totals, strict=True):
            yield seat.win, (total == best) / session.totals.count(best)


def bands(by_club: Iterable[Iterable[tuple[float, float]]]) -> list[Band]:
    tenths: dict[int, dict[int, Outcomes]] = defaultdict(lambda: defaultdict(list))
    for club, outcomes in enumerate(by_club):
        for chance, outcome in outcomes:
            tenths[min(9, int(chance * 10))][club].append((100 * chance, 100 * outcome))
    return [_band(10 * tenth, list(tenths[tenth].values())) for tenth in sorted(tenths)]


def _band(lowest: int, by_club: list[Outcomes]) -> Band:
    count = sum(map(len, by_club))
    predicted = sum(chance for club in by_club for chance, _ in club) / count
    gap = sum(outcome for club in by_club for _, outcome in club) / count - predicted
    # One misjudged player spoils many forecasts, so the error is taken between clubs.
    strays = [sum(outcome - chance - gap for chance, outcome in club) for club in by_club]
    return Band(lowest, count, predicted, Estimate(gap, hypot(*strays) / count))


def print_calibration(calibration: dict[str, list[Band]]) -> None:
    print_table(
        "Calibration, in percent",
        ["Chance of", "Band", "Forecasts", "Predicted", "Happened, less predicted"],
        (
            [
                kind,
                f"{band.lowest}–{band.lowest + 10}",
                f"{band.forecasts:,}",
                f"{band.predicted:.1f}",
                shown(band.gap, 1, "+"),
            ]
            for kind, its_bands in calibration.items()
            for band in its_bands
        ),
    )


if __name__ == "__main__":
    print(f"{len(CALIBRATION_SEEDS)} simulated clubs.")
    print_calibration(calibrate(replay(Ours(), simulate(seed)) for seed in CALIBRATION_SEEDS))
