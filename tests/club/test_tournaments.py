"""What organisers report going wrong elsewhere, each in turn."""

import datetime as dt
import random
from fractions import Fraction
from itertools import combinations

import pytest

from papayoo_league.club import (
    corrections,
    draws,
    entrants,
    leagues,
    merges,
    moves,
    penalties,
    players,
    ratings,
    rounds,
    seatings,
    seats,
    sessions,
    tournaments,
)
from papayoo_league.club.entries import Entry
from papayoo_league.rules.numbered_plans import numbered_plan
from papayoo_league.rules.seating import measure
from tests.support.clubs import TONIGHT, refused
from tests.support.play import play_round


class Event:
    def __init__(self, club, size, **settings):
        self.club, self.rng = club, random.Random(size)
        club.write(
            tournaments.create, "Open", **{"rounds": 1, "rotations": 3, "seed": 7} | settings
        )
        self.do(entrants.add, [f"Player {number}" for number in range(1, size + 1)])

    def do(self, use_case, *args, **options):
        return self.club.write(use_case, "Open", *args, **options)

    def draw(self, **options):
        return self.do(draws.draw, **options).rotations[0].tables

    def tables(self):
        return self.club.read(seatings.latest).rotations[0].tables

    def play(self, tables=None):
        tables = tables or self.draw()
        for table in tables:
            points = play_round(self.rng, len(table.players)).points
            self.club.write(rounds.add, table.session_id, Entry(scores=points))
        return tables

    def standings(self):
        return self.club.standings(tournament="Open")

    def card(self):
        return self.club.read(tournaments.show, "Open")


def names(tables):
    return [[player.name for player in table.players] for table in tables]


def table_of(name, tables):
    return next(table for table in tables if name in names([table])[0])


def test_the_field_shows_who_matched_a_member_and_visitors_become_ranked_guests(club):
    club.write(players.add, "Chloé")
    event = Event(club, 3)
    card = event.do(entrants.add, ["CHLOE", "Sam"])
    assert club.notes == ["New guest: Sam.", "Matched a member: Chloé."]
    assert [(one.name, one.guest) for one in card.players[-2:]] == [("Chloé", False), ("Sam", True)]
    event.play()
    assert event.standings()["Sam"].rank is not None
    assert club.standings()["Sam"].rank is None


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
    club.write(leagues.edit, "Season", counts_tournaments=True)
    assert len(club.standings(league="Season")) == 4


def test_a_table_drawn_the_day_before_is_dated_when_it_plays(club, clock):
    event = Event(club, 4)
    event.draw()
    clock.wait(days=1)
    sheet = club.record("62 0 148 40", table=1)
    assert (sheet.date, sheet.status) == (TONIGHT + dt.timedelta(days=1), "finished")


class TestNoShows:
    def test_one_who_withdraws_before_the_draw_is_not_seated(self, club):
        event = Event(club, 9)
        event.do(entrants.withdraw, ["Player 9"])
        assert [len(table) for table in names(event.draw())] == [4, 4]

    def test_one_who_was_seated_leaves_the_table_and_nobody_else_moves(self, club):
        event = Event(club, 8)
        first, second = names(event.draw())
        event.do(entrants.withdraw, [first[1]])
        assert names(event.tables()) == [[first[0], *first[2:]], second]

    def test_a_table_of_three_borrows_a_player(self, club):
        event = Event(club, 7)
        four, three = names(event.draw())
        event.do(entrants.withdraw, [three[0]])
        assert names(event.tables()) == [four[:3], [*three[1:], four[3]]]

    def test_with_nobody_to_borrow_the_rotation_is_drawn_again(self, club):
        event = Event(club, 6)
        event.draw()
        event.do(entrants.withdraw, ["Player 1"])
        assert [len(table) for table in names(event.tables())] == [5]

    def test_when_the_others_have_begun_those_left_sit_out_at_par(self, club):
        event = Event(club, 6)
        event.play()
        before = event.standings()
        first, second = event.draw()
        event.play([first])
        absent, stranded, _other = names([second])[0]
        with refused("needs_confirmation", "cannot play"):
            event.do(entrants.withdraw, [absent])
        assert event.do(entrants.withdraw, [absent], yes=True).tables_out == []
        after = event.standings()
        assert after[stranded].score == before[stranded].score
        worst = max(after[name].score - before[name].score for name in names([first])[0])
        assert after[absent].score == before[absent].score + worst


