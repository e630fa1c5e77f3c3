"""One copy's version of a record: what it refers to, and merging two of them field by field.

A field keeps the stamps of all its changes. If one version's include the other's, it is the later.
"""

import dataclasses
import json
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from papayoo_league.storage import random_ids
from papayoo_league.sync.records import PENALTY, ROUND, Fields, Kind, is_closed
from papayoo_league.sync.tracking import EXISTS, UNSTAMPED

_NO_STAMPS: frozenset[str] = frozenset()
# Begins the stamp of a change that a sync made by itself. Any person's change outranks it.
_BY_SYNC = "~"

# Where both copies changed one of these fields, there is nothing to ask.
_POOLED = {
    *("names", "distinct_from", "new_players"),
    *("apart_from", "stood_up", "groups", "groups_apart", "categories"),
}
_EITHER_WILL_DO = {
    *("turn", "started_at", "planned", "cut_short_from", "first_dealer"),
    *("plan", "terms", "seed", "gone_before", "anonymised", "number", "final_table"),
    *("first_names", "walked_in", "curtain"),
}
_NEVER_DISPUTED = {UNSTAMPED, "turn", "started_at", "imported", "final_table"}

HISTORY = "history"
"""An import refers to its entry in the history, which is no kind of record."""

# By the key that holds the id, or a list of ids, at any depth.
IN_RECORDS: Mapping[str, str] = {
    **dict.fromkeys(("players", "player_id", "kept_id", "distinct_from"), Kind.PLAYER),
    **dict.fromkeys(("guests_at_close", "new_players"), Kind.PLAYER),
    **dict.fromkeys(("tournament_id", "tournaments"), Kind.TOURNAMENT),
    **dict.fromkeys(("apart_from", "plan", "id"), Kind.ENTRANT),
    **dict.fromkeys(("gone_before", "stood_up", "sessions", "dropped"), Kind.SESSION),
    "rotation_id": Kind.ROTATION,
    "import_id": Kind.IMPORT,
    "history_id": HISTORY,
}
IN_HISTORY: Mapping[str, str] = {
    **dict.fromkeys(("players", "at_table", "player_id", "merged_into", "apart_from"), Kind.PLAYER),
    "session_id": Kind.SESSION,
}
# The columns that a record cannot do without, besides a session's seats.
NEEDED: Mapping[Kind, tuple[str, ...]] = dict.fromkeys(Kind, ()) | {
    Kind.ENTRANT: ("tournament_id", "player_id"),
    Kind.ROTATION: ("tournament_id",),
    Kind.SESSION: ("rotation_id",),
}


@dataclass(frozen=True)
class Version:
    """`fields` refer to other records by uid. A record that is not there has none."""

    kind: Kind
    fields: Fields = dataclasses.field(default_factory=dict)
    stamps: Mapping[str, frozenset[str]] = dataclasses.field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.fields)

    def __getitem__(self, field: str) -> Any:
        return self.fields.get(field)

    def stamps_of(self, field: str) -> frozenset[str]:
        return self.stamps.get(field, _NO_STAMPS)

    def unseen_changes(self, other: "Version") -> set[str]:
        """The fields that a person changed here, unknown to `other`."""
        return {
            field
            for field, stamps in self.stamps.items()
            if any(not stamp.startswith(_BY_SYNC) for stamp in stamps - other.stamps_of(field))
        }

    def is_behind(self, other: "Version") -> bool:
        """Whether `other` has seen all of this version."""
        seen = all(stamps <= other.stamps_of(field) for field, stamps in self.stamps.items())
        return seen and (not self or bool(other or other.stamps))

    def changed(self, fields: Fields, *, by_sync: bool = True) -> "Version":
        """With these fields set, and stamped afresh."""
        stamp = _BY_SYNC * by_sync + random_ids.stamp()
        values = {
            field: value for field, value in (self.fields | fields).items() if value is not None
        }
        stamps = {field: self.stamps_of(field) | {stamp} for field in fields}
        return Version(self.kind, values, {**self.stamps, **stamps})

    def without(self, *fields: str) -> "Version":
        """As it was before these fields were ever set."""
        values = {field: value for field, value in self.fields.items() if field not in fields}
        return Version(self.kind, values, {p: s for p, s in self.stamps.items() if p not in fields})


