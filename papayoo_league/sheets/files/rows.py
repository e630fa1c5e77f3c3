"""What the reader of each format gives, and what they share."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.dates import LAST_YEAR
from papayoo_league.rules.sessions import NIGHT_ENDS_AT

from .cells import is_number

Rows = Iterator[tuple[int, list[str]]]
"""Each row's line number, and its cells as text."""
NamedRows = tuple[str | None, Rows]
"""A sheet's name and its rows. A text file is one sheet with no name."""
Merges = dict[int, dict[int, int]]
"""By first line and column, the last line of each merged range."""

CREATOR = "papayoo-league"  # The author that an exported workbook names.
EPOCH = dt.datetime.fromisoformat("1899-12-30")
MAC_EPOCH = dt.datetime.fromisoformat("1904-01-01")
FIRST_DATE_SERIAL = 10_000  # Less is read as a score or a time, even when formatted as a date.

_ESCAPED = re.compile("_x00(5F|[01][0-9A-F])_")


def unescaped(text: str) -> str:
    """Text without Excel's `_x000D_` for a line break, which also outlives a change of format."""
    if "_x00" not in text:
        return text
    return _ESCAPED.sub(lambda found: "_" if found[1] == "5F" else " ", text)


@lru_cache(maxsize=1024)
def date_text(serial: str, epoch: dt.datetime, first: int = FIRST_DATE_SERIAL) -> str:
    """The text of a number that is formatted as a date."""
    days = float(serial)
    if not first <= days < (dt.date(LAST_YEAR + 1, 1, 1) - epoch.date()).days:
        return serial
    if days < 60 and epoch == EPOCH:
        days += 1  # Excel counts a 29 February 1900.
    moment = epoch + dt.timedelta(seconds=round(days * 86_400))
    # The time matters only in the small hours, which belong to the evening before.
    if moment.time() != dt.time() and (moment - NIGHT_ENDS_AT).date() < moment.date():
        return str(moment)
    return str((epoch + dt.timedelta(days=int(days))).date())


def with_merged_cells(rows: Rows, merges: Merges) -> Rows:
    """Words merged down a column are repeated. Numbers are not: a score counts once."""
    spans: dict[int, tuple[str, int]] = {}
    for line, row in rows:
        if spans:
            spans = {column: span for column, span in spans.items() if span[1] >= line}
            for column, (text, _last) in spans.items():
                row.extend([""] * (column + 1 - len(row)))
                row[column] = row[column] or text
        for column, last in merges.pop(line).items() if line in merges else ():
            if column < len(row) and not is_number(row[column]):
                spans[column] = (row[column], last)
        yield line, row


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Whatever the libraries raise while they unpack and parse, which none of them lists."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        message = _("This workbook is damaged. Open it and save it again as XLSX or CSV.")
        raise Refusal("unreadable_file", message) from error


def refuse_doctype(*_declaration: object) -> None:
    """No spreadsheet program writes one, and its entities could unpack without limit."""
    raise ValueError("DOCTYPE")
