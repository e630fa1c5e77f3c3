"""`import`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from papayoo_league.i18n import N_, _, alternatives
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.questions import Repeated
from papayoo_league.spreadsheets.reading.overrides import Layout, Meaning, Overrides
from papayoo_league.spreadsheets.reading.reader import read_scores
from papayoo_league.spreadsheets.reading.results import Sheet
from papayoo_league.transfers import importing, past_imports

from .. import files, options, output, running
from ..framework import command, date_option, flag, option
from ..views import transfers

_LONG_FILE_ROWS = 20_000
_ROWS_A_LOGGED_LINE = 100_000


def _pair(typed: str) -> tuple[str, str]:
    left, _sign, right = map(str.strip, typed.rpartition("="))
    if not left or not right:
        raise click.BadParameter(_("Give two things, joined by “=”."))
    return left, right


def _column(typed: str) -> tuple[str, str]:
    heading, meaning = _pair(typed)
    if meaning not in list(Meaning):
        choices = alternatives(f"“{one}”" for one in Meaning)
        raise click.BadParameter(_("Give {choices}.").format(choices=choices))
    return heading, meaning


@command(
    N_(
        "Bring in old scores: CSV, TSV, XLSX, ODS, XLS or a BG Stats file.\n\n"
        "A sheet may have a row for each player and round, a column for each player, or a row "
        "for each player; and rounds, running totals or final totals. The summary says how it was "
        "read. Sessions that the club already has are not added again."
    ),
    "import scores.xlsx --dry-run",
    "import pad.csv --date 2025-03-07",
    "import old.csv --column Who=player --column @D=points --same-player Mimi=Michel",
    "import --list",
    "import --undo 2",
)
@click.argument("file", required=False, type=click.Path(readable=False, allow_dash=True))
@options.dry_run
@date_option("--date", help=N_("The date of scores that have none in the file."))
@flag("--day-first", help=N_("07/03/2025 is 7 March."))
@flag("--month-first", help=N_("07/03/2025 is 3 July."))
@flag("--annul-faulty", help=N_("Annul the rounds that break the rules, and take the rest."))
@flag("--add-differing", help=N_("Also add sessions that are nearly the same as stored ones."))
@option(
    "--layout",
    type=click.Choice(list(map(str, Layout))),
    help=N_("How the scores are laid out, in place of a guess."),
)
@option(
    "--column",
    "columns",
    multiple=True,
    type=_column,
    metavar="HEADING=MEANING",
    help=N_(
        "What a column holds: date, session, table, round, rounds, player, first-name, points, "
        "player-points, round-points, total or ignore. @C stands for column C. Repeatable."
    ),
)
@option(
    "--running-totals/--no-running-totals",
    default=None,
    help=N_("Whether each score includes the earlier ones, in place of a guess."),
)
@option(
    "--season-totals/--no-season-totals",
    default=None,
    help=N_("Whether final totals include the earlier sessions, where that is in doubt."),
)
@option(
    "--zero-is-absent/--no-zero-is-absent",
    default=None,
    help=N_("Whether a player with 0 for a whole game, of three rounds or more, was absent."),
)
@option("--year-first/--no-year-first", default=None, help=N_("Whether 25-03-14 is in 2025."))
@option(
    "--read-columns",
    metavar="C,D,E",
    help=N_("The columns to read, where a table adds up in more than one way."),
)
@option(
    "--repeated",
    type=click.Choice([one.value for one in Repeated]),
    help=N_("Whether BG Stats players with one name are namesakes, or one person."),
)
@files.encoding
@option(
    "--same-player",
    "same_players",
    multiple=True,
    type=_pair,
    metavar="NAME=PLAYER",
    help=N_("A new name in the file is that player, and becomes an alias. Repeatable."),
)
@flag("--list", "listing", help=N_("List past imports."))
@option("--undo", type=int, metavar="ID", help=N_("Remove all that this import added."))
def import_command(
    file: str | None,
    dry_run: bool,
    day_first: bool,
    month_first: bool,
    add_differing: bool,
    same_players: Sequence[tuple[str, str]],
    listing: bool,
    undo: int | None,
    **stated: Any,
) -> None:
    if (file is not None) + listing + (undo is not None) != 1:
        raise click.UsageError(_("Give one of a file, --list and --undo."))
    if day_first and month_first:
        raise click.UsageError(_("Give only one of --day-first and --month-first."))
    if file is not None:
        order = day_first if day_first or month_first else None
        _import(file, Overrides(day_first=order, **stated), same_players, add_differing, dry_run)
    elif undo is not None:
        gone = running.write(lambda tx: past_imports.undo(tx, undo), dry_run=dry_run)
        running.present(gone, transfers.undone)
    else:
        running.present(running.read(past_imports.search), transfers.past_imports)


def _import(
    file: str,
    overrides: Overrides,
    same_players: Sequence[tuple[str, str]],
    add_differing: bool,
    dry_run: bool,
) -> None:
    sheet = _read(file, overrides)
    if sheet.sessions and not dry_run and not same_players:
        running.create()  # An empty club refuses no checked sheet, so nothing needs rehearsing.
    name = Path(file).name
    done = running.write(
        lambda tx: importing.store(
            tx, sheet, name, add_differing=add_differing, same_players=same_players
        ),
        creates=True,
        dry_run=dry_run,
    )
    done = replace(done, id=None) if dry_run else done
    running.present(done, lambda shown: transfers.imported(shown, dry_run=dry_run))


def _read(file: str, overrides: Overrides) -> Sheet:
    occasion = files.occasion()  # A wrong --db is refused before the long part, not after.
    data = files.read(file, limits.MAX_BYTES, limits.too_many_bytes)

    def read(stated: Overrides) -> Sheet:
        progress = _Progress()
        try:
            sheet = read_scores(data, stated, occasion, progress=progress.read)
        finally:
            progress.end()
        if progress.shown:
            output.tell(_("Adding the sessions and working out the ratings…"))
        return sheet

    return files.until_read(read, overrides)


class _Progress:
    """A count that updates in place on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self.shown = 0
        self._in_place = sys.stderr.isatty()

    def read(self, rows: int) -> None:
        due = self._in_place or not self.shown or rows >= self.shown + _ROWS_A_LOGGED_LINE
        if rows >= _LONG_FILE_ROWS and due:
            self.shown = rows
            line = _("Rows read: {count}").format(count=rows)
            output.tell(line, end="\r" if self._in_place else "\n")

    def end(self) -> None:
        if self.shown and self._in_place:
            output.tell("")
