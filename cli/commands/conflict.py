"""`conflict` and its subcommands."""

from collections.abc import Iterator, Sequence

import click

from papayoo_league.club.play.conflicts import ConflictCard
from papayoo_league.i18n import N_, _, day
from papayoo_league.presentation import phrases, sync_words
from papayoo_league.sync import settling
from papayoo_league.sync.disputes import SyncConflict
from papayoo_league.sync.settling import Card

from .. import output, running
from ..framework import group, option, subcommand

conflict = group(
    "conflict",
    N_("See and settle what could not be stored: hands from phones, and other copies' versions."),
    "conflict list",
)


@subcommand(conflict, "list", N_("List the open conflicts, with both versions."), "conflict list")
def list_() -> None:
    running.present(running.read(settling.search), _both_versions)


@subcommand(conflict, "resolve", N_("Settle a conflict."), "conflict resolve 1 --keep theirs")
@click.argument("conflict_id", type=int, metavar="ID")
@option(
    "--keep",
    type=click.Choice(["ours", "theirs", "both"]),
    required=True,
    help=N_(
        "What is stored here, the hand or the other copy's version, or both where that is offered."
    ),
)
def resolve(conflict_id: int, keep: str) -> None:
    settled = running.write(lambda tx: settling.resolve(tx, conflict_id, keep))
    running.present(settled, lambda one: [_("Conflict {id} is settled.").format(id=one.id)])


def _both_versions(found: Sequence[Card]) -> Iterator[str]:
    if not found:
        yield _("There is no open conflict.")
    for one in found:
        yield from _of_a_hand(one) if isinstance(one, ConflictCard) else _of_two_copies(one)
        yield ""


def _of_a_hand(one: ConflictCard) -> Iterator[str]:
    title = _("Conflict {id}: session {session}, {date}")
    yield output.bold(
        title.format(id=one.id, session=one.session_id or "?", date=day(one.at.date()))
    )
    yield phrases.conflict(one)
    rows = [("ours", *one.ours)] if one.ours else []
    yield from output.table(
        ("", *one.names), [*rows, ("theirs", *one.theirs)], "<" + ">" * len(one.names)
    )


def _of_two_copies(one: SyncConflict) -> Iterator[str]:
    title = _("Conflict {id}: with {file}, {date}")
    yield output.bold(title.format(id=one.id, file=one.source, date=day(one.at.date())))
    yield sync_words.why(one)
    for subject, rows in sync_words.side_by_side(one):
        yield from ("", subject)
        yield from output.table(
            ("", _("This copy"), _("The other copy")),
            [[cell or "-" for cell in row] for row in rows],
            "<<<",
        )
    yield ""
    yield from output.facts(
        [(f"--keep {keep}", sync_words.choice(one, keep)) for keep in one.choices]
    )
