"""A game that a change of players splits is still one game."""

import datetime as dt
from fractions import Fraction

import pytest

from papayoo_league.club.competitions import comings_and_goings, leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.play import corrections, penalties, rounds, seats, sessions
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import records, statistics
from papayoo_league.club.transfers import verifying
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Session
from tests.support.clubs import entry, refused
from tests.support.events import Event


def split_game(club, **league):
    """Ana takes 200 in round 1; Dev joins, and she takes nothing in the other three."""
    club.write(leagues.create, "L", LeagueSettings(**league))
    club.record("Ana=200 Ben=25 Cat=25")
    club.write(comings_and_goings.join, 1, ["Dev"])
    for _ in range(3):
        club.record("0 50 100 100", session_id=2, yes=True)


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
def test_rounds_missed_score_their_share_of_the_game(club, settings, score):
    [table] = Event(club, 4, rounds=4, **settings).draw()
    leaver = table.players[0].name
    club.record("130 40 40 40", session_id=1)
    club.write(comings_and_goings.leave, 1, [leaver])
    for _ in range(3):
        club.record("80 80 90", session_id=2, yes=True)
    assert club.standings(tournament="Open")[leaver].score == score


def test_a_split_game_counts_once_everywhere(club):
    split_game(club, min_sessions=2, best=1)
    ana = club.standings(league="L")["Ana"]
    over_par = 200 - Fraction(250, 3) - Fraction(750, 4)
    assert (ana.sessions, ana.rank, ana.dropped, ana.score) == (1, None, (), over_par)
    assert club.standings()["Ana"].sessions == club.standings(tonight=True)["Ana"].sessions == 1
    profile = club.read(statistics.profile, "Ana")
    assert (profile.sessions, profile.wins) == (1, 0.75)
    assert [(o.rounds, o.points, o.place) for o in profile.outings] == [(4, 200, 2)]
    rivals = {one.name: (one.ahead, one.behind) for one in profile.head_to_head}
    assert rivals == {"Ben": (0, 1), "Cat": (1, 0), "Dev": (1, 0)}
    held = {record.kind: (record.name, record.value) for record in club.read(records.show)}
    assert held["most_sessions"] == ("Ana", 1)
    assert held["best_session"] == ("Ben", pytest.approx((175 - 250 / 3 - 187.5) / 4))


def test_the_sessions_tie_break_is_not_won_by_a_split(club):
    club.write(leagues.create, "L", LeagueSettings(scoring="places", tie_breaks=["sessions"]))
    club.play("Eve=0 Fay=100 Gus=150")
    club.record("Ana=0 Ben=100 Cat=150", rounds=2)
    club.write(comings_and_goings.join, 2, ["Dev"])
    club.record("0 50 100 100", session_id=3)
    table = club.standings(league="L")
    assert [(table[name].score, table[name].rank) for name in ("Ana", "Eve")] == [(10, 1)] * 2


def test_a_standard_score_is_shared_among_the_parts(club):
    split_game(club, scoring="standard")
    due = 0.25 * 2**0.5 + 0.75 * -187.5 / 124.373430
    assert club.standings(league="L")["Ana"].score == pytest.approx(due)


def test_a_league_closed_by_the_first_release_keeps_its_table_until_it_is_reopened(club):
    split_game(club, min_sessions=2, best=1)
    club.write(leagues.close, "L")
    assert club.standings(league="L")["Ana"].sessions == 1
    club.write(lambda tx: setattr(tx.get(League, 1), "counts_parts", True))
    ana = club.standings(league="L")["Ana"]
    assert (ana.sessions, ana.rank, ana.dropped) == (2, 1, (1,))
    club.write(leagues.reopen, "L")
    club.write(leagues.close, "L")
    assert club.standings(league="L")["Ana"].sessions == 1


def test_the_parts_share_one_weight_and_one_date_through_edits(club):
    split_game(club)
    before = club.revision()
    assert club.write(sessions.edit, 2, Plan(rounds=3)).weight == Fraction(3, 4)
    assert club.revision() == before
    club.write(sessions.edit, 2, Plan(rounds=4, date=dt.date(2026, 3, 7)))
    club.record("0 50 100 100", session_id=2, yes=True)
    sheets = club.read(sessions.search)
    assert [(s.weight * 5, s.date.day) for s in sheets] == [(1, 7), (4, 7)]
    club.write(verifying.verify)


def test_a_part_that_is_reopened_and_played_out_does_not_double_the_game(club):
    split_game(club, scoring="places")
    club.write(corrections.correct, 1, 1, entry("0 100 150"))
    club.write(sessions.reopen, 1, yes=True)
    for _ in range(3):
        club.record("0 100 150", session_id=1, yes=True)
    assert club.standings(league="L")["Ana"].score == 10


