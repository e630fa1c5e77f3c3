"""The rows of an XLS workbook, which Excel wrote until 2007."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import (
    EPOCH,
    MAC_EPOCH,
    Merges,
    NamedRows,
    Rows,
    date_text,
    quoted,
    unescaped,
    with_merged_cells,
)


class Locked(Exception):
    """The workbook needs a password."""


def sheets(data: bytes) -> Iterator[NamedRows]:
    with limits.refusing_damage():
        book: Any = _opened(data)
    if book is None:
        raise Locked
    # A sheet's own `visibility` would need the sheet to be loaded.
    named = enumerate(zip(book.sheet_names(), book._sheet_visibility, strict=False))
    return ((quoted(name), None if hidden else _rows(book, at)) for at, (name, hidden) in named)


def _opened(data: bytes) -> xlrd.Book | None:
    try:
        return xlrd.open_workbook(
            file_contents=_workbook_stream(data),
            logfile=io.StringIO(),  # Or it prints its warnings.
            formatting_info=True,  # For merged cells.
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.biffh.XLRDError as error:
        if "encrypted" in str(error):
            return None
        raise


class _EachOnce(dict[int, int]):
    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def _workbook_stream(data: bytes) -> bytes:
    """Left to itself, xlrd follows a damaged chain of short sectors round and round."""
    container: Any = CompDoc(data, logfile=io.StringIO())
    container.SSAT = _EachOnce(enumerate(container.SSAT))
    return bytes(container.get_named_stream("Workbook") or container.get_named_stream("Book"))


def _rows(book: xlrd.Book, index: int) -> Rows:
    with limits.refusing_damage():
        sheet = book.sheet_by_index(index)
        book.unload_sheet(index)
        if sheet.ncols > limits.MAX_COLUMNS:
            raise limits.too_many_columns()
        merges: Merges = {}
        for first, end, column, _end in sheet.merged_cells:
            merges.setdefault(first + 1, {})[column] = end
        yield from with_merged_cells(_filled_rows(book, sheet), merges)


def _filled_rows(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Rows:
    for index in range(sheet.nrows):
        cells = zip(sheet.row_types(index), sheet.row_values(index), strict=True)
        row = ["" if value == "" else _text(book, kind, value) for kind, value in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield index + 1, row


def _text(book: xlrd.Book, kind: int, value: str | float) -> str:
    if isinstance(value, str):
        return unescaped(value)
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "true" if value else "false"
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[int(value)]
    number = f"{value:.15g}"
    if kind == xlrd.XL_CELL_DATE:
        return date_text(number, MAC_EPOCH if book.datemode else EPOCH)
    return number
