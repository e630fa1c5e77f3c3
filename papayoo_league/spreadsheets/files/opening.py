"""Detects a file's format from its content, and opens it with that format's reader."""

import io
import re
import zipfile
from collections.abc import Iterator

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.spreadsheets.files import delimited, limits, ods
from papayoo_league.spreadsheets.files.cells import NamedRows, Rows, notes_on
from papayoo_league.spreadsheets.text import decode

_PICTURE = N_("This is a picture, not a spreadsheet.")
_DOCUMENT = N_("This is a word processor's document, not a spreadsheet.")
_SLIDES = N_("This is a presentation, not a spreadsheet.")
_ARCHIVE = N_("This is a compressed archive, not a spreadsheet.")
_LOCKED = N_("This file is locked by a password.")

_BY_START = {
    rb"%PDF": N_("This is a PDF file, not a spreadsheet."),
    rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|mif1|avif)": _PICTURE,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": _ARCHIVE,
    rb"SQLite format 3\0": N_("This is a database or a backup, not a spreadsheet."),
    rb"\{\\rtf": _DOCUMENT,
}
_BY_PART = {
    "word/document.xml": _DOCUMENT,
    "ppt/presentation.xml": _SLIDES,
    "xl/workbook.bin": N_("This is a binary Excel workbook (.xlsb), which cannot be read."),
    "Index/Document.iwa": N_("This is a Numbers or Pages file, which cannot be read."),
}
_BY_OPENDOCUMENT_TYPE = {b"text": _DOCUMENT, b"presentation": _SLIDES, b"graphics": _PICTURE}
_BY_STREAM = {
    "EncryptedPackage": _LOCKED,
    "WordDocument": _DOCUMENT,
    "PowerPoint Document": _SLIDES,
}
_BY_TEXT = {
    r"(?s)(?=\s*<).*<(?:!doctype html|html|head|body|table|div|meta)\b": N_(
        "This is a web page, not a spreadsheet."
    ),
    r"\s*<[?!a-z]": N_("This is an XML file, which cannot be read."),
    r'\s*\[?\s*\{\s*"': N_("This is a JSON file, not a spreadsheet."),
}
_START = 1000


class Opened:
    """A file's visible sheets. `note` says what kind of file it is."""

    def __init__(self, note: str, sheets: Iterator[NamedRows]) -> None:
        self.note, self._all = note, sheets
        self._hidden: list[str | None] = []

    @property
    def sheets(self) -> Iterator[tuple[str | None, Rows]]:
        """Read lazily, so a refusal may come later. Finish one's rows before taking the next."""
        for name, rows in self._all:
            if rows is None:
                self._hidden.append(name)
            else:
                yield name, rows

    def on_hidden(self) -> list[str]:
        """A note on those passed over so far, if there were any."""
        return notes_on({_("Hidden sheets were left out: {items}."): self._hidden})


def open_file(
    data: bytes, encoding: str | None = None, fit: delimited.Fit = delimited.by_numbers
) -> Opened:
    """The sheets of a text file, or of an XLSX, ODS or XLS workbook. The rest is for text."""
    if len(data) > limits.MAX_BYTES:
        raise limits.too_many_bytes()
    if data.startswith(b"PK\x03\x04"):
        with limits.refusing_damage():
            return _open_archive(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _open_old_office_file(data)
    for start, what in _BY_START.items():
        if re.match(start, data, re.DOTALL):
            raise _unsupported(what)
    text, found = decode(data, encoding)
    for pattern, what in _BY_TEXT.items():
        if re.match(pattern, text[:_START], re.IGNORECASE):
            raise _unsupported(what)
    note, rows = delimited.read(text, fit)
    return Opened(note.format(encoding=found), iter([(None, rows)]))


def _open_archive(data: bytes) -> Opened:
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    for part, what in _BY_PART.items():
        if part in names:
            raise _unsupported(what)
    if "encrypted-package" in names or b"encryption-data" in _start_of(archive, ods.MANIFEST):
        raise _unsupported(_LOCKED)
    kind = _start_of(archive, "mimetype").rpartition(b".")[2].removesuffix(b"-template")
    if kind in _BY_OPENDOCUMENT_TYPE:
        raise _unsupported(_BY_OPENDOCUMENT_TYPE[kind])
    is_xlsx = any(name.startswith("xl/") for name in names)
    if not is_xlsx and ods.CONTENT not in names:
        raise _unsupported(_ARCHIVE)
    # zipfile never unpacks more than a part declares, so the declared sizes are binding.
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise limits.too_many_unpacked_bytes()
    if not is_xlsx:
        return Opened(_("The file is an ODS workbook."), ods.sheets(archive))
    from papayoo_league.spreadsheets.files import xlsx  # openpyxl is slow to import.

    return Opened(_("The file is an XLSX workbook."), xlsx.sheets(data))


def _start_of(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        return b""
    with archive.open(name) as part:
        return part.read(limits.MEGABYTE)


def _open_old_office_file(data: bytes) -> Opened:
    from papayoo_league.spreadsheets.files import xls

    try:
        return Opened(_("The file is an XLS workbook."), xls.sheets(data))
    except xls.Locked:
        raise _unsupported(_LOCKED) from None
    except Refusal:
        for stream, what in _BY_STREAM.items():
            if stream.encode("utf-16-le") in data:
                raise _unsupported(what) from None
        raise


def _unsupported(what: str) -> Refusal:
    advice = _("Open its table in a spreadsheet program and save it as XLSX or CSV.")
    return Refusal("unsupported_format", f"{_(what)} {advice}")
