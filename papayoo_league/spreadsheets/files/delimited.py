"""The rows of delimited text: CSV, TSV and the like."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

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
_END = "\x01"  # No text holds it.

Fit = Callable[[list[list[str]], str], tuple[int, int]]
"""How well a delimiter suits the first rows that it gives. The highest is taken."""


def by_numbers(rows: list[list[str]], _delimiter: str) -> tuple[int, int]:
    cells = [cell for row in rows for cell in row]
    return sum(map(is_number, cells)), len(cells)


def read(text: str, fit: Fit) -> tuple[str, Rows]:
    """A sentence that says how the text is split, with a place for its `encoding`; and its rows."""
    if text.count("\n") > limits.MAX_ROWS:
        raise limits.too_many_rows()
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        start = text[:_SAMPLE_CHARACTERS].split("\n")[:_SAMPLE_ROWS]
        delimiter = max(_DELIMITERS, key=lambda one: fit(list(_reader(start, one)), one))
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(unescaped(text).encode()), encoding="utf-8")
    return _(_DELIMITERS[delimiter]), _split(lines, delimiter)


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _split(lines: Iterator[str], delimiter: str) -> Rows:
    reader, line, width = _reader(chain(_narrow(lines, delimiter), [_END]), delimiter), 1, 0
    with suppress(csv.Error):
        for row in reader:
            if row == [_END]:
                return
            if reader.line_num > line and _swallows_rows(row, delimiter, width):
                break
            if any(row[limits.MAX_COLUMNS :]):  # A row may take several lines.
                raise limits.too_many_columns()
            yield line, row
            line, width = reader.line_num + 1, len(row) or width
    message = _("Line {line} has a quotation mark that is never closed, or far too long a cell.")
    raise Refusal("unreadable_file", message.format(line=line), line=line)


def _narrow(lines: Iterator[str], delimiter: str) -> Iterator[str]:
    """Count columns before they are split: one line could be the whole file."""
    most = limits.MAX_COLUMNS
    for line in lines:
        if len(line) >= most and line.count(delimiter) >= most:
            line = line.rstrip(delimiter + "\n") + "\n"
            if line.count(delimiter) >= most:
                raise limits.too_many_columns()
        yield line


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """A stray quotation mark makes one cell of the lines after it. Prose has spaces."""
    bare = re.compile(re.escape(delimiter) + "(?! )")
    return row[-1].endswith(_END) or any(
        len(bare.findall(line)) >= max(width - 1, 2)
        or sum(map(is_number, line.split(delimiter))) > 1
        for cell in row
        for line in cell.split("\n")[1:]
    )
