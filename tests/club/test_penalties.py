"""A penalty stays with its player."""

from fractions import Fraction

import pytest

from papayoo_league.club.competitions import (
    draws,
    entrants,
    join_and_leave,
    leagues,
    moves,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.deleting_players import delete_player
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.play import penalties, rounds, sessions
from papayoo_league.club.results import ratings, statistics
from papayoo_league.transfers import verifying
from tests.support.clubs import refused
from tests.support.events import Event, names, table_of

FOUR = ("Ana", "Ben", "Chloé", "Dev")
sqlite_only = pytest.mark.parametrize("engine", ["sqlite"])


def penalised(club):
    """Each penalty in force, as its session, its player and its points."""
    club.read(verifying.verify)
    return [(s.id, p.name, p.points) for s in club.read(sessions.search) for p in s.penalties]


def ben_leaves_with_a_penalty(club, reason="late"):
    sheet = club.write(sessions.start, FOUR)
    club.write(penalties.give, sheet.id, "Ben", 200, reason)
    return club.write(join_and_leave.leave, sheet.id, ["Ben"], yes=True)


@pytest.mark.parametrize("leaving", [entrants.withdraw, entrants.disqualify])
def test_withdrawing_does_not_shed_it(club, leaving):
    event = Event(club, 4, rotations=2)
    [[ben, *_others]] = names(event.draw())
    club.record("0 80 85 85", session_id=1)
    event.draw()
    club.write(penalties.give, 2, ben, 200, "rude")
    event.do(leaving, [ben] if leaving is entrants.withdraw else ben)
    club.record("80 85 85", session_id=2)
    event.do(tournaments.finish)
    *_others, last = event.standings().values()
    # 62.5 under par, then the worst result of the rotation that he missed, and the penalty.
    assert (last.name, last.score) == (ben, Fraction(-125, 2) + Fraction(5, 3) + 200)
    assert (last.sessions, last.points, last.missed) == (1, 200, 1)


def test_leaving_a_club_night_does_not_shed_it_and_it_is_no_session(club):
    club.write(leagues.create, "Best", LeagueSettings(best=1))
    club.play("Ana=80 Ben=0 Chloé=85 Dev=85")
    before = club.read(statistics.profile, "Ben").rating
    ben_leaves_with_a_penalty(club)
    sheet = club.record("80 85 85")
    assert [(s.name, s.total, s.rounds, s.place) for s in sheet.seats][3] == ("Ben", 200, 0, None)
    for scope in ({"tonight": True}, {}, {"league": "Best"}):
        *_others, last = club.standings(**scope).values()
        assert (last.name, last.score, last.sessions, last.dropped) == ("Ben", 137.5, 1, ())
    ben = club.read(statistics.profile, "Ben")
    assert (ben.points, ben.sessions, ben.rating, len(ben.head_to_head)) == (200, 1, before, 3)


@sqlite_only
@pytest.mark.parametrize("scoring", ["par", "average", "places", "standard"])
def test_someone_who_has_only_a_penalty_is_listed_but_neither_ranked_nor_rated(club, scoring):
    settings = LeagueSettings(scoring=scoring, tie_breaks=["best-session", "average"])
    club.write(leagues.create, "L", settings)
    ben_leaves_with_a_penalty(club)
    club.record("80 85 85")
    ben = club.standings(league="L")["Ben"]
    assert (ben.rank, ben.sessions, ben.points) == (None, 0, 200)
    assert "Ben" not in [line.name for line in club.read(ratings.table)]
    assert club.read(statistics.profile, "Ben").rating is None


@sqlite_only
def test_it_counts_in_his_total_if_he_comes_back_and_he_goes_with_it_if_it_is_cancelled(club):
    ben_leaves_with_a_penalty(club)
    club.write(join_and_leave.join, 1, ["Ben"], yes=True)
    assert club.record("Ana=80 Ben=0 Chloé=85 Dev=85").by_place[-1].name == "Ben"
    club.write(rounds.undo, 1)
    club.write(join_and_leave.leave, 1, ["Ben"], yes=True)
    club.record("80 85 85")
    assert club.write(penalties.cancel, 1, 1).names == ["Ana", "Chloé", "Dev"]
    assert penalised(club) == []


@sqlite_only
def test_it_outlasts_a_void_table_only_if_nothing_was_played_there(club):
    ben_leaves_with_a_penalty(club)
    club.write(sessions.void, 1)
    assert club.standings()["Ben"].points == 200
    club.write(sessions.reopen, 1)
    club.record("80 85 85")
    club.write(sessions.void, 1)
    assert club.standings() == {}


@sqlite_only
def test_a_redraw_keeps_it_with_or_without_the_player(club):
    club.write(nights.seat, FOUR)
    club.write(penalties.give, 1, "Ben", 20, "late")
    club.write(nights.seat, ["Ana", "Chloé", "Dev"], split=Split(redraw=True))
    assert penalised(club) == [(2, "Ben", 20)]
    club.write(nights.seat, FOUR, split=Split(redraw=True))
    assert penalised(club) == [(3, "Ben", 20)]
    with refused("has_penalty"):
        club.write(nights.cancel)


def test_in_a_tournament_it_follows_a_swap_and_a_redraw_and_stops_a_cancelling(club):
    event = Event(club, 8)
    first, second = event.draw()
    one, other = first.players[0].name, second.players[0].name
    club.write(penalties.give, 1, one, 20, "late")
    club.write(penalties.give, 2, other, 30, "late")
    event.do(moves.swap, one, other)
    assert penalised(club) == [(1, other, 30), (2, one, 20)]
    with refused("has_penalty"):
        event.do(draws.cancel)
    tables = event.draw(different=True)
    assert set(penalised(club)) == {
        (table_of(one, tables).session_id, one, 20),
        (table_of(other, tables).session_id, other, 30),
    }
    assert [len(sheet.seats) for sheet in club.read(sessions.search)] == [4, 4]


@sqlite_only
def test_a_merge_anonymising_and_deleting_reach_it(club):
    ben_leaves_with_a_penalty(club, "Ben was late")
    club.record("80 85 85")
    club.write(players.add, "Robert")
    club.write(merges.merge, "Ben", "Robert")
    assert penalised(club) == [(1, "Robert", 200)]
    club.write(merges.unmerge, "Ben")
    ben = club.write(anonymising.anonymise, "Ben", yes=True).id
    assert club.read(sessions.show, 1).penalties[0].reason == "…"
    club.write(delete_player, ben)
    assert penalised(club) == []


def test_deleting_an_unplayed_tournament_takes_its_penalty_out_of_the_results(club):
    event = Event(club, 4)
    event.draw()
    club.write(penalties.give, 1, "Player 1", 20, "late")
    club.write(tournaments.delete, "Open")
    assert club.read(verifying.verify).results == 0
