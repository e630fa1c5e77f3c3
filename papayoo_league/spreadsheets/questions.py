"""The refusal of a file that can be read in two ways, and the check for misread accents."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.spreadsheets.text import ENCODINGS, WINDOWS, encoding_of

_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,80}")
_WORDS_SHOWN = 3
# What Mac, DOS or damaged UTF-8 text gives when it is read as Windows-1252.
_NO_WORD = re.compile(
    r"""
    [a-z]Ž | [A-Z]Ž[a-z] | [A-Za-z]‚   # AnnulŽ, LŽon, Chlo‚
    | Ã[^A-Za-zÀ-ÿ]                    # ChloÃ©
    | \ufffd                           # A byte that Windows lacks
    """,
    re.VERBOSE,
)
# These count only in a name, since a remark may hold them: l‘an, joueur•se.
_NO_NAME = re.compile(
    r"""
    [‚ƒˆ‰‡¤¢µ]                         # ƒloi, Zo‰, Fran‡ois
    | [A-Za-z][“”„™‹›¡¿£ŠŒŸÆ][a-z]     # C™me, Ana‹s, AgnŠs
    | [ao]‘ | [ao]•[a-z]               # Zo‘, Ana•s
    | [a-z]{2}’[aon]$                  # Luc’a, but not N’golo or Floc’h
    | ^[éÔ]ve$ | ^ç[b-df-hj-np-tv-xz]  # éve, çngel, but not élodie
    | [^aeiouyr]š[b-df-hj-np-tv-xz]    # Bjšrn, but not Miloš or Krško
    | aœ | œs$                         # Raœl, Jesœs
    | ^[A-Z][aeiou]?–[aeiou] | [aeiou]–[aeo]z?$   # I–igo, Bego–a, but not Jean–luc
    """,
    re.VERBOSE,
)


class Repeated(StrEnum):
    """What two rows, or two of an app's players, with one name are."""

    NAMESAKES = "namesakes"
    ONCE = "once"


class TwoReadings(Refusal):
    """`choices` has each value of the `option` that would settle it, and what that value gives."""

    def __init__(self, code: str, detail: str, option: str, choices: Mapping[str, str]) -> None:
        hints = [f"{value} → {reading}" for value, reading in choices.items()]
        super().__init__(code, detail, option=option, choices=dict(choices), hints=hints)
        self.option, self.choices = option, choices


def check_accents(
    data: bytes, stated: str | None, names: Iterable[str], known: Iterable[str] = ()
) -> None:
    """Ask for the encoding of a file that was taken for Windows-1252, if that garbles it.

    The club's `known` names are never in doubt, however odd.
    """
    if stated or encoding_of(data) != WINDOWS:
        return
    in_names, familiar = (
        set(_WORD.findall(" ".join(some).encode(WINDOWS, "ignore"))) for some in (names, known)
    )
    garbled = []
    for word in dict.fromkeys(found[0] for found in _WORD.finditer(data)):
        read = "" if word in familiar else word.decode(WINDOWS, "replace")
        if _NO_WORD.search(read) or (word in in_names and _NO_NAME.search(read)):
            garbled.append(word)
    if not garbled:
        return
    sample, choices = b", ".join(garbled[:_WORDS_SHOWN]), {}
    for encoding in ENCODINGS:
        with suppress(UnicodeDecodeError):
            choices[encoding] = printable(sample.decode(encoding))
    detail = _("The accents of this file can be read in more than one way. Which is right?")
    raise TwoReadings("ambiguous_encoding", detail, "encoding", choices)
