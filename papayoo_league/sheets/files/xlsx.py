"""The rows of an XLSX workbook, as text.

The sheets are parsed here rather than by openpyxl, which is slow to import, whose cell objects cost
several times as much, and whose streaming mode believes a sheet's stated size and cannot tell a
blank cell from a formula saved without its result. Calamine reads an error as a blank, and builds
the whole rectangle in memory, as far as the furthest stray cell.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache, reduce
from itertools import repeat
from xml.etree import ElementTree
from xml.parsers import expat

from . import limits
from .cells import UNSAVED_FORMULA, quoted
from .rows import (
    EPOCH,
    FIRST_DATE_SERIAL,
    MAC_EPOCH,
    Merges,
    NamedRows,
    Rows,
    date_text,
    refuse_doctype,
    refusing_damage,
    unescaped,
    with_merged_cells,
)

CREATOR = "papayoo-league"

_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ROW_START = re.compile(rb'\s*<row r="(\d{1,7})"[^<>/]*>\s*(?=<c r=")')
_ROW_END, _CELL_START = b"</row>", b'<c r="'
_LONGEST_KNOWN_ROW, _MOST_KNOWN_CELLS = 5_000, 20_000

_BUILT_IN_DATE_FORMATS = (*range(14, 23), 45, 46, 47)
# Quoted words, escaped letters, and colours or languages in brackets. But [h] is hours.
_WORDING = re.compile(r'"[^"]*"|[\\_].|\[(?![hms]{1,2}\])[^\]]*\]')


def sheets(archive: zipfile.ZipFile) -> Iterator[NamedRows]:
    workbook = _Workbook(archive)
    return ((name, workbook.rows(path)) for name, path in workbook.sheets)


def properties(archive: zipfile.ZipFile) -> bytes:
    """The start of the part that says who made the workbook, and who last saved it."""
    if "docProps/core.xml" not in archive.namelist():
        return b""
    with archive.open("docProps/core.xml") as part:
        return part.read(limits.CHUNK_BYTES)


def is_export(archive: zipfile.ZipFile) -> bool:
    return f">{CREATOR}</dc:creator>".encode() in properties(archive)


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        main = next(path for _link, kind, path in self._links("") if kind == "officeDocument")
        links = self._links(main)
        book = self._tree(main)
        paths = {link: path for link, kind, path in links if kind == "worksheet"}
        named = {
            paths[link]: quoted(sheet.get("name", ""))
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in paths
        }
        self.sheets = [(name, path) for path, name in named.items()]
        self.epoch = MAC_EPOCH if _is_set(book, "workbookPr", "date1904") else EPOCH
        # An export formats nothing else as a date, and release 1.0.0 wrote early dates so too.
        self.first_date = 1 if is_export(archive) else FIRST_DATE_SERIAL
        # Some programs write 0 as every formula's result, and ask for them to be worked out.
        self.unsaved_results = ("", "0") if _is_set(book, "calcPr", "fullCalcOnLoad") else ("",)
        parts = {kind: path for _link, kind, path in links if path in archive.namelist()}
        self.strings = self._strings(parts["sharedStrings"]) if "sharedStrings" in parts else []
        self.date_styles = self._date_styles(parts["styles"]) if "styles" in parts else set()

    def _tree(self, path: str) -> ElementTree.Element:
        if self._archive.getinfo(path).file_size > limits.MAX_PART_BYTES:
            raise limits.too_many_unpacked_bytes()
        content = self._archive.read(path)
        if b"<!DOCTYPE" in content.replace(b"\0", b""):
            refuse_doctype()
        return ElementTree.fromstring(content)

    def _links(self, part: str) -> list[tuple[str, str, str]]:
        """The id, kind and path of each part that `part` refers to."""
        folder, name = posixpath.split(part)
        return [
            (
                link.attrib["Id"],
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self._tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        ]

    def _strings(self, path: str) -> list[str]:
        return [
            unescaped(
                "".join(t.text or "" for t in item.findall("{*}t") + item.findall("{*}r/{*}t"))
            )
            for item in self._tree(path)
        ]

    def _date_styles(self, path: str) -> set[str]:
        styles = self._tree(path)
        is_date = dict.fromkeys(_BUILT_IN_DATE_FORMATS, True)
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            is_date[int(custom.attrib["numFmtId"])] = _shows_a_date(custom.get("formatCode", ""))
        return {
            str(index)
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if is_date.get(int(style.get("numFmtId", "0")))
        }

    def _chunks(self, path: str) -> Iterator[bytes]:
        with self._archive.open(path) as part:
            while chunk := part.read(limits.CHUNK_BYTES):
                yield chunk

    def _merges(self, path: str) -> Merges:
        """They follow the cells, so they take a pass of their own."""
        merges: Merges = {}
        rows, tail = 0, b""
        for chunk in self._chunks(path):
            rows += chunk.count(_ROW_END)
            if rows > limits.MAX_ROWS:
                raise limits.too_many_rows()
            for letters, first, last in _MERGE.findall(tail + chunk):
                merges.setdefault(int(first), {})[_column(letters.decode())] = int(last)
            tail = chunk[-64:]
        return merges

    def rows(self, path: str) -> Rows:
        with refusing_damage():
            merges = self._merges(path)
            yield from with_merged_cells(_RowReader(self).rows(self._chunks(path)), merges)


class _RowReader:
    """Gives the parser only the rows that hold a cell which it has not read before.

    A long sheet is the same few names, dates and numbers over and over, and looking one up by its
    XML takes a fifth of the time. Whatever is not written in the usual way goes to the parser.
    """

    def __init__(self, workbook: _Workbook) -> None:
        self._parser = _SheetParser(workbook)
        self._known: dict[bytes, tuple[int, str] | None] = {}
        """By its XML less the row's number, a cell's column and text, or None for a blank."""

    def rows(self, chunks: Iterator[bytes]) -> Rows:
        parser, rest, is_plain = self._parser, b"", True
        for chunk in chunks:
            # In a comment or a CDATA section, what looks like the end of a row may be none.
            is_plain = is_plain and b"<!" not in rest + chunk
            *whole, rest = (rest + chunk).split(_ROW_END) if is_plain else [rest + chunk]
            for xml in whole:
                self._read(xml)
            if not whole:
                parser.parse(rest)
                rest, is_plain = b"", False
            yield from parser.done
            parser.done.clear()
        parser.parse(rest, is_last=True)
        parser.end_row()
        yield from parser.done

    def _read(self, xml: bytes) -> None:
        line, cells = _line_and_cells(xml)
        try:
            texts = dict(filter(None, map(self._known.__getitem__, cells)))
        except KeyError:
            texts = {}
        if texts:
            row = list(map(texts.get, range(max(texts) + 1), repeat("")))
            self._parser.done.append((line, row))
            self._parser.line = line
        else:
            self._parser.parse(xml + _ROW_END)
            self._learn(cells, self._parser.end_row())

    def _learn(self, cells: list[bytes], row: list[str]) -> None:
        if len(self._known) > _MOST_KNOWN_CELLS:
            self._known.clear()
        for cell in cells:
            column = _column(cell.partition(b'"')[0].decode())
            self._known[cell] = (column, row[column]) if column < len(row) and row[column] else None


def _line_and_cells(xml: bytes) -> tuple[int, list[bytes]]:
    """A row's cells without its number, or none of them unless each has its full address."""
    if len(xml) > _LONGEST_KNOWN_ROW or not (start := _ROW_START.match(xml)):
        return 0, []
    numbered = xml[start.end() :].split(start[1] + b'"')
    cells = b'"'.join(numbered).split(_CELL_START)
    return int(start[1]), cells[1:] if len(cells) == len(numbered) == xml.count(b"<c") + 1 else []


