"""`record`."""

from typing import Any

import click

from papayoo_league.club.play import recording
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _

from .. import asking, options, prompts, running, typed_entries
from ..framework import command, flag, option, players_argument
from ..views import sheet as sheet_view


@command(
    N_(
        "Record a round, or a sheet's final totals.\n\n"
        "A score is a total, r or rest, or the cards taken, joined by + or commas. Cards are P1 "
        "to P20, papayoo, and 1 to 10 with a suit (S, H, D, C, or its name).\n\n"
        "Named players go on with their live session, or start one, seated clockwise from the "
        "dealer. Scores without names are in seat order. With no scores, each is asked for."
    ),
    "record Ana=62 Ben=0 Chloé=148 Dev=40",
    "record --table 2 30 100 r 45",
    "record Ana=20+13+papayoo Ben=0 Chloé=P5 Dev=rest",
    "record Ana Ben Chloé --tricks round.txt --papayoo hearts",
    "record Ana=123 Ben=163 Chloé=467 Dev=247 --totals --date 2026-03-14",
)
@players_argument("words", nargs=-1, metavar="[NAME=SCORE]...")
@options.table_or_session
@option(
    "--round",
    "number",
    type=int,
    metavar="N",
    help=N_("The number that this round must get. It makes a retry safe."),
)
@options.round_details
@flag("--new", help=N_("Start a new session, even if these players have a live one."))
@options.plan
@options.dry_run
def record(
    session_id: int | None,
    table: int | None,
    number: int | None,
    totals: bool,
    new: bool,
    dry_run: bool,
    **typed: Any,
) -> None:
    if (session_id is not None) + (table is not None) + new > 1:
        raise click.UsageError(_("Give only one of --session, --table and --new."))
    if totals and (number is not None or typed["tricks"] is not None or typed["annul"]):
        raise click.UsageError(_("--totals does not go with --round, --tricks or --annul."))
    target = Target(session_id, table, new, number, totals, options.take_plan(typed))
    by_trick = typed["tricks"] == "-" and asking.reads_lines()
    entry = typed_entries.entry(**typed, read_log=not by_trick)
    if by_trick:
        recorded = prompts.record_tricks(entry, target, dry_run=dry_run)
    elif entry.is_a_round:
        recorded = running.write(
            lambda tx: recording.record(tx, entry, target),
            creates=bool(entry.players) and session_id is None and table is None,
            dry_run=dry_run,
        )
    elif asking.on_terminal():
        recorded = prompts.record(entry, target, dry_run=dry_run)
    else:
        raise Refusal(
            "blank_score",
            _("There are no scores, and no terminal to ask on. Write them as Ana=62 Ben=0."),
        )
    running.present(recorded.sheet, lambda sheet: sheet_view.lines(sheet, recorded.number))
