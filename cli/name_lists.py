"""`--file`, for the commands that take a list of people."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any

import click

from papayoo_league.i18n import N_, _
from papayoo_league.spreadsheets.name_lists.people import (
    MAX_BYTES,
    Choices,
    Meaning,
    Person,
    each_once,
)
from papayoo_league.spreadsheets.name_lists.reader import read_list
from papayoo_league.spreadsheets.questions import Repeated

from . import files, output, running
from .framework import file_option, given, option, together

file_options = together(
    file_option(
        "--file",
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
    files.encoding,
    option(
        "--repeated",
        type=click.Choice([one.value for one in Repeated]),
        help=N_("Whether rows with one name are namesakes, or one person to take once."),
    ),
)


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


def _read(data: bytes, choices: Choices, takes: Collection[Meaning]) -> list[Person]:
    def read(stated: Choices) -> list[Person]:
        found = read_list(data, stated, takes, known=files.occasion().names)
        people, notes = each_once(found.people, running.answers(), stated.repeated)
        output.tell(*found.notes, *notes)
        return people

    return files.until_read(read, choices)
