"""Change tracking: each field that a transaction changes gets a stamp, so that copies can sync.

Changes made through the ORM are noticed. A statement that bypasses it must first `watch` the
records that it changes, and must `notice` those that it adds or removes.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, event, orm, select

from papayoo_league.storage import bulk, random_ids
from papayoo_league.storage.models import Base, PlayerName, Rotation, Session, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import records
from papayoo_league.sync.records import Fields, Kind

FieldStamps = Mapping[str, Collection[str]]

EXISTS = "exists"
"""The field that is stamped when a record is removed or brought back."""
UNSTAMPED = "touched_at"
"""It changes with every other field of a session."""

_OWNERS = {kind.value: (kind, "id") for kind in Kind} | {
    table: (kind, column)
    for kind, tables in records.CHILD_TABLES.items()
    for table, column in tables.items()
}
_TABLE = bulk.table_of(Stamps)
_STORED = select(_TABLE).where(
    _TABLE.c.kind == bindparam("kind"), _TABLE.c.row_id.in_(bindparam("ids", expanding=True))
)


def dumps(stamps: FieldStamps) -> str:
    ordered = {field: " ".join(sorted(stamps[field])) for field in sorted(stamps) if stamps[field]}
    return json.dumps(ordered, separators=(",", ":"))


def loads(text: str | None) -> dict[str, frozenset[str]]:
    return {field: frozenset(its.split()) for field, its in json.loads(text or "{}").items()}


def watch(tx: Transaction, kind: Kind, ids: Iterable[int]) -> None:
    """Note these records as they are, before they change."""
    noted = tx.changed_sessions if kind is Kind.SESSION else {}
    if unseen := [one for one in ids if one not in _before(tx)[kind] and one not in noted]:
        _before(tx)[kind] |= dict.fromkeys(unseen) | records.read(tx.connection(), kind, unseen)


def notice(tx: Transaction, kind: Kind, ids: Iterable[int]) -> None:
    """These records are added or removed whole."""
    _before(tx)[kind] |= dict.fromkeys(ids)


def stamp_changes(tx: Transaction) -> None:
    tx.flush()
    for kind in Kind:
        before = _before(tx)[kind]
        if not (before or (kind is Kind.SESSION and tx.changed_sessions)):
            continue
        now = records.read(tx.connection(), kind, [own for own in before if before[own]])
        for own, (session, rows) in tx.changed_sessions.items() if kind is Kind.SESSION else ():
            if own not in before:
                before[own] = records.fields_of(kind, rows)
                now |= {own: records.fields_of(kind, session.rows())} if session in tx else {}
        _stamp(tx.connection(), kind, before, now)


def _before(tx: Transaction) -> dict[Kind, dict[int, Fields | None]]:
    watched: dict[Kind, dict[int, Fields | None]] = tx.info.setdefault("before", defaultdict(dict))
    return watched


@event.listens_for(Base, "before_insert", propagate=True)
@event.listens_for(Base, "before_delete", propagate=True)
def _before_writing(_mapper: Any, _connection: Connection, row: Base) -> None:
    tx = orm.object_session(row)
    if isinstance(tx, Transaction) and row.__tablename__ in _OWNERS:
        kind, column = _OWNERS[row.__tablename__]
        watch(tx, kind, filter(None, [getattr(row, column)]))


@event.listens_for(Transaction, "before_flush")
def _before_updating(tx: Transaction, *_flush: Any) -> None:
    changed = defaultdict(set)
    for row in tx.dirty:
        if row.__tablename__ in _OWNERS and tx.is_modified(row, include_collections=False):
            kind, column = _OWNERS[row.__tablename__]
            changed[kind].add(getattr(row, column))
            if isinstance(row, PlayerName):  # A name that passes on changes both players.
                changed[kind].add(row.player.id)
    for kind, ids in changed.items():
        watch(tx, kind, filter(None, ids))


@event.listens_for(Base, "after_insert", propagate=True)
def _after_inserting(_mapper: Any, _connection: Connection, row: Any) -> None:
    tx = orm.object_session(row)
    kind, column = _OWNERS.get(row.__tablename__, (None, None))
    if isinstance(tx, Transaction) and kind and column == "id":
        notice(tx, kind, [row.id])


def _stamp(
    connection: Connection, kind: Kind, before: Mapping[int, Fields | None], now: dict[int, Fields]
) -> None:
    known = {row.row_id: (row.uid, loads(row.stamps)) for row in _stored(connection, kind, before)}
    alive = records.existing(connection, kind, [one for one in before if before[one] is None])
    now |= records.read(connection, kind, alive & known.keys())
    rows = []
    for own, (uid, stamps) in known.items():
        if own not in now:
            changed = {EXISTS}
        elif old := before[own]:
            changed = {p for p in {*old, *now[own]} if old.get(p) != now[own].get(p)} - {UNSTAMPED}
        else:
            changed = _first_stamped(now[own], stamps)
        if changed:
            rows.append({"uid": uid, "stamps": _with_stamps(stamps, changed)})
    bulk.update(connection, _TABLE, rows)
    _name_new_records(connection, kind, sorted(alive - known.keys()))


def _stored(connection: Connection, kind: Kind, ids: Collection[int]) -> Iterator[Any]:
    for some in bulk.in_batches(ids):
        yield from connection.execute(_STORED, {"kind": kind.value, "ids": some})


def _with_stamps(stamps: FieldStamps, fields: Iterable[str]) -> str:
    stamp = random_ids.stamp()
    return dumps({**stamps, **{field: {*stamps.get(field, ()), stamp} for field in fields}})


def _first_stamped(fields: Fields, earlier: FieldStamps) -> set[str]:
    """An empty field has no stamp, so that another copy's first change to it is no rival."""
    return {EXISTS, *earlier, *(field for field, value in fields.items() if value)} - {UNSTAMPED}


