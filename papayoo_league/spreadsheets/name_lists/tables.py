"""Gives a list's file as sheets and rows, within the limits of a list."""

from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.spreadsheets.files.cells import unguarded
from papayoo_league.spreadsheets.files.limits import MAX_COLUMNS
from papayoo_league.spreadsheets.files.opening import open_file
from papayoo_league.spreadsheets.name_lists import headings
from papayoo_league.spreadsheets.name_lists.people import MAX_BYTES
from papayoo_league.spreadsheets.reading import bg_stats

MAX_ROWS = 10_000
MAX_CELLS = 250_000
HEADINGS_WITHIN = 100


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
    opened = open_file(data, encoding, _fit)
    for sheet, rows in opened.sheets:
        kept = []
        for line, cells in rows:
            if any(trimmed := [unguarded(cell, sheet) for cell in cells]):
                while not trimmed[-1]:
                    trimmed.pop()
                kept.append(Row(line, trimmed))
                row_count, cell_count = row_count + 1, cell_count + len(trimmed)
                if row_count > MAX_ROWS or cell_count > MAX_CELLS:
                    raise too_long()
        tables += [Table(sheet, kept)] if kept else []
    return tables, opened.on_hidden()


def _fit(rows: list[list[str]], delimiter: str) -> tuple[int, int]:
    """A list has few numbers to go by: whether it gives headings, then how many rows it splits."""
    rows = [row for row in rows if len(row) > 1]
    is_headed = any(headings.names_people(cell) for row in rows for cell in row[:HEADINGS_WITHIN])
    if delimiter == "|" and not is_headed:
        return False, -1
    # In a tie the commas are part of a name, as in "Roy, Ana;Lyon".
    return is_headed, 2 * sum(not row[0].startswith("#") for row in rows) + (delimiter != ",")
