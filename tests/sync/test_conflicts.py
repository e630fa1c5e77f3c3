"""What a sync holds back, and settling it once for all copies."""

import pytest

from papayoo_league.club import history
from papayoo_league.club.competitions import join_and_leave, leagues
from papayoo_league.club.play import corrections, rounds, sessions, table_links
from papayoo_league.club.play import totals as bottom_lines
from papayoo_league.presentation import history_words, sync_words
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.sync import settling
from papayoo_league.transfers import importing, past_imports
from tests.support.clubs import entry, refused
from tests.support.copies import both_ways, points, reasons, settle, take

FIRST = "Ana=62 Ben=0 Chloé=148 Dev=40"
OURS, THEIRS, SECOND = [42, 20, 148, 40], [52, 10, 148, 40], [10, 20, 30, 190]


@pytest.fixture
def b(a, part):
    """It corrected round 1 otherwise than `a` did, and played round 2."""
    a.record(FIRST)
    other = part(a)
    a.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    other.write(corrections.correct, 1, 1, entry("Ana=52 Ben=10"))
    other.record("10 20 30 190")
    return other


@pytest.mark.parametrize(
    ("keep", "kept", "lost"), [("ours", OURS, THEIRS), ("theirs", THEIRS, OURS)]
)
def test_rival_corrections_are_settled_once_for_all_copies(a, b, part, keep, kept, lost):
    old = part(b)
    assert (take(a, b).conflicts, take(b, a).conflicts) == (1, 1)
    assert (points(a), points(b)) == ([[OURS, SECOND]], [[THEIRS, SECOND]])
    [card] = a.read(settling.search)
    [(_subject, rows)] = sync_words.side_by_side(card)
    assert [(row.ours[:6], row.theirs[:6]) for row in rows] == [
        ("Ana 42", "Ana 52"),
        ("Ana 10",) * 2,
    ]
    assert card.choices == ("ours", "theirs")
    settle(a, keep)
    both_ways(b, a)
    assert take(a, old).conflicts == 0
    assert points(a) == [[kept, SECOND]]
    [settled] = b.read(history.search, action="conflict_settled")
    assert next(history_words.differences(settled)).before.startswith(f"Ana {lost[0]}")
    assert all(one.before != one.after for one in history_words.differences(settled))
    for club in (a, b):
        with refused("already_settled"):
            club.write(settling.resolve, card.id, "theirs")


def test_a_conflict_keeps_its_id_and_follows_the_other_copys_latest_version(a, b, part):
    old = part(b)
    take(a, b)
    b.write(corrections.correct, 1, 1, entry("Ana=2 Ben=60"))
    for file in (b, old, b):
        assert take(a, file).conflicts == 1
    assert settle(a, "theirs").id == 1
    assert points(a)[0][0] == [2, 60, 148, 40]


def test_a_conflict_travels_to_a_third_copy_which_can_settle_it(a, part):
    a.record(FIRST)
    b, c = part(a), part(a)
    a.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    b.write(corrections.correct, 1, 1, entry("Ana=52 Ben=10"))
    take(a, b)
    assert take(c, a).conflicts == 1
    settle(c, "theirs")
    both_ways(a, c)
    both_ways(b, c)
    assert points(a) == [[THEIRS]]


def test_two_copies_that_settle_it_differently_are_asked_again(a, b):
    take(a, b), take(b, a)
    settle(a, "ours"), settle(b, "ours")
    assert take(a, b).conflicts == 1


def test_a_conflict_ends_when_ours_is_corrected_to_the_same(a, b):
    take(a, b)
    a.write(corrections.correct, 1, 1, entry("Ana=52 Ben=10"))
    assert reasons(a) == []
    both_ways(b, a)


def test_only_an_admin_sees_or_settles_it_and_only_by_a_choice_on_offer(a, b):
    take(a, b)
    with a.database.writing(role="scorer") as tx:
        assert settling.search(tx) == []
        with refused("forbidden"):
            settling.resolve(tx, 1, "ours")
    with refused("cannot_keep_both"):
        settle(a, "both")


def test_two_hands_typed_as_one_round_can_both_be_kept(a, part, clock):
    a.record(FIRST)
    b = part(a)
    a.record("10 20 30 190")
    clock.wait(minutes=8)
    b.record("100 100 25 25")
    take(a, b)
    settle(a, "both")
    both_ways(b, a)
    assert points(b)[0][1:] == [SECOND, [100, 100, 25, 25]]


