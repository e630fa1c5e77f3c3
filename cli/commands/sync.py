"""`sync`, and `conflict` with its subcommands."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from papayoo_league.club.play.conflicts import ConflictCard
from papayoo_league.i18n import N_, _, day
from papayoo_league.presentation import phrases, sync_words
from papayoo_league.sync import settling, syncing, website_link
from papayoo_league.sync.disputes import SyncConflict
from papayoo_league.sync.excerpts import ClubFacts, Excerpt
from papayoo_league.sync.settling import Card
from papayoo_league.sync.summaries import Synced, Taken
from papayoo_league.sync.syncing import OtherCopy
from papayoo_league.sync.website_link import Link

from .. import output, running
from ..framework import command, flag, group, option

conflict = group(
    "conflict",
    N_("See and settle what could not be stored: hands from phones, and other copies' versions."),
    "conflict list",
)


@command(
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
    running.read(ClubFacts.of)  # A missing club is refused before anything is fetched.
    if source.lower().startswith(("http://", "https://")):
        from papayoo_league.sync import websites  # httpx is slow to import.

        link = websites.link_to(source, token or "", insecure=insecure)
        done = with_website(link, overrules=not dry_run and _overrules(link), dry_run=dry_run)
    else:
        with syncing.opening(running.database(), Path(source)) as other:
            done = _take(other, dry_run=dry_run)
    running.present(done, lambda shown: lines(shown, dry_run=dry_run))


def with_website(link: Link, *, overrules: bool, dry_run: bool = False) -> Synced:
    from papayoo_league.sync import websites

    database = running.database()
    if overrules:
        output.tell(websites.overrule(database, link))
    done = websites.exchange(database, link, partial(_take, dry_run=dry_run), dry_run=dry_run)
    if _is_paused(link) and not dry_run:
        website_link.set_paused(database.location, False)
    return done.synced


def _take(other: OtherCopy | Excerpt, *, dry_run: bool) -> Synced:
    return running.write(lambda tx: syncing.sync(tx, other, dry_run=dry_run), dry_run=dry_run)


def _is_paused(link: Link) -> bool:
    linked = website_link.read(running.database().location)
    return bool(linked and linked.paused and linked.url == link.url)


def _overrules(link: Link) -> bool:
    """After a restore: whether the website is to follow it, or to undo it."""
    if not _is_paused(link):
        return False
    detail, choices = sync_words.after_a_restore(link.name)
    chosen = running.with_questions(lambda answers: answers.choose("restored", detail, choices))
    return chosen == "restore"


def lines(done: Synced, *, dry_run: bool) -> Iterator[str]:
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
    if done.hands:
        yield sync_words.hands_waiting(done.hands)
    if done.conflicts:
        yield sync_words.conflicts(done.conflicts)
        if not dry_run:
            yield _("To see them: papayoo-league conflict list")


@conflict.subcommand(N_("List the open conflicts, with both versions."), "conflict list")
def list_command() -> None:
    running.present(running.read(settling.search), _both_versions)


@conflict.subcommand(N_("Settle a conflict."), "conflict resolve 1 --keep theirs")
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
