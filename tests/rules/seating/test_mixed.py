import random

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.rules.seating import plan_mixed, table_sizes
from tests.rules.seating.counting import (
    assert_everyone_seated,
    meetings,
    repeated_neighbours,
    repeats,
    seatings,
    turns_at,
)


def plan(players, size, rotations, seed=1, **options):
    sizes = table_sizes(len(players), size)
    planned = plan_mixed(players, sizes, rotations, seed=seed, **options)
    assert len(planned) == rotations
    for rotation in planned:
        assert_everyone_seated(rotation, players, sizes)
    return planned


@pytest.mark.parametrize(
    ("players", "size", "rotations", "allowed"),
    [
        (16, 4, 5, 0),
        (20, 4, 5, 0),
        (25, 5, 6, 0),
        (32, 4, 8, 0),
        (40, 5, 6, 0),
        (24, 4, 6, 1),
        (32, 4, 10, 16),
        (11, 4, 4, 17),  # No plan with fair turns, in which no pair meets three times, has fewer.
        (23, 5, 4, 6),  # The plan with none gives some two turns at a table of 4, and others none.
        (37, 5, 5, 0),
        (100, 5, 8, 0),
        (200, 4, 8, 0),
        (15, 3, 7, 0),
        (27, 3, 13, 0),
        (64, 8, 9, 0),
    ],
)
def test_a_plan_reaches_its_target_with_no_left_neighbour_twice(players, size, rotations, allowed):
    planned = plan(range(players), size, rotations)
    assert repeats(planned) <= allowed
    assert max(meetings(planned)) <= 2
    assert repeated_neighbours(planned) == 0


@pytest.mark.parametrize(
    ("players", "size", "rotations"),
    [(3, 4, 2), (5, 4, 4), (6, 3, 4), (7, 4, 4), (7, 7, 6), (8, 8, 7), (9, 3, 5), (13, 5, 3)],
)
def test_a_small_field_must_meet_again_but_passes_to_someone_new(players, size, rotations):
    planned = plan(range(players), size, rotations)
    assert repeats(planned) > 0
    assert repeated_neighbours(planned) == 0


def test_three_players_pass_each_way_equally_often():
    rotations = plan([1, 2, 3], 4, 10)
    assert sum(table[(table.index(1) + 1) % 3] == 2 for (table,) in rotations) == 5


def test_a_small_plan_is_as_good_as_any_of_all_the_possible_ones():
    first, *others = seatings(range(7), (4, 3))

    def faults(rotations):
        turns = turns_at(3, rotations)
        return max(turns) - min(turns), max(meetings(rotations)), repeats(rotations)

    best = min(faults([first, second, third]) for second in others for third in others)
    assert faults(plan(range(7), 4, 3)) == best


@pytest.mark.parametrize(
    ("players", "size", "rotations"),
    [(37, 5, 5), (26, 4, 6), (47, 4, 8), (11, 4, 4), (10, 4, 3), (13, 5, 4), (7, 4, 6)],
)
def test_turns_at_the_short_tables_are_shared(players, size, rotations):
    turns = turns_at(size - 1, plan(range(players), size, rotations))
    assert max(turns) - min(turns) == 1


def test_a_seed_gives_these_seats_on_every_machine():
    assert plan(range(1, 11), 4, 3, seed=7) == (
        ((2, 3, 4, 1), (7, 6, 8), (10, 9, 5)),
        ((5, 8, 9, 6), (4, 7, 2), (10, 1, 3)),
        ((7, 3, 6, 10), (4, 5, 1), (8, 2, 9)),
    )


def test_a_plan_depends_on_its_seed_and_not_on_the_order_of_the_players():
    players = random.Random(1).sample(range(-50, 10**6), 22)
    assert plan(players, 4, 3) == plan(players[::-1], 4, 3)
    assert plan(players, 4, 3) != plan(players, 4, 3, seed=2)


def test_the_rest_of_an_event_avoids_seats_that_were_set_by_hand():
    past = [[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]]
    assert repeats([*past, *plan(range(1, 17), 4, 4, past=past)]) == 0


@pytest.mark.parametrize("field", [range(1, 32), range(33), [*range(2, 32), 90, 91]])
def test_a_tight_plan_is_mended_after_withdrawals_and_late_entries(field):
    original = plan(range(32), 4, 8)
    event = [*original[:2], *plan(field, 4, 6, past=original[:2], previous=original[2:])]
    assert repeats(event) == 0


def test_those_who_have_had_a_short_table_are_spared_the_next():
    past = plan(range(23), 4, 2)
    turns = turns_at(3, [*past, *plan(range(23), 4, 2, past=past)])
    assert max(turns) == 1


@pytest.mark.parametrize(
    ("players", "sizes", "rotations", "past", "code"),
    [
        (range(8), (4, 4), 0, [], "rotation_count"),
        (range(8), (4, 4), 10**9, [], "rotation_count"),
        (range(3), (3,), 50, [[[0, 1, 2]]], "rotation_count"),
        (range(10**12), (4, 4), 1, [], "field_too_large"),
        (range(9), (4, 4), 1, [], "table_size"),
        (range(8), (6, 2), 1, [], "table_size"),
        ([], (), 1, [], "table_size"),
        ([1, 2, 3, 1], (4,), 1, [], "duplicate_player"),
    ],
)
def test_an_event_that_cannot_be_planned_is_refused(players, sizes, rotations, past, code):
    with pytest.raises(Refusal) as refusal:
        plan_mixed(players, sizes, rotations, seed=1, past=past)
    assert refusal.value.code == code
