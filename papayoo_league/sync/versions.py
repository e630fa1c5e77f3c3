"""One copy's version of a thing, and merging two of them part by part.

A part keeps the stamps of all its changes. If one version's include the other's, it is the later.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from papayoo_league.storage import random_ids
from papayoo_league.sync.records import PENALTY, ROUND, Kind, Parts, is_closed
from papayoo_league.sync.tracking import EXISTS, UNSTAMPED

_NO_STAMPS: frozenset[str] = frozenset()
# Begins the stamp of a change that a sync made by itself. Any person's change outranks it.
_BY_SYNC = "~"

# Where both copies changed one of these parts, there is nothing to ask.
_POOLED = {
    *("names", "distinct_from", "new_players"),
    *("apart_from", "stood_up", "groups", "groups_apart"),
}
_EITHER_WILL_DO = {
    *("turn", "started_at", "planned", "cut_short_from", "first_dealer"),
    *("plan", "terms", "seed", "gone_before", "anonymised", "number", "final_table"),
}


@dataclass(frozen=True)
class Version:
    """`parts` refer to other things by uid. A thing that is not there has none."""

    kind: Kind
    parts: Parts = field(default_factory=dict)
    stamps: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __getitem__(self, part: str) -> Any:
        return self.parts.get(part)

    def stamps_of(self, part: str) -> frozenset[str]:
        return self.stamps.get(part, _NO_STAMPS)

    def news(self, other: "Version") -> set[str]:
        """The parts that a person changed here, unknown to `other`."""
        return {
            part
            for part, stamps in self.stamps.items()
            if any(not stamp.startswith(_BY_SYNC) for stamp in stamps - other.stamps_of(part))
        }

    def is_behind(self, other: "Version") -> bool:
        """Whether `other` has seen all of this version."""
        seen = all(stamps <= other.stamps_of(part) for part, stamps in self.stamps.items())
        return seen and (not self or bool(other or other.stamps))

    def changed(self, parts: Parts, *, by_sync: bool = True) -> "Version":
        """With these parts set, and stamped afresh."""
        stamp = _BY_SYNC * by_sync + random_ids.stamp()
        values = {part: value for part, value in (self.parts | parts).items() if value is not None}
        stamps = {part: self.stamps_of(part) | {stamp} for part in parts}
        return Version(self.kind, values, {**self.stamps, **stamps})

    def without(self, *parts: str) -> "Version":
        """As it was before these parts were ever set."""
        values = {part: value for part, value in self.parts.items() if part not in parts}
        return Version(self.kind, values, {p: s for p, s in self.stamps.items() if p not in parts})


def differing(ours: Version, theirs: Version) -> set[str]:
    """The parts that people would see to differ, or `EXISTS` if only one copy has the thing."""
    if bool(ours) != bool(theirs):
        return {EXISTS}
    parts = {*ours.parts, *theirs.parts} - {
        UNSTAMPED,
        "turn",
        "started_at",
        "imported",
        "final_table",
    }
    return {part for part in parts if not _alike(part, ours[part], theirs[part])}


def merge(ours: Version, theirs: Version, held: Collection[str] = ()) -> tuple[Version, set[str]]:
    """The merged version, and its rival parts. Those, and the `held` ones, stay ours."""
    if bool(ours) != bool(theirs) and EXISTS in held:
        return ours, set()
    if not (ours and theirs):
        merged = _where_one_is_missing(ours, theirs)
        return (merged if ours else merged.without(*held)), set()
    parts, stamps, rivals, settled = {}, {}, set(), {}
    for part in {*ours.parts, *theirs.parts, *ours.stamps, *theirs.stamps}:
        mine, their = ours.stamps_of(part), theirs.stamps_of(part)
        parts[part], stamps[part] = ours[part], mine | their
        if part in held:
            stamps[part] = mine
        elif part == UNSTAMPED:
            parts[part] = max(ours[part] or "", theirs[part] or "")
        elif mine < their:
            parts[part] = theirs[part]
        elif their <= mine or ours[part] == theirs[part]:
            continue
        elif (value := _reconciled(part, ours, theirs)) is not NotImplemented:
            settled[part] = value
        else:
            rivals.add(part)
            stamps[part] = mine
    values = {part: value for part, value in parts.items() if value is not None}
    merged = Version(ours.kind, values, {part: its for part, its in stamps.items() if its})
    return (merged.changed(settled) if settled else merged), rivals


def restored(survivor: Version, gone: Version, *, by_sync: bool = True) -> Version:
    """`survivor`, marked as later than the removal, and than all that was removed with it."""
    unseen = [part for part, stamps in gone.stamps.items() if stamps - survivor.stamps_of(part)]
    later = replace(survivor, stamps=_seen_and_gone(survivor, gone).stamps)
    return later.changed({part: survivor[part] for part in (EXISTS, *unseen)}, by_sync=by_sync)


def removed(*versions: Version, by_sync: bool = True) -> Version:
    """A removal that has seen all of these."""
    return _seen_and_gone(*versions).changed({EXISTS: None}, by_sync=by_sync)


def decided(ours: Version, theirs: Version, winners: Mapping[str, Version]) -> Version:
    """Their version, with each of these parts as its winner has it, and later than both."""
    if bool(ours) == bool(theirs):
        parts = {part: winner[part] for part, winner in winners.items() if part != EXISTS}
        seen = {part: ours.stamps_of(part) | theirs.stamps_of(part) for part in parts}
        later = replace(theirs, stamps={**theirs.stamps, **seen})
        return later.changed(parts, by_sync=False) if ours else theirs
    if winner := winners.get(EXISTS, next(iter(winners.values()))):
        return restored(winner, theirs if winner is ours else ours, by_sync=False)
    return removed(ours, theirs, by_sync=False)


def _seen_and_gone(*versions: Version) -> Version:
    parts = {part for version in versions for part in version.stamps}
    stamps = {p: _NO_STAMPS.union(*(version.stamps_of(p) for version in versions)) for p in parts}
    return Version(versions[0].kind, {}, stamps)


def _where_one_is_missing(ours: Version, theirs: Version) -> Version:
    there, gone = (ours, theirs) if ours else (theirs, ours)
    if there and gone.stamps_of(EXISTS) <= there.stamps_of(EXISTS):
        return there
    # An edit beats a removal that had not seen it.
    return restored(there, gone) if there and there.news(gone) else _seen_and_gone(ours, theirs)


def _alike(part: str, one: Any, other: Any) -> bool:
    """The same points are the same round, whenever and however they were typed."""
    if part == "closed":
        return is_closed({part: one}) == is_closed({part: other})
    if one is None or other is None:
        return one is other
    if part.startswith(PENALTY):
        return True
    if part.startswith(ROUND):
        return all(one[key] == other[key] for key in ("seats", "points"))
    return bool(one["kept_id"] == other["kept_id"] if part == "merged" else one == other)


def _reconciled(part: str, ours: Version, theirs: Version) -> Any:
    """The value for a part that both copies changed, or NotImplemented if someone must choose."""
    mine, their = ours[part], theirs[part]
    if part in ("name", "names") and (forgotten := [v for v in (ours, theirs) if v["anonymised"]]):
        return min(forgotten, key=lambda version: version["name"])[part]
    if part in _POOLED:
        return sorted({*(mine or ()), *(their or ())})
    if part == "imported":
        return list({one["import_id"]: one for one in (*(mine or ()), *(their or ()))}.values())
    by_hand = [a for a, b in ((ours, theirs), (theirs, ours)) if part in a.news(b)]
    if len(by_hand) == 1:
        return by_hand[0][part]
    if part.startswith(PENALTY) and None in (mine, their):
        was_cancelled = ours.stamps_of(part) & theirs.stamps_of(part)
        return None if was_cancelled else mine or their
    no_matter = part in _EITHER_WILL_DO or (ours.kind, part) == (Kind.ROTATION, "date")
    if no_matter or not by_hand or _alike(part, mine, their):
        # The fuller of the two, such as a round with its cards.
        written = {json.dumps(v, sort_keys=True): v for v in (mine, their) if v is not None}
        return written[max(written, key=lambda text: (len(text), text))]
    return NotImplemented
