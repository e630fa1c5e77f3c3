"""The command's language: `--lang`, else `PAPAYOO_LANG`, else the locale's."""

import gettext
import locale
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile

from papayoo_league.i18n import DOMAIN, LANGUAGES, LOCALE_DIR, N_, Nn_, language

CLICKS_MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("required"),
    N_("Aborted!"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    Nn_("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    Nn_("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    N_("Option {name!r} does not take a value."),
    Nn_("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    N_("Invalid value: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("Choose from:\n\t{choices}"),
    Nn_("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
)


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
