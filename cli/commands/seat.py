"""`seat`."""

from collections.abc import Sequence
from typing import Any

import click

from papayoo_league.club.competitions import nights
from papayoo_league.i18n import N_, _
from papayoo_league.transfers import member_lists

from .. import name_lists, options, running
from ..framework import command, flag, given, option, players_argument
from ..views import seatings


@command(
    N_(
        "Split whoever came into tables, and start their sessions.\n\n"
        "It avoids pairs who have met tonight, and then those who met recently. Nobody sits out. "
        "With no names, it offers those who played last."
    ),
    "seat Ana Ben Chloé Dev Éloïse Jean-Luc Zoë",
    "seat --file present.txt --table-size 5 --dry-run",
    "seat --cancel",
)
@players_argument("names", nargs=-1, metavar="NAME...")
@name_lists.file_options
@options.table_size
@option("--tables", type=int, metavar="N", help=N_("Exactly so many tables."))
@option(
    "--by-division/--all-together", default=None, help=N_("Whether a league's divisions sit apart.")
)
@options.plan
@options.seed
@options.redraw
@options.different
@flag("--cancel", help=N_("Take back the latest seating, if nothing was played in it."))
@options.dry_run
def seat(names: Sequence[str], cancel: bool, dry_run: bool, **typed: Any) -> None:
    if cancel:
        date, redraw = typed.pop("date"), typed.pop("redraw") | typed.pop("different")
        if names or redraw or given(**typed):
            raise click.UsageError(_("--cancel takes no names, and no option but --date."))
        was = running.write(lambda tx: nights.cancel(tx, date), dry_run=dry_run)
        running.present(was, lambda _was: ())
        return
    if typed["table_size"] is not None and typed["tables"] is not None:
        raise click.UsageError(_("Give a table size or a number of tables, not both."))
    has_file = typed["file"] is not None
    present, plan = name_lists.take(names, typed, needed=False), options.take_plan(typed)
    seated = running.write(
        lambda tx: member_lists.seat(tx, present, plan, nights.Split(**typed)),
        creates=bool(names) or has_file,
        dry_run=dry_run,
    )
    running.present(seated.on_paper() if dry_run else seated, seatings.seating)
