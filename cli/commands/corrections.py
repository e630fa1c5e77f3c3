"""`undo` and `correct`."""

from typing import Any

import click

from papayoo_league.club.competitions.deleting_players import undo_entry
from papayoo_league.club.play import corrections, live
from papayoo_league.club.play import totals as bottom_line
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.i18n import N_, _
from papayoo_league.storage.transaction import Transaction

from .. import options, running, typed_entries
from ..framework import command, option, players_argument
from ..views import sheet as sheet_view


@command(
    N_(
        "Take back a session's last round, totals or change of players, and reopen it.\n\n"
        "It never takes back a correction: correct the round again for that."
    ),
    "undo",
    "undo --table 2",
)
@options.session
def undo(session_id: int | None) -> None:
    undone = running.write(lambda tx: undo_entry(tx, session_id))
    running.present(undone, sheet_view.lines)


@command(
    N_(
        "Correct or annul any past round, or a session's final totals.\n\n"
        "With names, only those players' scores change. Standings and ratings then stand as if "
        "it had been entered rightly."
    ),
    'correct --session 12 --round 2 Ana=60 Ben=78 --reason "Payoo 20 was in the wrong pile"',
    "correct --table 2 --round 2 Ana=+40 Ben=-40",
    "correct --session 12 --round 3 --annul",
)
@players_argument("words", nargs=-1, metavar="[NAME=SCORE]...")
@options.session
@option("--round", "number", type=int, metavar="N", help=N_("Which round."))
@options.round_details
@options.reason
@options.dry_run
def correct(
    session_id: int | None,
    number: int | None,
    totals: bool,
    reason: str | None,
    dry_run: bool,
    **typed: Any,
) -> None:
    entry = typed_entries.entry(**typed)
    if entry.is_empty:
        raise click.UsageError(_("Give the right scores, or say what else to correct."))
    if totals and number is not None:
        raise click.UsageError(_("--totals does not go with --round, --tricks or --annul."))

    def use_case(tx: Transaction) -> ScoreSheet:
        chosen = live.just_touched(tx) if session_id is None else session_id
        if number is None:
            return bottom_line.correct(tx, chosen, entry, reason)
        return corrections.correct(tx, chosen, number, entry, reason)

    running.present(
        running.write(use_case, dry_run=dry_run), lambda sheet: sheet_view.lines(sheet, number)
    )