class TestLateEntries:
    @pytest.mark.parametrize("draw", ["mixed", "swiss"])
    def test_one_does_not_block_the_next_draw(self, club, draw):
        event = Event(club, 8, draw=draw)
        first = event.draw()
        event.do(entrants.add, ["Zoë"])
        assert event.tables() == first
        event.play(first)
        assert table_of("Zoë", event.draw())

    @pytest.mark.parametrize("scoring", ["par", "places", "standard"])
    def test_one_gains_nothing_by_the_rotation_that_they_missed(self, club, scoring):
        event = Event(club, 8, scoring=scoring)
        event.play()
        worst = list(event.standings().values())[-1].score
        event.do(entrants.add, ["Zoë"])
        event.play()
        club.write(leagues.create, "Own", scoring=scoring, counts_tournaments=True)
        own, line = club.standings(league="Own")["Zoë"], event.standings()["Zoë"]
        assert (line.score, line.missed, line.sessions) == (own.score + worst, 1, 1)
        event.do(tournaments.edit, missed="par")
        assert event.standings()["Zoë"].score == own.score + 5 * (scoring == "places")

    def test_one_can_be_seated_at_once_by_hand(self, club):
        event = Event(club, 8)
        first, second = names(event.draw())
        event.do(entrants.add, ["Zoë"])
        event.do(moves.move, "Zoë", 2)
        assert names(event.tables()) == [first, [*second, "Zoë"]]


def test_a_withdrawal_leaves_earlier_standings_as_they_were(club):
    event = Event(club, 9)
    event.play()
    event.play()
    before = event.standings()
    event.do(entrants.withdraw, [next(iter(before))])
    assert event.standings() == before
    event.draw()
    assert event.standings() == before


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


def test_an_event_can_be_cut_short_and_reopened(club):
    event = Event(club, 12, rounds=2)
    event.play(event.draw()[:2])
    with refused("needs_confirmation", "3 tables are still out"):
        event.do(tournaments.finish)
    card = event.do(tournaments.finish, yes=True)
    assert [table.status for table in card.drawn[0].tables] == ["finished", "finished", "void"]
    assert len(event.standings()) == 8
    with refused("tournament_finished"):
        event.draw()
    event.do(tournaments.reopen)
    assert event.do(draws.draw).rotations[0].number == 2
    with refused("invalid_setting"):
        event.do(tournaments.edit, rotations=1)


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
        with refused("needs_confirmation", "was to stay at table 1"):
            event.do(moves.move, "Player 1", 2)

    def test_a_table_that_has_begun_is_changed_by_leaving_it(self, club):
        event = Event(club, 8, rounds=2)
        first, second = event.draw()
        event.play([first])
        leaver = first.players[0].name
        with refused("table_started"):
            event.do(moves.move, leaver, 2)
        club.write(seats.leave, first.session_id, [leaver])
        assert club.record("0 100 150", table=1).status == "finished"
        with refused("already_seated"):
            club.write(seats.join, second.session_id, [leaver], yes=True)
        with refused("not_entered"):
            club.write(seats.join, second.session_id, ["Zoë"])


class TestFinal:
    def test_it_decides_the_top_places_and_leaves_the_rest(self, club):
        event = Event(club, 9, rotations=2, tie_breaks=["best-session"])
        event.play()
        event.play()
        before = event.standings()
        top = list(before)[:4]
        [table] = event.do(draws.final).rotations[0].tables
        assert sorted(names([table])[0]) == sorted(top)
        assert event.standings() == before
        club.record(Entry(top, [150, 50, 50, 0]))
        after = event.standings()
        assert list(after) == [top[3], top[1], top[2], top[0], *list(before)[4:]]
        assert [line.rank for line in after.values()] == [line.rank for line in before.values()]
        assert {n: s.score for n, s in after.items()} == {n: s.score for n, s in before.items()}
        with refused("no_rotation_left"):
            event.do(draws.final)

    def test_someone_who_withdrew_gives_up_their_seat(self, club):
        event = Event(club, 8, rotations=1)
        event.draw()
        club.record("1 20 80 149", table=1)
        club.record("2 30 70 148", table=2)
        order = list(event.standings())
        event.do(entrants.withdraw, [order[0]])
        event.play(event.do(draws.final, 3).rotations[0].tables)
        assert event.standings()[order[0]].rank == 4

    def test_a_tie_for_the_last_seat_or_an_early_final_needs_confirmation(self, club):
        event = Event(club, 8)
        event.draw()
        for table in (1, 2):
            club.record("0 20 80 150", table=table)
        with refused("needs_confirmation", "level for the last seats"):
            event.do(draws.final, 3)
        with refused("needs_confirmation", "1 of 3"):
            event.do(draws.final, 4)