@pytest.mark.parametrize(("keep", "games"), [("ours", [1]), ("theirs", [2]), ("both", [1, 2])])
def test_one_game_typed_on_both_is_a_question_and_never_two_games(a, part, clock, keep, games):
    b = part(a)
    a.record("Ana=62 Ben=0 Zoë=188")
    clock.wait(minutes=1)
    b.play("Zoë=188 Ana=62 Ben=0", "20 30 200")
    take(a, b), take(b, a)
    assert (reasons(a), len(points(a)), len(points(b))) == (["same_game"], 1, 1)
    settle(a, keep)
    both_ways(b, a)
    assert list(map(len, points(b))) == games


@pytest.mark.parametrize(
    ("typed", "totals", "conflicts"),
    [
        ("Ana=72 Ben=20 Chloé=408", True, 1),
        ("Ana=62 Ben=0 Chole=188", False, 1),
        ("Ana=62 Ben=0 Cloclo=188", False, 1),
        ("Ana=0 Ben=62 Chloé=188", False, 0),
        ("Ana=62 Ben=0 Gus=188", False, 0),
    ],
)
def test_a_game_is_known_by_its_totals_and_through_a_misspelt_name(
    a, part, typed, totals, conflicts
):
    b = part(a)
    a.play("Ana=62 Ben=0 Chloé=188", "10 20 220")
    names, scores = zip(*(word.split("=") for word in typed.split()), strict=True)
    b.write(sessions.start, names, sessions.Plan(rounds=2), yes=True)
    b.write(bottom_lines.add if totals else rounds.add, 1, entry(" ".join(scores)))
    assert take(a, b).conflicts == conflicts


def test_a_game_is_not_lost_when_each_copy_discards_the_others(a, part):
    b = part(a)
    a.play(FIRST), b.play(FIRST)
    take(a, b), take(b, a)
    settle(a, "ours"), settle(b, "ours")
    assert (take(a, b).conflicts, len(points(a))) == (1, 1)


@pytest.mark.parametrize("keep", ["ours", "theirs"])
def test_one_file_imported_on_both_is_one_question(a, part, keep):
    b = part(a)
    rows = [f"2025-03-{day:02},1,{day},100,{150 - day}" for day in range(1, 21)]
    sheet = read_sheet("\n".join(["date,round,Ana,Ben,Zacharie", *rows]).encode())
    for club in (a, b):
        club.write(importing.store, sheet, "old.csv")
    take(a, b)
    assert len(settle(a, keep).disputes) == 20
    both_ways(b, a)
    assert (len(points(b)), len(b.read(past_imports.search))) == (20, 1)


def test_a_version_that_was_held_does_not_slip_into_a_league_closed_since(a, b):
    take(a, b)
    a.write(leagues.create, "2026")
    a.write(leagues.close, "2026", yes=True)
    assert reasons(a) == ["closed_league"]
    settle(a, "theirs")
    assert (points(a)[0][0], a.read(leagues.show, "2026").closed) == (THEIRS, False)


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.write(sessions.void, 1),
        lambda club: club.write(rounds.undo, 1),
        lambda club: (club.write(join_and_leave.leave, 1, ["Dev"]), club.record("0 0 250")),
        lambda club: club.write(bottom_lines.add, 1, entry("262 200 348 190"), yes=True),
    ],
    ids=["voided", "undone", "left", "totals"],
)
def test_a_round_is_never_silently_swallowed_by_the_other_copys_change(a, part, change):
    a.record(FIRST)
    b = part(a)
    change(a)
    b.record("10 20 30 190")
    take(a, b)
    assert reasons(a) == ["rival_changes"]
    settle(a, "theirs")
    both_ways(b, a)
    [sheet] = a.read(sessions.search)
    assert (sheet.status, len(sheet.rounds)) == ("open", 2)


def test_what_was_built_on_our_version_since_is_shown_and_goes_with_it(a, part):
    b = part(a)
    a.record(FIRST), b.record(FIRST)
    take(a, b)
    a.write(join_and_leave.leave, 1, ["Dev"])
    a.record("10 20 220")
    assert settle(a, "theirs").rounds_lost("theirs") == 1
    both_ways(b, a)
    assert points(a) == [[[62, 0, 148, 40]]]


def test_the_other_version_is_shown_as_keeping_it_would_leave_the_sheet(a, part):
    a.play(FIRST, "10 20 30 190")
    b = part(a)
    a.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    a.write(corrections.correct, 1, 2, entry("Ana=20 Ben=10"))
    b.write(corrections.correct, 1, 1, entry("Ana=52 Ben=10"))
    take(a, b)
    [shown] = settle(a, "theirs").disputes
    assert [[one["points"] for one in shown.theirs["rounds"]]] == points(a)


