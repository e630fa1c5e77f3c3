"""Writing a table as CSV that a spreadsheet opens as it was meant."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from papayoo_league.i18n import language

DELIMITERS = (",", ";", "\t")

Cell = str | int | float | dt.date | None

_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def usual_delimiter() -> str:
    """What Excel expects of a file in the current language."""
    return ";" if language() == "fr" else ","


def to_csv(grid: Grid, delimiter: str = ",", *, mark: bool = True) -> bytes:
    """UTF-8, with the byte order `mark` without which Excel garbles accents.

    Semicolons come with decimal commas, as they do wherever spreadsheets expect them.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(grid.header)
    writer.writerows([_written(cell, delimiter) for cell in row] for row in grid.rows)
    return text.getvalue().encode("utf-8-sig" if mark else "utf-8")


def _written(cell: Cell, delimiter: str) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return "'" + cell
    if isinstance(cell, float) and delimiter == ";":
        return str(cell).replace(".", ",")
    return cell