class _SheetParser:
    """Listens only to opening tags and text, which halves the calls: a cell ends at the next."""

    def __init__(self, workbook: _Workbook) -> None:
        self._workbook = workbook
        self.done: list[tuple[int, list[str]]] = []
        self.line = 0
        self._row: list[str] = []
        self._column = -1
        self._cell: dict[str, str] | None = None
        self._texts: list[str] = []
        self._formula = self._listening = False
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.StartDoctypeDeclHandler = refuse_doctype

    def parse(self, xml: bytes, *, is_last: bool = False) -> None:
        self._parser.Parse(xml, is_last)

    def end_row(self) -> list[str]:
        self._end_cell()
        row, self._row, self._column = self._row, [], -1
        if row:
            self.done.append((self.line, row))
        return row

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            if self._texts or self._formula:
                self._end_cell()
            self._cell = attributes
            name = attributes.get("r")
            self._column = _column(name.rstrip("0123456789")) if name else self._column + 1
        elif tag == "v" or tag == "t":
            if not self._listening:
                self._parser.CharacterDataHandler, self._listening = self._texts.append, True
        elif tag == "is" or tag == "r":
            return
        elif tag == "row":
            self.end_row()
            self.line = int(attributes.get("r", self.line + 1))
        elif ":" in tag:
            self._start(tag.rpartition(":")[2], attributes)
        else:
            self._parser.CharacterDataHandler, self._listening = None, False
            if tag == "f":
                self._formula = True
            elif self._cell and self._cell.get("t") != "inlineStr":
                self._end_cell()

    def _end_cell(self) -> None:
        cell, texts, formula = self._cell, self._texts, self._formula
        if not texts and not formula:
            return
        text = "".join(texts).strip()
        texts.clear()
        self._cell, self._formula = None, False
        if cell is None:
            return
        kind = cell.get("t", "n")
        if formula and kind != "str" and text in self._workbook.unsaved_results:
            text = UNSAVED_FORMULA
        elif not text:
            return
        elif kind == "s":
            text = self._workbook.strings[int(text)]
        elif kind == "b":
            text = "true" if text == "1" else "false"
        elif kind == "n" and cell.get("s") in self._workbook.date_styles:
            text = date_text(text, self._workbook.epoch, self._workbook.first_date)
        elif kind != "n":
            text = unescaped(text)
        if not text:
            return
        row, column = self._row, self._column
        if column >= limits.MAX_COLUMNS:
            raise limits.too_many_columns()
        if column < len(row):
            row[column] = text
        else:
            if column > len(row):
                row.extend([""] * (column - len(row)))
            row.append(text)


@cache
def _column(letters: str) -> int:
    """From 0 for A."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(letters)
    return reduce(lambda number, letter: 26 * number + int(letter, 36) - 9, letters, 0) - 1


def _shows_a_date(number_format: str) -> bool:
    when_positive = number_format[:255].partition(";")[0].lower()
    return not set(_WORDING.sub("", when_positive)).isdisjoint("dmyhs")


def _is_set(book: ElementTree.Element, element: str, flag: str) -> bool:
    return any(found.get(flag) in ("1", "true") for found in book.iterfind(f"{{*}}{element}"))
