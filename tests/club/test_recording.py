import datetime as dt
import random

import pytest

from papayoo_league.club.people import players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import corrections, rounds, sessions, targets
from papayoo_league.club.play.entries import Entry
from tests.support.clubs import TONIGHT, asked, entry, refused
from tests.support.play import play_round

FIRST = "Ana=62 Ben=0 Chloé=148 Dev=40"
SECOND = "Dev=12 Ana=100 Ben=38 Chloé=100"
OTHER_TABLE = "Éloïse=88 Farid=91 Gus=71"
LAST_WEEK = TONIGHT - dt.timedelta(days=7)


def points(sheet):
    return [played.points for played in sheet.rounds]


def question(caught):
    return caught.value.facts["question"].partition(":")[0]


def test_the_same_players_in_any_order_and_spelling_go_on_with_their_session(club):
    club.record(FIRST)
    assert club.notes[0] == "New players: Ana, Ben, Chloé and Dev."
    sheet = club.record("DEV=12 ana=100 Ben=38 chloe=100")
    assert (sheet.id, sheet.date, sheet.status) == (1, TONIGHT, "open")
    assert points(sheet) == [[62, 0, 148, 40], [100, 38, 100, 12]]
    assert [(seat.total, seat.place) for seat in sheet.seats] == [
        (162, 3),
        (38, 1),
        (248, 4),
        (52, 2),
    ]
    assert (sheet.next_dealer, sheet.cards_to_pass) == ("Chloé", 5)


def test_tables_record_side_by_side_and_bare_scores_then_need_a_session(club):
    club.record(FIRST)
    assert club.record("30 100 rest 45").rounds[1].inferred == "Chloé"
    assert club.record(OTHER_TABLE).id == 2
    with refused("ambiguous_session") as caught:
        club.record("100 100 50")
    assert caught.value.facts["sessions"] == [1, 2]
    assert club.record("100 100 50", session_id=2).rounds_played == 2
    assert club.record(SECOND).rounds_played == 3


@pytest.mark.parametrize(
    ("plan", "length"), [({}, 4), ({"rounds": "each"}, 3), ({"until": 300}, 2)]
)
def test_a_session_finishes_by_itself_and_the_next_round_starts_another(club, plan, length):
    sheets = [club.record(f"Ana={150 + n} Ben={100 - n} Dev=0", **plan) for n in range(length + 1)]
    assert [sheet.status for sheet in sheets[-3:]] == ["open", "finished", "open"]
    assert (sheets[-2].next_dealer, sheets[-1].id) == (None, 2)


def test_the_deal_moves_on_from_whoever_dealt(club):
    assert club.record(entry(FIRST, dealer="dev")).rounds[0].dealer == "Dev"
    assert club.record(SECOND).rounds[1].dealer == "Ana"


def test_cards_tricks_and_the_die_are_kept(club):
    club.record(entry("Ana=P20,3S,7H,9C Ben=0 Chloé=rest", papayoo="cœur"))
    deal = play_round(random.Random(1), 3, dealer=1)
    sheet = club.record(Entry(["Chloé", "Ana", "Ben"], tricks=deal.tricks, papayoo=deal.die))
    first, second = club.read(sessions.show, sheet.id).rounds
    assert (first.cards, first.papayoo) == ([["P20", "3S", "7H", "9C"], None, None], "hearts")
    assert (second.tricks, second.points, second.cards) == (deal.tricks, deal.points, deal.piles)


def test_a_refusal_creates_neither_players_nor_a_session(club):
    with refused("wrong_total"):
        club.record("Ana=62 Ben=0 Chloé=108 Dev=40")
    assert club.read(players.search) == club.read(sessions.search) == []


def test_one_player_cannot_sit_twice_even_under_an_alias(club):
    club.write(players.add, "Robert")
    club.write(players.edit, "Robert", PlayerChanges(add_aliases=["Bob"]))
    for typed in ("Robert=100 Bob=100 Ana=50", "Zoë=100 zoe=100 Ana=50"):
        with refused("duplicate_player"):
            club.record(typed, yes=True)


def test_a_named_session_needs_exactly_its_players(club):
    club.record(FIRST)
    with refused("table_size", "no score for Dev"):
        club.record("Ana=62 Ben=40 Chloé=148", session_id=1)
    with refused("unknown_player", "Zoë is not at this table"):
        club.record("Ana=62 Ben=0 Chloé=148 Zoë=40", session_id=1)
    with refused("not_found"):
        club.record(FIRST, session_id=2**70)