def _name_new_records(connection: Connection, kind: Kind, ids: list[int]) -> None:
    made_alike = records.read(connection, kind, _could_be_made_twice(connection, kind, ids))
    plain = (own for own in ids if own not in made_alike)
    rows = ({"uid": random_ids.uid(), "kind": kind, "row_id": own, "stamps": "{}"} for own in plain)
    bulk.insert(connection, _TABLE, rows)
    for own, fields in made_alike.items():
        uid = _uid_from_origin(connection, kind, fields)
        earlier = connection.execute(select(_TABLE).filter_by(uid=uid)).first()
        if earlier and records.existing(connection, kind, [earlier.row_id]):
            uid, earlier = random_ids.uid(), None
        stamps = loads(earlier.stamps if earlier else None)
        values = {"row_id": own, "stamps": _with_stamps(stamps, _first_stamped(fields, stamps))}
        if earlier:
            connection.execute(_TABLE.update().filter_by(uid=uid), values)
        else:
            connection.execute(_TABLE.insert(), {"uid": uid, "kind": kind.value, **values})


def _could_be_made_twice(connection: Connection, kind: Kind, ids: list[int]) -> list[int]:
    """Two copies may enter one player, or make one draw.

    Such a record is named after where it came from, and is then the same record on both.
    """
    drawn = select(Rotation.id).where(Rotation.tournament_id.is_not(None))
    if not ids or kind not in (Kind.ROTATION, Kind.SESSION):
        return ids if kind is Kind.ENTRANT else []
    if kind is Kind.ROTATION:
        return list(connection.scalars(drawn.where(Rotation.id.in_(ids))))
    started = select(Session.id).where(Session.id >= ids[0], Session.started_at.is_not(None))
    return list(connection.scalars(started.where(Session.rotation_id.in_(drawn))))


def _uid_from_origin(connection: Connection, kind: Kind, fields: Fields) -> str:
    def uids(of: Kind, *ids: int) -> list[str]:
        return sorted(row.uid for row in _stored(connection, of, ids))

    if kind is Kind.SESSION:
        origin = uids(Kind.ROTATION, fields["rotation_id"]) + uids(Kind.PLAYER, *fields["players"])
    elif kind is Kind.ENTRANT:
        origin = uids(Kind.TOURNAMENT, fields["tournament_id"])
        origin += uids(Kind.PLAYER, fields["player_id"])
    else:
        origin = [*uids(Kind.TOURNAMENT, fields["tournament_id"]), str(fields["number"])]
    return hashlib.blake2b(" ".join(origin).encode(), digest_size=8).hexdigest()
