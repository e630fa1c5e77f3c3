"""Decodes a text file as Unicode or Windows-1252, or in the encoding that the user states."""

import re
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

WINDOWS = "windows-1252"
ENCODINGS = {
    "utf-8": "UTF-8",
    WINDOWS: "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS (850)",
}
"""Those that may be stated, with their usual names."""

_MARKED = ("utf-8-sig", "utf-16", "utf-32")  # A byte order mark outranks a stated encoding.
# With Mac and DOS among its candidates, chardet misreads some Windows files.
_DETECTED = ("utf-8", "utf-16-le", "utf-16-be", WINDOWS)
_RARE_NEWLINES = "\v\f\x85\u2028\u2029"
# Tabs and newlines are text, and so is the escape that a terminal leaves in a saved log.
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")


class Decoded(NamedTuple):
    text: str
    """With `\\n` for every kind of newline."""
    encoding: str
    """Its usual name."""


def encoding_of(data: bytes, stated: str | None = None) -> str | None:
    """Python's name for the file's encoding, or None if it is not text."""
    import chardet  # Slow to import.

    text = data.rstrip(b"\x1a")  # Old Windows tools end a file with Ctrl-Z.
    # chardet takes an é in the very last byte for UTF-8 that was cut short, so more must follow.
    # The file's own first four bytes suit any encoding.
    text += text[:4]
    found = chardet.detect(
        text,
        max_bytes=len(text) + 1,
        include_encodings=(*_MARKED, *([stated] if stated else _DETECTED)),
        no_match_encoding=stated or WINDOWS,
        empty_input_encoding=stated or WINDOWS,
        compat_names=False,
    )
    return WINDOWS if found["encoding"] == "cp1252" else found["encoding"]


def decode(data: bytes, stated: str | None = None) -> Decoded:
    """`stated` is a key of `ENCODINGS`. Without it, see `questions.check_accents`."""
    encoding = encoding_of(data, stated)
    if encoding is None:
        raise _not_text()
    name = ENCODINGS.get(encoding) or encoding.upper().removesuffix("-SIG")
    try:
        # Mac and DOS files hold bytes that Windows lacks, and are asked about later.
        text = data.decode(encoding, "replace" if encoding == WINDOWS and not stated else "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = _("Line {line} is not {encoding} text. Type it again, or state another encoding.")
        detail = message.format(line=line, encoding=name)
        raise Refusal("unreadable_file", detail, line=line) from None
    # Files joined end to end repeat their byte order mark.
    text = text.rstrip("\x1a\x00").replace("\ufeff", "")
    if _BINARY.search(text):
        raise _not_text()
    for newline in ("\r\r\n", "\r\n", "\r", *_RARE_NEWLINES):
        text = text.replace(newline, "\n")
    return Decoded(text, name)


def _not_text() -> Refusal:
    message = _("This file is not text, or it is damaged. Save it again as UTF-8 text.")
    return Refusal("unreadable_file", message)
