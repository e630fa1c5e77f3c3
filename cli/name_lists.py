"""`--file`, for the commands that take a list of people: its options, and its questions."""

import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from typing import Any

import click

from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.sheets.name_lists.choices import MAX_BYTES, Choices, Meaning, Repeated
from papayoo_league.sheets.name_lists.people import Person, each_once
from papayoo_league.sheets.name_lists.reader import Outline, read_list
from papayoo_league.sheets.text import ENCODINGS

from . import asking, files, output, plain_headings, refusals, running
from .framework import given, option, settings, together

file_options = together(
    option(
        "--file",
        metavar="FILE",
        type=click.Path(readable=False, allow_dash=True),
        help=N_("Read names from a text file or a spreadsheet. - is standard input."),
    ),
    option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADING[=MEANING]",
        help=N_(
            "The file's column of names, or @C for column C. Give several to join them. "
            "Other meanings: first-name, last-name, status, group, guest, active, aliases, ignore."
        ),
    ),
    option("--headings/--no-headings", default=None, help=N_("Whether the file has headings.")),
    option("--sheet", metavar="NAME", help=N_("The workbook's sheet that holds the list.")),
    option(
        "--encoding",
        type=click.Choice(list(ENCODINGS), case_sensitive=False),
        help=N_("How the file's accents are written, in place of a guess."),
    ),
    option(
        "--repeated",
        type=click.Choice([one.value for one in Repeated]),
        help=N_("Whether rows with one name are namesakes, or one person to take once."),
    ),
)

_COLUMNS = N_(
    "Give each one’s heading with --column, first name first. With no headings, give its letter, "
    "as in --column @A."
)
_JOINING = ("ET", "PUIS", "AND", "THEN")
_ADVICE = {
    "unknown_layout": _COLUMNS,
    "unknown_column": _COLUMNS,
    "unknown_sheet": N_("Name it with --sheet."),
    "ambiguous_encoding": N_("Give the right one with --encoding."),
    "needs_confirmation": N_("If it is one person, add --repeated once."),
}


def take(
    typed: Sequence[str],
    options: dict[str, Any],
    takes: Collection[Meaning] = (),
    *,
    needed: bool = True,
) -> list[Person]:
    """The people on the command line, then the file's. Removes `file_options` from `options`."""
    file = options.pop("file")
    stated = given(**{one.name: options.pop(one.name) for one in fields(Choices)})
    if file is None and stated:
        raise click.UsageError(_("The options that say how to read a list need --file."))
    if file is None and needed and not typed:
        raise click.UsageError(_("Name at least one player."))
    listed = [] if file is None else _read(files.read(file, MAX_BYTES), Choices(**stated), takes)
    return [*map(Person, typed), *listed]


def take_names(typed: Sequence[str], options: dict[str, Any]) -> list[str]:
    return [person.name for person in take(typed, options)]


def _read(data: bytes, choices: Choices, takes: Collection[Meaning]) -> list[Person]:
    attended = asking.on_terminal() and not settings().yes
    # A file that was always read unasked must not stop a script started from a terminal.
    watched = attended and sys.stdout.isatty() and not settings().json
    while True:
        outline = Outline()
        try:
            found = read_list(data, choices, takes, attended=watched, outline=outline)
            people, notes = each_once(found.people, running.answers(), choices.repeated)
        except Refusal as doubt:
            if doubt.code not in _ADVICE:
                raise
            is_unsure = doubt.code == "unknown_layout" and not (watched or choices.columns)
            if is_unsure and (usual := plain_headings.among(outline.columns)):
                output.tell(doubt.detail, _("If the wrong ones were taken, use --column."))
                choices = replace(choices, columns=usual)
                continue
            if not attended:
                doubt.facts["hints"] = [*doubt.hints, _(_ADVICE[doubt.code])]
                raise
            choices = _settle(doubt, choices, outline)
            continue
        if told := [*found.notes, *notes]:
            output.tell(*told)
        return people


def _settle(doubt: Refusal, choices: Choices, outline: Outline) -> Choices:
    if doubt.code == "ambiguous_encoding":
        return replace(choices, encoding=asking.choose(doubt.detail, doubt.facts["choices"]))
    if doubt.code == "unknown_sheet":
        sheets = dict(zip(outline.sheets, outline.sheets, strict=True))
        return replace(choices, sheet=asking.choose(doubt.detail, sheets))
    if isinstance(doubt, NeedsConfirmation):
        answer = asking.choose(" ".join([doubt.detail, *doubt.hints]), doubt.facts["choices"])
        running.answers().confirmed.add(f"{doubt.question}:{answer}")
        return choices
    if doubt.code == "unknown_column" and choices.columns:
        raise doubt
    refusals.explain(doubt)
    letters = _ask_letters([column.letter for column in outline.columns])
    if choices.headings is None and not outline.has_headings:
        choices = replace(choices, headings=asking.agrees(_("Is that first row one of headings?")))
    return replace(choices, columns=[*choices.columns, *(f"@{letter}" for letter in letters)])


def _ask_letters(offered: Sequence[str]) -> list[str]:
    while typed := asking.ask(_("Which columns hold the names? Their letters, first name first:")):
        letters = [one for one in re.findall(r"\w+", typed.upper()) if one not in _JOINING]
        if letters and set(letters) <= set(offered):
            return letters
        output.tell(_("Type only letters from the list above, such as A, or B A."))
    raise asking.cancelled()
