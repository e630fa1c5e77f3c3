"""`export` and its subcommands."""

import io
import os
import stat
import sys
from typing import Any

import click

from papayoo_league import club
from papayoo_league.i18n import N_, _
from papayoo_league.sheets import writing

from .. import files, options, output, running
from ..framework import group, option, settings, subcommand, together

export = group(
    "export", N_("Write results for a spreadsheet."), "export standings -o standings.csv"
)


def _delimiter(typed: str) -> str:
    delimiter = "\t" if typed in ("tab", "\\t") else typed
    if delimiter not in writing.DELIMITERS:
        raise click.BadParameter(_("Give a comma, a semicolon or tab."))
    return delimiter


_destination = together(
    option(
        "--output",
        "-o",
        "file",
        metavar="FILE",
        type=click.Path(readable=False, allow_dash=True),
        help=N_("Write to this file instead of the screen."),
    ),
    option(
        "--delimiter",
        type=_delimiter,
        metavar=",|;|tab",
        help=N_("A semicolon brings decimal commas, and is the default for a file in French."),
    ),
)


@subcommand(
    export,
    "standings",
    N_("Write the standings."),
    'export standings --league Spring -o spring.csv --delimiter ";"',
)
@options.scope
@_destination
def standings(file: str | None, delimiter: str | None, **typed: Any) -> None:
    scope = options.scope_of(**typed)
    table = running.read(lambda tx: club.standings.show(tx, scope))
    if file not in (None, "-") or not settings().json:
        _write(club.exports.of_standings(table), file, delimiter)
    if settings().json:
        running.present(table, lambda _table: ())


def _write(grid: writing.Grid, file: str | None, delimiter: str | None) -> None:
    """A file is for a spreadsheet. A pipe is for a program, and gets plain CSV."""
    if file is None or file == "-":
        saved = _stdout_is_a_file()
        usual = writing.usual_delimiter() if saved else ","
        output.show_bytes(writing.to_csv(grid, delimiter or usual, mark=saved))
    else:
        data = writing.to_csv(grid, delimiter or writing.usual_delimiter())
        files.write(file, data, never=running.database().location.path)
        output.tell(_("Wrote {file}.").format(file=file))


def _stdout_is_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False
