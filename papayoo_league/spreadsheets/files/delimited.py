"""The rows of delimited text: CSV, TSV and the like."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import Rows, is_number, unescaped

_DELIMITERS = {
    ",": N_("The file is {encoding} text, separated by commas."),
    ";": N_("The file is {encoding} text, separated by semicolons."),
    "\t": N_("The file is {encoding} text, separated by tabs."),
    "|": N_("The file is {encoding} text, separated by vertical bars."),
}
_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_ROWS = 200


def read(text: str) -> tuple[str, Rows]:
    """A sentence that says how the text is split, with a place for its `encoding`; and its rows."""
    if text.count("\n") > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda d: _fit(text[:_SAMPLE_CHARACTERS], d))
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(unescaped(text).encode()), encoding="utf-8")
    return _(_DELIMITERS[delimiter]), _split(lines, delimiter)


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