def differing(ours: Version, theirs: Version) -> set[str]:
    """The fields that people would see to differ, or `EXISTS` if only one copy has the record."""
    if bool(ours) != bool(theirs):
        return {EXISTS}
    fields = {*ours.fields, *theirs.fields} - _NEVER_DISPUTED
    return {field for field in fields if not _alike(field, ours[field], theirs[field])}


def merge(ours: Version, theirs: Version, held: Collection[str] = ()) -> tuple[Version, set[str]]:
    """The merged version, and its rival fields. Those, and the `held` ones, stay ours."""
    if bool(ours) != bool(theirs) and EXISTS in held:
        return ours, set()
    if not (ours and theirs):
        merged = _where_one_is_missing(ours, theirs)
        return (merged if ours else merged.without(*held)), set()
    fields, stamps, rivals, settled = {}, {}, set(), {}
    # A set's order differs between processes, and a conflict's form holds a digest of the fields.
    for field in sorted({*ours.fields, *theirs.fields, *ours.stamps, *theirs.stamps}):
        mine, their = ours.stamps_of(field), theirs.stamps_of(field)
        fields[field], stamps[field] = ours[field], mine | their
        if field in held:
            stamps[field] = mine
        elif field == UNSTAMPED:
            fields[field] = max(ours[field] or "", theirs[field] or "")
        elif mine < their:
            fields[field] = theirs[field]
        elif their <= mine or ours[field] == theirs[field]:
            continue
        elif (value := _reconciled(field, ours, theirs)) is not NotImplemented:
            settled[field] = value
        else:
            rivals.add(field)
            stamps[field] = mine
    values = {field: value for field, value in fields.items() if value is not None}
    merged = Version(ours.kind, values, {field: its for field, its in stamps.items() if its})
    return (merged.changed(settled) if settled else merged), rivals


def restored(survivor: Version, gone: Version, *, by_sync: bool = True) -> Version:
    """`survivor`, marked as later than the removal, and than all that was removed with it."""
    unseen = [field for field, stamps in gone.stamps.items() if stamps - survivor.stamps_of(field)]
    later = replace(survivor, stamps=_seen_and_gone(survivor, gone).stamps)
    return later.changed({field: survivor[field] for field in (EXISTS, *unseen)}, by_sync=by_sync)


def removed(*versions: Version, by_sync: bool = True) -> Version:
    """A removal that has seen all of these."""
    return _seen_and_gone(*versions).changed({EXISTS: None}, by_sync=by_sync)


def decided(ours: Version, theirs: Version, winners: Mapping[str, Version]) -> Version:
    """Their version, with each of these fields as its winner has it, and later than both."""
    if bool(ours) == bool(theirs):
        fields = {field: winner[field] for field, winner in winners.items() if field != EXISTS}
        seen = {field: ours.stamps_of(field) | theirs.stamps_of(field) for field in fields}
        later = replace(theirs, stamps={**theirs.stamps, **seen})
        return later.changed(fields, by_sync=False) if ours else theirs
    if winner := winners.get(EXISTS, next(iter(winners.values()))):
        return restored(winner, theirs if winner is ours else ours, by_sync=False)
    return removed(ours, theirs, by_sync=False)


