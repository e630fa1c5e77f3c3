"""A file's first rows and columns, kept for the preview even when the file is refused."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from papayoo_league.spreadsheets.files.cells import Rows, is_number, quoted
from papayoo_league.spreadsheets.files.limits import MAX_COLUMNS
from papayoo_league.spreadsheets.reading.overrides import LETTERS, Layout, Meaning, heading_key

_SAMPLE_ROWS = 12
_SAMPLE_SHEETS = 6


class Column(NamedTuple):
    key: str  # How `Overrides.columns` names it.
    letter: str
    heading: str
    example: str
    meaning: Meaning | None  # None if no table was found, or for one that cannot be stated.


@dataclass
class Outline:
    samples: dict[str | None, list[tuple[int, list[str]]]] = field(default_factory=dict)
    """The first filled rows of the first sheets, with their line numbers."""
    layouts: dict[Layout, None] = field(default_factory=dict)
    matched: set[str] = field(default_factory=set)
    """The keys of the headings that a statement applied to."""
    _columns: dict[str, Column] = field(default_factory=dict)

    def sampling(self, sheet: str | None, rows: Rows) -> Rows:
        if len(self.samples) < _SAMPLE_SHEETS:
            sample = self.samples[sheet] = []
            for line, row in rows:
                if any(cell.strip() for cell in row):
                    sample.append((line, list(map(quoted, row))))
                yield line, row
                if len(sample) == _SAMPLE_ROWS:
                    break
        yield from rows

    def add_table(
        self,
        layout: Layout,
        headings: Sequence[str],
        first_row: Sequence[str],
        meanings: Mapping[int, Meaning | None],
    ) -> None:
        self.layouts[layout] = None
        for column in _columns(headings, first_row, meanings):
            if len(self._columns) < MAX_COLUMNS:
                self._columns.setdefault(heading_key(column.key), column)

    def columns(self, stated: Container[str]) -> list[Column]:
        """Those of the tables, or else of the first rows. A `stated` key stays its column's."""
        found: dict[str, Column] = {}
        for column in list(self._columns.values()) or self._in_sample():
            keys = (f"@{column.letter}", column.heading)
            key = next((one for one in keys if one in stated), column.key)
            found.setdefault(key, column._replace(key=key))
        return list(found.values())

    def _in_sample(self) -> list[Column]:
        """By letter, since nothing says that the row above the first number is a header."""
        rows = [row for _line, row in next(filter(None, self.samples.values()), [(0, [""])])]
        first = next((at for at, row in enumerate(rows) if any(map(is_number, row))), 0)
        headings = rows[first - 1] if first else []
        headings = headings + [""] * (max(map(len, rows)) - len(headings))
        return [one._replace(key=f"@{one.letter}") for one in _columns(headings, rows[first], {})]


def _columns(
    headings: Sequence[str], row: Sequence[str], meanings: Mapping[int, Meaning | None]
) -> list[Column]:
    repeats = Counter(map(heading_key, headings))
    columns = []
    for index, (letter, heading) in enumerate(zip(LETTERS, headings, strict=False)):
        shown, example = quoted(heading), quoted(row[index]) if index < len(row) else ""
        is_key = repeats[heading_key(shown)] == 1 and shown[:1].isalpha()
        if shown or example:
            key = shown if is_key else f"@{letter}"
            columns.append(Column(key, letter, shown, example, meanings.get(index)))
    return columns
