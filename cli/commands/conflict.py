"""`conflict` and its subcommands."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from papayoo_league.i18n import N_, _, day
from papayoo_league.presentation import phrases

from .. import output, running
from ..framework import group, option, subcommand

if TYPE_CHECKING:
    from papayoo_league.club.play.conflicts import ConflictCard

conflict = group(
    "conflict",
    N_("See and settle the hands from phones that could not be stored."),
    "conflict list",
)


@subcommand(conflict, "list", N_("List the open conflicts, with both versions."), "conflict list")
def list_() -> None:
    from papayoo_league.club.play import conflicts

    running.present(running.read(conflicts.search), _both_versions)


@subcommand(conflict, "resolve", N_("Settle a conflict."), "conflict resolve 1 --keep theirs")
@click.argument("conflict_id", type=int, metavar="ID")
@option(
    "--keep",
    type=click.Choice(["ours", "theirs", "both"]),
    required=True,
    help=N_("The sheet as it is, the hand in place of its round, or the hand as another round."),
)
def resolve(conflict_id: int, keep: str) -> None:
    from papayoo_league.club.play import conflicts

    settled = running.write(lambda tx: conflicts.resolve(tx, conflict_id, keep))
    running.present(settled, lambda one: [_("Conflict {id} is settled.").format(id=one.id)])


def _both_versions(found: "Sequence[ConflictCard]") -> Iterator[str]:
    if not found:
        yield _("There is no open conflict.")
    for one in found:
        title = _("Conflict {id}: session {session}, {date}")
        yield output.bold(
            title.format(id=one.id, session=one.session_id or "?", date=day(one.at.date()))
        )
        yield phrases.conflict(one)
        rows = [("ours", *one.ours)] if one.ours else []
        yield from output.table(
            ("", *one.names), [*rows, ("theirs", *one.theirs)], "<" + ">" * len(one.names)
        )
        yield ""
