"""What a sync holds back in leagues, tournaments and seatings."""

import datetime as dt

import pytest

from papayoo_league.club.competitions import (
    draws,
    entrants,
    join_and_leave,
    knockouts,
    leagues,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import merges, players
from papayoo_league.club.play import corrections, penalties, rounds, sessions
from papayoo_league.presentation import sync_words
from papayoo_league.sync import settling
from tests.support.clubs import TONIGHT, entry, refused
from tests.support.copies import both_ways, points, reasons, settle, take
from tests.support.histories import closed_tables
from tests.support.play import NAMES

FIRST = "Ana=62 Ben=0 Chloé=148 Dev=40"
SECOND = [10, 20, 30, 190]


@pytest.mark.parametrize(
    ("on_the_closed_copy", "keep", "rounds_left", "closed"),
    [
        (True, "ours", 1, True),
        (True, "theirs", 2, False),
        (True, "both", 2, True),
        (False, "ours", 2, False),
        (False, "theirs", 1, True),
        (False, "both", 2, True),
    ],
)
def test_a_round_for_a_league_closed_meanwhile(
    a, part, on_the_closed_copy, keep, rounds_left, closed
):
    a.play(FIRST)
    b = part(a)
    a.write(leagues.create, "2026")
    a.write(leagues.close, "2026", answer="keep")
    table = a.standings(league="2026")
    b.play("Gus=5 Hana=205 Ana=40")
    b.write(players.rename, "Dev", "Devi")
    take(a, b), take(b, a)
    assert reasons(a) == reasons(b) == ["closed_league"]
    assert [x.score for x in a.standings(league="2026").values()] == [
        x.score for x in table.values()
    ]
    assert "Devi" in a.standings()
    [card] = a.read(settling.search)
    assert [sync_words.choice(card, one) for one in card.choices[:2]] == [
        "Keep this copy's (sets aside 1 round)",
        "Keep the other copy's (reopens what was closed)",
    ]
    settler, other = (a, b) if on_the_closed_copy else (b, a)
    settle(settler, keep)
    both_ways(other, settler)
    assert (len(points(a)), a.read(leagues.show, "2026").closed) == (rounds_left, closed)


@pytest.mark.parametrize(("keep", "name"), [("ours", "Chole"), ("theirs", "Chloé")])
def test_a_merge_does_not_move_a_table_that_was_closed_meanwhile(a, part, keep, name):
    a.play("Ana=62 Ben=0 Chole=188")
    a.write(leagues.create, "2026")
    b = part(a)
    a.write(leagues.close, "2026", answer="keep")
    b.write(merges.merge, "Chole", "Chloé")
    take(a, b)
    assert "Chole" in a.standings(league="2026")
    settle(a, keep)
    both_ways(b, a)
    assert b.read(players.show, "Chole").name == name
    assert name in b.standings(league="2026")


@pytest.mark.parametrize("keep", ["ours", "theirs"])
def test_rival_draws_are_kept_or_discarded_whole_with_what_followed(a, part, keep):
    a.write(tournaments.create, "Open", TournamentSettings(rounds=1, seed=1))
    a.write(entrants.add, "Open", NAMES)
    b = part(a)
    b.write(entrants.withdraw, "Open", ["Hana"])
    for club in (a, b):
        for table in club.write(draws.draw, "Open").rotations[0].tables:
            club.write(
                rounds.add, table.session_id, entry("10 " * (len(table.players) - 1) + "rest")
            )
    b.write(draws.draw, "Open")
    wanted = points({"ours": a, "theirs": b}[keep])
    mine = points(a)
    take(a, b)
    assert (reasons(a), points(a)) == (["rival_draws"], mine)
    settle(a, keep)
    both_ways(b, a)
    assert sorted(points(b)) == sorted(wanted)


def test_a_draw_taken_back_on_one_copy_and_played_on_the_other_is_a_conflict(a, part):
    a.write(nights.seat, NAMES)
    b = part(a)
    a.write(nights.cancel)
    b.write(rounds.add, 1, entry("10 20 30 190"))
    take(a, b)
    assert (reasons(a), points(a)) == (["rival_draws"], [])
    settle(a, "theirs")
    both_ways(b, a)
    assert points(a) == [[SECOND], []]


def test_a_night_seated_on_both_copies_is_a_conflict(a, part):
    b = part(a)
    a.write(nights.seat, NAMES)
    b.write(nights.seat, NAMES[:7])
    take(a, b)
    assert reasons(a) == ["rival_draws"]
    settle(a, "theirs")
    both_ways(b, a)
    assert sorted(len(sheet.seats) for sheet in a.read(sessions.search)) == [3, 4]


@pytest.mark.parametrize(
    ("keep", "left"),
    [
        ("ours", {"2026": "challenge"}),
        ("theirs", {"2026": "places"}),
        ("both", {"2026": "challenge", "2026 (2)": "places"}),
    ],
)
def test_two_leagues_of_one_name(a, part, keep, left):
    b = part(a)
    a.write(leagues.create, "2026")
    b.write(leagues.create, "2026", LeagueSettings(scoring="places"))
    take(a, b)
    settle(a, keep)
    both_ways(b, a)
    assert {league.name: league.rules.scoring for league in b.read(leagues.search)} == left


@pytest.mark.parametrize(("keep", "drawn"), [("ours", 1), ("theirs", 2)])
def test_a_tournament_that_was_finished_here_is_not_played_on_unasked(a, part, keep, drawn):
    a.write(tournaments.create, "Open", TournamentSettings(rounds=1, seed=1))
    a.write(entrants.add, "Open", NAMES[:4])
    a.write(draws.draw, "Open")
    a.record("10 20 30 190", table=1)
    b = part(a)
    a.write(tournaments.finish, "Open", yes=True)
    b.write(draws.draw, "Open")
    b.record("100 100 25 25", table=1)
    assert (take(a, b).conflicts, take(b, a).conflicts, len(points(a))) == (1, 1, 1)
    settle(a, keep)
    both_ways(b, a)
    event = b.read(tournaments.show, "Open")
    assert (event.finished, len(event.drawn)) == (keep == "ours", drawn)


def test_changes_on_two_copies_do_not_add_up_to_a_session_in_a_closed_league(a, part):
    a.play(FIRST, friendly=True, date=TONIGHT + dt.timedelta(days=1))
    b = part(a)
    a.write(sessions.edit, 1, sessions.Plan(date=TONIGHT))
    a.write(leagues.create, "2026", LeagueSettings(last_day=TONIGHT))
    a.write(leagues.close, "2026", answer="keep")
    b.write(sessions.edit, 1, sessions.Plan(friendly=False))
    assert (take(a, b).conflicts, a.standings(league="2026")) == (1, {})


def test_a_table_that_was_held_back_cannot_seat_someone_who_is_now_at_another(a, part):
    a.write(tournaments.create, "Open", TournamentSettings(seed=1))
    a.write(entrants.add, "Open", NAMES)
    a.write(draws.draw, "Open")
    a.write(entrants.add, "Open", ["Quentin", "Wanda"], yes=True)
    first, second = (sheet.names[0] for sheet in a.read(sessions.search))
    b = part(a)
    a.write(join_and_leave.replace, 1, first, "Quentin")
    b.write(join_and_leave.replace, 1, first, "Wanda")
    take(a, b)
    a.write(join_and_leave.replace, 2, second, "Wanda")
    with refused("no_longer_fits"):
        settle(a, "theirs")
    settle(a, "ours")
    both_ways(b, a)
    assert [sheet.names[0] for sheet in b.read(sessions.search)] == ["Quentin", "Wanda"]


def test_a_closing_does_not_come_through_a_third_copy_without_its_results(a, part):
    a.play(FIRST)
    a.write(leagues.create, "2026")
    b, c = part(a), part(a)
    a.write(leagues.close, "2026", answer="keep")
    b.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    take(b, a)
    settle(b, "both")
    c.play("Gus=5 Hana=205 Ana=40")
    take(c, b), take(a, c)
    closed = closed_tables(a)
    take(a, b)
    assert all(closed.get(closing, table) == table for closing, table in closed_tables(a).items())
    assert a.standings(league="2026")["Ana"].points == 42


def test_a_closed_table_follows_the_results_that_settling_kept(a, part):
    a.play(FIRST)
    a.write(leagues.create, "2026")
    b = part(a)
    b.write(leagues.close, "2026", answer="keep")
    a.play("Gus=5 Hana=205 Ana=40")
    take(a, b)
    a.play("Gus=50 Hana=100 Ben=100")
    settle(a, "theirs")
    both_ways(b, a)
    assert points(b) == [[[62, 0, 148, 40]], [[50, 100, 100]]]
    assert {name: line.points for name, line in b.standings(league="2026").items()} == {
        "Ana": 62,
        "Ben": 100,
        "Chloé": 148,
        "Dev": 40,
        "Gus": 50,
        "Hana": 100,
    }


def test_a_penalty_at_a_table_that_never_played_does_not_slip_into_a_closed_league(a, part):
    a.play(FIRST)
    a.write(leagues.create, "2026")
    b = part(a)
    a.write(leagues.close, "2026", answer="keep")
    b.write(sessions.start, ["Gus", "Hana", "Zoë"], yes=True)
    b.write(penalties.give, 2, "Gus", 30, "late")
    b.write(sessions.void, 2)
    take(a, b)
    assert (reasons(a), "Gus" in a.standings(league="2026")) == (["closed_league"], False)


def test_a_tournament_finished_with_no_result_takes_those_of_another_copy(a, part):
    a.write(tournaments.create, "Open", TournamentSettings(seed=1, rounds=1))
    a.write(entrants.add, "Open", NAMES[:4])
    a.write(draws.draw, "Open")
    a.record("62 0 148 40", session_id=1)
    a.write(sessions.void, 1)
    b = part(a)
    a.write(tournaments.finish, "Open", yes=True)
    b.write(sessions.reopen, 1)
    take(a, b)
    assert sorted(line.points for line in a.standings(tournament="Open").values()) == [
        0,
        40,
        62,
        148,
    ]


class TestTheSameRulesAsAfterTyping:
    @pytest.fixture
    def b(self, a, part):
        a.write(tournaments.create, "Cup", TournamentSettings(rounds=1))
        a.write(entrants.add, "Cup", NAMES)
        return part(a)

    def seated(self, club):
        tables = club.read(tournaments.show, "Cup").drawn[-1].tables
        return {one.name for table in tables for one in table.players}

    def settled(self, a, b):
        take(a, b), take(b, a)
        both_ways(a, b)

    def test_a_check_in_drops_nobody_who_is_playing(self, a, b):
        a.write(draws.draw, "Cup")
        b.write(entrants.check_in, "Cup", NAMES[:3])
        self.settled(a, b)
        for table in (1, 2):
            a.record("62 0 148 40", table=table)
        a.write(draws.draw, "Cup")
        assert self.seated(a) == set(NAMES)

    def test_a_withdrawal_frees_its_seat(self, a, b, clock):
        a.write(draws.draw, "Cup")
        clock.wait(minutes=10)
        b.write(entrants.withdraw, "Cup", ["Dev"])
        self.settled(a, b)
        assert self.seated(a) == self.seated(b) == set(NAMES) - {"Dev"}

    def test_but_not_at_a_table_that_has_played(self, a, b):
        a.write(tournaments.edit, "Cup", TournamentSettings(rounds=2))
        a.write(draws.draw, "Cup")
        for table in (1, 2):
            a.record("62 0 148 40", table=table)
        b.write(entrants.withdraw, "Cup", ["Dev"])
        self.settled(a, b)
        assert self.seated(a) == set(NAMES)

    def test_a_group_in_two_spellings_is_one(self, a, b):
        a.write(entrants.edit_group, "Cup", "Juniors", ["Ana"])
        b.write(entrants.edit_group, "Cup", "juniors", ["Ben"], apart=True)
        self.settled(a, b)
        card = a.read(tournaments.show, "Cup")
        assert (card.groups, card.groups_apart) == (("Juniors",), ("Juniors",))
        assert [one.name for one in card.players if one.groups] == ["Ana", "Ben"]

    def test_a_knockout_goes_on_from_the_other_copy(self, a, b):
        a.write(knockouts.start, "Cup")
        for table in (1, 2):
            a.record("62 0 148 40", table=table)
        take(b, a)
        assert b.write(draws.draw, "Cup", yes=True).rotations[0].final
        b.record("62 0 148 40", table=1)
        b.write(tournaments.finish, "Cup")
        both_ways(a, b)


def test_a_leagues_groups_travel_and_two_changes_of_them_are_a_conflict(a, part):
    b = part(a)
    b.play("Zoé=0 Yann=100 Xavier=150")
    a.play("Ana=0 Ben=100 Chloé=150")
    a.write(leagues.create, "Year", LeagueSettings(divisions=["One", "Two"], weekdays=["sat"]))
    a.write(leagues.edit_group, "Year", "One", ["Ben", "Chloé"])
    both_ways(b, a)
    assert list(b.standings(league="Year", group="One")) == ["Ben", "Chloé"]
    a.write(leagues.edit_group, "Year", "One", ["Zoé"])
    b.write(leagues.edit_group, "Year", "Two", ["Ben"])
    take(a, b)
    settle(a, "theirs")
    assert list(a.standings(league="Year", group="One")) == ["Chloé"]
