"""Running a change: the one way in for commands, the API, the pages, phones, imports and syncs."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import select

from papayoo_league.club.competitions import notices
from papayoo_league.confirmations import Answers
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import anonymisings, tracking

T = TypeVar("T")


def run(
    database: Database,
    change: Callable[[Transaction], T],
    actor: str = "",
    role: str | None = None,
    answers: Answers | None = None,
    *,
    dry_run: bool = False,
    before_commit: Callable[[Transaction, T], None] | None = None,
) -> tuple[T, list[str]]:
    """Store all of a change or none of it. Returns its result, and its notes for the user.

    A change logs its own history, and `club.play.changes` recounts each session that it alters.
    This adds what no change may leave out: the notes on what it made stale, its sync stamps, and
    its part in the automatic copies. Those take time, so they come once the lock is released.
    """
    with database.writing(actor, answers, role=role, dry_run=dry_run) as tx:
        result = change(tx)
        notices.mention(tx)
        tracking.stamp_changes(tx)
        if before_commit:
            before_commit(tx, result)
        renews_copy = database.is_copied and not dry_run and _is_worth_a_copy(tx)
    if tx.forgotten and not dry_run:
        tx.notes += anonymisings.clear_own_files(database, tx.forgotten)
    if renews_copy:
        AutoBackups(database.location, tx.club.backup_folder).for_night(tx.tonight, "latest")
    return result, tx.notes


def _is_worth_a_copy(tx: Transaction) -> bool:
    """Someone was shut out or forgotten, or results changed and tonight's tables have finished."""
    if tx.worth_a_copy or tx.forgotten:
        return True
    changed = [session for session, _rows in tx.changed_sessions.values()]
    if not (changed or tx.recounted) or any(one.status == Status.OPEN for one in changed):
        return False
    playing = select(Session.id).filter_by(date=tx.tonight, status=Status.OPEN)
    return tx.scalar(playing.limit(1)) is None
