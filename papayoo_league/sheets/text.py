"""Bytes to text, however the file was saved."""

import codecs
import re
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import printable
from papayoo_league.sheets.questions import TwoReadings

ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS (850)",
}
"""Those that may be stated, with their usual names."""

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32", "UTF-32"),
    (codecs.BOM_UTF8, "utf-8-sig", "UTF-8"),
    (codecs.BOM_UTF16_LE, "utf-16", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16", "UTF-16"),
)
_SAMPLE_BYTES = 4096
_WORDS_SHOWN = 3
_RARE_NEWLINES = "\v\f\x85\u2028\u2029"
# Tabs and newlines are text, and so is the escape that a terminal leaves in a saved log.
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UTF8_LETTER = re.compile(b"\xc3[\x80-\xbf]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    doubt: str | None = None
    """A sentence that shows another way to read it, when there is one and nobody to ask."""


def decode(data: bytes, encoding: str | None = None, *, attended: bool = False) -> str:
    """The text of a file, with `\\n` for every kind of newline."""
    return decode_and_tell(data, encoding, attended=attended).text


def decode_and_tell(data: bytes, encoding: str | None = None, *, attended: bool = False) -> Decoded:
    """As `decode`, with the usual name of the encoding that was found.

    `encoding` is a key of `ENCODINGS`, and yields only to a byte order mark. Text that reads two
    ways raises `TwoReadings`, unless one is Windows-1252 and it is not `attended` by a person.
    """
    try:
        text, name, doubt = _decoded(data, encoding, attended)
    except UnicodeDecodeError:
        raise _unreadable(encoding) from None
    # Old Windows tools end a file with Ctrl-Z, and files joined end to end repeat their mark.
    text = text.rstrip("\x1a\x00").replace("\ufeff", "")
    if _BINARY.search(text):
        raise _unreadable()
    for newline in ("\r\r\n", "\r\n", "\r", *_RARE_NEWLINES):
        text = text.replace(newline, "\n")
    return Decoded(text, name, doubt)


def _decoded(data: bytes, encoding: str | None, attended: bool) -> Decoded:
    for mark, codec, name in _MARKS:
        if data.startswith(mark):
            return Decoded(data.decode(codec), name)
    if encoding:
        return Decoded(data.decode(encoding), ENCODINGS[encoding])
    if codec := _unmarked_utf16(data[:_SAMPLE_BYTES]):
        return Decoded(data.decode(codec), "UTF-16")
    try:
        return Decoded(data.decode("utf-8"), "UTF-8")
    except UnicodeDecodeError as error:
        if _BINARY.search(data.rstrip(b"\x1a\x00").decode("latin-1")):
            raise
        if _UTF8_LETTER.search(data):
            raise _mixed(line=data.count(b"\n", 0, error.start) + 1) from None
    return _in_a_code_page(data, attended)


def _in_a_code_page(data: bytes, attended: bool) -> Decoded:
    from papayoo_league.sheets.code_pages import likely_readings  # Slow to compile its patterns.

    readings = likely_readings(data)
    first, doubt = readings[0].code_page, None
    words = zip(*(reading.words for reading in readings), strict=True)
    if differing := [ways for ways in words if len(set(ways)) > 1][:_WORDS_SHOWN]:
        choices = {
            reading.code_page: printable(", ".join(ways[index] for ways in differing))
            for index, reading in enumerate(readings)
        }
        if attended or first != "windows-1252":
            detail = _("The accents of this file can be read in more than one way. Which is right?")
            raise TwoReadings("ambiguous_encoding", detail, "encoding", choices)
        doubt = _(
            "The accents were read as in “{words}”. If that is wrong, state the encoding: {others}."
        ).format(
            words=choices.pop(first),
            others=listing(f"{code_page} → {read}" for code_page, read in choices.items()),
        )
    return Decoded(data.decode(first), ENCODINGS[first], doubt)


def _unmarked_utf16(sample: bytes) -> str:
    """Detect UTF-16 with no byte order mark: Latin text has zero bytes, all on one side."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) // 8 or min(even, odd) > max(even, odd) // 4:
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _unreadable(stated: str | None = None) -> Refusal:
    if stated:
        message = _("This file is not {encoding} text. State another encoding, or none.")
        return Refusal("unreadable_file", message.format(encoding=ENCODINGS[stated]))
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
