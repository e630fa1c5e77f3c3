"""Reading the files that a user names, with the questions on how to read one."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, cause_of
from papayoo_league.spreadsheets.text import ENCODINGS

from . import asking, output, running, waiting
from .framework import option, settings

if TYPE_CHECKING:
    from papayoo_league.spreadsheets.reading.results import Occasion

Options = TypeVar("Options")
T = TypeVar("T")

_JOINING = ("ET", "PUIS", "AND", "THEN")
# By the `option` of a refusal.
_ADVICE = {
    "column": N_(
        "Give each one’s heading with --column, first name first. With no headings, give its "
        "letter, as in --column @A."
    ),
    "encoding": N_("Give the right one with --encoding."),
    "read_columns": N_("Give the right letters with --read-columns."),
    "repeated": N_("If it is one person, add --repeated once. If not, add --repeated namesakes."),
    "season_totals": N_("Add --season-totals if they do, or --no-season-totals."),
    "sheet": N_("Name it with --sheet."),
    "year_first": N_("Add --year-first if the year comes first, or --no-year-first."),
    "zero_is_absent": N_("Add --zero-is-absent for an absence, or --no-zero-is-absent."),
}

encoding = option(
    "--encoding",
    type=click.Choice(list(ENCODINGS), case_sensitive=False),
    help=N_("How the file's accents are written, in place of a guess."),
)


def read(name: str, limit: int, too_large: Callable[[], Refusal] | None = None) -> bytes:
    """A file's content, or standard input's for `-`. More than `limit` bytes is refused."""
    try:
        if name == "-":
            with waiting.aside():
                data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        sentence = _("Cannot read {file}: {cause}.")
        raise Refusal(
            "unreadable_file", sentence.format(file=name, cause=cause_of(error))
        ) from None
    if len(data) > limit:
        if too_large:
            raise too_large()
        raise Refusal(
            "file_too_large",
            _("{file} is too large: the limit is {limit} kB.").format(
                file=name, limit=limit // 1000
            ),
            limit=limit,
        )
    return data


def occasion() -> "Occasion":
    """What a file's reader needs to know of the club, which may not exist yet."""
    from papayoo_league.transfers import import_names  # Most commands read no list.

    club = running.database()
    with (club if club.exists() else club.in_memory()).reading() as tx:
        return import_names.occasion(tx)


def until_read(read: Callable[[Options], T], options: Options) -> T:
    """Call `read` again after each of its questions, with the answer among the options."""
    while True:
        try:
            return read(options)
        except Refusal as doubt:
            if (needed := doubt.facts.get("option")) not in _ADVICE:
                raise
            is_mistyped = doubt.code == "unknown_column"
            if is_mistyped or settings().yes or not asking.on_terminal():
                doubt.facts["hints"] = [*doubt.hints, _(_ADVICE[needed])]
                raise
            options = _answered(doubt, options)


def _answered(doubt: Refusal, options: Any) -> Any:
    facts = doubt.facts
    if (needed := facts["option"]) == "column":
        return _with_columns(doubt, options)
    if "question" in facts:
        # Each repeated name has an answer of its own, where --repeated would answer for them all.
        answer = asking.choose(" ".join([doubt.detail, *doubt.hints]), facts["choices"])
        running.answers().confirmed.add(f"{facts['question']}:{answer}")
        return options
    if needed == "sheet":
        return replace(options, sheet=asking.choose(doubt.detail, {s: s for s in facts["sheets"]}))
    answer = asking.choose(doubt.detail, facts["choices"])
    return replace(options, **{needed: {"true": True, "false": False}.get(answer, answer)})


def _with_columns(doubt: Refusal, options: Any) -> Any:
    asking.explain(doubt)
    offered = doubt.facts["headings"]
    columns = _ask_columns([one["column"] for one in offered])
    if options.headings is None and not any(one["heading"] for one in offered):
        options = replace(options, headings=asking.agrees(_("Is that first row one of headings?")))
    return replace(options, columns=[*options.columns, *columns])


def _ask_columns(offered: Sequence[str]) -> list[str]:
    while typed := asking.ask(_("Which columns hold the names? Their letters, first name first:")):
        columns = [f"@{one}" for one in re.findall(r"\w+", typed.upper()) if one not in _JOINING]
        if columns and set(columns) <= set(offered):
            return columns
        output.tell(_("Type only letters from the list above, such as A, or B A."))
    raise asking.cancelled()
