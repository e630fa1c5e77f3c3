"""The rows of an XLSX workbook, read by openpyxl.

Its read-only sheets give None for a formula that was saved without its result, as for a blank, and
its other mode holds every cell in memory. So this uses the sheet parser that is behind them both.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import fromstring, tostring

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import (
    CREATOR,
    FIRST_DATE_SERIAL,
    UNSAVED_FORMULA,
    Merges,
    NamedRows,
    Rows,
    date_text,
    quoted,
    unescaped,
    with_merged_cells,
)

# It warns of the features that it would drop on saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")

_NEVER_READ = re.compile("xl/(?:media|embeddings|model|pivotCache|externalLinks|calcChain)")
_STRICT = {b"spreadsheetml/main": SHEET_MAIN_NS, b"officeDocument/relationships": REL_NS}
_ROW = re.compile(rb"<(?:\w+:)?row\b")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_RECALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def sheets(data: bytes) -> Iterator[NamedRows]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = [name for name in archive.namelist() if not _NEVER_READ.match(name)]
    merges = {name: _check_and_find_merges(archive.open(name)) for name in parts}
    try:
        book = _loaded(data)
    except Exception:  # openpyxl does not say what it raises.
        data = _plain_copy(archive, parts)
        archive, book = zipfile.ZipFile(io.BytesIO(data)), _loaded(data)
    # Some programs write 0 as every formula's result, and ask for them to be worked out.
    # openpyxl's own flag for that is also true when the file does not say.
    settings = (archive.read(name) for name in parts if name.startswith("xl/workbook"))
    zeros_are_unsaved = any(map(_RECALCULATED.search, settings))

    def rows(sheet: Any) -> Rows:
        with limits.refusing_damage(), archive.open(sheet._worksheet_path) as source:
            parser = _Parser(source, sheet, zeros_are_unsaved=zeros_are_unsaved)
            yield from with_merged_cells(parser.rows(), merges[sheet._worksheet_path])

    return (
        (quoted(sheet.title), rows(sheet) if sheet.sheet_state == "visible" else None)
        for sheet in book.worksheets
    )


def _loaded(data: bytes) -> Any:
    book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    if not book.worksheets:
        raise ValueError("no sheet")
    return book


def _plain_copy(archive: zipfile.ZipFile, parts: list[str]) -> bytes:
    """With Strict Open XML's names made the usual ones, and no styles but numbers' formats."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for name in parts:
            xml = archive.read(name)
            for strict, usual in _STRICT.items():
                xml = xml.replace(b"http://purl.oclc.org/ooxml/" + strict, usual.encode())
            copy.writestr(name, _number_formats(xml) if name == "xl/styles.xml" else xml)
    return data.getvalue()


def _number_formats(styles: bytes) -> bytes:
    sheet = fromstring(styles)
    sheet[:] = [part for part in sheet if part.tag.endswith(("}numFmts", "}cellXfs"))]
    for style in sheet.iterfind("{*}cellXfs/*"):
        style[:], style.attrib = [], {"numFmtId": style.get("numFmtId", "0")}
    return tostring(sheet)


def _check_and_find_merges(part: IO[bytes]) -> Merges:
    """A quick pass before openpyxl's, which has no limits and meets the merged ranges last."""
    merges: Merges = {}
    rows, filled_rows, since_a_row, tail = 0, 0, 0, b""
    while chunk := part.read(limits.CHUNK_BYTES):
        rows += chunk.count(b"<row")
        filled_rows += chunk.count(b"</row>")
        if rows > limits.EXCEL_ROWS or filled_rows > limits.MAX_ROWS:
            raise limits.too_many_rows()
        # Only rows are streamed. Whatever else a part holds stays in memory.
        since_a_row = 0 if _ROW.search(chunk) else since_a_row + len(chunk)
        if since_a_row > limits.MAX_PART_BYTES:
            raise limits.too_many_unpacked_bytes()
        xml, tail = tail + chunk, chunk[-64:]
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            limits.refuse_doctype()
        for cells in _MERGE.findall(xml):
            column, first, _column, last = range_boundaries(cells.decode())
            if column and first and last:
                merges.setdefault(first, {})[column - 1] = last
    return merges


class _Parser(WorkSheetParser):
    def __init__(self, source: IO[bytes], sheet: Any, *, zeros_are_unsaved: bool) -> None:
        book = sheet.parent
        super().__init__(source, sheet._shared_strings, data_only=True, epoch=book.epoch)
        # Not given to openpyxl, which would turn a score that is formatted as a date into one.
        self._date_styles = book._date_formats
        # An export formats nothing else as a date, and the oldest exports hold early dates so.
        self._first_date = 1 if book.properties.creator == CREATOR else FIRST_DATE_SERIAL
        self._unsaved_results = (None, 0) if zeros_are_unsaved else (None,)

    def rows(self) -> Rows:
        for line, cells in self.parse():
            self.row_dimensions.clear()  # It would keep each row's height.
            texts = {cell["column"]: text for cell in cells if (text := self._text(cell))}
            width = max(texts, default=0)
            if width > limits.MAX_COLUMNS:
                raise limits.too_many_columns()
            if texts:
                yield line, [texts.get(column, "") for column in range(1, width + 1)]

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        may_be_unsaved = cell["data_type"] != "str" and cell["value"] in self._unsaved_results
        if may_be_unsaved and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNSAVED_FORMULA
        return cell

    def _text(self, cell: dict[str, Any]) -> str:
        match value := cell["value"]:
            case None:
                return ""
            case str():
                return unescaped(value).strip()
            case bool():
                return "true" if value else "false"
            case int() | float() if cell["style_id"] in self._date_styles:
                return date_text(str(value), self.epoch, self._first_date)
        return str(value)
