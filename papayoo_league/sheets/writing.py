"""Writing a table as CSV or XLSX that a spreadsheet opens as it was meant."""

import datetime as dt
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain

from papayoo_league.i18n import language
from papayoo_league.sheets.formulas import guarded

DELIMITERS = (",", ";", "\t")

Cell = str | bool | int | float | dt.date | None

# Every delimiter, since the spreadsheet may expect another than the file's.
_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')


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
    from papayoo_league.sheets.workbooks import write  # Importing openpyxl is slow.

    return write(grid.title, grid.header, grid.rows)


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
