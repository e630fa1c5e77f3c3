"""Simulated seasons, written out in each layout, must come back as they were played."""

import datetime as dt
import random
from itertools import accumulate

import pytest

from papayoo_league.errors import Refusal
from tests.spreadsheets.reading.support import DAY, played

CLUB = ["Max", "Mars", "Jo", "Min", "Don", "May", "Avril", "Jan", "Marie Place", "Zoë"]


def dealt(rng, players):
    points = [0] * players
    takers = rng.sample(range(players), rng.randint(2, min(players, 5)))
    for card in [*range(1, 21), 40]:
        points[rng.choice(takers)] += card
    return tuple(points)


def season(rng):
    sessions, date = [], DAY
    for _ in range(rng.randint(1, 6)):
        names = ()
        while not names or any(names == other[1] for other in sessions[-1:]):
            names = tuple(CLUB[i] for i in sorted(rng.sample(range(10), rng.randint(3, 7))))
        date += dt.timedelta(days=rng.choice([0, 7]))
        rounds = tuple(dealt(rng, len(names)) for _ in range(rng.randint(2, 5)))
        sessions.append((date, names, rounds))
    return sessions


def running(rounds):
    return list(zip(*map(accumulate, zip(*rounds, strict=True)), strict=True))


def wide(sessions, leads, written=list):
    yield [*leads, *CLUB]
    for label, (date, names, rounds) in enumerate(sessions, 1):
        for number, points in enumerate(written(rounds), 1):
            lead = {"Date": date, "Partie": label, "Manche": number}
            scores = dict(zip(names, points, strict=True))
            yield [*map(lead.get, leads), *(scores.get(name, "") for name in CLUB)]


def long(sessions, leads, written=list):
    yield [*leads, "Joueur", "Points"]
    for row in list(wide(sessions, leads, written))[1:]:
        scores = zip(CLUB, row[len(leads) :], strict=True)
        yield from ([*row[: len(leads)], name, points] for name, points in scores if points != "")


def by_player(sessions, leads, written=list):
    header, *rows = long(sessions, leads, written)
    return [header, *sorted(rows, key=lambda row: CLUB.index(row[-2]))]


def pads(sessions, leads, written=list):
    for date, names, rounds in sessions:
        yield [date]
        yield ["Joueur", *(f"Manche {n + 1}" for n in range(len(rounds)))]
        yield from zip(names, *written(rounds), strict=True)


def text(rows):
    return "\n".join(";".join(map(str, row)) for row in rows)


ALL = ("Date", "Partie", "Manche")
WAYS = [
    *((wide, leads) for leads in (ALL, ("Date", "Manche"), ("Date", "Partie"), ("Date",))),
    *((long, leads) for leads in (ALL, ("Date", "Manche"))),
    (by_player, ALL),
    (pads, ()),
]


@pytest.mark.parametrize("written", [list, running])
@pytest.mark.parametrize(("layout", "leads"), WAYS)
def test_rounds_come_back_as_played(layout, leads, written):
    for seed in range(30, 50):
        sessions = season(random.Random(seed))
        assert played(text(layout(sessions, leads, written)), zero_is_absent=False) == sessions, (
            seed
        )


@pytest.mark.parametrize(("layout", "leads"), [(wide, ("Date",)), (long, ("Date", "Partie"))])
def test_totals_come_back_as_totals(layout, leads):
    for seed in range(25):
        sessions = season(random.Random(seed))
        expected = [(date, names, running(rounds)[-1]) for date, names, rounds in sessions]
        rows = layout(sessions, leads, lambda rounds: running(rounds)[-1:])
        assert played(text(rows), zero_is_absent=False) == expected, seed


@pytest.mark.parametrize("leads", [("Date", "Partie"), ("Date",)])
def test_a_long_table_with_no_round_numbers_is_read_rightly_or_refused(leads):
    taken = 0
    for seed in range(25):
        sessions = season(random.Random(seed))
        try:
            found = played(text(long(sessions, leads)))
        except Refusal:
            continue
        taken += 1
        assert found == sessions, seed
    assert taken > 10
