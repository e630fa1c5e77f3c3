"""Finds which columns of a wide table are players, from the sums of their numbers."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import combinations
from typing import NamedTuple

from papayoo_league.rules.limits import MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import UNSAVED_FORMULA
from papayoo_league.spreadsheets.reading.words import STATISTICS, folded, says_check

_SAMPLE_ROWS = 200
_MOST_EXTRAS = 3
_MOST_SUSPECTS = 14
# Nobody takes no points at all in so many rounds.
_ROUNDS_OF_NOTHING = 12
_MARKED_NUMBER = re.compile(r"\D{0,3}([0-9]{1,4})\D{0,12}")

RowNumbers = dict[int, int]


class Cells(NamedTuple):
    """The filled cells of one row."""

    columns: tuple[int, ...]
    values: tuple[int | str, ...]

    def numbers(self, ignored: Container[int] = ()) -> RowNumbers:
        return {c: v for c, v in zip(*self, strict=True) if isinstance(v, int) and c not in ignored}


def columns_to_ignore(rows: Sequence[Cells], headings: Sequence[str]) -> set[int]:
    """The columns of words, and those of numbers that are plainly no part of the 250."""
    ignored = _wordy(rows) | {c for c, heading in enumerate(headings) if says_check(heading)}
    first = rows[:_SAMPLE_ROWS]  # Consecutive, so that running totals can be seen to rise by 250.
    ignored |= _sums_of_the_rest([row.numbers(ignored) for row in first])
    ignored |= _spoilers([row.numbers(ignored) for row in first], headings)
    ignored |= _sums_of_the_rest([row.numbers(ignored) for row in first])
    # A control column is 0 on every row.
    zeros = Counter(c for row in first for c, value in row.numbers(ignored).items() if not value)
    noughts = {column for column, count in zeros.items() if count == len(first)}
    if len(rows) >= _ROUNDS_OF_NOTHING:
        return ignored | noughts
    # Min is a name, except beside a Max that turned out to be the highest score.
    statistics = {c for c, heading in enumerate(headings) if folded(heading) in STATISTICS}
    return ignored | (noughts & statistics if ignored & statistics else set())


def columns_that_add_up(
    rows: Sequence[tuple[Cells, Cells]], ignored: set[int], candidates: Sequence[int]
) -> set[int]:
    """The players among columns that their headings ruled out. Each row has those cells second."""
    sample = [
        (sum(cells.numbers(ignored).values()), numbers)
        for cells, spare in rows
        if any((numbers := spare.numbers()).values())
    ]
    if all(is_whole(total) for total, _numbers in sample):
        return set()
    for size in (1, 2):
        for group in combinations(candidates[:_MOST_SUSPECTS], size):
            touched = [
                (total, added)
                for total, numbers in sample
                if (added := sum(numbers.get(column, 0) for column in group))
            ]
            mended = sum(not is_whole(t) and is_whole(t + added) for t, added in touched)
            if mended and 3 * mended >= 2 * len(touched):
                return set(group)
    return set()


def _wordy(rows: Sequence[Cells]) -> set[int]:
    texts = Counter(
        column
        for row in rows
        if str in map(type, row.values)
        for column, value in zip(*row, strict=True)
        if isinstance(value, str)
    )
    if not texts:
        return set()
    filled = Counter(column for row in rows for column in row.columns)
    wordy = {column for column, count in texts.items() if 2 * count > filled[column]}
    # A player's column may be mostly slips or unsaved formulas. Then rounds fall short without it.
    for row in rows:
        if wordy.isdisjoint(row.columns):
            continue
        cells = list(zip(*row, strict=True))
        rest = sum(row.numbers(wordy).values())
        if not is_whole(rest):
            needed = [c for c, v in cells if isinstance(v, int) and is_whole(rest + v)]
            marked = {
                c: int(match[1])
                for c, v in cells
                if c in wordy and (match := _MARKED_NUMBER.fullmatch(str(v)))
            }
            wordy -= {
                *(marked if is_whole(rest + sum(marked.values())) else ()),
                *needed,
                *(c for c, v in cells if v == UNSAVED_FORMULA and rest < ROUND_POINTS),
            }
    return wordy


def is_whole(total: int) -> bool:
    return total != 0 and total % ROUND_POINTS == 0


def _sums_of_the_rest(sample: list[RowNumbers]) -> set[int]:
    """A column that keeps equalling all the others together is their total."""
    equal = Counter(
        column
        for row in sample
        if len(row) > MIN_PLAYERS and (total := sum(row.values()))
        for column, value in row.items()
        if 2 * value == total and is_whole(value)
    )
    filled = Counter(column for row in sample for column in row)
    return {c for c, count in equal.items() if count > 1 and 2 * count > filled[c]}


def _spoilers(sample: list[RowNumbers], headings: Sequence[str]) -> set[int]:
    """The fewest columns without which rows add up that did not. A tie names none."""
    spoilt = [row for row in sample if not is_whole(sum(row.values()))]
    sound = Counter(
        c for row in sample if is_whole(sum(row.values())) for c, value in row.items() if value
    )
    counts = Counter(column for row in spoilt for column, value in row.items() if value)
    suspects = [
        column
        for column, count in counts.most_common()
        if count > 1 and 10 * sound[column] <= count
    ][:_MOST_SUSPECTS]
    for size in range(1, _MOST_EXTRAS + 1):
        merits = {
            group: (mended, sum(folded(headings[c]) in STATISTICS for c in group))
            for group in combinations(suspects, size)
            if (mended := _rows_mended(group, spoilt))
        }
        if merits:
            best = [group for group, merit in merits.items() if merit == max(merits.values())]
            return set(best[0]) if len(best) == 1 else set()
    return set()


def _rows_mended(group: tuple[int, ...], spoilt: list[RowNumbers]) -> int:
    """0 unless there are several, and they are most of the rows that these columns touch."""
    rests = [
        sum(row.values()) - sum(taken) if len(row) - len(taken) >= MIN_PLAYERS else 0
        for row in spoilt
        if any(taken := [row[column] for column in group if column in row])
    ]
    mended = sum(map(is_whole, rests))
    return mended if mended > 1 and 3 * mended >= 2 * len(rests) else 0