def test_taking_back_a_change_keeps_penalties_and_one_live_session(club):
    def statuses():
        return [sheet.status for sheet in club.read(sessions.search)]

    club.record("Ana=200 Ben=25 Cat=25")
    club.write(comings_and_goings.join, 1, ["Dev"])
    club.write(penalties.give, 2, "Ben", 20, "late")
    assert [p.name for p in club.write(seats.take_back, 2).penalties] == ["Ben"]
    club.write(sessions.reopen, 2)
    assert statuses() == ["finished", "open"]
    club.write(sessions.reopen, 1, yes=True)
    assert statuses() == ["open", "void"]
    club.record("100 100 50", session_id=1)
    with refused("game_went_on"):
        club.write(sessions.reopen, 2)


def test_a_leavers_penalty_stays_in_the_game_that_they_played(club):
    club.record("Ana=200 Ben=25 Cat=25")
    club.write(comings_and_goings.join, 1, ["Dev"])
    club.write(penalties.give, 2, "Ben", 20, "rude")
    club.write(comings_and_goings.leave, 2, ["Ben"])
    assert club.standings()["Ben"].points == 45


def test_a_paper_tables_totals_are_taken_before_the_latecomer_sits(club):
    club.write(sessions.start, ["Ana", "Ben", "Cat"])
    sequel = club.write(comings_and_goings.join, 1, ["Dev"], totals=[100, 150, 250])
    assert (sequel.planned_rounds, sequel.next_dealer) == (2, "Cat")
    assert list(club.standings()) == ["Ana", "Ben", "Cat"]
    assert club.write(seats.take_back, 2).names == ["Ana", "Ben", "Cat"]
    club.write(comings_and_goings.join, 2, ["Dev"])
    assert "played on paper" in club.notes[0]


def test_final_totals_replace_the_first_rounds_which_come_back_if_they_are_removed(club):
    club.record("Ana=200 Ben=25 Cat=25", rounds=2)
    with refused("round_conflict", "Ana already has 200"):
        club.write(rounds.add_totals, 1, entry("100 200 200"), yes=True)
    with refused("needs_confirmation", "take the place"):
        club.write(rounds.add_totals, 1, entry("250 125 125"))
    assert club.write(rounds.add_totals, 1, entry("250 125 125"), yes=True).sheet.totals_only
    club.write(corrections.swap, 1, "Ana", "Ben")
    assert [one.points for one in club.write(rounds.undo, 1).rounds] == [[25, 200, 25]]


def test_leaving_a_table_of_three_names_the_ways_on(club):
    club.record("Ana=200 Ben=25 Cat=25")
    with refused("table_size") as caught:
        club.write(comings_and_goings.leave, 1, ["Ana"])
    assert ["join" in hint or "finish" in hint for hint in caught.value.hints] == [True, True]


def test_two_parts_of_a_game_are_never_played_at_once(club):
    club.record("Ana=200 Ben=25 Cat=25")
    club.write(comings_and_goings.join, 1, ["Dev"])
    club.record("0 50 100 100", session_id=2)
    for use_case in (sessions.reopen, rounds.undo):
        with refused("game_went_on"):
            club.write(use_case, 1, yes=True)


def test_a_correction_says_when_the_rest_of_a_game_has_another_threshold(club):
    club.record("Ana=240 Ben=10 Cat=0", until=300)
    club.write(comings_and_goings.join, 1, ["Dev"])
    club.write(corrections.correct, 1, 1, entry("90 80 80"))
    assert "still plays to 60, but its game now has 210 points to go" in club.notes[0]


def test_an_exchange_between_tables_takes_every_part_of_a_split_game(club):
    first, second = Event(club, 8, rounds=3).draw()
    one, other = first.players[0].name, second.players[0].name
    club.record("62 0 148 40", session_id=1)
    club.write(comings_and_goings.leave, 1, [first.players[3].name])
    club.write(seats.replace, 3, one, other, yes=True)
    assert [sheet.names[0] for sheet in club.read(sessions.search)] == [other, one, other]


def test_a_game_whose_parts_have_two_dates_is_one_game_in_a_league(club):
    split_game(club)
    club.standings(league="L")
    with club.database.writing() as tx:
        tx.get(Session, 1).date -= dt.timedelta(days=1)
        results_table.recount(tx)
    table = club.standings(league="L")
    assert (table["Ana"].sessions, table["Ana"].rounds, table["Ana"].points) == (1, 4, 200)