def test_a_tables_link_and_number_survive_keeping_the_other_copys_game(a, part):
    b = part(a)
    a.record(FIRST), b.record(FIRST)
    key = a.write(table_links.issue, 1).path.partition("key=")[2]
    take(a, b)
    settle(a, "theirs")
    assert a.read(table_links.session_of, key).id == 1
    assert len(a.read(history.search, session_id=1, action="round_recorded")) == 2
    a.write(rounds.add, 1, entry("10 20 30 190"))
    both_ways(b, a)
    assert points(b) == [[[62, 0, 148, 40], SECOND]]


def test_a_settled_conflicts_number_is_not_given_to_a_third_copys_version(a, part):
    a.record(FIRST)
    copies = [a, part(a), part(a)]
    for ana, club in enumerate(copies, 10):
        club.write(corrections.correct, 1, 1, entry(f"Ana={ana} Ben={62 - ana}"))
    take(a, copies[1]), take(a, copies[2])
    a.write(settling.resolve, 1, "theirs")
    assert [card.id for card in a.read(settling.search)] == [2]


def test_a_round_that_one_copy_skipped_cannot_be_kept_twice(a, part, clock):
    a.record(FIRST)
    b = part(a)
    a.record("100 100 25 25")
    clock.wait(minutes=8)
    a.record("10 20 30 190"), b.record("10 20 30 190")
    take(a, b)
    assert a.read(settling.search)[0].choices == ("ours", "theirs")


def test_a_game_that_was_held_back_is_not_doubled_by_a_twin_typed_since(a, part):
    b = part(a)
    a.play(FIRST), b.play(FIRST)
    take(a, b)
    a.write(corrections.correct, 1, 1, entry("Ana=42 Ben=20"))
    a.play(FIRST)
    take(a, part(a))
    assert (reasons(a), len(points(a))) == (["same_game"], 2)


def test_a_paper_sheet_is_shown_and_its_rounds_count_in_what_a_choice_costs(a, part):
    b, c = part(a), part(a)
    for club in (a, b):
        club.write(sessions.start, ["Ana", "Ben", "Chloé"], sessions.Plan(rounds=2))
        club.write(bottom_lines.add, 1, entry("72 20 408"))
    take(b, a)
    [card] = b.read(settling.search)
    [(_subject, [row])] = sync_words.side_by_side(card)
    assert row == ("Round 1", *["Ana 72, Ben 20, Chloé 408 (totals of 2 rounds)"] * 2)
    assert sync_words.choice(card, card.choices[0]) == "It is one game: keep this copy's"

    c.write(leagues.create, "2026"), c.write(leagues.close, "2026", answer="keep")
    take(c, a)
    [card] = c.read(settling.search)
    assert sync_words.choice(card, card.choices[0]) == "Keep this copy's (sets aside 2 rounds)"


def test_two_latecomers_in_one_seat_never_get_each_others_points(a, part):
    a.record(FIRST)
    b = part(a)
    a.write(join_and_leave.join, 1, ["Gus"])
    a.record("0 0 0 0 250")
    b.write(join_and_leave.join, 1, ["Hana"])
    take(b, a)
    assert (reasons(b), points(b)) == (["rival_changes"], [[[62, 0, 148, 40, None]]])
    settle(b, "theirs")
    both_ways(a, b)
    assert b.standings()["Gus"].points == 250


def test_a_bottom_line_is_not_moved_by_a_correction_that_it_had_not_seen(a, part):
    a.record(FIRST, rounds=2)
    b = part(a)
    a.write(bottom_lines.add, 1, entry("100 100 200 100"))
    b.write(corrections.correct, 1, 1, entry("42 20 148 40"))
    take(a, b)
    assert (reasons(a), a.standings()["Ana"].points) == (["rival_changes"], 100)


def test_a_hand_of_other_players_is_kept_with_its_own(a, part):
    a.record(FIRST)
    b = part(a)
    a.write(join_and_leave.leave, 1, ["Dev"])
    a.record("0 0 250")
    a.database.clock.wait(minutes=10)
    b.record("10 20 30 190")
    take(a, b)
    settle(a, "both")
    both_ways(b, a)
    assert points(b) == [[[62, 0, 148, 40], [0, 0, 250, None], [10, 20, 30, 190]]]