def test_options_for_a_new_session_may_be_repeated_but_not_contradicted(club):
    club.record(FIRST, rounds=6)
    assert club.record(SECOND, rounds=6).id == 1
    with refused("plan_conflict"):
        club.record(FIRST, friendly=True)
    assert club.record(FIRST, friendly=True, new=True).id == 2


class TestLiveSessions:
    def test_a_session_is_not_picked_after_eight_hours(self, club, clock):
        club.record(FIRST)
        clock.wait(hours=8, seconds=1)
        with refused("no_live_session"):
            club.record("30 100 75 45")
        assert club.record(SECOND).id == 2
        assert "session 1, of 2026-03-14, was never finished" in club.notes[0]

    def test_a_session_of_another_date_is_never_picked(self, club):
        club.record(FIRST)
        assert club.record(SECOND, date=LAST_WEEK).id == 2

    @pytest.mark.parametrize(("minutes", "days"), [(8 * 60 + 59, 0), (9 * 60, 1)])
    def test_a_night_ends_at_five_in_the_clubs_time_zone(self, club, clock, minutes, days):
        clock.wait(minutes=minutes)
        assert club.record(FIRST).date == TONIGHT + dt.timedelta(days=days)

    def test_a_fresh_session_after_a_backdated_one_asks_for_its_date(self, club):
        club.record(FIRST, date=LAST_WEEK, rounds=2)
        assert club.record(SECOND).date == LAST_WEEK
        with asked("backdated") as caught:
            club.record(FIRST)
        assert question(caught) == "backdated"
        assert club.record(FIRST, date=TONIGHT).id == 2


class TestRepeats:
    def test_the_same_round_within_two_minutes_needs_confirmation(self, club, clock):
        club.record(FIRST)
        clock.wait(seconds=119)
        with asked("repeat") as caught:
            club.record("Dev=40 Ana=62 Ben=0 Chloé=rest")
        assert question(caught) == "repeat"
        assert club.record(FIRST, yes=True).rounds_played == 2
        clock.wait(seconds=121)
        assert club.record(FIRST).rounds_played == 3

    @pytest.mark.parametrize("again", [FIRST, "62 0 148 40"])
    def test_also_when_it_was_the_sessions_last(self, club, again):
        club.record(FIRST, rounds=1)
        with asked("repeat"):
            club.record(again)
        assert club.record(again, yes=True).id == 2

    def test_a_numbered_round_skips_the_question_and_is_stored_once(self, club):
        club.record(FIRST, number=1, rounds=2)
        club.record(FIRST, number=2)
        revision = club.revision()
        for typed, number in ((FIRST, 2), (FIRST, 1), ("62 0 148 40", 2)):
            sheet = club.record(typed, number=number)
            assert (sheet.id, sheet.status) == (1, "finished")
        assert club.record(FIRST, number=2, session_id=1).rounds_played == 2
        assert club.revision() == revision

    @pytest.mark.parametrize("number", [0, 1, 3])
    def test_a_number_that_is_taken_or_leaves_a_gap_conflicts(self, club, number):
        club.record(FIRST)
        with refused("round_conflict"):
            club.record(SECOND, number=number)

    def test_a_different_round_one_after_a_finished_session_starts_another(self, club):
        club.record(FIRST, rounds=1)
        for typed in (SECOND, OTHER_TABLE):
            with refused("round_conflict"):
                club.record(typed, number=2)
        assert club.record(SECOND, number=1).id == 2


class TestNames:
    def test_a_look_alike_needs_confirmation_before_it_becomes_a_player(self, club):
        club.record(FIRST, rounds=1)
        with asked("new_player:Chole") as caught:
            club.record("Chole=88 Farid=91 Gus=71")
        assert caught.value.facts["suggestions"] == ["Chloé"]
        assert club.record("Chole=88 Farid=91 Gus=71", yes=True).names[0] == "Chole"

    def test_a_look_alike_of_someone_at_the_same_table_is_someone_else(self, club):
        club.write(players.add, "Ana")
        assert club.record("Ana=88 Anna=91 Gus=71").names == ["Ana", "Anna", "Gus"]

    def test_the_one_odd_name_at_a_live_table_needs_confirmation(self, club):
        club.record(FIRST)
        with asked("new_player:Cloclo") as caught:
            club.record("Ana=100 Ben=38 Cloclo=100 Dev=12")
        assert caught.value.facts["suggestions"] == ["Chloé"]

    def test_a_name_at_another_live_table_may_be_a_namesake(self, club):
        club.record(FIRST)
        with asked("other_table:1", "Ben is already playing in session 1"):
            club.record("Ben=88 Farid=91 Gus=71")

    def test_a_name_that_starts_another_is_taken_as_typed(self, club):
        club.write(players.add_all, ["Marie", "Marie L."])
        assert club.record("marie=88 Farid=91 Gus=71").names[0] == "Marie"
        assert club.notes == ["New players: Farid and Gus."]

    def test_names_in_any_script_and_with_any_signs_work(self, club):
        names = ["李明", "Юлия", "محمد", "100%_'; --"]
        club.record(Entry(names, [62, 0, 148, 40]))
        assert club.record(Entry(names, [30, 100, 75, 45])).names == names


