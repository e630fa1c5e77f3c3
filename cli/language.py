"""Which language to speak: `--lang`, else `PAPAYOO_LANG`, else the locale's."""

import locale
import os
from collections.abc import Sequence
from itertools import pairwise, takewhile

from papayoo_league.i18n import LANGUAGES


def chosen(arguments: Sequence[str]) -> str:
    words = [w for a in takewhile("--".__ne__, arguments) for w in _split(a)]
    typed = [value for option, value in pairwise(words) if option == "--lang"][-1:]
    variables = ("PAPAYOO_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    wishes = [*typed, *(os.environ.get(name) for name in variables), _system_locale()]
    # Two letters also cover Windows, which says French_France.
    code = next((wish for wish in wishes if wish), "")[:2].lower()
    return code if code in LANGUAGES else "en"


def _split(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.startswith("--lang=") else [argument]


def _system_locale() -> str | None:
    try:
        return locale.getlocale()[0]
    except ValueError:
        return None
