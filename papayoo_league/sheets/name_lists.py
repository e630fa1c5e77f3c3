"""A list of players in a text or CSV file, as a sign-up form or a spreadsheet saves it."""

import csv
import io
import re

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key, printable
from papayoo_league.sheets.text import decode

MAX_BYTES = 500_000

_FIRST_NAME = {"prenom", "prenoms", "firstname", "givenname"}
_NAME = {"name", "names", "nom", "noms", "lastname", "surname", "nomdefamille", "fullname"} | {
    word + plural
    for word in ("player", "joueur", "joueuse", "participant", "entrant", "inscrit")
    for plural in ("", "s")
}
_BULLET = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+")


def read_names(data: bytes) -> list[str]:
    """A name a line, or all on one line, or a table with a column headed name, nom or the like."""
    rows = _rows(decode(data))
    for index, row in enumerate(rows):
        if columns := _name_columns(row):
            rows = [[cells[c] for c in columns if c < len(cells)] for cells in rows[index + 1 :]]
            return _checked([" ".join(parts).strip() for parts in rows])
    filled = [[cell for cell in row if cell] for row in rows]
    if len(filled) == 1:
        return filled[0]
    named = [[cell for cell in row if not cell.isdecimal()] for row in filled]
    if any(len(row) > 1 for row in named):
        raise Refusal(
            "unknown_layout",
            _("This list has several columns. Head the one with the names “name” or “nom”."),
        )
    return _checked([_BULLET.sub("", cell) for row in named for cell in row])


def read_column(data: bytes, heading: str) -> dict[str, str]:
    """Each name of a table, with what it has in the column of that heading."""
    rows = _rows(decode(data))
    for index, row in enumerate(rows):
        keys = [name_key(cell) for cell in row]
        if (columns := _name_columns(row)) and name_key(heading) in keys:
            padded = (cells + [""] * len(row) for cells in rows[index + 1 :])
            at = keys.index(name_key(heading))
            return {
                n: cells[at]
                for cells in padded
                if (n := " ".join(cells[c] for c in columns).strip())
            }
    sentence = _("This list has no column headed “{heading}” beside its names.")
    raise Refusal("unknown_layout", sentence.format(heading=printable(heading[:40])))


def _rows(text: str) -> list[list[str]]:
    text = re.sub(r"(?im)\A\"?sep=.\"?$|^\s*#.*$", "", text)
    delimiter = max("\t;,", key=text.count)
    try:
        rows = [
            [cell.strip() for cell in row]
            for row in csv.reader(io.StringIO(text), delimiter=delimiter)
        ]
    except csv.Error:
        raise Refusal("unreadable_file", _("This is not a list of names.")) from None
    return [row for row in rows if any(row)]


def _name_columns(row: list[str]) -> list[int]:
    keys = [name_key(cell[:40]).replace("_", "") for cell in row]
    first = [column for column, key in enumerate(keys) if key in _FIRST_NAME]
    return first[:1] + [column for column, key in enumerate(keys) if key in _NAME][:1]


def _checked(names: list[str]) -> list[str]:
    if not any(names):
        raise Refusal("unreadable_file", _("This is not a list of names."))
    return [name for name in names if name]
