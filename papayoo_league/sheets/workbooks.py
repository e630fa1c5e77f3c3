"""A table as a tidy XLSX workbook: real numbers and dates, a fixed header, and filters.

openpyxl makes the workbook, with its headings. The other rows are written into it here, since a
cell object for each value takes ten times as long as all the rest of an export.
"""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import chain, islice
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.i18n.os_errors import cause_of
from papayoo_league.rules.names import printable
from papayoo_league.sheets.files import xlsx
from papayoo_league.sheets.files.rows import EPOCH, FIRST_DATE_SERIAL

MAX_ROWS = 1_048_576  # Excel's.

_FIRST_SERIAL_DATE = EPOCH.date() + dt.timedelta(days=FIRST_DATE_SERIAL)
_ROWS_TO_MEASURE = 2_000
_WIDEST_COLUMN = 50
_FILTER_BUTTON = 4
_LONGEST_TITLE = 31
_ROWS_AT_ONCE = 1_000
_SHEET, _END_OF_ROWS = "xl/worksheets/sheet1.xml", b"</sheetData>"
_DATE_STYLE, _QUOTED_STYLE = 1, 2  # In the order in which `_without_rows` adds them.


def write(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    rows = iter(rows)
    first_rows = list(islice(rows, _ROWS_TO_MEASURE))
    widths = [_width(column) for column in zip(header, *first_rows, strict=True)]
    data, last_line = io.BytesIO(), 1
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as book:
        start = _without_rows(title, header, widths, last_line)[_SHEET].partition(_END_OF_ROWS)[0]
        with book.open(_SHEET, "w") as sheet:
            sheet.write(start)
            written = _rows_as_xml(chain(first_rows, rows), len(header))
            while some := list(islice(written, _ROWS_AT_ONCE)):
                sheet.write("".join(some).encode())
                last_line += len(some)
            # Only now is it known how far down the filters reach.
            parts = _without_rows(title, header, widths, last_line)
            sheet.write(_END_OF_ROWS + parts.pop(_SHEET).partition(_END_OF_ROWS)[2])
        for name, content in parts.items():
            book.writestr(name, content)
    return data.getvalue()


def is_untouched_export(path: Path) -> bool:
    """Whether `write` made this workbook, and no spreadsheet program has saved it since."""
    try:
        with zipfile.ZipFile(path) as book:
            ours = xlsx.is_export(book) and b"lastModifiedBy" not in xlsx.properties(book)
            sheets = [name for name in book.namelist() if name.startswith("xl/worksheets/sheet")]
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
        return False
    return ours and len(sheets) == 1


def _without_rows(
    title: str, header: Sequence[str], widths: Sequence[int], last_line: int
) -> dict[str, bytes]:
    """The parts of a workbook that has only its headings."""
    book = Workbook(write_only=True)
    book.properties.creator = xlsx.CREATOR
    sheet = book.create_sheet(_sheet_name(title))
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToHeight = 0  # One page wide, and as many long as it takes.
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{last_line}"
    dated, quoted = WriteOnlyCell(sheet), WriteOnlyCell(sheet)
    dated.number_format, quoted.quotePrefix = "yyyy-mm-dd", True
    # Asking for a style's id is what adds it to the workbook.
    styles = dated.style_id, quoted.style_id
    assert styles == (_DATE_STYLE, _QUOTED_STYLE)
    data = io.BytesIO()
    try:
        sheet.append([_heading(sheet, name) for name in header])
        book.save(data)
    except OSError as error:
        sentence = _("The workbook could not be put together in the temporary folder: {cause}.")
        raise Refusal("unwritable_file", sentence.format(cause=cause_of(error))) from error
    with zipfile.ZipFile(data) as saved:
        return {name: saved.read(name) for name in saved.namelist()}


def _width(column: Iterable[object]) -> int:
    widest = max(len(str(cell)) for cell in column if cell is not None)
    return min(widest + _FILTER_BUTTON, _WIDEST_COLUMN)


def _sheet_name(title: str) -> str:
    name = re.sub(r"[\\/*?:\[\]]", "-", title)[:_LONGEST_TITLE].strip("' ")
    # Excel keeps this one name for itself.
    return name if name and name.casefold() != "history" else "Papayoo"


def _heading(sheet: Any, name: str) -> object:
    cell = WriteOnlyCell(sheet, name)
    cell.font = Font(name="Calibri", size=11, bold=True)
    cell.fill = PatternFill("solid", fgColor="E7E6E6")
    return cell


def _rows_as_xml(rows: Iterable[Sequence[object]], columns: int) -> Iterator[str]:
    starts = [f'<c r="{get_column_letter(number + 1)}' for number in range(columns)]
    # A long export is the same few names, dates and numbers over and over.
    rest_of_cell = lru_cache(maxsize=4096, typed=True)(_rest_of_cell)
    for line, row in enumerate(rows, 2):
        if line > MAX_ROWS:
            raise Refusal(
                "too_many_rows",
                _("That is more rows than a workbook holds. Choose CSV, or fewer dates."),
            )
        end = f'{line}"'
        cells = [
            start + end + rest_of_cell(value)
            for start, value in zip(starts, row, strict=True)
            if value is not None and value != ""
        ]
        yield f'<row r="{end}>{"".join(cells)}</row>'


def _rest_of_cell(value: object) -> str:
    """What follows a cell's address. Text is never a formula or an error, whatever it says."""
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        return f"><v>{value}</v></c>"
    # An earlier date would be a number small enough to be a score, so it is written as text.
    if isinstance(value, dt.date) and value >= _FIRST_SERIAL_DATE:
        return f' s="{_DATE_STYLE}"><v>{(value - EPOCH.date()).days}</v></c>'
    # Excel reads _x0041_ as A.
    text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", escape(printable(str(value)), quote=False))
    # With this style it stays text when someone edits it.
    style = f' s="{_QUOTED_STYLE}"' if text.startswith(("=", "#", "+", "-", "@")) else ""
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f'{style} t="inlineStr"><is><t{space}>{text}</t></is></c>'
