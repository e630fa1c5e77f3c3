"""Applying a merge: writing its records to the tables, and gathering what changed or conflicts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Table, delete, select

from papayoo_league.club.play import stored_sheets
from papayoo_league.rules.names import name_key
from papayoo_league.storage import bulk
from papayoo_league.storage.models import Base, Penalty, Result, Row
from papayoo_league.sync import after_merge, merging, records, stored_conflicts, versions
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Changes, Clash, Draft, was_typed_twice
from papayoo_league.sync.records import Kind
from papayoo_league.sync.stored_conflicts import OpenConflict
from papayoo_league.sync.tracking import UNSTAMPED
from papayoo_league.sync.versions import Version

# Nothing has a foreign key to these, and their unique columns may pass from one row to another.
_REWRITTEN = (Kind.LEAGUE, Kind.ENTRANT)


def keep_ids(draft: Draft) -> None:
    """What was also made on the other copy goes on under its id here, with its table's link."""
    ours = draft.ours
    arriving = {uid: new for uid, new in draft.merged.items() if new and ours.stamps[uid] is None}
    leagues = {name_key(v["name"]): uid for uid, v in arriving.items() if v.kind is Kind.LEAGUE}
    games = {_game(draft, v): uid for uid, v in arriving.items() if v.kind is Kind.SESSION}
    for uid, new in draft.merged.items():
        old, heir = ours[uid], None
        if old and old.kind is Kind.LEAGUE and not new:
            heir = leagues.get(name_key(old["name"]))
        elif old and old.kind is Kind.SESSION and not new:
            heir = games.get(_game(draft, old))
        elif old and not old["merged"] and was_typed_twice(new):
            heir = draft.person(uid)
        if heir and arriving.pop(heir, None):
            ours.exchange_ids(uid, heir)


def _game(draft: Draft, session: Version) -> tuple[object, ...]:
    return (session["date"], *draft.people(session))


def store(draft: Draft) -> Changes:
    """Write what differs. The stamps are the draft's, so none of it is stamped as a change."""
    ours = draft.ours
    pairs = {uid: (ours[uid], new) for uid, new in draft.merged.items() if ours[uid] != new}
    changes = {uid: (old, new) for uid, (old, new) in pairs.items() if old.fields != new.fields}
    by_kind: dict[Kind, dict[int, Version]] = defaultdict(dict)
    for uid, (_old, new) in changes.items():
        by_kind[new.kind][ours.places[uid][1]] = new
    connection = ours.tx.connection()
    there = {kind: records.existing(connection, kind, by_kind[kind]) for kind in Kind}
    penalties = _penalty_ids(ours, there[Kind.SESSION])
    for kind in Kind:
        _clear_old_rows(ours, kind, there[kind])
    children: dict[str, list[Row]] = defaultdict(list)
    for kind in Kind:
        _write(ours, kind, by_kind[kind], there[kind], children)
    _write_children(ours, children, penalties)
    for kind in reversed(Kind):
        gone = sorted((own for own in there[kind] if not by_kind[kind][own]), reverse=True)
        if kind is Kind.PLAYER:  # The results are only worked out again afterwards.
            _delete(ours, bulk.table_of(Result), "player_id", gone)
        _delete(ours, kind.table, "id", gone)
    ours.set_stamps({uid: new for uid, (_old, new) in pairs.items()})
    ours.tx.flush()
    ours.tx.expire_all()
    return changes


def _delete(ours: Copy, table: Table, column: str, ids: list[int]) -> None:
    for some in bulk.in_batches(ids):
        ours.tx.connection().execute(delete(table).where(table.c[column].in_(some)))


def _clear_old_rows(ours: Copy, kind: Kind, ids: set[int]) -> None:
    for name, owner in records.CHILD_TABLES[kind].items():
        _delete(ours, Base.metadata.tables[name], owner, list(ids))
    if kind in _REWRITTEN:
        _delete(ours, kind.table, "id", list(ids))
    elif kind is Kind.TOURNAMENT:
        # No name's key has a space.
        rows = ({"id": own, "key": f" {own}"} for own in ids)
        bulk.update(ours.tx.connection(), kind.table, rows)