class TestFinalTotals:
    SHEET = "Ana=123 Ben=163 Chloé=467 Dev=247"

    def test_they_finish_a_session_with_no_invented_rounds(self, club):
        sheet = club.record("Ana=123 Ben=163 Chloé=214", totals=True)
        assert (sheet.status, sheet.totals_only, sheet.rounds) == ("finished", True, ())
        assert sheet.rounds_played == sheet.planned_rounds == club.standings()["Ana"].rounds == 2

    def test_they_fill_a_session_that_was_started_for_them(self, club):
        club.write(sessions.start, ["Dev", "Chloé", "Ben", "Ana"])
        with asked("length", "make 3 rounds"):
            club.record("Ana=123 Ben=163 Chloé=217 Dev=247", totals=True)
        sheet = club.record("Ana=123 Ben=163 Chloé=rest Dev=247", totals=True)
        assert [(seat.total, seat.inferred) for seat in sheet.seats][1] == (467, True)

    def test_the_same_sheet_again_needs_confirmation(self, club):
        club.record(self.SHEET, totals=True)
        with asked("repeat"):
            club.record(self.SHEET, totals=True)

    def test_they_leave_the_rounds_that_are_recorded(self, club):
        club.record(FIRST)
        sheet = club.record(self.SHEET, totals=True)
        assert [(line.label, line.points) for line in sheet.lines] == [
            ("1", [62, 0, 148, 40]),
            ("2–4", [61, 163, 319, 207]),
        ]


def test_prompts_are_told_which_sessions_a_round_could_go_to(club):
    club.record(FIRST)
    club.record(OTHER_TABLE)
    assert [s.id for s in club.read(targets.candidates, (), targets.Target())] == [1, 2]


class TestAfterUndoingAFirstRound:
    def test_typing_it_again_in_another_order_puts_the_seats_right(self, club):
        club.record(FIRST)
        club.write(rounds.undo)
        sheet = club.record(SECOND)
        assert (sheet.id, sheet.names[0], sheet.rounds[0].dealer) == (1, "Dev", "Dev")

    def test_typing_it_again_with_another_player_leaves_no_empty_session_live(self, club):
        club.record(FIRST)
        club.write(rounds.undo)
        club.record("Ana=62 Ben=0 Chloé=148 Zoë=40")
        assert club.record("30 100 75 45").id == 2

    def test_a_session_that_was_started_on_purpose_keeps_its_seats(self, club, clock):
        club.write(sessions.start, ["Ana", "Ben", "Chloé", "Dev"])
        clock.wait(minutes=10)
        club.record(FIRST)
        club.write(rounds.undo)
        assert club.record(SECOND).names[0] == "Ana"


def test_correcting_an_old_unfinished_session_does_not_draw_tonights_round_into_it(club, clock):
    club.record(FIRST)
    clock.wait(weeks=3)
    club.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    with asked("old_session", "session 1, of 2026-03-14"):
        club.record(SECOND)
    club.record(SECOND, new=True)
    with refused("ambiguous_session"):
        club.record(FIRST)


def test_a_session_of_final_totals_never_takes_rounds(club):
    club.record("Ana=100 Ben=200 Chloé=200", totals=True)
    assert club.write(sessions.edit, 1, sessions.Plan(rounds=4)).status == "finished"
    with refused("session_closed"):
        club.record("0 0 250", session_id=1)


def test_a_sheet_is_recognised_among_all_of_its_night(club):
    club.play("Ana=100 Ben=50 Chloé=100", "0 150 100", date=LAST_WEEK)
    club.record("Ana=200 Ben=100 Chloé=200", totals=True, date=LAST_WEEK)
    with asked("repeat", "as session 1"):
        club.record("Ana=100 Ben=200 Chloé=200", totals=True, date=LAST_WEEK)
