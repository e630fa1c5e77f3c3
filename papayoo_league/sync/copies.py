"""A copy of the club, read as versions of records that go by their uids."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import select, update

from papayoo_league.storage import bulk
from papayoo_league.storage.models import Base, HistoryEntry, Session, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import records, tracking, versions
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

Versions = dict[str, Version]

_UNKNOWN = "?"
"""Stands for a record that was deleted before records had uids. Its id is 0."""
_STAMPS = bulk.table_of(Stamps)
# For each kind: the kinds that need it, each with the column that says so.
_NEEDED_BY = {
    Kind.PLAYER: [(Kind.SESSION, "seats.player_id"), (Kind.ENTRANT, "entrants.player_id")],
    Kind.TOURNAMENT: [
        (Kind.ENTRANT, "entrants.tournament_id"),
        (Kind.ROTATION, "rotations.tournament_id"),
    ],
    Kind.ROTATION: [(Kind.SESSION, "sessions.rotation_id")],
    Kind.IMPORT: [(Kind.SESSION, "imported_sessions.import_id")],
}


class Copy:
    """It knows every record's stamps, and reads a record's fields when they are first asked for."""

    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self.places: dict[str, tuple[str, int]] = {}
        """Each uid's kind, and its id here."""
        self.stamps: dict[str, str | None] = {}
        self._uids: dict[str, dict[int, str]] = defaultdict(dict)
        self._read: Versions = {}
        for uid, kind, own, stamps in tx.connection().execute(select(_STAMPS)).all():
            self.places[uid], self.stamps[uid], self._uids[kind][own] = (kind, own), stamps, uid

    def __getitem__(self, uid: str) -> Version:
        if uid not in self._read:
            self.load([uid])
        return self._read[uid]

    def load(self, uids: Iterable[str]) -> None:
        """Read many at once."""
        for kind, ids in self.by_kind(uid for uid in uids if uid not in self._read).items():
            found = records.read(self.tx.connection(), kind, ids)
            for own in ids:
                uid = self._uids[kind][own]
                fields = versions.translated(found.get(own, {}), self.uid_of)
                self._read[uid] = Version(kind, fields, tracking.loads(self.stamps[uid]))

    def by_kind(self, uids: Iterable[str]) -> dict[Kind, list[int]]:
        ids = defaultdict(list)
        for uid in uids:
            kind, own = self.places[uid]
            ids[Kind(kind)].append(own)
        return ids

    def uids_of(self, kind: Kind) -> list[str]:
        """Those that are there, and those that were or may come."""
        return list(self._uids[kind].values())

    def all_of(self, kind: Kind) -> list[str]:
        """The same, loaded."""
        self.load(uids := self.uids_of(kind))
        return uids

    def needing(self, uids: Collection[str]) -> list[str]:
        """The records that refer to any of these by a foreign key."""
        found: list[str] = []
        for kind, ids in self.by_kind(uids).items():
            for other, where in _NEEDED_BY.get(kind, ()):
                name, column = where.split(".")
                table = Base.metadata.tables[name]
                owners = select(table.c[records.CHILD_TABLES[other].get(name, "id")])
                rows = bulk.among(self.tx.connection(), owners, table.c[column], ids)
                found += (self._uids[other][own] for (own,) in rows)
        self.load(found)
        return sorted(set(found))

    def played_on(self, nights: Iterable[str]) -> list[str]:
        """The sessions of these dates."""
        dates = map(dt.date.fromisoformat, nights)
        rows = bulk.among(self.tx.connection(), select(Session.id), Session.date, dates)
        found = [self._uids[Kind.SESSION][row.id] for row in rows]
        self.load(found)
        return sorted(found)

    def uid_of(self, kind: str, own: int) -> str:
        if kind == versions.HISTORY:
            return self.tx.scalars(select(HistoryEntry.uid).filter_by(id=own)).one()
        return self._uids[kind].get(own, _UNKNOWN)

    def id_of(self, kind: str, uid: str) -> int:
        if kind == versions.HISTORY:
            return self.tx.scalar(select(HistoryEntry.id).filter_by(uid=uid)) or 0
        return self.places[uid][1] if uid in self.places else 0

    def reserve_ids(self, theirs: Versions) -> None:
        """Set an id aside for each record that is new here, whether or not it comes to be stored.

        Its history then has something to refer to. The ids rise in the order given.
        """
        connection, rows = self.tx.connection(), []
        for kind in Kind:
            if new := [u for u, its in theirs.items() if its.kind is kind and u not in self.places]:
                last = max([bulk.last_id(connection, kind.table), *self._uids[kind]])
                for own, uid in enumerate(new, last + 1):
                    self.places[uid], self._uids[kind][own] = (kind, own), uid
                    self.stamps[uid] = None
                    rows.append({"uid": uid, "kind": kind, "row_id": own})
                bulk.set_last_id(connection, kind.table, last + len(new))
        bulk.insert(connection, _STAMPS, rows)

    def exchange_ids(self, one: str, other: str) -> None:
        (kind, first), (_kind, second) = self.places[one], self.places[other]
        for uid, own in ((one, 0), (other, first), (one, second)):
            self.tx.connection().execute(_STAMPS.update().filter_by(uid=uid).values(row_id=own))
        if kind == Kind.SESSION:
            self.tx.execute(
                update(HistoryEntry).filter_by(session_id=second).values(session_id=first)
            )
        self.places[one], self.places[other] = (kind, second), (kind, first)
        self._uids[kind] |= {first: other, second: one}

    def set_stamps(self, versions: Mapping[str, Version]) -> None:
        texts = {uid: tracking.dumps(version.stamps) for uid, version in versions.items()}
        rows = [{"uid": uid, "stamps": text} for uid, text in texts.items()]
        bulk.update(self.tx.connection(), _STAMPS, rows)
        self.stamps |= texts
        self._read.clear()
