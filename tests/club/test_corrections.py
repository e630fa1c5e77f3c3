import datetime as dt
import random
from fractions import Fraction

from papayoo_league.club import history
from papayoo_league.club.competitions import join_and_leave
from papayoo_league.club.play import corrections, penalties, rounds, sessions
from papayoo_league.club.play import totals as bottom_lines
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import ratings
from tests.support.clubs import asked, entry, refused
from tests.support.play import play_round

FIRST = "Ana=62 Ben=0 Chloé=148 Dev=40"


def totals(sheet):
    return {seat.name: seat.total for seat in sheet.seats}


class TestUndo:
    def test_it_reopens_a_finished_session(self, club):
        club.play(FIRST, "30 100 75 45")
        sheet = club.write(rounds.undo)
        assert (sheet.status, sheet.rounds_played, sheet.next_dealer) == ("open", 1, "Ben")
        assert club.standings()["Ben"].wins == 0

    def test_undoing_everything_leaves_nobody_ranked_or_rated(self, club):
        club.record("Ana=123 Ben=163 Chloé=214", totals=True)
        assert not club.write(rounds.undo).totals_only
        assert (club.standings(), club.read(ratings.table)) == ({}, [])
        with refused("nothing_to_undo"):
            club.write(rounds.undo)

    def test_with_several_sessions_it_asks_and_names_the_latest(self, club, clock):
        club.record(FIRST)
        club.record("Éloïse=88 Farid=91 Gus=71")
        clock.wait(minutes=5)
        club.record("30 100 75 45", session_id=1)
        with asked("undo", "latest is session 1"):
            club.write(rounds.undo)
        assert club.write(rounds.undo, yes=True).id == 1

    def test_it_never_takes_back_a_correction(self, club):
        club.play(FIRST, "30 100 75 45")
        club.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
        assert totals(club.write(rounds.undo))["Ben"] == 20

    def test_after_correcting_an_old_session_it_warns_before_removing_a_round(self, club, clock):
        club.play(FIRST, "30 100 75 45")
        clock.wait(weeks=3)
        with refused("nothing_to_undo"):
            club.write(rounds.undo)
        club.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
        with asked("undo"):
            club.write(rounds.undo)

    def test_with_a_number_only_the_last_round_goes(self, club):
        club.play(FIRST, "30 100 75 45")
        with refused("round_conflict"):
            club.write(rounds.undo, 1, 1)
        club.write(rounds.undo, 1, 2)
        with refused("not_found"):
            club.write(rounds.undo, 1, 2)


class TestCorrect:
    def test_names_change_only_those_scores_and_the_history_keeps_both(self, club):
        club.play("Ana=P20+P13 Ben=17 Chloé=100 Dev=rest", "30 100 75 45")
        sheet = club.write(corrections.correct, 1, 1, entry("Ben=27 Chloé=90"), "recounted")
        first = sheet.rounds[0]
        assert (first.points, first.cards[0], first.inferred) == (
            [33, 27, 90, 100],
            ["P20", "P13"],
            "Dev",
        )
        change = club.read(history.search)[-1]
        assert (change.action, change.actor, change.reason) == (
            "round_corrected",
            "tester",
            "recounted",
        )
        assert change.before["rounds"][0]["points"] == [33, 17, 100, 100]
        assert change.after["rounds"][0]["points"] == [33, 27, 90, 100]

    def test_an_inferred_figure_does_not_silently_absorb_a_correction(self, club):
        club.record("Ana=62 Ben=0 Chloé=rest")
        with refused("wrong_total") as caught:
            club.write(corrections.correct, 1, 1, entry("Ana=72"))
        assert "Chloé took the rest" in caught.value.hints[0]

    def test_a_new_die_rescores_a_log_of_tricks(self, club):
        deal = play_round(random.Random(4), 3)
        club.record(Entry(["Ana", "Ben", "Dev"], tricks=deal.tricks, papayoo=deal.die))
        for die in ("spades", "hearts", "diamonds", "clubs"):
            sheet = club.write(corrections.correct, 1, 1, Entry(papayoo=die))
            assert sheet.rounds[0].points == [
                sum(int(c[1:]) for c in pile if c[0] == "P") + 40 * (f"7{die[0].upper()}" in pile)
                for pile in deal.piles
            ]

    def test_a_threshold_session_ends_or_goes_on_as_the_corrected_totals_say(self, club):
        assert club.record("Ana=200 Ben=50 Dev=0", until=200).status == "finished"
        assert club.write(corrections.correct, 1, 1, entry("190 60 0")).status == "open"
        assert club.write(corrections.correct, 1, 1, entry("0 0 250")).status == "finished"

    def test_final_totals_are_corrected_as_a_whole(self, club):
        club.record("Ana=123 Ben=163 Chloé=214", totals=True)
        with refused("totals_only"):
            club.write(corrections.correct, 1, 1, entry("62 0 188"))
        sheet = club.write(bottom_lines.correct, 1, entry("Ana=133 Ben=153"))
        assert totals(sheet) == {"Ana": 133, "Ben": 153, "Chloé": 214}


