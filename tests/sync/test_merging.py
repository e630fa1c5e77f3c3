"""What goes through a sync unasked."""

import datetime as dt
import random

import pytest

from papayoo_league.club import history, settings
from papayoo_league.club.access import tokens
from papayoo_league.club.competitions import (
    deleting_players,
    draws,
    entrants,
    join_and_leave,
    leagues,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import anonymising, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import (
    corrections,
    penalties,
    rounds,
    seatings,
    sessions,
    table_links,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import ratings
from papayoo_league.presentation import sync_words
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.transfers import importing, past_imports
from tests.support.clubs import TONIGHT, entry, refused
from tests.support.copies import both_ways, everything, names, points, reasons, settle, take
from tests.support.play import NAMES, play_round

FIRST, OTHERS = "Ana=62 Ben=0 Chloé=148 Dev=40", "Éloïse=10 Farid=100 Gus=140"
SHEET = read_sheet(b"date,round,Ana,Ben,Zacharie\n2025-03-07,1,62,0,188\n2025-03-14,1,5,205,40")


def test_changes_to_different_parts_of_one_session_merge(a, part):
    a.record(FIRST)
    b = part(a)
    a.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"), "wrong pile")
    a.write(sessions.edit, 1, Plan(rounds=3))
    deal = play_round(random.Random(1), 4, dealer=1)
    b.write(rounds.add, 1, Entry(tricks=deal.tricks, papayoo=deal.die))
    b.write(penalties.give, 1, "Dev", 15, "late")
    both_ways(a, b)
    sheet = a.read(sessions.show, 1)
    assert points(a) == [[[42, 20, 148, 40], deal.points]]
    assert (sheet.planned_rounds, [given.points for given in sheet.penalties]) == (3, [15])
    assert sheet.rounds == b.read(sessions.show, 1).rounds
    assert sheet.rounds[1].cards
    [corrected] = b.read(history.search, action="round_corrected")
    assert (corrected.actor, corrected.reason, corrected.session_id) == ("tester", "wrong pile", 1)


def test_a_last_round_and_a_longer_game_leave_the_session_open(a, part):
    a.record(FIRST, rounds=2)
    b = part(a)
    a.record("10 20 30 190")
    b.write(sessions.edit, 1, Plan(rounds=4))
    both_ways(a, b)
    assert a.read(sessions.show, 1).status == "open"


def test_the_same_round_and_penalty_typed_on_both_count_once(a, part, clock):
    a.record(FIRST)
    b = part(a)
    for club in (a, b):
        clock.wait(minutes=5)
        club.record("10 20 30 190")
        club.write(penalties.give, 1, "Dev", 15, f"late at {clock.now}")
    given = a.read(sessions.show, 1).penalties[0].id
    both_ways(a, b)
    sheet = a.read(sessions.show, 1)
    assert (len(sheet.rounds), [penalty.id for penalty in sheet.penalties]) == (2, [given])


def test_a_name_put_right_on_one_copy_takes_the_rounds_of_the_other(a, part):
    a.record(FIRST)
    b = part(a)
    a.write(join_and_leave.replace, 1, "Dev", "Gus")
    b.record("10 20 30 190")
    both_ways(a, b)
    assert a.standings()["Gus"].points == 230


def test_what_was_removed_goes_unless_the_other_copy_went_on_using_it(a, part):
    imported = a.write(importing.store, SHEET, "old.csv")
    b = part(a)
    a.write(past_imports.undo, imported.id)
    for name in ("Gus", "Hana"):
        a.write(deleting_players.delete_player, name)
    b.write(corrections.correct, 2, 1, entry("Ana=15 Ben=195"))
    b.play("Ana=100 Ben=100 Gus=50")
    both_ways(a, b)
    assert points(a) == [[[15, 195, 40]], [[100, 100, 50]]]
    assert [name in names(a) for name in ("Zacharie", "Gus", "Hana")] == [True, True, False]
    assert a.read(players.show, "Gus").id == 7


def test_an_import_travels_and_can_be_undone_on_the_other_copy(a, part):
    b = part(a)
    b.play(FIRST)
    a.write(importing.store, SHEET, "old.csv")
    both_ways(a, b)
    assert b.write(importing.store, SHEET, "old.csv").sessions == 0
    [made] = b.read(past_imports.search)
    assert b.write(past_imports.undo, made.id).removed_players == ("Zacharie",)
    both_ways(a, b)
    assert (len(points(a)), a.read(past_imports.search)) == (1, [])


def test_one_draw_made_on_both_copies_is_one_draw_with_the_results_of_both(a, part):
    a.write(tournaments.create, "Open", TournamentSettings(rounds=1, seed=1))
    b = part(a)
    for table, club in enumerate((a, b)):
        club.write(entrants.add, "Open", NAMES)
        drawn = club.write(draws.draw, "Open").rotations[0].tables[table]
        club.write(rounds.add, drawn.session_id, entry(f"{10 + table} 20 30 rest"))
    both_ways(a, b)
    assert sorted(points(a)) == [[[10, 20, 30, 190]], [[11, 20, 30, 189]]]
    assert len(b.write(draws.draw, "Open").rotations[0].tables) == 2


def test_a_player_who_leaves_on_both_copies_leaves_once(a, part):
    a.record(FIRST)
    b = part(a)
    for club in (a, b):
        club.write(join_and_leave.leave, 1, ["Dev"])
    b.record("10 20 220")
    both_ways(a, b)
    assert points(a) == [[[62, 0, 148, 40], [10, 20, 220, None]]]


def test_a_league_made_alike_on_both_is_one_and_keeps_its_address(a, part):
    b = part(a)
    b.write(leagues.create, "Summer")
    ids = [c.write(leagues.create, "2026", LeagueSettings(scoring="places")).id for c in (a, b)]
    both_ways(a, b)
    assert [club.read(leagues.show, "2026").id for club in (a, b)] == ids == [1, 2]


def test_a_closed_league_travels_with_who_was_a_guest(a, part):
    b = part(a)
    b.write(players.add, "Quentin")
    a.write(players.add, "Zoë", guest=True)
    a.play("Ana=62 Ben=188 Zoë=0")
    a.write(leagues.create, "2026")
    a.write(leagues.close, "2026", answer="keep")
    a.write(players.edit, "Zoë", PlayerChanges(guest=False))
    both_ways(a, b)
    assert b.standings(league="2026")["Zoë"].rank is None
    with refused("league_closed"):
        b.play(OTHERS)


def test_access_stays_each_copys_own_and_links_keep_working(a, part):
    a.record(FIRST)
    b = part(a)
    link = a.write(table_links.issue, 1)
    b.write(table_links.issue, 1, renew=True)
    b.write(tokens.create, "Odile", "admin")
    b.write(settings.edit, settings.ClubChanges(name="Les Cagous", findable=True))
    b.record("10 20 30 190")
    both_ways(a, b)
    club = a.read(settings.show)
    assert (club.name, club.findable, a.read(tokens.search)) == ("Les Cagous", False, [])
    assert a.read(table_links.session_of, link.path.partition("key=")[2]).id == 1
    assert "Odile" not in everything(a)


def test_a_nights_sessions_are_in_the_order_in_which_they_began_on_any_copy(a, part, clock):
    b = part(a)
    for club, ana in ((b, 10), (a, 20), (b, 30)):
        clock.wait(minutes=40)
        club.play(f"Ana={ana} Ben=0 Dev=rest")
    both_ways(a, b)
    assert [rounds[0][0] for rounds in points(a)] == [10, 20, 30]


def test_an_earlier_seating_from_another_copy_does_not_become_the_current_one(a, part, clock):
    b = part(a)
    [table] = b.write(nights.seat, NAMES[:3], Plan(rounds=1)).rotations[0].tables
    b.write(rounds.add, table.session_id, entry("62 0 188"))
    clock.wait(hours=1)
    a.write(nights.seat, NAMES[4:])
    both_ways(a, b)
    current = a.read(seatings.latest).rotations[0]
    assert (current.number, len(current.tables[0].players)) == (2, 4)


def test_a_session_typed_late_is_put_in_its_place_and_the_ratings_follow(a, part):
    hands = ["Ana=250 Ben=0 Dev=0", "Ana=0 Ben=200 Dev=50", "Ana=0 Ben=10 Dev=240"]
    in_order = part(a)
    for hand in hands:
        in_order.play(hand)
    for hand in hands[1:] + hands[:1]:
        a.play(hand)
    b = part(a)
    assert a.read(ratings.table) != in_order.read(ratings.table)
    assert [sheet.id for sheet in a.write(sessions.move, 3, 1)] == [3, 1, 2]
    both_ways(b, a)
    assert b.read(ratings.table) == in_order.read(ratings.table)
    assert [sheet.id for sheet in a.write(sessions.move, 3)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("before", "code"), [(1, "same_game"), (2, "other_night"), (9, "not_found")]
)
def test_a_session_moves_only_among_its_nights_other_games(a, before, code):
    a.record(FIRST)
    a.write(join_and_leave.leave, 1, ["Dev"])
    a.play(OTHERS, date=TONIGHT - dt.timedelta(days=7))
    with refused(code):
        a.write(sessions.move, 1, before)


def test_a_change_of_players_merges_with_a_correction_and_with_a_round_before_it(a, part):
    a.record(FIRST)
    b = part(a)
    a.write(join_and_leave.join, 1, ["Gus"], after="Ana")
    b.write(corrections.correct, 1, 1, entry("42 20 148 40"))
    b.record("10 20 30 190")
    both_ways(a, b)
    assert points(b) == [[[42, None, 20, 148, 40], [10, None, 20, 30, 190]]]
    assert b.read(sessions.show, 1).at_table[1].name == "Gus"


def test_two_sessions_moved_on_two_copies_both_stay_moved(a, part):
    for ana in range(4):
        a.play(f"Ana={ana + 10} Ben=100 Dev=rest")
    b = part(a)
    a.write(sessions.move, 2, 1)
    b.write(sessions.move, 4, 3)
    assert take(a, b).sessions.changed == 1
    both_ways(a, b)
    assert [sheet.id for sheet in a.read(sessions.search)] == [2, 1, 4, 3]


def test_sessions_can_be_moved_into_one_gap_without_end(a):
    for ana in range(3):
        a.play(f"Ana={ana + 10} Ben=100 Dev=rest")
    for moved, other in [(3, 2), (2, 3)] * 20:
        assert [sheet.id for sheet in a.write(sessions.move, moved, other)] == [1, moved, other]
    assert [sheet.id for sheet in a.read(sessions.search)] == [1, 2, 3]


def test_older_crossed_and_repeated_files_do_no_harm(a, part):
    a.record(FIRST)
    a.record("10 20 30 190")
    old = part(a)
    a.write(rounds.undo, 1)
    b = part(a)
    a.play("Ana=5 Ben=205 Zoë=40")
    b.play("Gus=15 Hana=195 Zoë=40")
    from_a, from_b = part(a), part(b)
    for club, files in ((a, [from_b, old, from_b]), (b, [old, from_a, from_a])):
        assert [take(club, file).conflicts for file in files] == [0, 0, 0]
    both_ways(a, b)
    assert sorted(map(len, points(a))) == [1, 1, 1]
    revision = a.revision()
    assert not take(a, old).changed_anything
    assert a.revision() == revision


def test_a_sheet_stays_whole_whichever_of_its_scores_are_kept(a, part):
    a.write(sessions.start, NAMES[:4], Plan(rounds=2))
    b = part(a)
    a.record(FIRST)
    b.write(join_and_leave.leave, 1, ["Dev"], totals=["52", "10", "148", "40"])
    take(a, b)
    settle(a, "ours")
    both_ways(b, a)
    assert points(b) == [[[62, 0, 148, 40]]]


@pytest.mark.parametrize(
    ("keep", "statuses"),
    [("ours", ["void", "finished"]), ("theirs", ["finished", "void"]), ("both", ["void", "void"])],
)
def test_twins_of_which_each_copy_voided_another_are_a_conflict(a, part, keep, statuses):
    a.play(FIRST), a.play(FIRST)
    b = part(a)
    a.write(sessions.void, 1), b.write(sessions.void, 2)
    take(a, b), take(b, a)
    assert reasons(a) == reasons(b) == ["twins_voided"]
    assert a.standings()["Ana"].sessions == b.standings()["Ana"].sessions == 1
    settle(a, keep)
    both_ways(b, a)
    assert [sheet.status for sheet in b.read(sessions.search)] == statuses


def test_each_copy_voiding_the_only_one_that_it_had_is_pointed_out(a, part):
    b = part(a)
    for club in (a, b):
        club.write(sessions.void, club.play(FIRST).id)
    take(a, b)
    assert a.notes[0].startswith("Sessions 1 and 2 look like one game that was entered twice")


@pytest.mark.parametrize("edits_first", [False, True])
@pytest.mark.parametrize("keep", ["ours", "theirs"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda club: club.write(sessions.edit, 1, sessions.Plan(date=dt.date(2026, 3, 7))),
        lambda club: club.write(join_and_leave.replace, 1, "Dev", NAMES[-1], yes=True),
        lambda club: club.write(corrections.swap, 1, "Ana", "Ben", yes=True),
    ],
    ids=["date", "replaced", "swapped"],
)
def test_a_discarded_duplicate_that_the_other_copy_edits_is_asked_about_again(
    a, part, edit, keep, edits_first
):
    b = part(a)
    a.play(FIRST), b.play(FIRST)
    take(a, b)
    settle(a, "ours")
    edit(b)
    for one, other in [(a, b), (b, a)][:: -1 if edits_first else 1]:
        take(one, other)
        assert (reasons(one), len(points(one))) == (["same_game"], 1)
    settle(a, keep)
    both_ways(b, a)
    assert (len(points(a)), reasons(b)) == (1, [])


def test_what_is_changed_or_removed_is_named_but_not_whoever_was_anonymised(a, part):
    a.play(FIRST)
    a.write(leagues.create, "Winter")
    b = part(a)
    b.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    b.write(anonymising.anonymise, "Dev", yes=True)
    b.write(leagues.delete, "Winter", yes=True)
    b.play(OTHERS)
    told = dict(sync_words.counts(take(a, b)))
    assert told["Sessions"] == "1 added, 1 changed — 2026-03-14 (Ana, Anonymous 4, Ben, Chloé)"
    assert (told["Players"], told["Leagues"]) == ("1 changed — Anonymous 4", "1 removed — Winter")
