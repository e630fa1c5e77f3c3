"""Running a change: the one way in for commands, the API, the pages, phones, imports and syncs."""

from collections.abc import Callable
from typing import TypeVar

from papayoo_league.club.competitions import notices
from papayoo_league.confirmations import Answers
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import tracking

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
    This adds what no change may leave out: the notes on what it made stale, and its sync stamps.
    """
    with database.writing(actor, answers, role=role, dry_run=dry_run) as tx:
        result = change(tx)
        notices.mention(tx)
        tracking.stamp_changes(tx)
        if before_commit:
            before_commit(tx, result)
    return result, tx.notes