def test_an_annulled_round_keeps_its_number_and_the_deal_moves_on_but_it_counts_nowhere(club):
    club.record(FIRST, rounds=3)
    assert club.record(Entry(annulled=True)).next_dealer == "Chloé"
    sheet = club.record("30 100 75 45")
    assert (sheet.status, [played.annulled for played in sheet.rounds]) == (
        "finished",
        [False, True, False],
    )
    assert club.standings()["Ana"].score == 92 - 125
    assert {line.rounds for line in club.read(ratings.table)} == {2}
    club.write(corrections.annul, 1, 1)
    club.write(corrections.correct, 1, 2, entry("250 0 0 0"))
    assert club.standings()["Ana"].points == 280


def test_swap_exchanges_two_columns_in_one_round_or_in_all(club):
    club.play("Ana=P20+P13 Ben=rest Dev=100", "50 200 0")
    assert totals(club.write(corrections.swap, 1, "Ana", "Ben", 2)) == {
        "Ana": 233,
        "Ben": 167,
        "Dev": 100,
    }
    sheet = club.write(corrections.swap, 1, "Ana", "Ben")
    assert totals(sheet) == {"Ana": 167, "Ben": 233, "Dev": 100}
    assert (sheet.rounds[0].cards[1], sheet.rounds[0].inferred) == (["P20", "P13"], "Ana")


def test_replace_gives_the_seat_its_scores_and_penalty_to_the_right_person(club):
    club.play(FIRST)
    club.write(penalties.give, 1, "Dev", 10, "late")
    with refused("duplicate_player"):
        club.write(join_and_leave.replace, 1, "Dev", "Ana")
    club.write(join_and_leave.replace, 1, "Dev", "Zoë")
    assert {name: line.points for name, line in club.standings().items()}["Zoë"] == 50
    assert "Dev" not in club.standings()


class TestLife:
    def test_a_session_that_was_finished_early_can_play_on(self, club):
        club.record(FIRST)
        assert club.write(sessions.finish, 1).weight == Fraction(1, 4)
        assert club.standings()["Ben"].wins == 0
        with refused("session_closed"):
            club.record("30 100 75 45", session_id=1)
        club.write(sessions.reopen, 1)
        assert club.record("30 100 75 45").status == "open"

    def test_a_complete_session_can_be_reopened_for_one_more_round(self, club):
        club.play(FIRST)
        assert club.write(sessions.reopen, 1).status == "open"
        sheet = club.record("30 100 75 45")
        assert (sheet.status, sheet.rounds_played, sheet.weight) == ("finished", 2, 1)

    def test_a_void_session_counts_nowhere_until_it_is_reopened(self, club):
        club.play(FIRST)
        before = club.standings(), club.read(ratings.table)
        club.write(sessions.void, 1)
        assert (club.standings(), club.read(ratings.table)) == ({}, [])
        with refused("session_closed"):
            club.write(corrections.annul, 1, 1)
        club.write(sessions.reopen, 1)
        assert (club.standings(), club.read(ratings.table)) == before

    def test_a_session_without_rounds_cannot_be_finished(self, club):
        club.write(sessions.start, ["Ana", "Ben", "Dev"])
        with refused("no_rounds"):
            club.write(sessions.finish, 1)

    def test_editing_moves_a_session_to_another_night_or_length(self, club):
        club.record(FIRST)
        date = dt.date(2026, 3, 7)
        assert club.write(sessions.edit, 1, Plan(rounds=1, date=date)).status == "finished"
        assert (len(club.standings(last=date)), club.standings(tonight=True)) == (4, {})
        with refused("invalid_length"):
            club.write(sessions.edit, 1, Plan(rounds=0))


def test_a_penalty_counts_in_the_session_and_the_table_but_not_in_ratings(club):
    club.play(FIRST)
    unpunished = club.read(ratings.table)
    sheet = club.write(penalties.give, 1, "Ben", 50, "revoke")
    assert [(seat.total, seat.place) for seat in sheet.seats][1] == (50, 2)
    assert (club.standings()["Ben"].score, club.standings()["Dev"].wins) == (-12.5, 1)
    assert club.read(ratings.table) == unpunished
    club.write(penalties.cancel, 1, sheet.penalties[0].id)
    assert club.standings()["Ben"].points == 0
    with refused("invalid_penalty"):
        club.write(penalties.give, 1, "Ben", 50, " ")
