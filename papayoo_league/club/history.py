"""The history: who changed what, when and why, with the state before and after."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, or_, select

from papayoo_league.rules.names import clean_text
from papayoo_league.storage import bulk
from papayoo_league.storage.models import MAX_ID, HistoryEntry, Merge, Player
from papayoo_league.storage.transaction import Transaction

State = dict[str, Any]
"""The facts of something before or after a change, as JSON."""
_INSERT = bulk.table_of(HistoryEntry).insert()


@dataclass(frozen=True)
class Change:
    """One entry of the history. `names` gives the present name of each player whom it mentions."""

    id: int
    at: dt.datetime
    actor: str
    action: str
    session_id: int | None
    before: State | None
    after: State | None
    reason: str | None
    names: Mapping[int, str]


def log(
    tx: Transaction,
    action: str,
    before: State | None,
    after: State | None,
    *,
    session_id: int | None = None,
    reason: str | None = None,
) -> None:
    """Note a change, unless it changed nothing. `action` needs words in `history_words.ACTIONS`.

    A state names players by id, under `player_id` or `players`.
    """
    if before != after:
        entry = {"at": tx.now, "actor": tx.actor, "action": action, "session_id": session_id}
        entry |= {"before": before, "after": after, "reason": clean_text(reason or "") or None}
        tx.connection().execute(_INSERT, entry)


@contextmanager
def logging(tx: Transaction, action: str, state: Callable[..., State], *of: Any) -> Iterator[None]:
    """Log what the block changes, by `state(*of)` before it and after it."""
    before = state(*of)
    yield
    log(tx, action, before, state(*of))


def log_additions(tx: Transaction, action: str, added: Sequence[State]) -> None:
    """Like `log` for each of these new things, in one statement."""
    if added:
        entry = {"at": tx.now, "actor": tx.actor, "action": action}
        tx.execute(_INSERT, [entry | {"after": state} for state in added])


def latest_id(tx: Transaction) -> int:
    return tx.scalar(select(HistoryEntry.id).order_by(HistoryEntry.id.desc()).limit(1)) or 0


def last_to_the_sheet(tx: Transaction, session_id: int) -> HistoryEntry | None:
    """The latest entry that changed this session's score sheet."""
    beside_it = ("link_renewed", "hand_kept", "hand_taken", "hand_discarded")
    entries = select(HistoryEntry).filter_by(session_id=session_id)
    entries = entries.where(HistoryEntry.action.not_in(beside_it))
    return tx.scalar(entries.order_by(HistoryEntry.id.desc()).limit(1))


def search(tx: Transaction, **which: Any) -> list[Change]:
    """Those that `find` gives."""
    return load(tx, find(tx, **which))


def load(tx: Transaction, ids: Sequence[int]) -> list[Change]:
    names, table = dict(tx.execute(select(Player.id, Player.name)).all()), HistoryEntry.__table__
    queries = (select(table).where(HistoryEntry.id.in_(some)) for some in bulk.in_batches(ids))
    found = {entry.id: entry for query in queries for entry in tx.execute(query)}
    return [_change(tx, found[own], names) for own in ids if own in found]


def find(
    tx: Transaction,
    *,
    session_id: int | None = None,
    player_id: int | None = None,
    action: str | None = None,
    after: int = 0,
    newest_first: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Sequence[int]:
    """The ids of entries, oldest first."""
    query = select(HistoryEntry.id).limit(limit).offset(offset)
    query = query.order_by(HistoryEntry.id.desc() if newest_first else HistoryEntry.id)
    if after:
        query = query.where(HistoryEntry.id > after)
    if action is not None:
        query = query.filter_by(action=action)
    if session_id is not None:
        query = query.filter_by(session_id=session_id if 0 < session_id <= MAX_ID else 0)
    if player_id is not None:
        query = query.where(_mentions(tx, player_id))
    return tx.scalars(query).all()


def _mentions(tx: Transaction, player_id: int) -> ColumnElement[bool]:
    """Whether an entry names the player, or a duplicate that is now the same person."""
    kept_as = dict(tx.execute(select(Merge.duplicate_id, Merge.kept_id)).all())

    def person(player: int) -> int:
        return person(kept_as[player]) if player in kept_as else player

    same = {person(player_id), *(one for one in kept_as if person(one) == person(player_id))}
    ids = "|".join(map(str, same))
    # The two engines search JSON in different ways, but its text in the same one.
    pattern = rf'"(player_id|merged_into|players|apart_from)": ?(\[([0-9]+, ?)*)?({ids})[^0-9]'
    states = (HistoryEntry.after, HistoryEntry.before)
    return or_(*(cast(state, Text).regexp_match(pattern) for state in states))


def with_names(state: State | None, names: Mapping[int, str]) -> State | None:
    if state and "players" in state:
        return state | {"names": [names.get(player, "?") for player in state["players"]]}
    return state


def _change(tx: Transaction, entry: Any, names: dict[int, str]) -> Change:
    before, after = with_names(entry.before, names), with_names(entry.after, names)
    return Change(
        entry.id,
        tx.local(entry.at),
        entry.actor,
        entry.action,
        entry.session_id,
        before,
        after,
        entry.reason,
        names,
    )
