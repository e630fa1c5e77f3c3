import random

import pytest

from papayoo_league.rules.seating import Constraints, draw_swiss, table_sizes
from tests.rules.seating.counting import (
    assert_everyone_seated,
    groups,
    repeated_neighbours,
    repeats,
    turns_at,
)


def play(players, size, rotations, seed, skill):
    """A simulated event, in which `skill` sets how far the standing resists luck."""
    luck = random.Random(seed)
    points = dict.fromkeys(range(players), 0)
    sizes = table_sizes(players, size)
    past = []
    for number in range(1, rotations + 1):
        standing = sorted(points, key=points.get)
        past.append(draw_swiss(standing, sizes, seed=seed, past=past, last=number == rotations))
        assert_everyone_seated(sorted(past[-1], key=len, reverse=True), points, sizes)
        for player in points:
            points[player] += player * skill + int(200 * luck.random())
    return past


@pytest.mark.parametrize(("players", "seed", "skill"), [(32, 1, 0), (32, 3, 1000), (64, 1, 10)])
def test_six_rotations_have_no_repeat_meeting(players, seed, skill):
    assert repeats(play(players, 4, 6, seed, skill)) == 0


@pytest.mark.parametrize("seed", [3, 6])
def test_a_draw_leaves_a_way_to_avoid_repeats_in_the_next(seed):
    # In these events, drawing each rotation as if it were the last ends in a repeat.
    assert repeats(play(32, 4, 6, seed, skill=10)) == 0


def test_players_who_have_not_met_sit_in_the_order_of_the_standing():
    standing = [40, 7, 12, 3, 99, 1, 8, 20, 15, 6, 2]
    rotation = draw_swiss(standing, (4, 4, 3), seed=1)
    assert [set(table) for table in rotation] == [{40, 7, 12, 3}, {99, 1, 8, 20}, {15, 6, 2}]


def test_a_repeat_is_avoided_by_the_smallest_move_in_the_standing():
    past = [[[3, 4, 90]]]
    rotation = draw_swiss(range(1, 13), (4, 4, 4), seed=1, past=past)
    assert [set(table) for table in rotation] == [{1, 2, 3, 5}, {4, 6, 7, 8}, {9, 10, 11, 12}]


def test_a_pinned_player_keeps_the_table_and_the_company_of_near_rivals():
    rotation = draw_swiss(range(1, 13), (4, 4, 4), seed=1, constraints=Constraints({12: 1}))
    assert [set(table) for table in rotation] == [{9, 10, 11, 12}, {1, 2, 3, 4}, {5, 6, 7, 8}]


def test_the_short_table_does_not_stay_with_the_last_in_the_standing():
    assert max(turns_at(3, play(23, 4, 3, seed=1, skill=1000))) == 1


def test_a_field_too_small_to_avoid_repeats_still_changes_tables_and_neighbours():
    event = play(7, 4, 3, seed=1, skill=1000)
    assert groups(event[0]) != groups(event[1])
    assert repeated_neighbours(event) == 0


def test_a_single_table_changes_its_seats():
    assert repeated_neighbours(play(5, 4, 3, seed=1, skill=0)) == 0


@pytest.mark.parametrize(("players", "size"), [(11, 4), (10, 4), (7, 4), (23, 5)])
def test_turns_at_the_short_tables_never_differ_by_two(players, size):
    rng, past = random.Random(players), []
    for seed in range(5):
        standing = rng.sample(range(players), players)
        past.append(draw_swiss(standing, table_sizes(players, size), seed=seed, past=past))
        turns = turns_at(size - 1, past)
        assert max(turns) - min(turns) <= 1
