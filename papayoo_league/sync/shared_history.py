"""The entries of the history that travel between copies."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, select

from papayoo_league.storage import bulk
from papayoo_league.storage.models import HistoryEntry, Row
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import versions
from papayoo_league.sync.copies import Copy

# Access and the file itself are each copy's own.
_STAYS = ("token_", "link_", "club_restored", "club_synced", "results_rebuilt")
_OWN_SETTINGS = ("private", "findable", "backup_folder")
_HISTORY = bulk.table_of(HistoryEntry)
_MAY_TRAVEL = and_(*(~_HISTORY.c.action.startswith(word) for word in _STAYS))
_OF_SETTINGS: ColumnElement[bool] = _HISTORY.c.action == "club_edited"


def listed(tx: Transaction) -> Iterator[Sequence[Any]]:
    """The id and the uid of each."""
    plain = select(_HISTORY.c.id, _HISTORY.c.uid).where(_MAY_TRAVEL, ~_OF_SETTINGS)
    for some in tx.connection().execute(plain).partitions(200):
        yield from some
    of_settings = select(_HISTORY).where(_OF_SETTINGS).order_by(_HISTORY.c.id)
    for entry in map(_as_shared, tx.connection().execute(of_settings)):
        if entry["before"] != entry["after"]:
            yield entry["id"], entry["uid"]


def latest_id(tx: Transaction) -> int:
    newest_first = select(_HISTORY.c.id).where(_MAY_TRAVEL).order_by(_HISTORY.c.id.desc())
    return tx.scalar(newest_first.limit(1)) or 0


def read(copy: Copy, ids: Collection[int]) -> list[Row]:
    """In order, referring to records by uid."""
    query = select(_HISTORY).order_by(_HISTORY.c.id)
    rows = bulk.among(copy.tx.connection(), query, _HISTORY.c.id, sorted(ids))
    return [versions.translated(_as_shared(row), copy.uid_of, versions.IN_HISTORY) for row in rows]


def unseen(tx: Transaction, entries: Sequence[Row]) -> list[Row]:
    uids, column = [entry["uid"] for entry in entries], _HISTORY.c.uid
    seen = {row.uid for row in bulk.among(tx.connection(), select(column), column, uids)}
    return [entry for entry in entries if entry["uid"] not in seen]


def add(ours: Copy, entries: Iterable[Row]) -> None:
    local = [versions.translated(e, ours.id_of, versions.IN_HISTORY) for e in entries]
    for entry in local:
        entry["session_id"] = entry["session_id"] or None
        del entry["id"]
    bulk.insert(ours.tx.connection(), _HISTORY, local)


def made_private(entry: Row) -> bool:
    is_of_settings = entry["action"] == "club_edited"
    return bool(is_of_settings and entry["after"].get("private") and not entry["before"]["private"])


def _as_shared(row: Any) -> Row:
    """Going private is the one change to a copy's own settings that the others follow."""
    entry: Row = row._asdict()
    own = set(_OWN_SETTINGS) - ({"private"} if made_private(entry) else set())
    for side in ("before", "after") if entry["action"] == "club_edited" else ():
        entry[side] = {key: its for key, its in entry[side].items() if key not in own}
    return entry
