"""A knockout's arithmetic."""

from fractions import Fraction

import pytest

from papayoo_league.rules import knockouts
from papayoo_league.rules.knockouts import Finish
from papayoo_league.rules.seating import table_sizes


@pytest.mark.parametrize(
    ("seeds", "size", "tables"),
    [
        (16, 4, [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]),
        (14, 4, [[1, 8, 9], [2, 7, 10], [3, 6, 11, 14], [4, 5, 12, 13]]),
        (9, 5, [[1, 4, 5, 8], [2, 3, 6, 7, 9]]),
    ],
)
def test_the_snake_gives_the_top_seeds_the_small_tables(seeds, size, tables):
    assert knockouts.snake(range(1, seeds + 1), table_sizes(seeds, size)) == tables


@pytest.mark.parametrize(
    ("tables", "advance", "size", "seats"),
    [
        (7, 2, 4, [16, 8, 4]),
        (7, 1, 4, [8, 4]),
        (3, 1, 4, [4]),
        (4, 3, 4, [12, 9, 6]),
        (2, 2, 5, [5]),
    ],
)
def test_the_stages_that_follow(tables, advance, size, seats):
    assert [count for _tables, count in knockouts.stages_after(tables, advance, size)] == seats


@pytest.mark.parametrize("size", range(3, 9))
def test_the_largest_field_always_comes_down_to_one_table(size):
    for advance in range(1, min(knockouts.MOST_ADVANCING, size - 1) + 1):
        stages = knockouts.stages_after(len(table_sizes(500, size)), advance, size)
        assert stages[-1][0] == 1
        assert len(stages) <= knockouts.MOST_STAGES
        assert all(3 * tables <= seats <= 8 * tables for tables, seats in stages)


def table(first, *totals):
    par = Fraction(250, len(totals))
    return [
        Finish(player, sorted(totals).index(total) + 1, total, total - par)
        for player, total in enumerate(totals, first)
    ]


def last_ones(tied, seats):
    return tied[-seats:]


def test_the_best_of_the_others_go_by_par_so_that_a_small_table_is_no_handicap():
    stage = [table(1, 60, 70, 120), table(11, 0, 55, 95, 100), table(21, 50, 60, 65, 75)]
    assert knockouts.going_through(stage, 1, 4, last_ones) == [11, 1, 21, 2]


def test_a_tie_at_one_table_takes_no_seat_from_another():
    stage = [table(1, 0, 10, 10, 230), table(11, 50, 60, 65, 75)]
    assert knockouts.going_through(stage, 2, 4, last_ones) == [1, 11, 3, 12]
