"""Running a use case from a command: the database, the questions, and the result."""

import gc
import getpass
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

import click

from papayoo_league import writes
from papayoo_league.club import settings as club_settings
from papayoo_league.club.access.policy import Role
from papayoo_league.confirmations import Answers
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction

from . import asking, output, streams
from .framework import settings

T = TypeVar("T")
_AT_ONCE = 1000
DATABASES = "databases"
"""The key of those that are open, in a command's context."""


def database() -> Database:
    """The club's database, opened once for the command."""
    ctx = click.get_current_context().find_root()
    opened: dict[str | None, Database] = ctx.meta.setdefault(DATABASES, {})
    if (where := settings().db) not in opened:
        opened[where] = Database(where)
        ctx.call_on_close(opened[where].close)
    return opened[where]


def answers() -> Answers:
    """What the user has answered so far in this command."""
    meta = click.get_current_context().meta
    given: Answers = meta.setdefault("answers", Answers(settings().yes, chosen=settings().answer))
    return given


def read(use_case: Callable[[Transaction], T], *, at_length: bool = False) -> T:
    """Whatever goes through the whole history is read `at_length`, so that no table waits."""
    club = database()
    with (club.reading_at_length if at_length else club.reading)(Role.ADMIN) as tx:
        result = use_case(tx)
    output.tell(*tx.notes)
    return result


def write(
    use_case: Callable[[Transaction], T], *, creates: bool = False, dry_run: bool = False
) -> T:
    """Run a change, asking its questions. With `creates`, it may be the club's very first."""
    club = database()
    if creates and not (dry_run or club.exists()):
        _offer_the_copies()
    if creates and not club.exists():
        # Try it on an empty club first, so that a refusal or a dry run leaves no file behind.
        result, notes = _attempt(club.in_memory(), use_case, dry_run=True)
        if not dry_run:
            create()
    if not (creates and dry_run) or club.exists():
        result, notes = _attempt(club, use_case, dry_run=dry_run)
    if not dry_run:
        streams.work_is_stored()
    if click.get_current_context().meta.pop("created", False) and read(club_settings.lacks_a_zone):
        notes.append(
            _("The club's time zone is UTC. Set yours: papayoo-league club edit --timezone ZONE")
        )
    if dry_run:
        notes.append(_("Dry run: nothing was stored."))
    output.tell(*notes)
    return result


def create() -> None:
    """Create the club unless it is there, or can be had back from its automatic copies."""
    club = database()
    if not club.exists():
        _offer_the_copies()
    if not club.exists():
        from papayoo_league.transfers import backups

        output.tell(*backups.start_afresh(club))
        club.create()
        output.tell(_("Created a new club in {path}.").format(path=club.location))
        click.get_current_context().meta["created"] = True


def _offer_the_copies() -> None:
    from papayoo_league.transfers import backups  # With all of sync: only a first command needs it.

    club = database()
    if copy := with_questions(lambda answers: backups.copy_to_go_back_to(club, answers)):
        with backups.checking(club, copy) as checked:
            club.create()
            done, notes = _attempt(club, lambda tx: backups.restore(tx, checked), dry_run=False)
        output.tell(_("The backup is restored: {contents}.").format(contents=done.contents), *notes)


def with_questions(action: Callable[[Answers], T]) -> T:
    """Run `action`, asking its questions. The answers hold for the rest of the command."""
    return asking.until_settled(action, answers())


def _attempt(
    club: Database, use_case: Callable[[Transaction], T], *, dry_run: bool
) -> tuple[T, list[str]]:
    return with_questions(
        lambda answers: writes.run(club, use_case, actor(), Role.ADMIN, answers, dry_run=dry_run)
    )


def actor() -> str:
    try:
        return printable(getpass.getuser())
    except (KeyError, OSError, ImportError):
        return "command line"


def present(result: T, view: Callable[[T], Iterable[str]]) -> None:
    """Print a use case's result: its document with `--json`, and otherwise its view."""
    if settings().json:
        from papayoo_league.presentation import documents  # marshmallow is slow to import.

        output.show_json(documents.of(result))
    else:
        output.show(view(result))


def present_list(
    ids: Sequence[int],
    load: Callable[[Transaction, Sequence[int]], list[T]],
    view: Callable[[Iterable[T]], Iterable[str]],
) -> None:
    """For a list that may be ten years long: it is read a part at a time, and nobody waits."""

    def part(first: int) -> list[T]:
        gc.collect(1)  # Commands run with the collector off.
        return read(lambda tx: load(tx, ids[first : first + _AT_ONCE]))

    parts = map(part, range(0, len(ids), _AT_ONCE))
    if settings().json:
        from papayoo_league.presentation import documents

        output.show_json_list(documents.of(some)["items"] for some in parts)
    else:
        output.show(view(chain.from_iterable(parts)))
