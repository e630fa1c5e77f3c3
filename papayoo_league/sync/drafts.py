"""A merge while it is being worked out, before anything is stored."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from papayoo_league.sync import versions
from papayoo_league.sync.copies import Copy, Versions
from papayoo_league.sync.records import Fields, Kind
from papayoo_league.sync.versions import Version

Disputed = dict[str, set[str]]
"""For each record, by uid, its fields that are in dispute."""
Changes = dict[str, tuple[Version, Version]]
"""By uid, each record's version before and after."""
TYPED_TWICE = "typed_twice"
"""Marks the merge of a newcomer who was added on two copies."""


class Why(StrEnum):
    """Why two copies conflict. Where several apply, the first is given."""

    NAME = "same_name"
    DRAW = "rival_draws"
    CLOSED = "closed_league"
    GAME = "same_game"
    VOIDED = "twins_voided"
    CHANGE = "rival_changes"


@dataclass
class Clash:
    """Fields that must all be taken from one copy, unless it `allows_both`."""

    why: Why
    fields: Disputed
    allows_both: bool = False


@dataclass
class Offer:
    """The other copy's versions. A `whole` offer leaves out only what is the same here."""

    versions: Versions
    whole: bool = False
    source: str = ""
    anonymised: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Newcomers on one copy, each with the player of that name whom the other has anonymised."""


@dataclass
class Draft:
    """Three views of each record: `ours`, `their` version, and the result, as `draft[uid]`."""

    ours: Copy
    offer: Offer
    held: Disputed
    merged: Versions = dataclasses.field(default_factory=dict)
    rivals: Disputed = dataclasses.field(default_factory=dict)
    notes: list[str] = dataclasses.field(default_factory=list)
    same_players: list[str] = dataclasses.field(default_factory=list)
    """Those who were found to have been added on both copies."""

    def __post_init__(self) -> None:
        self.ours.load(self.offer.versions)
        for uid, theirs in self.offer.versions.items():
            merged, rivals = versions.merge(self.ours[uid], theirs, self.held.get(uid, ()))
            self.merged[uid] = merged
            if rivals:
                self.rivals[uid] = rivals
        self._keep_what_is_needed()

    def __getitem__(self, uid: str) -> Version:
        return self.merged[uid] if uid in self.merged else self.ours[uid]

    def their(self, uid: str) -> Version:
        return self.offer.versions[uid] if uid in self.offer.versions else self.ours[uid]

    def either(self, uid: str) -> Version:
        """Our version, or theirs if we have none."""
        return self.ours[uid] or self.their(uid)

    def offered(self, kind: Kind) -> Iterator[tuple[str, Version, Version]]:
        """Each record of that kind that may differ, with our version and theirs."""
        for uid, theirs in list(self.offer.versions.items()):
            if theirs.kind is kind:
                yield uid, self.ours[uid], theirs

    def all_of(self, kind: Kind) -> Versions:
        return {uid: self[uid] for uid in sorted(self.ours.all_of(kind)) if self[uid]}

    def needing(self, uids: Iterable[str]) -> dict[str, list[str]]:
        """For each of these records, those that need it in any of the three views."""
        wanted = set(uids)
        found = defaultdict(list)
        for uid in sorted({*self.ours.needing(wanted), *self.merged}) if wanted else ():
            views = (self.ours[uid], self.their(uid), self[uid])
            for needed in wanted.intersection(n for one in views for n in versions.needs(one)):
                found[needed].append(uid)
        return found

    def differing(self, uids: Iterable[str]) -> Disputed:
        found = {uid: versions.differing(self.ours[uid], self.their(uid)) for uid in uids}
        return {uid: fields for uid, fields in found.items() if fields}

    def change(self, uid: str, fields: Fields) -> None:
        if fields := {field: value for field, value in fields.items() if self[uid][field] != value}:
            self.merged[uid] = self[uid].changed(fields)

    def remove(self, uid: str) -> None:
        self.merged[uid] = versions.removed(self[uid])

    def person(self, player: str) -> str:
        """The player whom a duplicate now is."""
        passed = set()
        while (merged := self[player]["merged"]) and player not in passed:
            passed.add(player)
            player = merged["kept_id"]
        return player

    def people(self, session: Version) -> list[str]:
        return [self.person(player) for player in session["players"] or ()]

    def people_in(self, session: Version, seats: Iterable[int]) -> list[str]:
        return [self.person(session["players"][seat]) for seat in seats]

    def _keep_what_is_needed(self) -> None:
        """What one copy removed stays if the other has gone on using it."""
        gone = [uid for uid, version in self.merged.items() if self.ours[uid] and not version]
        waiting = [*self.merged, *self.ours.needing(gone)]
        waiting += self.ours.all_of(Kind.PLAYER) if gone else ()
        looked_at = set(waiting)
        while waiting:
            for needed in versions.needs(self[waiting.pop()]):
                if not self[needed] and needed not in self.held:
                    waiting += self._restore(needed)
        self._drop_removed_imports(looked_at)

    def _restore(self, uid: str) -> list[str]:
        side = self.ours.__getitem__ if self.ours[uid] else self.their
        back = [uid]
        if side(uid).kind is Kind.TOURNAMENT:
            entrants = (one for one, _ours, _theirs in self.offered(Kind.ENTRANT))
            back += [one for one in entrants if side(one)["tournament_id"] == uid and not self[one]]
        for one in back:
            self.merged[one] = versions.restored(side(one), self[one])
        return back

    def _drop_removed_imports(self, uids: Iterable[str]) -> None:
        """A session outlives its import."""
        for uid in uids:
            if records := self[uid]["imported"]:
                kept = [one for one in records if self[one["import_id"]]]
                self.change(uid, {"imported": kept or None})


def was_typed_twice(player: Version) -> bool:
    return bool(player["merged"]) and TYPED_TWICE in player["merged"]["moved"]


def pooled(*disputes: Mapping[str, set[str]]) -> Disputed:
    found: Disputed = {}
    for disputed in disputes:
        for uid, fields in disputed.items():
            found.setdefault(uid, set()).update(fields)
    return found
