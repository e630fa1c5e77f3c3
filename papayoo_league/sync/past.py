"""Bringing in the other copy's history: who did what, there."""

from typing import Any

from sqlalchemy import select

from papayoo_league.storage import bulk
from papayoo_league.storage.models import HistoryEntry
from papayoo_league.sync import references
from papayoo_league.sync.copies import Copy

# Access, the room and the file itself are each copy's own.
_STAYS = ("token_", "link_", "standings_", "club_restored", "club_synced", "results_rebuilt")
_OWN_SETTINGS = ("private", "backup_folder")
_TABLE = bulk.table_of(HistoryEntry)


def travels(action: str) -> bool:
    return not action.startswith(_STAYS)


def unseen(ours: Copy, theirs: Copy) -> list[dict[str, Any]]:
    """Their entries that travel and are not here, in their order, referring to things by uid."""
    seen = set(ours.tx.connection().scalars(select(HistoryEntry.uid)))
    listed = select(HistoryEntry.id, HistoryEntry.uid, HistoryEntry.action).order_by(_TABLE.c.id)
    execute = theirs.tx.connection().execute
    ids = [e.id for e in execute(listed) if e.uid not in seen and travels(e.action)]
    entries = (
        _shared(row._asdict())
        for some in bulk.in_batches(ids)
        for row in execute(select(_TABLE).where(_TABLE.c.id.in_(some)).order_by(_TABLE.c.id))
    )
    return [
        references.translated(entry, theirs.uid_of, references.IN_HISTORY)
        for entry in entries
        if entry["action"] != "club_edited" or entry["before"] != entry["after"]
    ]


def add(ours: Copy, entries: list[dict[str, Any]]) -> None:
    local = [references.translated(e, ours.id_of, references.IN_HISTORY) for e in entries]
    for entry in local:
        entry["session_id"] = entry["session_id"] or None
        del entry["id"]
    bulk.insert(ours.tx.connection(), _TABLE, local)


def _shared(entry: dict[str, Any]) -> dict[str, Any]:
    for side in ("before", "after") if entry["action"] == "club_edited" else ():
        entry[side] = {key: its for key, its in entry[side].items() if key not in _OWN_SETTINGS}
    return entry
