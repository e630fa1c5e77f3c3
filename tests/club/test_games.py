"""A game is one sheet, whoever leaves, joins or comes back."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

from papayoo_league.club.competitions import (
    entrants,
    join_and_leave,
    knockouts,
    leagues,
    moves,
    tournaments,
)
from papayoo_league.club.competitions.join_and_leave import join, leave
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import corrections, penalties, rounds, sessions, totals
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.results import records, statistics
from papayoo_league.presentation import phrases
from papayoo_league.storage.models import League, Tournament
from papayoo_league.transfers import verifying
from tests.support.clubs import asked, entry, refused
from tests.support.events import Event, names
from tests.support.play import NAMES, play_round

FIRST = "Ana=62 Ben=0 Cat=148 Dev=40"
sqlite_only = pytest.mark.parametrize("engine", ["sqlite"])


def seats_of(sheet):
    return [(seat.name, seat.total, seat.rounds, seat.place) for seat in sheet.seats]


def lines_of(sheet):
    return [(line.label, line.points) for line in sheet.lines]


def dev_joins(club, **league):
    """Ana takes 200 in round 1; Dev joins, and she takes nothing in the other three."""
    club.write(leagues.create, "L", LeagueSettings(**league))
    club.record("Ana=200 Ben=25 Cat=25")
    club.write(join, 1, ["Dev"])
    return [club.record("0 50 100 100", yes=True) for _round in range(3)][-1]


def test_a_game_to_a_threshold_ends_by_the_own_total_of_someone_at_the_table(club):
    club.record("A=240 B=0 C=5 D=5", until=500)
    club.write(leave, None, ["D"])
    club.record("0 130 120")
    sheet = club.record("0 135 115")
    assert (sheet.id, sheet.status, phrases.leaders(sheet)) == (1, "open", "A and C lead with 240.")
    sheet = club.record("5 235 10")
    assert seats_of(sheet) == [
        ("A", 245, 4, 1),
        ("B", 500, 4, 3),
        ("C", 250, 4, 2),
        ("D", 5, 1, None),
    ]
    assert {name: line.wins for name, line in club.standings().items() if line.wins} == {"A": 1}


@sqlite_only
def test_the_total_of_someone_who_has_left_ends_nothing_until_they_are_back(club):
    club.record("A=240 B=0 C=5 D=5", until=245)
    club.write(leave, 1, ["A"])
    assert club.write(corrections.correct, 1, 1, entry("250 0 0 0")).status == "open"
    assert club.write(join, 1, ["A"]).status == "finished"


@sqlite_only
def test_whoever_comes_back_gets_their_seat_and_the_deal_goes_on_clockwise(club):
    club.record(FIRST, rounds=5)
    assert club.write(leave, 1, ["Ben"]).next_dealer == "Cat"
    club.record("0 100 150")
    sheet = club.write(join, 1, ["Ben", "Zoë"], yes=True)
    assert (sheet.names, sheet.next_dealer) == (["Ana", "Ben", "Cat", "Dev", "Zoë"], "Dev")
    assert (sheet.cards_to_pass, club.notes[-1]) == (4, "Ben and Zoë have joined.")
    club.record("10 20 30 40 150")
    club.write(leave, 1, ["Ben"])
    sheet = club.write(join, 1, ["Ben"], after="Dev")
    assert sheet.names == ["Ana", "Cat", "Dev", "Ben", "Zoë"]
    assert lines_of(club.record("0 0 0 250 0"))[1:] == [
        ("2", [0, 100, 150, None, None]),
        ("3", [10, 30, 40, 20, 150]),
        ("4", [0, 0, 0, 250, 0]),
    ]
    said = list(phrases.attendance(club.read(sessions.show, 1)))
    assert said == ["Ben played rounds 1 and 3–4.", "Zoë played rounds 3–4."]


@sqlite_only
@pytest.mark.parametrize("order", list(permutations(["Ana", "Ben", "Cat", "Dev"], 2)))
def test_players_who_each_sit_out_a_round_in_turn_keep_their_seats(club, order):
    club.record(FIRST)
    for name in order:
        club.write(leave, 1, [name])
        club.record("0 100 150", yes=True)
        sheet = club.write(join, 1, [name])
    assert [seat.name for seat in sheet.at_table] == ["Ana", "Ben", "Cat", "Dev"]


@sqlite_only
def test_a_correction_without_names_goes_by_the_columns_as_they_are_shown(club):
    club.record(FIRST)
    club.write(leave, 1, ["Ana"])
    shown = club.write(join, 1, ["Ana"], after="Cat").lines[0].points
    assert club.write(corrections.correct, 1, 1, Entry(scores=shown)).lines[0].points == shown


@sqlite_only
def test_someone_who_has_just_left_neither_leads_nor_starts_a_second_sheet(club):
    club.record(FIRST)
    assert phrases.leaders(club.write(leave, 1, ["Ben"])) == "Dev leads with 40."
    with refused("unknown_player", "Ben has left"):
        club.record("Ana=100 Ben=0 Cat=100 Dev=50", yes=True)
    with refused("duplicate_player", "already at this table"):
        club.write(join, 1, ["Ana"])


@sqlite_only
def test_a_round_is_checked_and_corrected_with_the_deck_of_those_who_sat_for_it(club):
    club.write(sessions.start, NAMES[:6])
    deal = play_round(random.Random(1), 6)
    club.record(Entry(tricks=deal.tricks, papayoo=deal.die), session_id=1)
    club.write(join, 1, ["Gus"])
    with refused("card_not_in_deck"):
        club.record("1S+P20 rest 0 0 0 0 0")
    club.write(corrections.correct, 1, 1, entry("1S+P20 rest 0 0 0 0"))
    with refused("unknown_player"):
        club.write(corrections.correct, 1, 1, entry("Gus=10"))
    club.read(verifying.verify)


@sqlite_only
def test_if_nobody_played_every_round_those_who_played_most_are_placed(club):
    club.record("Ana=100 Ben=100 Cat=50", rounds=3)
    club.write(join, 1, ["Dev", "Eve"])
    club.write(leave, 1, ["Ana"])
    club.record("Ben=0 Cat=10 Dev=40 Eve=200")
    club.write(join, 1, ["Fay"])
    club.write(leave, 1, ["Ben", "Cat"])
    sheet = club.record("Dev=0 Eve=0 Fay=250")
    assert [(seat.name, seat.place) for seat in sheet.by_place] == [
        *(("Dev", 1), ("Cat", 2), ("Ben", 3), ("Eve", 4), ("Ana", None), ("Fay", None))
    ]


@sqlite_only
@pytest.mark.parametrize(("played", "wins"), [(1, 0), (2, 1), (3, 1)])
def test_a_game_that_is_cut_short_gives_its_win_from_half_way(club, played, wins):
    for _round in range(played):
        club.record(FIRST, yes=True)
    sheet = club.write(sessions.finish, 1)
    assert club.standings()["Ben"].wins == club.read(statistics.profile, "Ben").wins == wins
    assert ("Ben wins" in phrases.leaders(sheet)) == wins


def test_it_counts_once_everywhere(club):
    sheet = dev_joins(club, min_sessions=2, best=1)
    assert seats_of(sheet) == [
        ("Ana", 200, 4, 2),
        ("Ben", 175, 4, 1),
        ("Cat", 325, 4, 3),
        ("Dev", 300, 3, None),
    ]
    ana = club.standings(league="L")["Ana"]
    over_par = 200 - Fraction(250, 3) - Fraction(750, 4)
    assert (ana.sessions, ana.rank, ana.dropped, ana.score) == (1, None, (), over_par)
    profile = club.read(statistics.profile, "Ana")
    assert (profile.sessions, profile.wins, profile.zeros.count) == (1, 0, 3)
    rivals = {one.name: (one.ahead, one.behind) for one in profile.head_to_head}
    assert rivals == {"Ben": (0, 1), "Cat": (1, 0), "Dev": (1, 0)}
    # Cat has more points than Dev, but as many in the rounds that they shared.
    assert {x.name: x.level for x in club.read(statistics.profile, "Cat").head_to_head}["Dev"] == 1
    held = {record.kind: (record.name, record.value) for record in club.read(records.show)}
    assert (held["most_sessions"], held["most_wins"]) == (("Ana", 1), ("Ben", 1))
    assert held["best_session"] == ("Ben", pytest.approx((175 - 250 / 3 - 187.5) / 4))


@sqlite_only
def test_under_places_whoever_missed_rounds_weighs_the_share_that_they_played(club):
    dev_joins(club, scoring="places")
    # Over rounds 2 to 4, Dev was level with Cat in third place of four: 10/6 points.
    scores = {name: line.score for name, line in club.standings(league="L").items()}
    assert scores == {"Ben": 10, "Ana": 5, "Dev": Fraction(3, 4) * Fraction(10, 6), "Cat": 0}


@sqlite_only
@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ({"scoring": "places", "missed": "par"}, 3.75),
        ({"scoring": "places"}, 0),
        ({"scoring": "par"}, 67.5 + 0.75 * 67.5),
        ({"scoring": "par", "missed": "par"}, 67.5),
        ({"scoring": "average"}, 67.5),
    ],
)
def test_in_a_tournament_rounds_missed_score_their_share_of_the_game(club, settings, score):
    [[leaver, *_others]] = names(Event(club, 4, rounds=4, **settings).draw())
    club.record("130 40 40 40", session_id=1)
    club.write(leave, 1, [leaver], answer="back")
    for _ in range(3):
        club.record("80 80 90", session_id=1, yes=True)
    assert club.standings(tournament="Open")[leaver].score == score


def test_a_final_is_decided_among_those_who_played_all_of_it(club):
    event = Event(club, 4, rotations=1)
    event.play()
    [[first, second, _third, leaver]] = names(event.do(knockouts.final, 4, 2).rotations[0].tables)
    club.record("10 100 140 0", session_id=2)
    club.write(leave, 2, [leaver])
    club.record("100 0 150", session_id=2)
    table = list(event.standings().values())
    assert [(line.name, line.final_total) for line in table[:2]] == [(second, 100), (first, 110)]
    assert (table[3].name, table[3].final_total) == (leaver, None)


@sqlite_only
class TestTakingBack:
    def test_undo_takes_back_the_change_and_then_the_round(self, club):
        club.record(FIRST)
        club.write(leave, 1, ["Ben"])
        club.write(join, 1, ["Zoë"])
        sheet = club.write(rounds.undo, 1)
        assert (sheet.names, len(sheet.at_table), sheet.rounds_played) == (
            ["Ana", "Ben", "Cat", "Dev"],
            4,
            1,
        )
        assert club.write(rounds.undo, 1).rounds_played == 0

    def test_a_round_that_is_removed_by_number_goes_back_to_its_own_players(self, club):
        club.record(FIRST)
        club.write(leave, 1, ["Ben"])
        with asked("players_changed"):
            club.write(rounds.undo, 1, 1)
        assert len(club.write(rounds.undo, 1, 1, yes=True).at_table) == 4

    def test_someone_who_came_back_under_another_name_gets_one_column(self, club):
        club.record(FIRST)
        club.write(leave, 1, ["Dev"])
        club.write(join, 1, ["Didi"], yes=True)
        club.record("0 0 0 250")
        with refused("duplicate_player"):
            club.write(join_and_leave.replace, 1, "Didi", "Ana")
        assert seats_of(club.write(join_and_leave.replace, 1, "Didi", "Dev"))[3:] == [
            ("Dev", 290, 2, 4)
        ]

    def test_a_swap_covers_the_rounds_that_the_two_shared(self, club):
        dev_joins(club)
        sheet = club.write(corrections.swap, 1, "Ana", "Dev")
        assert [line.points for line in sheet.lines[:2]] == [[200, 25, 25, None], [100, 50, 100, 0]]
        with refused("unknown_player"):
            club.write(corrections.swap, 1, "Ana", "Dev", 1)

    def test_an_exchange_between_tables_takes_the_whole_sheet(self, club):
        (one, *_, leaver), (other, *_) = names(Event(club, 8, rounds=3).draw())
        club.record("62 0 148 40", session_id=1)
        club.write(leave, 1, [leaver], answer="back")
        club.write(join_and_leave.replace, 1, one, other, yes=True)
        assert [sheet.names[0] for sheet in club.read(sessions.search)] == [other, one]

    def test_leaving_a_table_of_three_offers_to_end_its_game(self, club):
        club.record("Ana=200 Ben=25 Cat=25")
        with asked("too_few"):
            club.write(leave, 1, ["Ana"])
        assert club.write(leave, 1, ["Ana"], yes=True).status == "finished"


@sqlite_only
class TestPaper:
    def paper_table(self, club):
        """Two rounds on paper; Zoë takes Ben's place; two more."""
        club.write(sessions.start, ["Ana", "Ben", "Cat", "Dev"])
        club.write(leave, 1, ["Ben"], totals=[100, 150, 200, 50])
        return club.write(join, 1, ["Zoë"], yes=True)

    @pytest.mark.parametrize(("change", "name"), [(leave, "Ben"), (join, "Zoë")])
    def test_a_change_asks_whether_the_table_has_played(self, club, change, name):
        club.write(sessions.start, ["Ana", "Ben", "Cat", "Dev"])
        with asked("on_paper"):
            club.write(change, 1, [name])
        sheet = club.write(change, 1, [name], yes=True)
        assert (sheet.seats, sheet.lines) == (tuple(sheet.at_table), ())

    def test_it_asks_again_at_each_change(self, club):
        assert self.paper_table(club).next_dealer == "Cat"
        with asked("on_paper", "since round 2"):
            club.write(leave, 1, ["Dev"])
        sheet = club.write(leave, 1, ["Dev"], totals=[100, 200, 250, 50])
        assert lines_of(sheet)[1] == ("3", [0, None, 0, 200, 50])

    @pytest.mark.parametrize("change", ["withdraw", "move"])
    def test_so_does_a_change_to_a_tournaments_table(self, club, clock, change):
        event = Event(club, 8)
        [[name, *_], _second] = names(event.draw())
        clock.wait(minutes=10)
        with asked("not_begun:1", "from round 1"):
            event.do(moves.move, name, 2) if change == "move" else event.do(
                entrants.withdraw, [name]
            )

    @pytest.mark.parametrize(
        "typed",
        [
            "300 350 150 50",
            "300 150 350 150 50",
            "300 rest 150 50",
            "Zoë=50 Ana=300 Cat=350 Dev=150",
            "Ana=300 Ben=150 Cat=350 Dev=150 Zoë=50",
        ],
    )
    def test_the_bottom_line_is_for_the_whole_game(self, club, typed):
        self.paper_table(club)
        sheet = club.record(typed, totals=True)
        assert lines_of(sheet) == [
            ("1–2", [100, 150, 200, 50, None]),
            ("3–4", [200, None, 150, 100, 50]),
        ]
        assert (sheet.status, phrases.leaders(sheet)) == ("finished", "Dev wins with 150.")
        assert lines_of(club.write(rounds.undo, 1)) == lines_of(sheet)[:1]
        assert club.read(sessions.show, 1).status == "open"

    @pytest.mark.parametrize(
        ("typed", "code", "said"),
        [
            ("300 350 150 40", "wrong_total", "990, not 1000"),
            ("90 350 150 260", "round_conflict", "Ana already has 100"),
            ("300 160 350 150 40", "round_conflict", "Ben left with 150"),
            ("100 201 51 248", "impossible_totals", "no deal"),
            ("100 200 300 0", "needs_confirmation", "make 3 rounds"),
            ("300 350 150", "table_size", "3 scores for 4"),
        ],
    )
    def test_one_that_does_not_fit_says_why(self, club, typed, code, said):
        self.paper_table(club)
        with refused(code, said):
            club.record(typed, totals=True)

    def test_a_correction_goes_to_the_last_line_that_its_players_share(self, club):
        self.paper_table(club)
        club.record("300 350 150 50", totals=True)
        club.write(totals.correct, 1, entry("Ana=290 Cat=360"))
        sheet = club.write(totals.correct, 1, entry("Ben=140 Dev=160"))
        assert lines_of(sheet) == [
            ("1–2", [100, 140, 200, 60, None]),
            ("3–4", [190, None, 160, 100, 50]),
        ]
        with refused("round_needed", "Ben and Zoë"):
            club.write(totals.correct, 1, entry("Ben=130 Zoë=60"))
        with refused("round_conflict", "Ana already has 100"):
            club.write(totals.correct, 1, entry("Ana=90 Cat=560"))
        with refused("wrong_total"):
            club.write(totals.correct, 1, entry("Ben=390"))

    def test_a_correction_above_a_line_of_totals_asks_whether_they_move(self, club):
        def correct(typed, **answer):
            sheet = club.write(corrections.correct, 1, 1, entry(typed), **answer)
            return [seat.total for seat in sheet.seats]

        club.record("Ana=100 Ben=100 Cat=50")
        club.record("400 300 300", totals=True)
        with asked("paper_totals"):
            correct("90 110 50")
        assert correct("90 110 50", yes=True) == [400, 300, 300]
        assert correct("80 120 50", answer="change") == [390, 310, 300]

    def test_a_penalty_in_the_bottom_line_is_named(self, club):
        self.paper_table(club)
        club.write(penalties.give, 1, "Ana", 20, "revoke")
        with refused("wrong_total") as caught:
            club.record("320 350 150 50", totals=True)
        assert "Ana's penalty of 20" in caught.value.hints[2]

    def test_totals_that_end_the_game_leave_no_room_for_a_change(self, club):
        club.write(sessions.start, ["Ana", "Ben", "Cat", "Dev"], sessions.Plan(until=500))
        with refused("no_rounds", "final totals"):
            club.write(leave, 1, ["Dev"], totals=[100, 100, 50, 500])

    def test_totals_that_add_nothing_only_end_the_game(self, club):
        club.record(FIRST)
        sheet = club.record("62 0 148 40", totals=True, yes=True)
        assert (sheet.status, len(sheet.lines)) == ("finished", 1)


