"""The current language, and messages, numbers, dates and system errors in it."""

import datetime as dt
import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import SupportsFloat

LANGUAGES = ("en", "fr")
DOMAIN = "papayoo"
LOCALE_DIR = Path(__file__).parent / "locale"

_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Use the language `code` within the block, in this thread only."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE_DIR, [code], fallback=True)


_BEFORE_A_VALUE = re.compile(r"\b([Dd]e|[Àà]|(?:[Ll]ors)?[Qq]ue) \{(\w+)\}")
_VOWEL = re.compile("[aeiouàâäæéèêëîïôöœùûü]", re.IGNORECASE)
_WITH_LE = {"de": "du", "De": "Du", "à": "au", "À": "Au"}


class _French(str):
    """A message whose small words join the values after them: d’Odile, au 4 de trèfle."""

    def format(self, *args: object, **values: object) -> str:
        def joined(found: re.Match[str]) -> str:
            word, key, value = found[1], found[2], str(values.get(found[2], ""))
            if word in _WITH_LE and value.startswith("le "):
                values[f"{key}_alone"] = value.removeprefix("le ")
                return f"{_WITH_LE[word]} {{{key}_alone}}"
            return f"{word[:-1]}’{{{key}}}" if word[-1] == "e" and _VOWEL.match(value) else found[0]

        return _BEFORE_A_VALUE.sub(joined, str(self)).format(*args, **values)


def _in_language(message: str) -> str:
    return _French(message) if language() == "fr" and " {" in message else message


def _(message: str) -> str:
    return _in_language(_catalogue(language()).gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _in_language(_catalogue(language()).ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for the catalogue. It is translated later, where it is shown."""
    return message


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """`N_`, for a message with a plural."""
    return singular, plural


def listing(items: Iterable[object]) -> str:
    """`a, b and c`."""
    return _joined(items, _("{others} and {last}"))


def alternatives(items: Iterable[object]) -> str:
    """`a, b or c`."""
    return _joined(items, _("{others} or {last}"))


def clauses(items: Iterable[str]) -> str:
    """`a; b; c`."""
    return pgettext("between clauses", "; ").join(items)


def _joined(items: Iterable[object], pattern: str) -> str:
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return pattern.format(others=", ".join(words[:-1]), last=words[-1])


def rounded(value: SupportsFloat, decimals: int) -> float:
    """For files and documents: a whole number has no decimals, and zero has no sign."""
    near = round(float(value), decimals)
    return int(near) if near.is_integer() else near


def number(value: SupportsFloat, decimals: int = 0, *, signed: bool = False) -> str:
    """A number with the language's decimal mark. Zero never carries a sign."""
    near = rounded(value, decimals)
    text = f"{near:{'+' if signed and near else ''}.{decimals}f}"
    return text.replace(".", ",") if language() == "fr" else text


def short_number(value: SupportsFloat) -> str:
    """A number with no more decimals than it needs, two at most: 3, 2.5, 0.33."""
    return number(value, 2).rstrip("0").rstrip(".,")


def day(date: dt.date) -> str:
    """A date in digits. English readers disagree on day and month, so they get ISO order."""
    if language() == "fr":
        return f"{date.day:02}/{date.month:02}/{date.year}"
    return date.isoformat()


_MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)


def month_name(date: dt.date) -> str:
    """As it is written at the start of a heading."""
    return _(_MONTHS[date.month - 1])


def short_month(date: dt.date) -> str:
    name = month_name(date).lower()
    # Three letters do not tell juin from juillet.
    return name[:4] if name.startswith("jui") else name[:3]


def day_in_words(date: dt.date) -> str:
    """For where the order of day and month is the very question."""
    if language() == "fr":
        return f"{'1er' if date.day == 1 else date.day} {month_name(date).lower()} {date.year}"
    return f"{date.day} {month_name(date)} {date.year}"


# Python passes on the system's and SQLite's words in English, whatever the locale.
_USUAL = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("File too large"),
    N_("No space left on device"),
    N_("Disk quota exceeded"),
    N_("Read-only file system"),
    N_("Input/output error"),
    N_("Invalid argument"),
    N_("Address already in use"),
    N_("Cannot assign requested address"),
    N_("Name or service not known"),
    N_("unable to open database file"),
    N_("attempt to write a readonly database"),
    N_("database or disk is full"),
    N_("database is locked"),
    N_("database disk image is malformed"),
    N_("disk I/O error"),
)


def cause_of(error: Exception) -> str:
    """A rare cause stays in the system's own words."""
    cause = getattr(error, "strerror", None) or str(error)
    # A socket's error goes on to repeat the address.
    return next((_(usual) for usual in _USUAL if usual == cause.partition(" (")[0]), cause)
