"""What has changed and when, for `/changes` and the feed. It gives no names or reasons."""

import datetime as dt
import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import ColumnElement, func, or_, select

from papayoo_league.storage.models import HistoryEntry, League, Session, Tournament
from papayoo_league.storage.transaction import Transaction

START = "0"
KINDS = ("session", "player", "league", "tournament", "curtain", "club")

# By an action's first word. Any other that names no session may have changed the whole club.
_KIND_OF = {
    "player": "player",
    "league": "league",
    "tournament": "tournament",
    "entrant": "tournament",
    "group": "tournament",
    "rotation": "tournament",
    "standings": "curtain",
}
_UNSEEN = ("token_", "link_", "hand_", "player_told_apart")
_CORRECTIONS = ("round_corrected", "totals_corrected", "scores_swapped")
_RENAMINGS = ("player_renamed", "player_anonymised", "player_merged", "player_unmerged")


@dataclass(frozen=True)
class Update:
    kind: Annotated[
        str, "What to fetch again. After `club`, anything may have changed", {"enum": KINDS}
    ]
    id: Annotated[int | None, "Null for the club, the curtain, or a competition since deleted"] = (
        None
    )


@dataclass(frozen=True)
class Updates:
    items: Annotated[tuple[Update, ...], "Each thing that changed, once"]
    cursor: Annotated[str, "What to send as `since` next time"]
    more: Annotated[bool, "Whether further changes are waiting already"]


def since(tx: Transaction, cursor: str, limit: int) -> Updates:
    """Each thing once, from at most `limit` entries. An unknown cursor gives the whole club."""
    number = cursor.partition("-")[0]
    seen = int(number) if number.isdecimal() and len(number) < 20 else 0
    if cursor != _cursor(tx.by_id(HistoryEntry, seen)):
        latest = tx.scalar(select(HistoryEntry).order_by(HistoryEntry.id.desc()).limit(1))
        return Updates((Update("club"),), _cursor(latest), more=False)
    query = select(HistoryEntry).where(HistoryEntry.id > seen).order_by(HistoryEntry.id)
    fetched = tx.scalars(query.limit(limit + 1)).all()
    entries, ids = fetched[:limit], _competition_ids(tx, seen)
    items = dict.fromkeys(update for entry in entries for update in _updates(entry, ids))
    return Updates(tuple(items), _cursor(entries[-1]) if entries else cursor, len(fetched) > limit)


def club_mark(tx: Transaction) -> str:
    """Tells this club from another, whatever its name and address become."""
    return _cursor(tx.scalar(select(HistoryEntry).order_by(HistoryEntry.id).limit(1)))


def changed_at(tx: Transaction, sessions: ColumnElement[bool]) -> dt.datetime | None:
    """When one of these sessions last changed, or else something that any table depends on."""
    shown = sessions & (Session.date < (tx.hidden_since or dt.date.max))
    others = select(HistoryEntry.at).where(HistoryEntry.session_id.is_(None))
    others = others.where(*(~HistoryEntry.action.startswith(word) for word in _UNSEEN))
    moments = (
        tx.scalar(select(func.max(Session.touched_at)).where(shown)),
        tx.scalar(others.order_by(HistoryEntry.id.desc()).limit(1)),
    )
    return max(map(tx.local, filter(None, moments)), default=None)


def corrected_at(tx: Transaction, session_id: int) -> dt.datetime | None:
    """When a score on this sheet was last corrected."""
    own = (HistoryEntry.session_id == session_id) & HistoryEntry.action.in_(_CORRECTIONS)
    at = tx.scalar(select(func.max(HistoryEntry.at)).where(own))
    return at.astimezone(tx.zone) if at else None


def nights_changed_at(tx: Transaction, dates: Collection[dt.date]) -> dict[dt.date, dt.datetime]:
    """When a sheet of each night last changed. A night that was only imported is left out."""
    query = select(Session.date, func.max(HistoryEntry.at))
    query = query.join(HistoryEntry, HistoryEntry.session_id == Session.id)
    return dict(tx.execute(query.where(Session.date.in_(dates)).group_by(Session.date)).all())


def finished_at(tx: Transaction) -> dict[int, dt.datetime]:
    """When each tournament was last declared finished."""
    ids = _competition_ids(tx, 0)
    query = select(HistoryEntry.id, HistoryEntry.at).filter_by(action="tournament_finished")
    rows = tx.execute(query.order_by(HistoryEntry.id))
    return {event: at for entry, at in rows if (event := ids.get(entry))}


def renamed_at(tx: Transaction) -> dict[int, dt.datetime]:
    """When each player last came to be shown under another name."""
    query = select(HistoryEntry).where(HistoryEntry.action.in_(_RENAMINGS))
    entries = tx.scalars(query.order_by(HistoryEntry.id))
    return {player: entry.at for entry in entries for player in _players(entry)}


def _cursor(entry: HistoryEntry | None) -> str:
    """After a restore, the same number may stand for another entry."""
    if entry is None:
        return START
    facts = f"{entry.at.timestamp()} {entry.action}".encode()
    return f"{entry.id}-{hashlib.blake2b(facts, digest_size=6).hexdigest()}"


def _kind(entry: HistoryEntry) -> str:
    return "session" if entry.session_id else _KIND_OF.get(entry.action.partition("_")[0], "club")


def _updates(entry: HistoryEntry, ids: dict[int, int | None]) -> Iterator[Update]:
    if entry.action.startswith(_UNSEEN):
        return
    if (kind := _kind(entry)) == "player":
        yield from (Update(kind, player) for player in _players(entry))
    else:
        yield Update(kind, entry.session_id or ids.get(entry.id))


def _players(entry: HistoryEntry) -> list[int]:
    states = [state for state in (entry.before, entry.after) if state]
    return [s[key] for s in states for key in ("player_id", "merged_into") if s.get(key)]


def _competition_ids(tx: Transaction, seen: int) -> dict[int, int | None]:
    """By entry. The history knows a competition by its name, which is followed back from now."""
    known = {
        "league": dict(tx.execute(select(League.name, League.id)).all()),
        "tournament": dict(tx.execute(select(Tournament.name, Tournament.id)).all()),
    }
    theirs = (HistoryEntry.action.startswith(word) for word in _KIND_OF if _KIND_OF[word] in known)
    query = select(HistoryEntry).where(HistoryEntry.id > seen, or_(*theirs))
    ids = {}
    for entry in tx.scalars(query.order_by(HistoryEntry.id.desc())):
        names = known.get(_kind(entry), {})
        was, became = ((state or {}).get("name") for state in (entry.before, entry.after))
        ids[entry.id] = found = names.get(became or was or "")
        if entry.action.endswith("_created"):
            names.pop(became or "", None)
        elif found and was and became and was != became:
            names[was] = names.pop(became)
    return ids
