from itertools import combinations

import pytest

from papayoo_league.club.competitions import nights
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.play import sessions
from papayoo_league.club.play.sessions import Plan
from tests.support.clubs import asked, refused


def seat(club, count, plan=None, *, yes=False, **options):
    present = [f"Player {number}" for number in range(1, count + 1)]
    return club.write(nights.seat, present, plan, split=Split(**options), yes=yes).rotations[0]


def pairs(rotation):
    return {frozenset(pair) for t in rotation.tables for pair in combinations(t.players, 2)}


@pytest.mark.parametrize(
    ("count", "options", "sizes"),
    [
        (11, {}, [4, 4, 3]),
        (5, {}, [5]),
        (13, {"table_size": 6}, [5, 4, 4]),
        (9, {"tables": 2}, [5, 4]),
    ],
)
def test_everyone_gets_a_seat(club, count, options, sizes):
    tables = seat(club, count, **options).tables
    assert [len(table.players) for table in tables] == sizes
    assert len({player for table in tables for player in table.players}) == count


def test_a_table_is_scored_by_its_number(club):
    tables = seat(club, 7, Plan(rounds=2)).tables
    sheet = club.record("100 100 50", table=2)
    assert (sheet.id, sheet.table, sheet.status) == (tables[1].session_id, 2, "open")
    assert club.record("100 100 50 250", table=1, totals=True).status == "finished"
    with refused("not_found"):
        club.record("100 100 50", table=3)


def test_pairs_who_met_tonight_and_then_last_week_are_avoided(club, clock):
    last_week = seat(club, 16)
    clock.wait(weeks=1)
    first = seat(club, 16)
    with asked("other_table:8"):
        seat(club, 16)
    second = seat(club, 16, yes=True)
    assert (first.number, second.number) == (1, 2)
    assert not pairs(first) & pairs(second)
    assert not pairs(last_week) & pairs(first)


def test_a_latecomer_is_taken_in_by_a_redraw_until_someone_has_played(club):
    seat(club, 7)
    again = seat(club, 8, redraw=True)
    assert [len(sheet.seats) for sheet in club.read(sessions.search)] == [4, 4]
    club.record("62 0 148 40", session_id=again.tables[0].session_id)
    with refused("table_started"):
        seat(club, 9, redraw=True)
