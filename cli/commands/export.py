"""`export` and its subcommands."""

import datetime as dt
import io
import os
import stat
import sys
from pathlib import Path
from typing import Any

import click

from papayoo_league.club.results import ratings, standings, teams
from papayoo_league.i18n import N_, _
from papayoo_league.presentation import readable
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.transfers import exports, member_lists

from .. import options, output, running, saving
from ..framework import file_option, flag, group, option, settings, together

export = group(
    "export",
    N_("Write results for a spreadsheet."),
    "export standings -o standings.csv",
    "export rounds -o rounds.xlsx",
)


def _delimiter(typed: str) -> str:
    delimiter = "\t" if typed in ("tab", "\\t") else typed
    if delimiter not in writing.DELIMITERS:
        raise click.BadParameter(_("Give a comma, a semicolon or tab."))
    return delimiter


_destination = together(
    file_option(
        "--output",
        "-o",
        "file",
        help=N_("Write to this file instead of the screen. A name in .xlsx makes a workbook."),
    ),
    option(
        "--delimiter",
        type=_delimiter,
        metavar=",|;|tab",
        help=N_("A semicolon brings decimal commas, and is the default for a file in French."),
    ),
    flag(
        "--readable",
        "for_people",
        help=N_("A table for people: headings in their language, rounded figures and no ids."),
    ),
)


@export.subcommand(
    N_("Write the standings."),
    'export standings --league Spring -o spring.csv --delimiter ";"',
)
@options.scope
@options.teams
@_destination
def standings_command(by_team: bool, **typed: Any) -> None:
    where = {key: typed.pop(key) for key in ("file", "delimiter", "for_people")}
    scope = options.scope_of(**typed)
    if by_team:
        of_teams = running.read(lambda tx: teams.show(tx, scope))
        _export(exports.of_teams(of_teams), of_teams, **where)
    else:
        table = running.read(lambda tx: standings.show_in_full(tx, scope))
        _export(exports.of_standings(table, for_people=where["for_people"]), table, **where)


@export.subcommand(N_("Write the list of players."), "export players -o players.csv")
@_destination
def players(**where: Any) -> None:
    _export(running.read(member_lists.export), **where)


@export.subcommand(N_("Write everyone's rating."), "export ratings -o ratings.xlsx")
@options.as_they_stood
@_destination
def ratings_command(last: dt.date | None, **where: Any) -> None:
    lines = running.read(lambda tx: ratings.table(tx, last))
    _export(exports.of_ratings(lines, whole=where["for_people"]), lines, **where)


@export.subcommand(
    N_("Write each player's total and place in each session."),
    "export sessions --from 2026-01-01 -o sessions.xlsx",
)
@options.dates
@_destination
def sessions(first: dt.date | None, last: dt.date | None, **where: Any) -> None:
    _export(running.read(lambda tx: exports.sessions(tx, first, last), at_length=True), **where)


@export.subcommand(
    N_("Write each player's points in each round, in a form that import reads back."),
    "export rounds -o rounds.csv",
)
@options.dates
@_destination
def rounds(first: dt.date | None, last: dt.date | None, **where: Any) -> None:
    _export(running.read(lambda tx: exports.rounds(tx, first, last), at_length=True), **where)


def _export(
    grid: Grid, result: object = None, *, file: str | None, delimiter: str | None, for_people: bool
) -> None:
    """`--json` prints the use case's `result`, or the rows where they are all there is."""
    as_json = settings().json
    if as_json:
        grid = Grid(grid.title, grid.header, list(grid.rows))
    written = readable.of(grid) if for_people else grid
    if file is not None and file != "-":
        _save(written, file, delimiter)
    elif not as_json:
        # A file is for a spreadsheet. A pipe is for a program, and gets plain CSV.
        saved = _stdout_is_a_file()
        usual = writing.usual_delimiter() if saved or for_people else ","
        output.show_bytes(writing.to_csv(written, delimiter or usual, mark=saved))
    if as_json and result is None:
        output.show_json({"items": writing.to_records(grid), "next": None})
    elif as_json:
        running.present(result, lambda _result: ())


def _save(grid: Grid, file: str, delimiter: str | None) -> None:
    ending = Path(file).suffix.lower()
    if ending in (".xls", ".ods"):
        raise click.UsageError(_("Choose a name that ends in .xlsx or .csv."))
    usual = "\t" if ending == ".tsv" else writing.usual_delimiter()
    data = writing.to_xlsx(grid) if ending == ".xlsx" else writing.to_csv(grid, delimiter or usual)
    saving.save(file, data)


def _stdout_is_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False
