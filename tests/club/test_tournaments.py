"""A tournament's draws, and what goes wrong around them."""

import datetime as dt
from itertools import combinations

import pytest

from papayoo_league.club.competitions import (
    draws,
    entrants,
    join_and_leave,
    knockouts,
    leagues,
    moves,
    tournaments,
)
from papayoo_league.club.competitions.draws import numbered_plan
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import corrections, penalties, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.results import ratings
from papayoo_league.rules.seating import measure
from tests.support.clubs import TONIGHT, asked, refused
from tests.support.events import Event, names, table_of


def test_a_mixed_event_follows_the_numbered_plan_of_its_seed(club):
    event = Event(club, 11)
    plan = numbered_plan(11, 4, 3, seed=7)
    for rotation in plan.rotations:
        expected = [[f"Player {name}" for name in table] for table in names(rotation.tables)]
        assert names(event.play()) == expected
    with refused("no_rotation_left"):
        event.draw()


def test_swiss_seats_the_leaders_together_without_repeats(club):
    event = Event(club, 16, draw="swiss", rotations=2)
    first = event.play()
    leader = next(iter(event.standings()))
    second = event.draw()
    assert leader in names(second)[0]
    scores = [sum(event.standings()[name].score for name in table) for table in names(second)]
    assert scores[0] < scores[-1]
    ids = [[[p.player_id for p in t.players] for t in tables] for tables in (first, second)]
    assert measure(ids).repeat_meetings == 0


def test_tournament_sessions_are_rated_but_count_in_a_league_only_if_it_says_so(club):
    Event(club, 4).play()
    club.write(leagues.create, "Season")
    assert (len(club.read(ratings.table)), club.standings(league="Season")) == (4, {})
    club.write(leagues.edit, "Season", LeagueSettings(counts_tournaments=True))
    assert len(club.standings(league="Season")) == 4


def test_a_table_drawn_the_day_before_is_dated_when_it_plays(club, clock):
    event = Event(club, 4)
    event.draw()
    clock.wait(days=1)
    sheet = club.record("62 0 148 40", table=1)
    assert (sheet.date, sheet.status) == (TONIGHT + dt.timedelta(days=1), "finished")


def test_correcting_a_result_redraws_nobody(club):
    event = Event(club, 12, draw="swiss")
    first = event.play()
    seated, before = event.draw(), event.standings()
    club.write(corrections.correct, first[0].session_id, 1, Entry(scores=[250, 0, 0, 0]))
    assert event.standings() != before
    assert event.tables() == seated


def test_a_redraw_and_a_move_keep_a_penalty(club):
    event = Event(club, 8)
    club.write(
        penalties.give, table_of("Player 1", event.draw()).session_id, "Player 1", 30, "late"
    )
    event.do(entrants.add, ["Zoë"])
    event.do(entrants.add, ["Sam", "Wei", "Yasmine"])
    at = table_of("Player 1", event.draw(redraw=True)).number
    event.do(moves.move, "Player 1", at % 3 + 1)
    given = [(s.table, p.name, p.points) for s in club.read(sessions.search) for p in s.penalties]
    assert given == [(at % 3 + 1, "Player 1", 30)]


def test_nothing_is_drawn_or_redrawn_while_a_table_is_playing(club):
    event = Event(club, 12)
    event.play(event.draw()[1:2])
    revision = club.revision()
    assert event.card().tables_out == [1, 3]
    with refused("tables_out", "Tables 1 and 3 are still out"):
        event.draw(yes=True)
    with refused("table_started", "Table 2"):
        event.draw(redraw=True)
    assert club.revision() == revision


def test_an_early_final_is_drawn_again_without_asking_again(club):
    event = Event(club, 8)
    event.play()
    with asked("cut_short", "Rotations played: 1 of 3"):
        event.do(knockouts.final)
    event.do(knockouts.final, yes=True)
    assert len(event.do(knockouts.final, 3, redraw=True).rotations[0].tables[0].players) == 3


def test_an_event_can_be_cut_short_and_reopened(club):
    event = Event(club, 12, rounds=2)
    event.play(event.draw()[:2])
    with asked("unfinished", "3 tables are still out"):
        event.do(tournaments.finish)
    card = event.do(tournaments.finish, yes=True)
    assert [table.status for table in card.drawn[0].tables] == ["finished", "finished", "void"]
    assert len(event.standings()) == 8
    with refused("tournament_finished"):
        event.draw()
    assert event.do(tournaments.reopen).tables_out == [1, 2, 3]
    event.play(event.tables()[:2])
    club.write(sessions.void, 3)
    assert event.do(draws.draw).rotations[0].number == 2
    with refused("invalid_setting"):
        event.do(tournaments.edit, TournamentSettings(rotations=1))


