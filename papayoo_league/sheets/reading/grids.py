"""A file's rows of text, whether it is delimited text or a workbook."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _

from ..text import decode_and_tell
from . import limits
from .cells import is_number
from .report import Report
from .rows import NamedRows, Rows, unsupported

_DELIMITERS = {
    ",": N_("The file is {encoding} text, separated by commas."),
    ";": N_("The file is {encoding} text, separated by semicolons."),
    "\t": N_("The file is {encoding} text, separated by tabs."),
    "|": N_("The file is {encoding} text, separated by vertical bars."),
}
_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_ROWS = 200
_MARKUP = re.compile(r"\s*(<[?!a-zA-Z]|\{\\rtf|\[?\s*\{\s*\")")


def grids(data: bytes, report: Report) -> Iterator[NamedRows]:
    """Each sheet's name and numbered rows. A text file is one sheet with no name."""
    if len(data) > limits.MAX_BYTES:
        raise limits.too_many_bytes()
    if data.startswith(b"PK\x03\x04"):
        from .workbook import sheets  # Importing openpyxl takes longer than reading most files.

        report.note(_("The file is an XLSX workbook."))
        return sheets(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unsupported(_("This is an old Excel file (.xls), or one locked by a password."))
    if data.startswith(b"%PDF"):
        raise unsupported(_("This is a PDF file, not a spreadsheet."))
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise unsupported(_("This is a picture, not a spreadsheet."))
    return iter([(None, _text_rows(data, report))])


def _text_rows(data: bytes, report: Report) -> Rows:
    text, encoding = decode_and_tell(data)
    if _MARKUP.match(text[:1000]):
        raise unsupported(_("This is a web page or a document, not a spreadsheet."))
    if text.count("\n") > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda d: _fit(text[:_SAMPLE_CHARACTERS], d))
    report.note(_(_DELIMITERS[delimiter]).format(encoding=encoding))
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    return _split(lines, delimiter)


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter fits: the numeric cells that it gives, then all the cells."""
    reader = csv.reader(sample.split("\n"), delimiter=delimiter, skipinitialspace=True)
    cells = [cell for row in islice(reader, _SAMPLE_ROWS) for cell in row]
    return sum(map(is_number, cells)), len(cells)


def _split(lines: Iterator[str], delimiter: str) -> Rows:
    reader = csv.reader(_narrow(lines, delimiter), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, delimiter):
                raise _unclosed_quote(line)
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise _unclosed_quote(line) from None


def _narrow(lines: Iterator[str], delimiter: str) -> Iterator[str]:
    """Count columns before they are split: one line could be the whole file."""
    most = limits.MAX_COLUMNS
    for line in lines:
        if len(line) >= most and line.count(delimiter) >= most:
            line = line.rstrip(delimiter + "\n") + "\n"
            if line.count(delimiter) >= most:
                raise limits.too_many_columns()
        yield line


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """A stray quotation mark turns the lines after it into one cell, scores and all."""
    return any(
        line.count(delimiter) >= 2 and any(map(is_number, line.split(delimiter)))
        for cell in row
        for line in cell.split("\n")[1:]
    )


def _unclosed_quote(line: int) -> Refusal:
    message = _("Line {line} has a quotation mark that is never closed, or far too long a cell.")
    return Refusal("unreadable_file", message.format(line=line), line=line)
