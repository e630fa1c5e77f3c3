"""A change names what it has made stale, and every slip has a way back."""

import datetime as dt

from papayoo_league.club import history
from papayoo_league.club.competitions import (
    entrants,
    join_and_leave,
    knockouts,
    leagues,
    nights,
    rooms,
    tournaments,
)
from papayoo_league.club.competitions.deleting_players import delete_player
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import merges, players
from papayoo_league.club.play import corrections, penalties, rounds, seats, sessions, table_links
from papayoo_league.club.play.sessions import Plan
from papayoo_league.presentation import history_words, phrases
from papayoo_league.rules.scoring import Scoring
from tests.support.clubs import TONIGHT, asked, entry, refused
from tests.support.events import Event, names
from tests.support.play import NAMES


def up_to_the_final(club):
    """Five play one round, and finish in seat order. Returns their names."""
    event = Event(club, 5, rotations=1, table_size=5)
    [seated] = names(event.draw())
    club.record("0 10 40 60 140", session_id=1)
    event.do(knockouts.final, 4, 2)
    return event, seated


def test_a_correction_says_that_the_final_is_stale_until_it_is_drawn_again(club):
    event, seated = up_to_the_final(club)
    assert event.card().notices == ()
    club.write(corrections.correct, 1, 1, entry("140 10 40 60 0"))
    [notice] = event.card().notices
    assert club.notes == [notice.detail]
    assert f"{seated[4]} (rank 1). Seated, but not qualified: {seated[0]} (rank 5)" in notice.detail
    [final] = event.do(knockouts.final, redraw=True).rotations[0].tables
    assert sorted(names([final])[0]) == sorted(seated[1:])
    assert club.read(sessions.show, final.session_id).planned_rounds == 2
    assert event.card().notices == ()


def test_a_correction_says_that_a_swiss_draw_came_before_it(club):
    event = Event(club, 8, draw="swiss")
    event.play()
    event.draw()
    club.write(corrections.correct, 1, 1, entry("250 0 0 0"))
    assert "Rotation 2 was drawn from the standings before" in club.notes[0]


def test_a_pin_that_the_draw_or_the_final_breaks_is_named(club):
    event = Event(club, 8, rotations=1)
    tables = event.draw()
    event.do(entrants.pin, names(tables)[0][0], 2)
    assert "was to stay at table 2. Draw again" in club.notes[0]
    event.play(tables)
    event.do(knockouts.final, 8)
    assert "was to stay at table 2. Play this game at that table." in club.notes[0]


def test_unplayed_tables_follow_the_tournaments_date_and_stay_out_of_tonights_room(club):
    event, later = Event(club, 8, date=TONIGHT), dt.date(2026, 6, 6)
    event.draw()
    event.do(tournaments.edit, TournamentSettings(date=later))
    assert {sheet.date for sheet in club.read(sessions.search)} == {later}
    assert club.read(rooms.tonight).tables == ()


def test_reopening_a_tournament_undoes_its_finish(club):
    event = Event(club, 12, rounds=2)
    event.draw()
    club.record("62 0 148 40", session_id=1)
    club.write(penalties.give, 2, names(event.tables())[1][0], 20, "late")
    club.write(sessions.void, 3)
    event.do(tournaments.finish, yes=True)
    assert event.do(tournaments.reopen).tables_out == [1, 2]
    sheets = club.read(sessions.search)
    assert [(s.status, len(s.penalties)) for s in sheets] == [
        ("open", 0),
        ("planned", 1),
        ("void", 0),
    ]


def test_reopening_a_league_names_the_sessions_that_closing_cut_short(club):
    club.write(leagues.create, "L")
    club.record("Ana=62 Ben=0 Cat=188")
    club.write(leagues.close, "L", yes=True)
    club.write(leagues.reopen, "L")
    assert club.notes == ["Sessions that were cut short stay so until each is reopened: 1."]


def test_unmerging_gives_back_a_dropped_entry_with_its_place_pin_and_rivals(club):
    event = Event(club, 5)
    event.do(entrants.pin, "Player 2", 1)
    event.do(entrants.keep_apart, "Player 2", "Player 4")
    before = event.card().players
    club.write(merges.merge, "Player 2", "Player 3")
    assert len(event.card().players) == 4
    club.write(merges.unmerge, "Player 2")
    assert event.card().players == before


