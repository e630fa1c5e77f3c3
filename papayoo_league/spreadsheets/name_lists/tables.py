"""Splits a list's file into sheets and rows.

Text has its own choice of delimiter here: that for scores counts numbers, and a list has few.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.spreadsheets.files.cells import Rows, unescaped, unguarded
from papayoo_league.spreadsheets.files.limits import MAX_COLUMNS
from papayoo_league.spreadsheets.files.opening import open_file
from papayoo_league.spreadsheets.name_lists import headings
from papayoo_league.spreadsheets.name_lists.people import MAX_BYTES
from papayoo_league.spreadsheets.reading import bg_stats
from papayoo_league.spreadsheets.text import decode

MAX_ROWS = 10_000
MAX_CELLS = 250_000
HEADINGS_WITHIN = 100

_SEP_LINE = re.compile(r'\A"?sep=([,;\t|])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_CHARACTERS = 50_000
_END = "\x01"  # No text holds it.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    sheet: str | None
    rows: list[Row]


def too_long() -> Refusal:
    detail = _(
        "This list is too long: the limits are {rows} rows, {columns} columns, {cells} cells "
        "and {size} MB."
    ).format(rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS, size=MAX_BYTES // 10**6)
    return Refusal("file_too_large", detail, limit=MAX_BYTES)


def read(data: bytes, encoding: str | None) -> tuple[list[Table], list[str]]:
    """The sheets that hold anything, without their empty rows, and notes on the file."""
    if len(data) > MAX_BYTES:
        raise too_long()
    if bg_stats.is_log(data):
        names = enumerate(["name", *bg_stats.players(data, encoding)])
        note = _("The file is from BG Stats. The players of its plays of Papayoo were read.")
        return [Table(None, [Row(line, [name]) for line, name in names])], [note]
    tables, row_count, cell_count = [], 0, 0
    opened = open_file(data, encoding)
    for sheet, rows in opened.sheets:
        if sheet is None:
            rows = _split(unescaped(decode(data, encoding).text))
        kept = []
        for line, cells in rows:
            if any(trimmed := [cell.strip() for cell in cells]):
                while not trimmed[-1]:
                    trimmed.pop()
                kept.append(Row(line, trimmed))
                row_count, cell_count = row_count + 1, cell_count + len(trimmed)
                if row_count > MAX_ROWS or cell_count > MAX_CELLS or len(trimmed) > MAX_COLUMNS:
                    raise too_long()
        tables += [Table(sheet, kept)] if kept else []
    return tables, opened.on_hidden()


def _split(text: str) -> Rows:
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max("\t;,|", key=lambda one: _fit(text[:_SAMPLE_CHARACTERS], one))
    reader, line = _reader(f"{text}\n{_END}", delimiter), 1
    width = 0
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if any(_swallows_rows(cell, delimiter, width) for cell in cells if "\n" in cell):
                break
            yield line, [unguarded(cell) if "'" in cell else cell for cell in cells]
            line += 1 + sum(cell.count("\n") for cell in cells)
            width = max(width, len(cells))
    except csv.Error:
        pass
    message = _("Line {line} has a quotation mark that is never closed, or far too long a cell.")
    raise Refusal("unreadable_file", message.format(line=line), line=line)


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _fit(sample: str, delimiter: str) -> tuple[bool, int]:
    """Whether a delimiter gives a row of headings, and then how many rows it splits."""
    rows = [row for row in islice(_reader(sample, delimiter), HEADINGS_WITHIN) if len(row) > 1]
    is_headed = any(headings.names_people(cell) for row in rows for cell in row[:HEADINGS_WITHIN])
    if delimiter == "|" and not is_headed:
        return False, -1
    return is_headed, sum(not row[0].startswith("#") for row in rows)


def _swallows_rows(cell: str, delimiter: str, width: int) -> bool:
    """A stray quotation mark makes one cell of the lines after it. Prose has spaces."""
    bare = re.compile(re.escape(delimiter) + "(?! )")
    lines = cell.split("\n")[1:]
    return _END in cell or any(len(bare.findall(line)) >= max(width - 1, 2) for line in lines)
