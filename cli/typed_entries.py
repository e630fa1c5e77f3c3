"""From the words on a command line to an entry."""

import re
from collections.abc import Sequence

import click

from papayoo_league import club
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.rules.rounds import parse_score
from papayoo_league.sheets.text import decode

from . import files

MAX_LOG_BYTES = 100_000


def entry(
    words: Sequence[str], papayoo: str | None, dealer: str | None, tricks: str | None, annul: bool
) -> "club.entries.Entry":
    """`Ana=62 Ben=0`, or scores in seat order, or names alone."""
    names, scores = _names_and_scores(words, names_only=tricks is not None or annul)
    if bool(scores) + (tricks is not None) + annul > 1:
        raise click.UsageError(_("Give only one of scores, --tricks and --annul."))
    log = None if tricks is None else read_tricks(files.read(tricks, MAX_LOG_BYTES))
    return club.entries.Entry(names, scores, log, annul, papayoo, dealer)


def read_tricks(data: bytes) -> list[str]:
    """A trick a line. Blank lines, `#` comments, line numbers and CSV quotes are passed over."""
    lines = (line.partition("#")[0].replace('"', "") for line in decode(data).split("\n"))
    label = r"^\s*(?:(?:trick|pli)\s*)?\d+\s*[:.)]\s"
    tricks = (re.sub(label, "", line, flags=re.I).strip().strip(",;\t ") for line in lines)
    return [trick for trick in tricks if trick]


def _names_and_scores(words: Sequence[str], *, names_only: bool) -> tuple[list[str], list[str]]:
    if any("=" in word for word in words):
        # The last sign parts them, since a name may hold one and a score cannot.
        pairs = [word.rpartition("=") for word in words]
        if bare := [word for word in words if "=" not in word]:
            raise Refusal(
                "blank_score",
                _(
                    "“{word}” is not NAME=SCORE. Enter 0 for no points, "
                    'and put quotes around a name with a space: "Marie L.=40".'
                ).format(word=printable(bare[0])),
            )
        return [name for name, _sign, _score in pairs], [score for _name, _sign, score in pairs]
    if names_only or not any(map(_reads_as_score, words)):
        return list(words), []
    return [], list(words)


def _reads_as_score(word: str) -> bool:
    try:
        parse_score("", word)
    except Refusal:
        return word[:1].isdigit()
    return True
