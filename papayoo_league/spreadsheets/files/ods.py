"""The rows of an ODS workbook, which LibreOffice writes.

A file of one kilobyte may say that a row comes a million times. The libraries for this format build
all of that in memory, so it is parsed here.
"""

import datetime as dt
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from xml.parsers import expat

from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import (
    EPOCH,
    UNSAVED_FORMULA,
    Merges,
    NamedRows,
    date_text,
    quoted,
    unescaped,
    with_merged_cells,
)

CONTENT = "content.xml"
MANIFEST = "META-INF/manifest.xml"

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}


@dataclass(eq=False)
class _Sheet:
    name: str
    is_hidden: bool
    merges: Merges = field(default_factory=dict)


def sheets(archive: zipfile.ZipFile) -> Iterator[NamedRows]:
    for sheet, own in groupby(_Parser().rows(archive), lambda row: row[0]):
        rows = with_merged_cells((row[1:] for row in own), sheet.merges)
        yield sheet.name, None if sheet.is_hidden else rows


class _Parser:
    def __init__(self) -> None:
        self._done: list[tuple[_Sheet, range, list[str]]] = []
        self._sheet = _Sheet("", is_hidden=False)
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._lines = range(1, 1)
        self._row: list[str] = []
        self._column = self._size = 0
        self._cell: dict[str, str] = {}
        self._texts: list[str] = []
        self._inside: list[str] = []  # The open elements from the cell down, or none.

    def rows(self, archive: zipfile.ZipFile) -> Iterator[tuple[_Sheet, int, list[str]]]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = limits.refuse_doctype
        with limits.refusing_damage(), archive.open(CONTENT) as part:
            while True:
                chunk = part.read(limits.CHUNK_BYTES)
                parser.Parse(chunk, not chunk)
                for sheet, lines, row in self._done:
                    yield from ((sheet, line, row.copy()) for line in lines)
                self._done.clear()
                if not chunk:
                    return

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._inside:
            self._inside.append(tag)
            if tag == "text:p" or tag in _SPACES:
                self._text(_SPACES.get(tag, "\n"))
        elif tag in _CELLS:
            self._inside, self._cell, self._texts = [tag], attributes, []
        elif tag == "table:table-row":
            first = self._lines.stop
            self._lines = range(first, first + _count(attributes, "rows-repeated"))
            self._row, self._column = [], 0
        elif tag == "table:table":
            name = attributes.get("table:name", "")
            # LibreOffice keeps what it has read of other files as sheets, which it never shows.
            is_cache = name.startswith("'") and "'#" in name
            is_hidden = is_cache or attributes.get("table:style-name") in self._hidden_styles
            self._sheet, self._lines = _Sheet(quoted(name), is_hidden), range(1, 1)
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif tag == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def _text(self, text: str) -> None:
        # Not the paragraphs of a comment or of a drawing, which are deeper.
        if len(self._inside) > 1 and self._inside[1] == "text:p":
            self._texts.append(text)

    def _end(self, tag: str) -> None:
        if self._inside:
            self._inside.pop()
            if not self._inside:
                self._end_cell()
        elif tag == "table:table-row" and self._row:
            if self._lines.stop - 1 > limits.MAX_ROWS and len(self._lines) > 1:
                raise limits.too_many_rows()
            # What is repeated counts each time, as it would in a CSV file.
            self._size += len(self._lines) * (len(self._row) + sum(map(len, self._row)))
            if self._size > limits.MAX_BYTES:
                raise limits.too_many_unpacked_bytes()
            self._done.append((self._sheet, self._lines, self._row))

    def _end_cell(self) -> None:
        first = self._column
        self._column += _count(self._cell, "columns-repeated")
        if text := self._value():
            if self._column > limits.MAX_COLUMNS:
                raise limits.too_many_columns()
            self._row += [""] * (first - len(self._row)) + [text] * (self._column - first)
            if (height := _count(self._cell, "rows-spanned")) > 1:
                line = self._lines.start
                self._sheet.merges.setdefault(line, {})[first] = line + height - 1

    def _value(self) -> str:
        cell = self._cell
        kind = cell.get("office:value-type")
        if kind in ("float", "percentage", "currency") and "error" not in cell.values():
            return cell["office:value"]
        if kind == "date":
            try:
                moment = dt.datetime.fromisoformat(cell["office:date-value"])
            except ValueError:
                return cell["office:date-value"]  # A slip such as the year 20250.
            if moment.tzinfo:
                return moment.isoformat()
            return date_text(f"{(moment - EPOCH) / dt.timedelta(days=1):.15g}", EPOCH)
        if kind == "boolean":
            return cell["office:boolean-value"]
        if not kind and not self._texts and "table:formula" in cell:
            return UNSAVED_FORMULA
        return unescaped("".join(self._texts) or cell.get("office:string-value", "")).strip()


def _count(attributes: dict[str, str], what: str) -> int:
    count = attributes.get(f"table:number-{what}")
    return max(1, int(count)) if count else 1
