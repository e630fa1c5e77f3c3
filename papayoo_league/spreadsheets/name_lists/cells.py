"""Classifies a list's cell as a name, a title, an address, or a yes or no."""

import re
from functools import lru_cache

from papayoo_league.spreadsheets.files.cells import SPREADSHEET_ERROR, UNSAVED_FORMULA
from papayoo_league.spreadsheets.reading.words import NO, YES, folded, vocabulary

ERROR = re.compile(f"{SPREADSHEET_ERROR.pattern}|{UNSAVED_FORMULA}")
ADDRESS = re.compile(r"[<(]?(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+[>)]?")
LONGEST = 300
"""No more of a cell is looked at: it is no name and no heading."""

_ENDING = re.compile(r"(?<=\w)(?:\((?:e|s|se|es|ne)\)|[·.](?:e|se)s?\b)", re.IGNORECASE)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f]")
_BULLET = re.compile(r"^(?:\d+ ?[.)/-]|[-*•–])\s+")
_PHONE = re.compile(r"[ (:,–-]*(?:\+|\b0)\d(?:[ .-]?\d){7,12}\)?$")
TICKS = frozenset("xX✔✓✅☑")
_ANSWERS = dict.fromkeys([*YES, *TICKS], True) | dict.fromkeys([*NO, *"❌✗✘✖☐"], False)


@lru_cache(maxsize=4096)
def words(cell: str) -> tuple[str, ...]:
    """Without case or accents. `FirstName` is two words, and `Joueur(se)` one."""
    text = _HUMP.sub(" ", _ENDING.sub("", _INVISIBLE.sub("", cell[:LONGEST])))
    return tuple(folded(text).replace("#", "").split())


def answer(cell: str) -> bool | None:
    """Yes or no, if that is all that the cell says."""
    return _ANSWERS.get(" ".join(words(cell)) or cell.strip("\ufe0f"))


def is_text(cell: str) -> bool:
    """Whether it could be a name: not a figure, a date, an address, or yes or no."""
    rest = ADDRESS.sub("", cell[:LONGEST]) if "@" in cell else cell
    return any(not word.isdecimal() for word in words(rest)) and answer(cell) is None


def as_name(cell: str) -> str:
    """Without the bullet before it, or the address or telephone number beside it."""
    name = " ".join(ADDRESS.sub("", _BULLET.sub("", cell)).split())
    return _PHONE.sub("", name) or name


def has_bullet(cell: str) -> bool:
    return bool(_BULLET.match(cell))


def is_title(cell: str) -> bool:
    """Whether a line among names introduces them, counts them, or says when and where."""
    said = words(cell)
    plain = {word for word in said if not word.isdecimal()}
    return (
        bool(plain & _TITLES)
        or cell.endswith((":", " ?"))
        or bool(_NOTICE.match(" ".join(said)))
        or (bool(plain) and plain <= {"total", "totaux", "nombre", "count", "page", "sum"})
        or (bool(plain & _DATED) and any(len(w) == 4 and w.isdecimal() for w in said))
    )


_TITLES = vocabulary("""
    liste inscrits inscrites inscriptions participants participantes joueurs joueuses membres
    adherents presents invites personnes tournoi championnat soiree exporte genere imprime
    players entrants attendees members guests people registrations tournament championship
    export exported generated printed
""")
_DATED = vocabulary("papayoo open club saison season report rapport le du list updated source")
_MONTH = (
    "(?:janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre"
    "|january|february|march|april|may|june|july|august|september|october|november|december)"
)
_WEEKDAY = (
    "(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche"
    "|monday|tuesday|wednesday|thursday|friday|saturday|sunday)"
)
_NOTICE = re.compile(
    rf"(?:le )?(?:{_WEEKDAY} \d+ (?:\d|er |th )|(?:{_WEEKDAY} )?\d+ (?:er |th )?{_MONTH}(?: \d|$))"
    rf"|{_WEEKDAY} (?:\d+ )?{_MONTH}"
    r"|(?:list of|salle (?:des|du|polyvalente|municipale)|merci (?:de|d|a)|rendez vous|thank you"
    r"|(?:contact|renseignements) \w+ .*\d+)\b"
)
