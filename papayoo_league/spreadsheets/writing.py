"""Writes a table as CSV or XLSX, so that no spreadsheet takes its text for a formula."""

import datetime as dt
import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, cause_of, language
from papayoo_league.rules.names import printable
from papayoo_league.spreadsheets.files.cells import CREATOR, EPOCH, FIRST_DATE_SERIAL, guarded
from papayoo_league.spreadsheets.files.limits import CHUNK_BYTES, EXCEL_ROWS

DELIMITERS = (",", ";", "\t")

Cell = str | bool | int | float | dt.date | None

# Every delimiter, since the spreadsheet may expect another than the file's.
_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')
_FIRST_SERIAL_DATE = EPOCH.date() + dt.timedelta(days=FIRST_DATE_SERIAL)
_ROWS_TO_MEASURE = 2_000
_WIDEST_COLUMN = 50
_FILTER_BUTTON = 4
_LONGEST_TITLE = 31


@dataclass(frozen=True)
class Grid:
    """A table to export. The rows of a long one are lazy, and can be iterated only once."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def usual_delimiter() -> str:
    """The CSV delimiter that Excel expects in the current language."""
    return ";" if language() == "fr" else ","


def to_csv(grid: Grid, delimiter: str = ",", *, mark: bool = True) -> bytes:
    """UTF-8, with the byte order `mark` without which Excel garbles accents.

    Semicolons come with decimal commas, as they do wherever spreadsheets expect them.
    """
    text = io.TextIOWrapper(io.BytesIO(), "utf-8-sig" if mark else "utf-8", newline="")
    # A long export is the same few names, dates and numbers over and over.
    written = lru_cache(maxsize=4096, typed=True)(partial(_written, delimiter=delimiter))
    rows = chain([grid.header], grid.rows)
    text.writelines(delimiter.join(map(written, row)) + "\r\n" for row in rows)
    return text.detach().getvalue()


def to_xlsx(grid: Grid) -> bytes:
    """One sheet, with real numbers and dates, fixed headings and filters."""
    from xlsxwriter import Workbook  # Slow to import.
    from xlsxwriter.exceptions import FileCreateError

    data = io.BytesIO()
    try:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            Workbook(data, {"constant_memory": True, "tmpdir": folder}) as book,
        ):
            book.set_properties({"author": CREATOR})
            _add_sheet(book, grid)
    except (OSError, FileCreateError) as error:
        cause = cause_of(error if isinstance(error, OSError) else error.args[0])
        sentence = _("The workbook could not be put together in the temporary folder: {cause}.")
        raise Refusal("unwritable_file", sentence.format(cause=cause)) from error
    return data.getvalue()


def is_untouched_export(path: Path) -> bool:
    """Whether `to_xlsx` made this workbook, and no spreadsheet program has saved it since."""
    try:
        with zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as part:
            properties = part.read(CHUNK_BYTES).decode(errors="replace")
            sheets = [name for name in book.namelist() if name.startswith("xl/worksheets/sheet")]
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return False
    is_ours = f">{CREATOR}</dc:creator>" in properties
    # The exports of 1.1.0 do not say who saved them last.
    saved_by_us = f">{CREATOR}</cp:lastMod" in properties or "lastModifiedBy" not in properties
    return is_ours and saved_by_us and len(sheets) == 1


def to_records(grid: Grid) -> list[dict[str, Cell]]:
    """The rows as JSON objects."""
    rows = ([str(c) if isinstance(c, dt.date) else c for c in row] for row in grid.rows)
    return [dict(zip(grid.header, row, strict=True)) for row in rows]


def _written(cell: Cell, delimiter: str) -> str:
    if isinstance(cell, str):
        text = guarded(cell)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float) and delimiter == ";":
        return str(cell).replace(".", ",")
    return "" if cell is None else str(cell)


def _add_sheet(book: Any, grid: Grid) -> None:
    sheet = book.add_worksheet(_sheet_name(grid.title))
    heading = book.add_format({"bold": True, "bg_color": "#E7E6E6"})
    dated = book.add_format({"num_format": "yyyy-mm-dd"})
    quoted = book.add_format({"quote_prefix": True})  # It stays text when someone edits it.
    rows = iter(grid.rows)
    first_rows = list(islice(rows, _ROWS_TO_MEASURE))
    for column, cells in enumerate(zip(grid.header, *first_rows, strict=True)):
        sheet.set_column(column, column, _width(cells))
        sheet.write_string(0, column, cells[0], heading)
    line = 0
    for line, row in enumerate(chain(first_rows, rows), 1):
        if line >= EXCEL_ROWS:
            message = _("That is more rows than a workbook holds. Choose CSV, or fewer dates.")
            raise Refusal("too_many_rows", message)
        for column, cell in enumerate(row):
            if isinstance(cell, bool | int | float):
                sheet.write(line, column, cell)
            # An earlier date would be a number small enough to be a score, so it is text.
            elif isinstance(cell, dt.date) and cell >= _FIRST_SERIAL_DATE:
                sheet.write_datetime(line, column, cell, dated)
            elif cell:
                text = printable(str(cell))
                sheet.write_string(line, column, text, quoted if text[0] in "=#+-@" else None)
    sheet.autofilter(0, 0, line, len(grid.header) - 1)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)  # One page wide, and as many long as it takes.


def _width(column: Iterable[Cell]) -> int:
    widest = max(len(str(cell)) for cell in column if cell is not None)
    return min(widest + _FILTER_BUTTON, _WIDEST_COLUMN)


def _sheet_name(title: str) -> str:
    name = re.sub(r"[\\/*?:\[\]]", "-", title)[:_LONGEST_TITLE].strip("' ")
    # Excel keeps this one name for itself.
    return name if name and name.casefold() != "history" else "Papayoo"