def _write(
    ours: Copy,
    kind: Kind,
    found: Mapping[int, Version],
    there: set[int],
    children: dict[str, list[Row]],
) -> None:
    columns = ("id", *records.shared_columns(kind))
    added: list[Row] = []
    updated: list[Row] = []
    for own in sorted(filter(found.__getitem__, found)):
        rows = records.as_rows(kind, own, versions.translated(found[own].fields, ours.id_of))
        [row] = rows.pop(kind)
        is_update = own in there and kind not in _REWRITTEN
        (updated if is_update else added).append({column: row[column] for column in columns})
        for name, its in rows.items():
            children[name] += its
    bulk.insert(ours.tx.connection(), kind.table, added)
    bulk.update(ours.tx.connection(), kind.table, updated)


def _penalty_ids(ours: Copy, sessions: set[int]) -> dict[tuple[int, ...], list[int]]:
    """A penalty is cancelled by its id, so one that stays keeps it."""
    ids = defaultdict(list)
    query = select(Penalty.id, Penalty.session_id, Penalty.player_id, Penalty.points)
    in_order = query.order_by(Penalty.id)
    for own, *terms in bulk.among(ours.tx.connection(), in_order, Penalty.session_id, sessions):
        ids[tuple(terms)].append(own)
    return ids


def _write_children(
    ours: Copy, children: dict[str, list[Row]], penalties: Mapping[tuple[int, ...], list[int]]
) -> None:
    kept, new = [], []
    for row in children.pop("penalties", ()):
        del row["id"]
        if free := penalties.get((row["session_id"], row["player_id"], row["points"])):
            kept.append(row | {"id": free.pop(0)})
        else:
            new.append(row)
    for name, rows in (*children.items(), ("penalties", kept), ("penalties", new)):
        bulk.insert(ours.tx.connection(), Base.metadata.tables[name], rows)


class Applier:
    """It gathers what changed and what was held back, for `finish` to act on once."""

    def __init__(self, ours: Copy) -> None:
        self.ours = ours
        self.changes: Changes = {}
        self.held: list[OpenConflict] = []
        self.same_players: list[str] = []
        self._forgotten: dict[str, list[str]] = {}

    @property
    def only_added(self) -> bool:
        """Whether all that was here still is."""
        follow = (UNSTAMPED, "planned", "ending")
        return all(
            new[field] == value or field in follow
            for old, new in self.changes.values()
            for field, value in old.fields.items()
        )

    def take(self, draft: Draft, clashes: Sequence[Clash]) -> Changes:
        self.held += (
            OpenConflict(clash, merging.conflict_payload(draft, clash)) for clash in clashes
        )
        self.same_players += draft.same_players
        self._forgotten |= after_merge.to_forget(draft)
        for note in draft.notes:
            self.ours.tx.note(note)
        changes = store(draft)
        for uid, (old, new) in changes.items():
            self.changes[uid] = (self.changes[uid][0] if uid in self.changes else old, new)
        return changes

    def take_checked(self, draft: Draft, clashes: Sequence[Clash]) -> None:
        """For what was held back: its scores were not checked in the copy that it came from."""
        keep_ids(draft)
        stored = self.ours.by_kind(self.take(draft, clashes))
        stored_sheets.check_sessions(self.ours.tx, stored.get(Kind.SESSION, ()))

    def offer_again(self, earlier: OpenConflict) -> None:
        """It may fit by now, or have been settled on another copy."""
        if any(map(earlier.is_part_of, self.held)) or earlier.is_settled_in(self.ours):
            return
        if any(earlier.closings & other.closings for other in self.held):
            # Its closing must not come before the results that the league was closed with.
            self.held.append(earlier)
        else:
            self.take_checked(*merging.work_out(self.ours, earlier.offer))

    def finish(self) -> None:
        stored_conflicts.keep_only(self.ours.tx, self.held)
        after_merge.follow_up(self.ours, self.changes, self._forgotten)
