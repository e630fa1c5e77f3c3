import pytest

from papayoo_league.errors import Refusal
from papayoo_league.rules.seating import MAX_FIELD, split_into_tables, table_sizes


@pytest.mark.parametrize(
    ("players", "size", "expected"),
    [
        (11, 4, (4, 4, 3)),
        (9, 4, (3, 3, 3)),
        (5, 4, (5,)),
        (4, 3, (4,)),
        (8, 3, (4, 4)),
        (10, 3, (4, 3, 3)),
        (3, 8, (3,)),
        (37, 5, (5, 5, 5, 5, 5, 4, 4, 4)),
    ],
)
def test_a_table_size_gives_the_fewest_tables_with_none_under_three(players, size, expected):
    assert table_sizes(players, size) == expected


def test_every_field_fits_playable_tables_that_differ_by_one_at_most():
    for players in range(3, MAX_FIELD + 1):
        for size in range(3, 9):
            sizes = table_sizes(players, size)
            assert sum(sizes) == players
            assert 3 <= sizes[-1] <= sizes[0] <= min(8, sizes[-1] + 1)
            assert (len(sizes) - 1) * size < players
            assert sizes[0] <= size or players < 3 * (len(sizes) + 1)


def test_a_number_of_tables_is_filled_evenly():
    assert split_into_tables(14, 3) == (5, 5, 4)


@pytest.mark.parametrize(
    ("split", "arguments", "code", "words"),
    [
        (table_sizes, (2, 4), "table_size", "at least 3 players"),
        (table_sizes, (12, 2), "table_size", "3 to 8 players, not 2"),
        (table_sizes, (12, 9), "table_size", "3 to 8 players, not 9"),
        (table_sizes, (10**12, 4), "field_too_large", "At most 500 players"),
        (split_into_tables, (11, 4), "table_size", "need 2 to 3 tables, not 4"),
        (split_into_tables, (11, 1), "table_size", "need 2 to 3 tables, not 1"),
        (split_into_tables, (5, 0), "table_size", "need 1 table, not 0"),
        (split_into_tables, (501, 100), "field_too_large", "not 501"),
    ],
)
def test_tables_that_cannot_be_made_are_refused_with_the_reason(split, arguments, code, words):
    with pytest.raises(Refusal, match=words) as refusal:
        split(*arguments)
    assert refusal.value.code == code
