"""Rows and cells as every format gives them: as text, with helpers for numbers and dates."""

import datetime as dt
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache

from papayoo_league.i18n import _, listing
from papayoo_league.rules.dates import LAST_YEAR
from papayoo_league.rules.names import printable
from papayoo_league.rules.sessions import NIGHT_ENDS_AT

# Stands for a workbook's formula that was saved without its result. No text can hold a NUL.
UNSAVED_FORMULA = "\0"
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")
LONGEST_WORDING = 200

_QUOTED_LENGTH = 60
_LISTED_ITEMS = 20
_ABSENT = {"", "/", ".", "x", "abs", "abs.", "absent", "absente", "n/a", "na"}
DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_UNIT = re.compile(r"\s*(?:points?|pts?\.?)$")
_GROUPED = re.compile(r"[-+]?[1-9]\d?[ ,.']\d{3}(?:[.,]0{1,2})?", re.ASCII)
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{0,20})?(?:e[-+]?\d{1,2})?", re.ASCII)
_ROUNDING_ERROR = Decimal("1e-9")

Rows = Iterator[tuple[int, list[str]]]
"""Each row's line number, and its cells as text."""
NamedRows = tuple[str | None, Rows | None]
"""A sheet's name and its rows, or None if it is hidden. A text file is one sheet with no name."""
Merges = dict[int, dict[int, int]]
"""By first line and column, the last line of each merged range."""

CREATOR = "papayoo-league"  # The author that an exported workbook names.
EPOCH = dt.datetime.fromisoformat("1899-12-30")
MAC_EPOCH = dt.datetime.fromisoformat("1904-01-01")
FIRST_DATE_SERIAL = 10_000  # Less is read as a score or a time, even when formatted as a date.

_ESCAPED = re.compile("_x00(5F|[01][0-9A-F])_")

# A spreadsheet that expects another separator starts cells inside the text, quoted or not. The
# last of those runs on into the closing quote, which spoils it as a formula.
_CELL_START = r"(?:^|(?<=[,;])(?=[^,;]*[,;]))"
_FORMULA = r"(?='*[=+\-@])"
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


@lru_cache(maxsize=8192)
def score(cell: str) -> int | str | None:
    """A whole number, None for a blank or a dash, or else the text that could not be read."""
    if len(cell) > LONGEST_WORDING:
        return cell.strip() or None
    text = unicodedata.normalize("NFKC", cell).translate(DASHES).strip().lower()
    if text.strip("-") in _ABSENT:
        return None
    text = _UNIT.sub("", text.removeprefix("'")).replace("- ", "-")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    # 1,000 is a thousand, but 12,000 is twelve: nobody takes that many points.
    if _GROUPED.fullmatch(text) and not re.fullmatch(r"[-+]?\d\d[.,]000", text):
        text = re.sub(r"[ ,.']", "", text, count=1)
    if not _NUMBER.fullmatch(text):
        return cell
    value = Decimal(text.replace(",", "."))
    whole = round(value)
    return whole if abs(value - whole) < _ROUNDING_ERROR and abs(whole) < 10**9 else cell


def is_number(cell: str) -> bool:
    """Whether a cell holds a number, whole or not."""
    return isinstance(score(cell), int) or bool(_NUMBER.fullmatch(cell.strip()))


def quoted(cell: str) -> str:
    """A cell as it can be shown in a message."""
    text = printable(" ".join(cell[: 4 * _QUOTED_LENGTH].split()))
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"


def some(items: Iterable[object]) -> str:
    """A listing that stays readable however many items there are."""
    found = list(items)
    if len(found) <= _LISTED_ITEMS:
        return listing(found)
    more = _("{count} more").format(count=len(found) - _LISTED_ITEMS)
    return listing([*found[:_LISTED_ITEMS], more])


def notes_on(lists: Mapping[str, Collection[object]]) -> list[str]:
    """Each sentence that has any items, with them listed in its `{items}`."""
    return [sentence.format(items=some(items)) for sentence, items in lists.items() if items]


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
    if is_after_midnight(moment):  # Only then does the time matter.
        return str(moment)
    return str((epoch + dt.timedelta(days=int(days))).date())


def is_after_midnight(moment: dt.datetime) -> bool:
    """Whether it is in the small hours, which belong to the evening before. 00:00 is no time."""
    return moment.time() != dt.time() and dt.timedelta(hours=moment.hour) < NIGHT_ENDS_AT


def with_merged_cells(rows: Rows, merges: Merges) -> Rows:
    """Words merged down a column are repeated. Numbers are not: a score counts once."""
    spans: dict[int, tuple[str, int]] = {}
    for line, row in rows:
        if spans:
            spans = {column: span for column, span in spans.items() if span[1] >= line}
            for column, (text, _last) in spans.items():
                row.extend([""] * (column + 1 - len(row)))
                row[column] = row[column] or text
        for column, last in merges.pop(line, {}).items():
            if column < len(row) and not is_number(row[column]):
                spans[column] = (row[column], last)
        yield line, row


def guarded(text: str) -> str:
    """With the apostrophes that keep a CSV file's text from being taken for a formula."""
    return _UNGUARDED.sub("'", text)


def unguarded(cell: str, sheet: str | None) -> str:
    """Trimmed, and without those apostrophes unless it is from a workbook's `sheet`."""
    return _GUARD.sub("", cell.strip()) if sheet is None and "'" in cell else cell.strip()
