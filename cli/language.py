"""Which language to speak: `--lang`, else `PAPAYOO_LANG`, else the locale's."""

import gettext
import locale
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile

from papayoo_league.i18n import DOMAIN, LANGUAGES, LOCALE_DIR, language


def chosen(arguments: Sequence[str]) -> str:
    words = [w for a in takewhile("--".__ne__, arguments) for w in _split(a)]
    # A language that is not spoken here is refused later, in the user's own.
    typed = [v for option, v in pairwise(words) if option == "--lang" and v in LANGUAGES][-1:]
    variables = ("PAPAYOO_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    wishes = [*typed, *(os.environ.get(name) for name in variables), _system_locale()]
    # Two letters also cover Windows, which says French_France.
    code = next((wish for wish in wishes if wish), "")[:2].lower()
    return code if code in LANGUAGES else "en"


@contextmanager
def shared_with_click() -> Iterator[None]:
    """Click asks gettext's default domain, in the environment's language: lend it ours.

    LANGUAGE only names a catalogue, so no locale has to be installed.
    """
    if language() == "en":
        yield
        return
    domain, wish = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, LOCALE_DIR)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language()
    try:
        yield
    finally:
        gettext.textdomain(domain)
        if wish is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = wish


def _split(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.startswith("--lang=") else [argument]


def _system_locale() -> str | None:
    try:
        return locale.getlocale()[0]
    except ValueError:
        return None
