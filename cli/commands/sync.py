"""`sync`."""

from collections.abc import Iterator
from pathlib import Path

import click

from papayoo_league.i18n import N_, _
from papayoo_league.presentation import sync_words
from papayoo_league.sync import identities, syncing, websites
from papayoo_league.sync.summaries import Synced, Taken
from papayoo_league.sync.syncing import OtherCopy

from .. import output, running
from ..framework import command, flag, option


@command(
    "sync",
    N_(
        "Bring in what was done on another copy of the club, from its backup. With the address of "
        "the club's website, do both directions.\n\n"
        "What cannot be merged is kept as a conflict, and the command still succeeds."
    ),
    "sync other-laptop.backup --dry-run",
    "sync https://scores.example.org --token TOKEN",
)
@click.argument("source", metavar="FILE|URL")
@option(
    "--token",
    envvar="PAPAYOO_TOKEN",
    metavar="TOKEN",
    help=N_("An admin's token on that website. Else PAPAYOO_TOKEN."),
)
@flag("--insecure", help=N_("Send the token to an http:// address on another computer."))
@flag("--dry-run", help=N_("Say what would change, and change nothing."))
def sync(source: str, token: str | None, insecure: bool, dry_run: bool) -> None:
    database = running.database()

    def take(other: OtherCopy) -> Synced:
        return running.write(lambda tx: syncing.sync(tx, other, dry_run=dry_run), dry_run=dry_run)

    running.read(identities.of)  # A missing club is refused before anything is fetched.
    if source.lower().startswith(("http://", "https://")):
        website = websites.Website.at(source, token or "", insecure=insecure)
        done = websites.exchange(database, website, take, dry_run=dry_run).synced
    else:
        with syncing.opening(database, Path(source)) as other:
            done = take(other)
    running.present(done, lambda shown: _lines(shown, dry_run=dry_run))


def _lines(done: Synced, *, dry_run: bool) -> Iterator[str]:
    sides: list[tuple[str, Taken]] = [(sync_words.taken(done, dry_run=dry_run), done)]
    sides += [(sync_words.sent(done, dry_run=dry_run), done.sent)] if done.sent else []
    for title, one in sides:
        yield output.bold(title)
        if counts := sync_words.counts(one):
            yield from (f"  {line}" for line in output.facts(counts))
    if done.same_players:
        yield sync_words.namesakes()
    if done.copy:
        yield _("The club as it was is kept in {file}.").format(file=done.copy)
    if done.conflicts:
        yield sync_words.conflicts(done.conflicts)
        if not dry_run:
            yield _("To see them: papayoo-league conflict list")