class TestFinalTables:
    def test_a_reopened_league_keeps_who_was_a_guest(self, club):
        club.write(leagues.create, "L")
        club.write(players.add, "Gus", guest=True)
        club.play("Gus=0 Ana=100 Ben=150")
        club.write(leagues.close, "L", answer="keep")
        club.write(players.edit, "Gus", PlayerChanges(guest=False))
        club.write(players.edit, "Ana", PlayerChanges(guest=True))
        club.write(leagues.reopen, "L")
        club.write(corrections.correct, 1, 1, entry("0 110 140"))
        club.write(players.add, "Visitor", guest=True)
        club.play("Visitor=0 Ana=125 Ben=125")
        for step in (leagues.close, leagues.reopen):
            ranks = {name: line.rank for name, line in club.standings(league="L").items()}
            assert ranks == {"Ana": 1, "Ben": 2, "Gus": None, "Visitor": None}
            club.write(step, "L", answer="keep")

    def overwrite_the_best_score(self, club, model):
        """As if it had been worked out by other rules."""

        def change(tx):
            best, *others = tx.get(model, 1).final_table
            tx.get(model, 1).final_table = [best | {"score": "-999"}, *others]

        club.write(change)

    def test_a_closed_league_shows_what_it_stored(self, club):
        dev_joins(club)
        open_table = club.standings(league="L")
        club.write(leagues.close, "L", answer="keep")
        assert club.standings(league="L") == open_table
        self.overwrite_the_best_score(club, League)
        assert club.standings(league="L")["Ben"].score == -999
        club.write(leagues.reopen, "L")
        assert club.standings(league="L") == open_table

    def test_so_does_a_finished_tournament_until_a_result_is_corrected(self, club):
        event = Event(club, 4, rotations=1)
        [[first, second, *_others]] = names(event.draw())
        club.record("0 50 100 100", session_id=1)
        event.do(tournaments.finish)
        self.overwrite_the_best_score(club, Tournament)
        event.do(entrants.disqualify, second)
        club.write(
            sessions.edit, 1, sessions.Plan(date=club.read(lambda tx: tx.tonight).replace(day=1))
        )
        assert (event.standings()[first].score, event.standings()[second].rank) == (-999, None)
        club.write(corrections.correct, 1, 1, entry("10 40 100 100"))
        assert event.standings()[first].score == -52.5

    def test_a_corrected_threshold_is_a_corrected_result(self, club):
        event = Event(club, 3, rotations=1, scoring="places")
        [[first, *_others]] = names(event.draw())
        club.write(sessions.edit, 1, sessions.Plan(until=400))
        club.record("0 50 200", session_id=1)
        event.do(tournaments.finish, yes=True)
        assert event.standings()[first].score == 10 * 200 / 400
        club.write(sessions.edit, 1, sessions.Plan(until=1000))
        assert event.standings()[first].score == 10 * 200 / 1000


def test_a_round_number_from_before_a_change_is_a_conflict(club):
    club.record(FIRST)
    club.write(leave, 1, ["Dev"])
    with refused("round_conflict") as refusal:
        club.write(rounds.add, 1, entry("100 100 50"), 1)
    assert refusal.value.facts["next_number"] == 2


def test_a_round_that_is_known_by_totals_is_said_to_be(club):
    club.record(FIRST)
    club.write(leave, 1, ["Dev"], [162, 50, 198, 90])
    club.record("100 100 50")
    for use_case, *given in ((rounds.add, entry("100 50 50 50"), 2), (rounds.undo, 2)):
        with refused("round_conflict") as refusal:
            club.write(use_case, 1, *given)
        assert "has only totals for that round" in refusal.value.detail


def test_totals_that_are_sent_again_are_said_to_be_recorded(club):
    club.write(sessions.start, NAMES[:3])
    club.write(totals.add, 1, entry("300 300 400"))
    with refused("session_closed") as refusal:
        club.write(totals.add, 1, entry("300 300 400"))
    assert "its final totals are recorded" in refusal.value.detail