@pytest.mark.parametrize("draw", ["mixed", "swiss"])
def test_a_player_stays_at_one_table_and_two_are_kept_apart(club, draw):
    event = Event(club, 12, draw=draw, rotations=5)
    event.play()
    event.do(entrants.pin, "Player 5", 2)
    event.do(entrants.keep_apart, "Player 1", "Player 2")
    for _ in range(4):
        tables = event.play()
        assert table_of("Player 5", tables).number == 2
        assert table_of("Player 1", tables) != table_of("Player 2", tables)


def test_a_draw_that_cannot_be_made_says_why_and_changes_nothing(club):
    event = Event(club, 8)
    for pair in combinations(["Player 1", "Player 2", "Player 3"], 2):
        event.do(entrants.keep_apart, *pair)
    with refused("draw_impossible", "Player 1"):
        event.draw()
    assert event.card().drawn == ()
    event.do(entrants.keep_apart, "Player 2", "Player 1", apart=False)
    assert len(event.draw()) == 2


class TestByHand:
    def test_two_players_swap_and_the_next_draw_allows_for_it(self, club):
        event = Event(club, 16)
        first, second, *others = names(event.draw())
        swapped = event.do(moves.swap, first[0], second[1]).rotations[0].tables
        first[0], second[1] = second[1], first[0]
        assert names(swapped) == [first, second, *others]
        played = [event.play(swapped), event.play(), event.play()]
        ids = [[[p.player_id for p in t.players] for t in tables] for tables in played]
        assert measure(ids).repeat_meetings == 0

    def test_breaking_a_constraint_needs_confirmation(self, club):
        event = Event(club, 8)
        event.do(entrants.pin, "Player 1", 1)
        event.draw()
        with asked("constraint:1", "was to stay at table 1"):
            event.do(moves.move, "Player 1", 2)

    def test_a_table_that_has_begun_is_changed_by_leaving_it(self, club):
        event = Event(club, 8, rounds=2)
        first, second = event.draw()
        event.play([first])
        leaver = first.players[0].name
        with refused("table_started"):
            event.do(moves.move, leaver, 2)
        club.write(join_and_leave.leave, first.session_id, [leaver], answer="back")
        assert club.record("0 100 150", table=1).status == "finished"
        with refused("already_seated"):
            club.write(join_and_leave.join, second.session_id, [leaver], yes=True)
        with asked("walk_in:Zoë"):
            club.write(join_and_leave.join, second.session_id, ["Zoë"])


class TestFinal:
    def test_it_decides_the_top_places_and_leaves_the_rest(self, club):
        event = Event(club, 9, rotations=2, tie_breaks=["best-session"])
        event.play()
        event.play()
        before = event.standings()
        top = list(before)[:4]
        [table] = event.do(knockouts.final).rotations[0].tables
        assert sorted(names([table])[0]) == sorted(top)
        assert event.standings() == before
        club.record(Entry(top, [150, 50, 50, 0]))
        after = event.standings()
        assert list(after) == [top[3], top[1], top[2], top[0], *list(before)[4:]]
        assert [line.rank for line in after.values()] == [line.rank for line in before.values()]
        assert {n: s.score for n, s in after.items()} == {n: s.score for n, s in before.items()}
        with refused("no_rotation_left"):
            event.do(knockouts.final)

    def test_someone_who_withdrew_gives_up_their_seat(self, club):
        event = Event(club, 8, rotations=1)
        event.draw()
        club.record("1 20 80 149", table=1)
        club.record("2 30 70 148", table=2)
        order = list(event.standings())
        event.do(entrants.withdraw, [order[0]])
        event.play(event.do(knockouts.final, 3).rotations[0].tables)
        assert event.standings()[order[0]].rank == 4

    def test_a_tie_for_the_last_seat_or_an_early_final_needs_confirmation(self, club):
        event = Event(club, 8)
        event.draw()
        for table in (1, 2):
            club.record("0 20 80 150", table=table)
        with asked("tied_for_final"):
            event.do(knockouts.final, 3)
        with asked("cut_short", "1 of 3"):
            event.do(knockouts.final, 4)


def test_nobody_joins_a_final_that_has_begun(club):
    event = Event(club, 5, rounds=2, rotations=1)
    event.draw()
    club.record("20 60 100 140 180", table=1, totals=True)
    fifth = list(event.standings())[-1]
    [final] = event.do(knockouts.final).rotations[0].tables
    club.record("62 0 148 40", table=1)
    with refused("table_started"):
        club.write(join_and_leave.join, final.session_id, [fifth])


def test_a_draw_or_a_final_that_came_too_soon_is_taken_back(club):
    event = Event(club, 8)
    event.play()
    event.do(knockouts.final, yes=True)
    event.do(draws.cancel)
    event.draw()
    assert len(event.do(draws.cancel).drawn) == 1
    with refused("table_started"):
        event.do(draws.cancel)
