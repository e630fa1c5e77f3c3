"""The limits on a file's size, and the refusals of a file that is too large or damaged."""

from collections.abc import Iterator
from contextlib import contextmanager

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

MEGABYTE = 1024 * 1024
MAX_BYTES = 64 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_PART_BYTES = 16 * MEGABYTE  # Of a workbook's text or styles, which are held in memory whole.
MAX_ROWS = 1_000_000
EXCEL_ROWS = 1_048_576
MAX_COLUMNS = 1_000
CHUNK_BYTES = 1 << 18  # Of a workbook's sheet, parsed at a time.


def too_many_bytes() -> Refusal:
    message = _("This file is larger than {limit} MB. Split it into smaller files.")
    return _too_large(message.format(limit=MAX_BYTES // MEGABYTE), "bytes", MAX_BYTES)


def too_many_unpacked_bytes() -> Refusal:
    message = _(
        "This workbook is too large once unpacked: the limit is {limit} MB, of which {text} MB "
        "for text and styles. Save its score sheets as CSV."
    ).format(limit=MAX_UNPACKED_BYTES // MEGABYTE, text=MAX_PART_BYTES // MEGABYTE)
    return _too_large(message, "unpacked_bytes", MAX_UNPACKED_BYTES)


def too_many_rows() -> Refusal:
    message = _("This file has more than {limit} rows. Split it into smaller files.")
    return _too_large(message.format(limit=MAX_ROWS), "rows", MAX_ROWS)


def too_many_columns() -> Refusal:
    message = _("This file has more than {limit} columns. Delete those that hold no scores.")
    return _too_large(message.format(limit=MAX_COLUMNS), "columns", MAX_COLUMNS)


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


def _too_large(detail: str, measure: str, limit: int) -> Refusal:
    return Refusal("file_too_large", detail, measure=measure, limit=limit)