def test_unmerging_a_late_entry_does_not_begin_the_check_in(club):
    event = Event(club, 8)
    event.play()
    event.do(entrants.add, ["Zoë"])
    club.write(merges.merge, "Zoë", "Player 3")
    club.write(merges.unmerge, "Zoë")
    assert sum(map(len, names(event.draw()))) == 9


def test_drawing_again_keeps_the_links_of_unchanged_tables_and_offers_other_seats(club):
    event = Event(club, 12)
    first = event.draw()
    link = club.write(table_links.issue, 1)
    assert event.draw(redraw=True) == first
    assert "gives the same seats" in club.notes[0]
    assert club.read(table_links.session_of, link.key).id == 1
    assert names(event.draw(different=True)) != names(first)


def test_a_night_drawn_again_keeps_its_terms_and_can_be_taken_back(club):
    club.write(nights.seat, NAMES[:6], Plan(rounds="each", friendly=True), Split(table_size=8))
    club.write(nights.seat, NAMES, split=Split(redraw=True))
    [sheet] = club.read(sessions.search)
    assert (sheet.planned_rounds, sheet.friendly) == (8, True)
    club.write(nights.cancel)
    assert club.read(sessions.search) == []
    with refused("nothing_drawn"):
        club.write(nights.cancel)
    club.write(nights.seat, NAMES[:3])
    club.record("62 0 188", table=1)
    with refused("table_started"):
        club.write(nights.cancel)


def test_seating_a_night_during_a_tournament_is_a_question(club):
    Event(club, 4).draw()
    with asked("tournament"):
        club.write(nights.seat, [1, 2, 3])
    club.write(nights.seat, [1, 2, 3], yes=True)
    assert "still at a table" in club.notes[0]


def test_the_disqualified_lose_their_rank_and_the_withdrawn_are_marked(club):
    event, seated = up_to_the_final(club)
    [finalists] = names(event.tables())
    club.record("0 100 150 250", session_id=2, totals=True)
    event.do(entrants.withdraw, [seated[4]])
    event.do(tournaments.finish)
    before = event.standings()
    event.do(entrants.disqualify, finalists[0])
    table = event.standings()
    assert [line.rank for line in table.values()] == [1, 2, 3, 4, None]
    assert list(table) == [*finalists[1:], seated[4], finalists[0]]
    assert [list(phrases.remarks(line, Scoring.PAR)) for line in table.values()][3:] == [
        ["withdrawn"],
        ["disqualified"],
    ]
    event.do(entrants.disqualify, finalists[0], undo=True)
    assert event.standings() == before


def test_the_disqualified_are_drawn_no_more(club):
    event = Event(club, 5)
    event.play()
    event.do(entrants.disqualify, "Player 1")
    assert "Player 1" not in names(event.draw())[0]


def test_only_a_tournament_with_no_result_can_be_deleted(club):
    event = Event(club, 4)
    event.play()
    with refused("has_results"):
        event.do(tournaments.delete)
    club.write(rounds.undo, 1)
    club.write(penalties.give, 1, "Player 1", 20, "late")
    event.do(tournaments.delete)
    assert club.notes == ["Open was deleted."]
    assert (club.read(tournaments.search), club.read(sessions.search)) == ([], [])


def test_only_a_player_with_no_result_can_be_deleted(club):
    club.record("Ana=62 Ben=0 Cat=188")
    club.write(join_and_leave.join, 1, ["Typo"])
    club.write(seats.take_back, 1)
    event = Event(club, 4)
    event.draw()
    with refused("has_results"):
        club.write(delete_player, "Ana")
    club.write(delete_player, "Typo")
    club.write(delete_player, "Player 1")
    assert len(club.read(players.search)) == 6
    assert len(event.card().players) == len(event.tables()[0].players) == 3
    [last] = club.read(history.search, newest_first=True, limit=1)
    assert history_words.summary(last) == "Player deleted: #5"


def test_a_table_that_is_reopened_behind_a_later_rotation_is_named(club):
    event = Event(club, 4)
    event.play()
    event.draw()
    club.write(rounds.undo, 1)
    assert "Table 1 of rotation 1 is open again" in club.notes[-1]
    assert [notice.code for notice in event.card().notices] == ["open_again"]


def test_a_whole_table_goes_home_before_it_has_begun(club):
    event = Event(club, 9, table_size=3)
    table = event.draw()[0]
    [leaving] = names([table])
    sheet = club.write(join_and_leave.leave, table.session_id, leaving, yes=True, answer="home")
    first, second = names(event.tables())
    assert sheet.names == first
    assert not set(leaving) & {*first, *second}
