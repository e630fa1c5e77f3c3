"""`backup`, `restore` and `verify`."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from papayoo_league import club
from papayoo_league.errors import NeedsConfirmation
from papayoo_league.i18n import N_, _

from .. import asking, output, running
from ..framework import command, flag
from ..views import transfers

T = TypeVar("T")

_file = click.argument("file", type=click.Path(readable=False, path_type=Path))


@command(
    "backup",
    N_("Write everything to one file. The server may be running."),
    "backup club-2026-03-14.backup",
)
@_file
def backup(file: Path) -> None:
    written = _asking(
        lambda: club.transfers.backups.write(running.database(), file, running.answers())
    )
    running.present(written, transfers.backup)


@command(
    "restore",
    N_(
        "Put a backup, or an automatic copy, in place of the club's records.\n\n"
        "The file is checked first, and a club that holds anything is not replaced unasked."
    ),
    "restore club-2026-03-14.backup",
    "restore club.backup --db postgresql://localhost/club",
)
@_file
def restore(file: Path) -> None:
    database = running.database()
    with club.transfers.backups.checking(database, file) as checked:
        if aside := _asking(
            lambda: club.transfers.backups.set_aside_if_damaged(database, running.answers())
        ):
            sentence = _("The damaged file is kept as {file}. Restart the server if it is running.")
            output.tell(sentence.format(file=aside))
        running.create()
        done = running.write(lambda tx: club.transfers.backups.restore(tx, checked))
    running.present(done, transfers.restored)


@command(
    "verify",
    N_("Check every round against the rules, and every derived figure against the rounds."),
    "verify",
    "verify --rebuild",
)
@flag("--rebuild", help=N_("Put right any derived figure that differs."))
def verify(rebuild: bool) -> None:
    run = running.write if rebuild else running.read
    found = run(lambda tx: club.transfers.verifying.verify(tx, rebuild=rebuild))
    running.present(found, transfers.verified)


def _asking(action: Callable[[], T]) -> T:
    """For work on files, which `running.write` cannot wrap in a transaction."""
    while True:
        try:
            return action()
        except NeedsConfirmation as doubt:
            if not asking.on_terminal():
                raise
            asking.settle(doubt, running.answers())
