"""The apostrophes that keep a CSV file's text from being taken for a formula."""

import re

# A spreadsheet that expects another separator starts cells inside the text, quoted or not. The
# last of those runs on into the closing quote, which spoils it as a formula.
_CELL_START = r"(?:^|(?<=[,;])(?=[^,;]*[,;]))"
_FORMULA = r"(?='*[=+\-@])"
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


def guarded(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text)
