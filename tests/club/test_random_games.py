"""Seeded games in which players leave, join and come back, against independent arithmetic."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import groupby
from statistics import mean, pstdev

import pytest

from papayoo_league.club.competitions import join_and_leave, leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import penalties, rounds, sessions, totals
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.results import ratings
from papayoo_league.rules.rating import NEWCOMER, rate
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.storage.database import Database
from papayoo_league.transfers import exports, importing, verifying
from tests.support.clubs import Club
from tests.support.play import NAMES, play_round

EVERYONE = [*NAMES, "Iris", "Jules"]
SCORINGS = ("par", "average", "places", "standard")


class Game:
    """What really happened: each round as {name: points}."""

    def __init__(self, planned, until):
        self.planned, self.until, self.rounds, self.penalties = planned, until, [], Counter()

    def total(self, name, among=None):
        return sum(one.get(name, 0) for one in (self.rounds if among is None else among))

    def played(self, name):
        return [one for one in self.rounds if name in one]

    def is_over(self, seated):
        if self.until:
            return any(self.total(name) >= self.until for name in seated)
        return len(self.rounds) == self.planned

    def results(self):
        """For each player: their place, their win, and their score under each scoring."""
        names = {name for one in self.rounds for name in one}
        most = max(len(self.played(name)) for name in names)
        placed = [name for name in names if len(self.played(name)) == most]
        done = max(map(self.total, names)) if self.until else len(self.rounds)
        weight = min(1, Fraction(done, self.until or self.planned))
        for name in names:
            own, is_placed = self.played(name), name in placed
            rivals = placed if is_placed else [x for x in names if all(x in one for one in own)]
            field = {
                x: self.total(x, None if is_placed else own) + self.penalties[x] for x in rivals
            }
            total, others = field[name], [field[x] for x in rivals if x != name]
            place = 1 + sum(other < total for other in others) if is_placed else None
            beaten = sum((other > total) + Fraction(other == total, 2) for other in others)
            points = 10 * beaten / len(others) if others else 10 if is_placed else 5
            standard = (total - mean(field.values())) / (pstdev(field.values()) or 1)
            share = Fraction(len(own), len(self.rounds))
            yield (
                name,
                place,
                Counter(
                    wins=int(place == 1 and weight >= 0.5),
                    rounds=len(own),
                    par=total - sum(Fraction(250, len(one)) for one in own),
                    places=points * share * weight,
                    standard=standard * share,
                ),
            )


def play(club, rng):
    """Some tables record each round, and some only give their totals when they must."""
    game = Game(*rng.choice([(rng.randint(2, 6), None), (None, rng.randint(200, 500))]))
    seated, on_paper = rng.sample(EVERYONE, rng.randint(3, 6)), rng.random() < 0.3
    key = club.write(sessions.start, seated, sessions.Plan(game.planned, game.until)).id
    while True:
        game.rounds.append(dict(zip(seated, play_round(rng, len(seated)).points, strict=True)))
        if not on_paper:
            assert club.write(
                rounds.add, key, Entry(scores=[*game.rounds[-1].values()]), yes=True
            ).sheet.unfinished != game.is_over(seated)
        if rng.random() < 0.15:
            game.penalties[name := rng.choice(seated)] += 30
            club.write(penalties.give, key, name, 30, "revoke")
        if game.is_over(seated) or rng.random() < 0.1:
            break
        for _change in range(rng.choice([0, 0, 1, 2])):
            so_far = [game.total(name) for name in seated] * on_paper
            if len(seated) > 3 and (len(seated) == 8 or rng.random() < 0.5):
                seated.remove(name := rng.choice(seated))
                club.write(join_and_leave.leave, key, [name], totals=so_far)
            else:
                name, after = (
                    rng.choice([x for x in EVERYONE if x not in seated]),
                    rng.choice(seated),
                )
                seated.insert(seated.index(after) + 1, name)
                club.write(join_and_leave.join, key, [name], after, totals=so_far)
    if on_paper:
        club.write(totals.add, key, Entry(scores=list(map(game.total, seated))), yes=True)
    return game, club.write(sessions.finish, key)


@pytest.mark.parametrize("seed", range(4))
def test_sheets_standings_and_ratings_are_what_the_rounds_give(seed, clock):
    rng, club = random.Random(seed), Club(Database.in_memory(clock=clock))
    club.write(players.add_all, EVERYONE, yes=True)
    sums, rated = defaultdict(Counter), defaultdict(lambda: NEWCOMER)
    for _game in range(15):
        game, sheet = play(club, rng)
        shown = {seat.name: (seat.total, seat.rounds, seat.place) for seat in sheet.seats}
        for name, place, result in game.results():
            assert shown.pop(name) == (
                game.total(name) + game.penalties[name],
                result["rounds"],
                place,
            )
            sums[name].update(result, sessions=1)
        assert not shown
        for names, run in groupby(game.rounds, sorted):
            run = list(run)
            updates = rate([rated[x] for x in names], [game.total(x, run) for x in names], len(run))
            rated |= {name: update.after for name, update in zip(names, updates, strict=True)}

    elsewhere = Club(Database.in_memory(clock=clock))
    elsewhere.write(importing.store, read_sheet(writing.to_csv(club.read(exports.rounds))), "x.csv")
    for one in (club, elsewhere):
        one.read(verifying.verify)
        assert {x.name: x.rating for x in one.read(ratings.table)} == {
            n: r.value for n, r in rated.items()
        }
        assert {n: line.score for n, line in one.standings().items()} == {
            n: s["par"] for n, s in sums.items()
        }
        for scoring in SCORINGS:
            one.write(leagues.create, scoring, LeagueSettings(scoring=scoring))
            for name, line in one.standings(league=scoring).items():
                due = sums[name]
                score = due["par"] / due["rounds"] if scoring == "average" else due[scoring]
                assert line.score == (
                    pytest.approx(score, abs=1e-7) if scoring == "standard" else score
                )
                assert (line.sessions, line.wins, line.rounds) == (
                    due["sessions"],
                    due["wins"],
                    due["rounds"],
                )
