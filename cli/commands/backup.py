"""`backup`, `restore` and `verify`."""

from functools import partial
from pathlib import Path

import click

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.sync import website_link
from papayoo_league.sync.website_link import Link
from papayoo_league.transfers import backups, verifying

from .. import output, running, streams
from ..framework import command, flag
from ..views import transfers
from . import sync

_file = click.argument("file", type=click.Path(readable=False, path_type=Path))


@command(
    N_("Write everything to one file. The server may be running."),
    "backup club-2026-03-14.backup",
)
@_file
def backup(file: Path) -> None:
    database = running.database()
    written = running.with_questions(lambda answers: backups.write(database, file, answers))
    streams.work_is_stored()
    running.present(written, transfers.backup)


@command(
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
    with backups.checking(database, file) as checked:
        if aside := running.with_questions(partial(backups.set_aside_if_damaged, database)):
            output.tell(_("The damaged file is kept as {file}.").format(file=aside))
        database.create()
        done = running.write(lambda tx: backups.restore(tx, checked))
    running.present(done, transfers.restored)
    if link := website_link.read(database.location):
        if done.everywhere:
            _restore_the_website(link)
        else:
            sentence = _(
                "Nothing is synced with {url} until you choose, on the desk or by syncing."
            )
            output.tell(sentence.format(url=link.name))


def _restore_the_website(link: Link) -> None:
    try:
        done = sync.with_website(link, overrules=True)
    except Refusal as refusal:
        refusal.facts["hints"] = [
            *refusal.hints,
            _("The club is restored here, but not yet there."),
        ]
        raise
    output.tell(_("{url} is restored too.").format(url=link.name), *sync.lines(done, dry_run=False))


@command(
    N_("Check every round against the rules, and every derived figure against the rounds."),
    "verify",
    "verify --rebuild",
)
@flag("--rebuild", help=N_("Put right any derived figure that differs."))
def verify(rebuild: bool) -> None:
    if rebuild:
        found = running.write(lambda tx: verifying.verify(tx, rebuild=True))
    else:
        found = running.read(verifying.verify, at_length=True)
    running.present(found, transfers.verified)