def prevailing(ours: Version, theirs: Version) -> Version:
    """Our version, marked as later than theirs. But an anonymised name does not come back."""
    if not ours:
        return removed(ours, theirs, by_sync=False)
    if not theirs:
        return restored(ours, theirs, by_sync=False)
    fields = {*ours.fields, *theirs.fields, *theirs.stamps} - {UNSTAMPED}
    fields -= {"name", "names", "anonymised"} if theirs["anonymised"] else set()
    seen = {field: ours.stamps_of(field) | theirs.stamps_of(field) for field in fields}
    later = replace(ours, stamps={**ours.stamps, **seen})
    ours_instead = {one: ours[one] for one in fields if ours[one] != theirs[one]}
    return later.changed(ours_instead, by_sync=False)


def _seen_and_gone(*versions: Version) -> Version:
    fields = {field for version in versions for field in version.stamps}
    stamps = {p: _NO_STAMPS.union(*(version.stamps_of(p) for version in versions)) for p in fields}
    return Version(versions[0].kind, {}, stamps)


def _where_one_is_missing(ours: Version, theirs: Version) -> Version:
    there, gone = (ours, theirs) if ours else (theirs, ours)
    if there and gone.stamps_of(EXISTS) <= there.stamps_of(EXISTS):
        return there
    # An edit beats a removal that had not seen it.
    if there and there.unseen_changes(gone):
        return restored(there, gone)
    return _seen_and_gone(ours, theirs)


def _alike(field: str, one: Any, other: Any) -> bool:
    """The same points are the same round, whenever and however they were typed."""
    if field == "closed":
        return is_closed({field: one}) == is_closed({field: other})
    if one is None or other is None:
        return one is other
    if field.startswith(PENALTY):
        return True
    if field.startswith(ROUND):
        return all(one[key] == other[key] for key in ("seats", "points"))
    return bool(one["kept_id"] == other["kept_id"] if field == "merged" else one == other)


def _reconciled(field: str, ours: Version, theirs: Version) -> Any:
    """The value for a field that both copies changed, or NotImplemented if someone must choose."""
    mine, their = ours[field], theirs[field]
    if field in ("name", "names") and (forgotten := [v for v in (ours, theirs) if v["anonymised"]]):
        return min(forgotten, key=lambda version: version["name"])[field]
    if field in _POOLED:
        return sorted({*(mine or ()), *(their or ())})
    if field == "imported":
        return list({one["import_id"]: one for one in (*(mine or ()), *(their or ()))}.values())
    by_hand = [a for a, b in ((ours, theirs), (theirs, ours)) if field in a.unseen_changes(b)]
    if len(by_hand) == 1:
        return by_hand[0][field]
    if field.startswith(PENALTY) and None in (mine, their):
        was_cancelled = ours.stamps_of(field) & theirs.stamps_of(field)
        return None if was_cancelled else mine or their
    no_matter = field in _EITHER_WILL_DO or (ours.kind, field) == (Kind.ROTATION, "date")
    if no_matter or not by_hand or _alike(field, mine, their):
        # The fuller of the two, such as a round with its cards.
        written = {json.dumps(v, sort_keys=True): v for v in (mine, their) if v is not None}
        return written[max(written, key=lambda text: (len(text), text))]
    return NotImplemented


def translated(
    value: Any,
    translate: Callable[[str, Any], Any],
    keys: Mapping[str, str] = IN_RECORDS,
    kind: str | None = None,
) -> Any:
    """`value`, with each reference put through `translate`, which is also given its kind."""
    if isinstance(value, dict):
        return {key: translated(its, translate, keys, keys.get(key)) for key, its in value.items()}
    if isinstance(value, list) and (kind or (value and isinstance(value[0], dict))):
        return [translated(item, translate, keys, kind) for item in value]
    return translate(kind, value) if kind and value is not None else value


def needs(version: Version) -> Iterator[str]:
    """The records that must be there for this one to be stored."""
    yield from filter(None, (version[column] for column in NEEDED[version.kind]))
    if version.kind is Kind.SESSION:
        yield from version["players"] or ()
    if version["merged"]:
        yield version["merged"]["kept_id"]
