"""Parsing a round's scores, cards or log of tricks from the command line."""

import re
from collections.abc import Sequence
from itertools import compress, zip_longest

import click

from papayoo_league.club.play.entries import Entry
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.cards import parse_card
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, tricks_in_round
from papayoo_league.rules.names import printable
from papayoo_league.rules.rounds import parse_score
from papayoo_league.spreadsheets.text import decode

from . import files

MAX_LOG_BYTES = 100_000

_LABEL = re.compile(r"^\s*(?:(?:trick|pli)\s*\d+\s*[:.),;\t]|\d+\s*(?:[:)]|\.\s))", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;+]+")


def entry(
    words: Sequence[str],
    papayoo: str | None,
    dealer: str | None,
    tricks: str | None,
    annul: bool,
    read_log: bool = True,
) -> Entry:
    """`Ana=62 Ben=0`, or scores in seat order, or names alone."""
    names, scores = _names_and_scores(words, names_only=tricks is not None or annul)
    if bool(scores) + (tricks is not None) + annul > 1:
        raise click.UsageError(_("Give only one of scores, --tricks and --annul."))
    log = None if tricks is None or not read_log else read_tricks(files.read(tricks, MAX_LOG_BYTES))
    return Entry(names, scores, log, annul, papayoo, dealer)


def read_tricks(data: bytes) -> list[str]:
    """A trick a line. Blank lines, `#` comments, titles, headings and numbering are passed over.

    Passing over too much cannot go unnoticed, since the log must then hold the whole deck.
    """
    lines = (line.partition("#")[0].replace('"', "") for line in decode(data).text.split("\n"))
    tidy = (_LABEL.sub("", line.replace("|", ",")).strip(",;\t \xa0") for line in lines)
    tricks = [line for line in tidy if line.strip()]
    played = [at for at, line in enumerate(tricks) if _holds_cards(line)]
    tricks = _without_remarks(_with_slips(tricks, played[0], played[-1])) if played else tricks
    # A bare number is a Payoo too, but not in a column that counts 1, 2, 3 beside whole tricks.
    parts = [_BETWEEN.split(trick, maxsplit=1) for trick in tricks]
    if all(
        part[0] == str(number) and len(_BETWEEN.split(part[-1])) >= MIN_PLAYERS
        for number, part in enumerate(parts, 1)
    ):
        return [part[-1] for part in parts]
    return tricks


def _with_slips(lines: list[str], first: int, last: int) -> list[str]:
    """In a log that is short, a line beside it that has a trick's shape is one, mistyped."""
    words = [_BETWEEN.split(line) for line in lines]
    size = len(words[first])
    whole = tricks_in_round(size) if MIN_PLAYERS <= size <= MAX_PLAYERS else 0

    def is_missed(at: int) -> bool:
        is_alike = 0 <= at < len(lines) and len(words[at]) == size
        return (
            is_alike and last - first + 1 < whole and len(re.findall(r"\d+", lines[at])) > size // 2
        )

    while is_missed(first - 1):
        first -= 1
    while is_missed(last + 1):
        last += 1
    return lines[first : last + 1]


def _without_remarks(tricks: list[str]) -> list[str]:
    """Leave out a spreadsheet's columns that never hold a card, such as who took the trick."""
    delimiter = next((d for d in ("\t", ";", ",") if all(d in trick for trick in tricks)), None)
    if delimiter is None:
        return tricks
    rows = [trick.split(delimiter) for trick in tricks]
    columns = zip_longest(*rows, fillvalue="")
    kept = [any(_holds_cards(cell.strip()) for cell in column) for column in columns]
    return [delimiter.join(compress(row, kept)) for row in rows]


def _holds_cards(line: str) -> bool:
    """A title may have numbers in it, but no card with a suit."""
    words = _BETWEEN.split(line)
    spelt = (" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3))
    return all(map(str.isdigit, words)) or any(map(_is_card_with_suit, spelt))


def _is_card_with_suit(word: str) -> bool:
    try:
        parse_card(word)
    except Refusal as refusal:
        return refusal.code == "ambiguous_card"
    return not word.isdigit() and word.casefold() != "papayoo"


def _names_and_scores(words: Sequence[str], *, names_only: bool) -> tuple[list[str], list[str]]:
    if any("=" in word or re.search(r":\d", word) for word in words):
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
