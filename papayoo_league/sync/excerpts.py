"""What a merge needs of another copy, by uid: read from its database, or sent as JSON."""

import datetime as dt
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from sqlalchemy import select

from papayoo_league.club.play import stored_sheets
from papayoo_league.storage import bulk
from papayoo_league.storage.models import Anonymising, HistoryEntry, Row, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import digests, shared_history, stored_conflicts, tracking
from papayoo_league.sync.anonymisings import Known
from papayoo_league.sync.copies import Copy, Versions
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

SIGNATURE = b'{"excerpt":'


@dataclass(frozen=True)
class ClubFacts:
    """A `blank` club never had a player, a session, a league or a tournament."""

    uid: str
    name: str
    private: bool
    blank: bool

    @classmethod
    def of(cls, tx: Transaction) -> "ClubFacts":
        used = tx.scalar(select(Stamps.uid).where(Stamps.kind != Kind.CLUB).limit(1))
        return cls(tx.club.uid, tx.club.name or "", tx.club.private, not used)


@dataclass(frozen=True)
class Excerpt:
    """It covers the whole of a copy, or some `parts`, with a digest of the `rest`."""

    name: str
    club: ClubFacts
    stamps: dict[str, str | None]
    """Of each record that it covers."""
    versions: Versions
    """At least of those that differ, in the order of their ids."""
    entries: list[Row]
    conflicts: list[Row]
    anonymisings: list[Row]
    parts: Collection[int] = ()
    rest: str | None = None

    def all_stamps(self, ours: Copy) -> dict[str, str | None]:
        """Theirs, of every record. Those that it does not cover are as ours."""
        same = ours.stamps.items() if self.rest else ()
        return {u: its for u, its in same if digests.part_of(u) not in self.parts} | self.stamps

    def known(self, ours: Copy) -> Known:
        names = {u: v["names"] or () for u, v in self.versions.items() if v.kind is Kind.PLAYER}
        here = ours.uids_of(Kind.PLAYER)
        covered = [u for u in here if not self.rest or digests.part_of(u) in self.parts]
        players = {*here, *names} - {uid for uid in covered if uid not in self.stamps}
        anonymised = {row["uid"]: Anonymising(**row) for row in self.anonymisings}
        return Known(anonymised, dict.fromkeys(players, 0), names)


def beside(ours: Copy, source: Transaction, name: str) -> Excerpt:
    """Of a copy that is at hand, and whose scores are checked there."""
    theirs = Copy(source)
    unlike = (u for u, its in theirs.stamps.items() if ours.stamps.get(u, "") != its)
    uids = {Kind.CLUB.value, *unlike}
    stored_sheets.check_sessions(source, theirs.by_kind(uids).get(Kind.SESSION, ()))
    seen = set(ours.tx.connection().scalars(select(HistoryEntry.uid)))
    entries = [own for own, uid in shared_history.listed(source) if uid not in seen]
    return replace(_of(theirs, uids, entries), name=name, stamps=theirs.stamps)


def of_parts(tx: Transaction, parts: Collection[int]) -> Excerpt:
    copy, found, parts = Copy(tx), digests.of(tx), frozenset(parts)
    uids = [uid for uid in copy.stamps if digests.part_of(uid) in parts]
    entries = [own for part in parts for own in found.entries[part]]
    return replace(_of(copy, uids, entries), parts=parts, rest=found.rest(parts))


def _of(copy: Copy, uids: Iterable[str], entries: Collection[int]) -> Excerpt:
    tx, uids = copy.tx, sorted(uids, key=copy.places.__getitem__)
    copy.load(uids)
    return Excerpt(
        "",
        ClubFacts.of(tx),
        {uid: copy.stamps[uid] for uid in uids},
        {uid: copy[uid] for uid in uids},
        shared_history.read(copy, entries),
        [conflict.details for conflict in stored_conflicts.open_ones(tx)],
        [row._asdict() for row in tx.execute(select(bulk.table_of(Anonymising)))],
    )


def dumps(excerpt: Excerpt) -> bytes:
    document = {
        "excerpt": sorted(excerpt.parts),
        "rest": excerpt.rest,
        "club": vars(excerpt.club),
        "records": [(u, v.kind, excerpt.stamps[u], v.fields) for u, v in excerpt.versions.items()],
        "entries": [entry | {"at": entry["at"].isoformat()} for entry in excerpt.entries],
        "conflicts": excerpt.conflicts,
        "anonymisings": excerpt.anonymisings,
    }
    return json.dumps(document, separators=(",", ":")).encode()


def loads(content: bytes, name: str) -> Excerpt:
    document = json.loads(content)
    records = document["records"]
    return Excerpt(
        name,
        ClubFacts(**document["club"]),
        {uid: stamps for uid, _kind, stamps, _fields in records},
        {
            u: Version(Kind(kind), dict(its), tracking.loads(stamps))
            for u, kind, stamps, its in records
        },
        [entry | {"at": dt.datetime.fromisoformat(entry["at"])} for entry in document["entries"]],
        document["conflicts"],
        document["anonymisings"],
        frozenset(document["excerpt"]),
        str(document["rest"]),
    )
