"""`history`."""

from collections.abc import Iterable, Iterator, Sequence

import click

from papayoo_league.club import history
from papayoo_league.club.history import Change
from papayoo_league.club.people import roster
from papayoo_league.i18n import N_, _, day
from papayoo_league.presentation.history_words import differences, summary
from papayoo_league.storage.transaction import Transaction

from .. import options, running
from ..framework import command, option, player_option
from ..output import bold


@command(
    N_("Show each change, oldest first: who made it, when and why, with before and after."),
    "history --last 10",
    "history --session 12",
    "history --player Ana",
)
@options.session
@player_option("--player", help=N_("Only the changes that name this player."))
@option("--last", type=click.IntRange(1, 10**9), metavar="N", help=N_("Only the last N changes."))
def history_command(session_id: int | None, player: str | None, last: int | None) -> None:
    def search(tx: Transaction) -> Sequence[int]:
        player_id = None if player is None else roster.get(tx, player).id
        return history.find(
            tx, session_id=session_id, player_id=player_id, newest_first=True, limit=last
        )

    running.present_list(running.read(search)[::-1], history.load, _lines)


def _lines(changes: Iterable[Change]) -> Iterator[str]:
    change = None
    for change in changes:
        yield bold(f"{day(change.at.date())} {change.at:%H:%M}  {summary(change)} ({change.actor})")
        for what, before, after in differences(change):
            if before is None:
                yield "    " + _("{what}: {after}").format(what=what, after=after)
            elif after is None:
                yield "    " + _("{what}: removed; was {before}").format(what=what, before=before)
            else:
                pattern = _("{what}: {before} -> {after}")
                yield "    " + pattern.format(what=what, before=before, after=after)
        if change.reason:
            yield "    " + _("Reason: {reason}").format(reason=change.reason)
    if change is None:
        yield _("Nothing has changed here yet.")
