"""When two spellings are one name, and when one looks like a slip for another."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

MAX_NAME_LENGTH = 80
MAX_REASON_LENGTH = 500

_APOSTROPHES = "'’‘ʼ`´′"
# Latin letters whose accent or ligature Unicode does not decompose.
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "−": None}
    | dict.fromkeys(_APOSTROPHES)
)
# Persian, Indic scripts and emoji need these two; other invisible marks only mislead.
_JOINERS = "\u200c\u200d"


def clean_text(typed: str, limit: int = MAX_REASON_LENGTH) -> str:
    """Typed text as it is stored: one line, composed, with nothing that a terminal would obey."""
    # The slack allows for decomposed accents and stray spaces, and keeps huge input cheap.
    text = _tidy(typed) if len(typed) <= 10 * limit else typed
    if len(text) > limit:
        raise Refusal(
            "text_too_long",
            _("“{start}…” is too long: the limit is {limit} characters.").format(
                start=printable(text[:20]), limit=limit
            ),
            limit=limit,
        )
    if text != printable(text):
        raise Refusal(
            "invalid_text",
            _("“{text}” holds a character that cannot be shown. Type it again.").format(
                text=printable(text)
            ),
        )
    return text


def clean_name(typed: str) -> str:
    """A name as it is stored and shown."""
    name = clean_text(typed, MAX_NAME_LENGTH)
    if not name_key(name):
        raise Refusal("invalid_name", _("A name cannot be blank."))
    return name


def printable(text: str) -> str:
    """`text` with control characters and undecodable bytes replaced, safe to echo."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def _tidy(text: str) -> str:
    if not text.isprintable():
        text = "".join(c for c in text if unicodedata.category(c) != "Cf" or c in _JOINERS)
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a name without case, spacing, hyphens, apostrophes and accents.

    Only Latin and Greek letters lose their accents: in other scripts a mark makes another letter.
    """
    folded = unicodedata.normalize("NFKD", name.translate(_PLAIN)).casefold().translate(_PLAIN)
    kept: list[str] = []
    for character in folded:
        category = unicodedata.category(character)
        if character.isspace() or category in ("Pd", "Cf"):
            continue
        if category == "Mn" and kept and _is_latin_or_greek(kept[-1]):
            continue
        kept.append(character)
    return unicodedata.normalize("NFC", "".join(kept))


def fingerprint(name: str) -> str:
    """A hash by which a name is known again. It confirms a guess, but gives no name back."""
    return blake2b(name_key(name).encode(), digest_size=8, person=b"papayoo").hexdigest()


def list_order(name: str) -> str:
    """Alphabetical, but with Visitor 2 before Visitor 19."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(MAX_NAME_LENGTH), name_key(name))


def _is_latin_or_greek(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith(("LATIN", "GREEK"))


def look_alike(one: str, other: str) -> bool:
    """Whether one of two different names could be a slip for the other, or its short form.

    `NameIndex` rules pairs out beforehand, so a new way of looking alike needs a step there too.
    """
    short, long = sorted((name_key(one), name_key(other)), key=len)
    if short == long:
        return False
    numbers = re.findall(r"\d+", short), re.findall(r"\d+", long)
    if all(numbers) and numbers[0] != numbers[1]:
        return False  # Guest 1 and Guest 2 were numbered on purpose.
    if len(short) >= 3 and long.startswith(short):
        return True
    if len(short) == len(long) and _words(one) == _words(other):
        return True
    return len(long) >= 3 and _within_slips(short, long, 2 if len(short) >= 7 else 1)


def _words(name: str) -> list[str]:
    return sorted(name_key(word) for word in re.split(r"[\s-]+", name))


def _within_slips(one: str, other: str, slips: int) -> bool:
    """Whether so many letters dropped, added, changed or swapped turn one into the other."""
    if abs(len(one) - len(other)) > slips:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not one or not other:
        return True
    if slips == 0:
        return False
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within_slips(a, b, slips - 1) for a, b in rests)
