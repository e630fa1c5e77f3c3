"""`history`."""

import click

from papayoo_league.i18n import N_

from .. import options, running
from ..framework import command, option
from ..views import history as history_view


@command(
    "history",
    N_("Show each change, oldest first: who made it, when and why, with before and after."),
    "history --last 10",
    "history --session 12",
)
@options.session
@option("--last", type=click.IntRange(1, 10**9), metavar="N", help=N_("Only the last N changes."))
def history(session_id: int | None, last: int | None) -> None:
    from papayoo_league.club import history

    changes = running.read(
        lambda tx: history.search(tx, session_id=session_id, newest_first=True, limit=last)
    )
    running.present(changes[::-1], history_view.lines)
