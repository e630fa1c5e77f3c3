"""Bytes to text, however the file was saved."""

import codecs
import re
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF8, "utf-8-sig", "UTF-8"),
    (codecs.BOM_UTF16_LE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16", "UTF-16"),
)
_SAMPLE_BYTES = 4096
_RARE_NEWLINES = "\v\f\x85\u2028\u2029"
# Tabs and newlines are text, and so is the escape that a terminal leaves in a saved log.
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UTF8_LETTER = re.compile(b"\xc3[\x80-\xbf]")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of newline."""
    return decode_and_tell(data).text


def decode_and_tell(data: bytes) -> Decoded:
    """As `decode`, with the usual name of the encoding that was found."""
    try:
        text, encoding = _decoded(data)
    except UnicodeDecodeError:
        raise _unreadable() from None
    # Old Windows tools end a file with Ctrl-Z, and files joined end to end repeat their mark.
    text = text.rstrip("\x1a\x00").replace("\ufeff", "")
    if _BINARY.search(text):
        raise _unreadable()
    for newline in ("\r\r\n", "\r\n", "\r", *_RARE_NEWLINES):
        text = text.replace(newline, "\n")
    return Decoded(text, encoding)


def _decoded(data: bytes) -> Decoded:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(codec), name)
    if codec := _unmarked_utf16(data[:_SAMPLE_BYTES]):
        return Decoded(data.decode(codec), "UTF-16")
    try:
        return Decoded(data.decode("utf-8"), "UTF-8")
    except UnicodeDecodeError as error:
        if _UTF8_LETTER.search(data):
            raise _mixed(line=data.count(b"\n", 0, error.start) + 1) from None
    return Decoded(data.decode("cp1252"), "Windows-1252")


def _unmarked_utf16(sample: bytes) -> str:
    """Detect UTF-16 with no byte order mark: Latin text has zero bytes, all on one side."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) // 8 or min(even, odd) > max(even, odd) // 4:
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _unreadable() -> Refusal:
    return Refusal(
        "unreadable_file",
        _("This file is not text, or it is damaged. Save it again as UTF-8 text."),
    )


def _mixed(line: int) -> Refusal:
    """The refusal for mixed encodings: as Windows-1252, UTF-8 Chloé would become ChloÃ©."""
    return Refusal(
        "unreadable_file",
        _(
            "This file is partly UTF-8 text, but line {line} is not. "
            "Type that line again and save the file as UTF-8."
        ).format(line=line),
        line=line,
    )
