"""A tournament's field: who comes late, goes early, or turns out to be someone else."""

from dataclasses import replace
from fractions import Fraction

import pytest

from papayoo_league.club.competitions import entrants, join_and_leave, leagues, moves, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import merges, players
from papayoo_league.club.play import sessions
from tests.support.clubs import asked, refused
from tests.support.events import Event, names, table_of


def test_the_field_shows_who_matched_a_member_and_visitors_become_ranked_guests(club):
    club.write(players.add, "Chloé")
    event = Event(club, 3)
    card = event.do(entrants.add, ["CHLOE", "Sam"])
    assert club.notes == ["New guest: Sam.", "Matched a member: Chloé."]
    assert [(one.name, one.guest) for one in card.players[-2:]] == [("Chloé", False), ("Sam", True)]
    event.play()
    assert event.standings()["Sam"].rank is not None
    assert club.standings()["Sam"].rank is None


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
        with asked("void:4"):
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
        club.write(leagues.create, "Own", LeagueSettings(scoring=scoring, counts_tournaments=True))
        own, line = club.standings(league="Own")["Zoë"], event.standings()["Zoë"]
        assert (line.score, line.missed, line.sessions) == (own.score + worst, 1, 1)
        event.do(tournaments.edit, TournamentSettings(missed="par"))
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
    leader = next(iter(before))
    event.do(entrants.withdraw, [leader])
    before[leader] = replace(before[leader], withdrawn=True)
    assert event.standings() == before
    event.draw()
    assert event.standings() == before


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
    club.write(join_and_leave.leave, table.session_id, [leaver], answer="back")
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
    with asked("exchange"):
        club.write(join_and_leave.replace, first.session_id, one, other)
    club.write(join_and_leave.replace, first.session_id, one, other, yes=True)
    after = event.standings()
    assert (after[one].points, after[other].points) == (before[other].points, before[one].points)
