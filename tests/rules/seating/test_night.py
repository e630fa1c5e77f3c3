import random

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.rules.seating import RECENT_NIGHTS, order_table, seat_night
from tests.rules.seating.counting import (
    assert_everyone_seated,
    groups,
    meetings,
    orders,
    repeated_neighbours,
    repeats,
    seatings,
    turns_at,
)

SIX = [1, 2, 3, 4, 5, 6]


def each_with_one(*others):
    """Tables at which player 1 meets each of these players, with a visitor as the third."""
    return [(1, other, 90 + other) for other in others]


def test_sixteen_players_meet_nobody_twice_in_three_seatings():
    night = []
    for seed in range(3):
        night += seat_night(range(16), (4, 4, 4, 4), seed=seed, tonight=night)
        assert_everyone_seated(night[-4:], range(16), (4, 4, 4, 4))
    assert repeats([night]) == 0


def test_a_meeting_tonight_weighs_more_than_many_on_earlier_nights():
    earlier = [each_with_one(5, 6) * 5] * RECENT_NIGHTS
    rotation = seat_night(SIX, (3, 3), seed=1, tonight=each_with_one(2, 3, 4), earlier=earlier)
    assert groups(rotation) == groups([(1, 5, 6), (2, 3, 4)])


@pytest.mark.parametrize("order", [(2, 3, 4, 5, 6), (6, 4, 2, 5, 3)])
def test_players_met_longest_ago_are_the_first_to_be_met_again(order):
    earlier = [each_with_one(other) for other in order]
    assert {1, *order[:2]} in groups(seat_night(SIX, (3, 3), seed=1, earlier=earlier))


def test_nights_long_past_are_forgotten():
    earlier = [each_with_one(2, 3) * 9, each_with_one(4, 5, 6)] + [[]] * (RECENT_NIGHTS - 1)
    assert {1, 2, 3} in groups(seat_night(SIX, (3, 3), seed=1, earlier=earlier))


def test_a_small_night_is_seated_as_well_as_it_can_be():
    rng = random.Random(1)
    every = list(seatings(range(10), (4, 3, 3)))
    tonight = [*rng.choice(every), *rng.choice(every)]
    drawn = seat_night(range(10), (4, 3, 3), seed=1, tonight=tonight)

    def faults(rotation):
        counts = meetings([tonight, rotation])
        return max(counts), sum(count - 1 for count in counts if count)

    assert faults(drawn) == min(map(faults, every))


def test_the_short_table_goes_to_others_the_second_time():
    first = seat_night(range(19), (4, 4, 4, 4, 3), seed=1)
    second = seat_night(range(19), (4, 4, 4, 4, 3), seed=1, tonight=first)
    assert max(turns_at(3, [first, second])) == 1


def test_tonights_left_neighbours_are_avoided_before_last_weeks():
    [table] = seat_night([1, 2, 3], [3], seed=1, tonight=[(1, 2, 3)], earlier=[[(1, 3, 2)] * 9])
    assert repeated_neighbours([[(1, 2, 3), table]]) == 0


@pytest.mark.parametrize("seed", range(4))
def test_last_weeks_left_neighbours_are_avoided(seed):
    [table] = seat_night(SIX, [6], seed=seed, earlier=[[SIX, SIX[::-1]]])
    assert repeated_neighbours([[SIX, SIX[::-1], table]]) == 0


@pytest.mark.parametrize("size", range(3, 8))
def test_a_final_table_repeats_as_few_left_neighbours_as_any_order_could(size):
    rng = random.Random(size)
    past = [[rng.sample(range(size + 1), size)] for _ in range(size + 2)]
    finalists = rng.sample(range(size), size)
    table = order_table(finalists, seed=1, past=past)
    assert table in orders(finalists)
    assert repeated_neighbours([*past, [table]]) == min(
        repeated_neighbours([*past, [order]]) for order in orders(finalists)
    )


def test_a_final_table_of_nine_is_refused():
    with pytest.raises(Refusal, match="3 to 8 players, not 9"):
        order_table(range(9), seed=1)
