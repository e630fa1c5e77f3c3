"""`history`."""

import click

from papayoo_league.club import history
from papayoo_league.club.people import roster
from papayoo_league.i18n import N_
from papayoo_league.storage.transaction import Transaction

from .. import options, running
from ..framework import command, option
from ..views import history as history_view


@command(
    "history",
    N_("Show each change, oldest first: who made it, when and why, with before and after."),
    "history --last 10",
    "history --session 12",
    "history --player Ana",
)
@options.session
@option("--player", metavar="NAME", help=N_("Only the changes that name this player."))
@option("--last", type=click.IntRange(1, 10**9), metavar="N", help=N_("Only the last N changes."))
def show_history(session_id: int | None, player: str | None, last: int | None) -> None:
    def search(tx: Transaction) -> list[history.Change]:
        player_id = None if player is None else roster.get(tx, player).id
        return history.search(
            tx, session_id=session_id, player_id=player_id, newest_first=True, limit=last
        )

    running.present(running.read(search)[::-1], history_view.lines)