def test_merging_an_entrant_keeps_their_place_in_the_field(club):
    event = Event(club, 8)
    event.play()
    score = event.standings()["Player 1"].score
    club.write(players.add, "Zoë")
    with refused("merge_refused"):
        club.write(merges.merge, "Player 1", "Player 2")
    club.write(merges.merge, "Player 1", "Zoë")
    assert event.standings()["Zoë"].score == score
    assert table_of("Zoë", event.draw())


def test_unmerging_an_entrant_takes_back_the_seats_drawn_since(club):
    event = Event(club, 4)
    club.write(players.add, "Zoë")
    club.write(merges.merge, "Player 1", "Zoë")
    event.play()
    club.write(merges.unmerge, "Player 1")
    event.play()
    assert event.standings()["Player 1"].sessions == 2


def test_someone_entered_twice_can_be_merged_before_both_are_seated(club):
    event = Event(club, 5)
    event.do(entrants.keep_apart, "Player 1", "Player 5")
    club.write(merges.merge, "Player 5", "Player 4")
    assert [(one.name[-1], one.apart_from) for one in event.card().players] == [
        (n, ()) for n in "1234"
    ]


def test_leaving_in_mid_session_does_not_pay(club):
    event = Event(club, 4, rounds=2)
    [table] = event.draw()
    leaver, *_others, last = names([table])[0]
    club.record("0 50 100 100", table=1)
    club.write(seats.leave, table.session_id, [leaver])
    club.record("50 50 150", table=1)
    lines = event.standings()
    assert (lines[last].sessions, lines[last].score) == (
        1,
        250 - Fraction(250, 4) - Fraction(250, 3),
    )
    assert (lines[leaver].missed, lines[leaver].score) == (
        1,
        lines[last].score / 2 - Fraction(250, 4),
    )


def test_nobody_joins_a_final_that_has_begun(club):
    event = Event(club, 5, rounds=2, rotations=1)
    event.draw()
    club.record("20 60 100 140 180", table=1, totals=True)
    fifth = list(event.standings())[-1]
    [final] = event.do(draws.final).rotations[0].tables
    club.record("62 0 148 40", table=1)
    with refused("table_started"):
        club.write(seats.join, final.session_id, [fifth])


def test_a_void_table_is_not_reopened_once_its_player_sits_elsewhere(club):
    event = Event(club, 6)
    _first, second = event.draw()
    club.write(sessions.void, second.session_id)
    event.do(moves.move, second.players[0].name, 1)
    with refused("already_seated"):
        club.write(sessions.reopen, second.session_id)


def test_two_who_sat_at_each_others_tables_are_exchanged_with_their_scores(club):
    event = Event(club, 8)
    first, second = event.play()
    one, other = first.players[0].name, second.players[0].name
    before = event.standings()
    with refused("needs_confirmation"):
        club.write(seats.replace, first.session_id, one, other)
    club.write(seats.replace, first.session_id, one, other, yes=True)
    after = event.standings()
    assert (after[one].points, after[other].points) == (before[other].points, before[one].points)


def test_a_draw_or_a_final_that_came_too_soon_is_taken_back(club):
    event = Event(club, 8)
    event.play()
    event.do(draws.final, yes=True)
    event.do(draws.cancel)
    event.draw()
    assert len(event.do(draws.cancel).drawn) == 1
    with refused("table_started"):
        event.do(draws.cancel)
