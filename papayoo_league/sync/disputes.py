"""A conflict between two copies, as people see it: each record in dispute, ours beside theirs."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import zip_longest

from papayoo_league.club.history import State
from papayoo_league.club.people import roster
from papayoo_league.club.play import changes
from papayoo_league.club.play.conflicts import Keep
from papayoo_league.rules.limits import ROUND_POINTS
from papayoo_league.storage.models import StoredConflict
from papayoo_league.sync import records, versions
from papayoo_league.sync.drafts import Clash, Draft, Why
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version


@dataclass(frozen=True)
class Dispute:
    """The two versions, written as the history writes a state. `id` is that of our version."""

    kind: Kind
    id: int | None
    ours: State | None
    theirs: State | None


@dataclass(frozen=True)
class SyncConflict:
    id: int
    kind: str
    why: Why
    at: dt.datetime
    source: str
    disputes: Sequence[Dispute]
    player_names: Mapping[int, str]
    choices: tuple[Keep, ...]
    kept: str | None

    @property
    def session_id(self) -> int | None:
        return next((one.id for one in self.disputes if one.kind is Kind.SESSION and one.id), None)

    def rounds_lost(self, keep: Keep) -> int:
        """How many rounds only the other version has."""
        sides = [(one.ours, one.theirs) for one in self.disputes if one.kind is Kind.SESSION]
        ours, theirs = ([pair[side] for pair in sides] for side in (0, 1))
        kept, lost = (ours, theirs) if keep is Keep.OURS else (theirs, ours)
        if keep is Keep.BOTH:
            return 0
        missing = _lines(lost) - _lines(kept)
        # A sheet that has only its totals may be the other's rounds, added up.
        missing -= Counter(_totals(state) for state in kept if state and len(state["rounds"]) > 1)
        return sum(map(sum, missing.elements())) // ROUND_POINTS

    def reopens(self, keep: Keep) -> bool:
        """Whether it opens a league, or a tournament, that one copy had ended."""
        states = [(one.ours, one.theirs) for one in self.disputes if one.ours and one.theirs]
        ended = [
            [bool(s and (s.get("closed") or s.get("finished"))) for s in pair] for pair in states
        ]
        return {Keep.OURS: [False, True], Keep.THEIRS: [True, False]}.get(keep) in ended

    @property
    def seen(self) -> str:
        """What a form was made from. If it has changed, its buttons mean something else."""
        return blake2b(repr(self.disputes).encode(), digest_size=8).hexdigest()


def _lines(sessions: Iterable[State | None]) -> Counter[tuple[int, ...]]:
    scored = (one["points"] for state in sessions if state for one in state["rounds"])
    return Counter(tuple(sorted(filter(None, points))) for points in scored if points)


def _totals(session: State) -> tuple[int, ...]:
    columns = zip_longest(*(one["points"] or () for one in session["rounds"]))
    return tuple(sorted(filter(None, (sum(filter(None, column)) for column in columns))))


def card(conflict: StoredConflict, draft: Draft, clash: Clash) -> SyncConflict:
    tx, found = draft.ours.tx, of(draft, clash)
    names = {
        draft.ours.id_of(Kind.PLAYER, uid): theirs["name"]
        for uid, _ours, theirs in draft.offered(Kind.PLAYER)
        if theirs
    }
    return SyncConflict(
        id=conflict.id,
        kind=conflict.kind,
        why=clash.why,
        at=tx.local(conflict.at),
        source=draft.offer.source,
        disputes=found,
        player_names=names | roster.all_names(tx),
        choices=(Keep.OURS, Keep.THEIRS, *[Keep.BOTH] * clash.allows_both),
        kept=None,
    )


def of(draft: Draft, clash: Clash) -> list[Dispute]:
    """Where each copy has a record that the other lacks, the two are set side by side."""

    def if_theirs_is_kept(uid: str) -> Version:
        """What is not in dispute is merged, whichever is kept."""
        ours, theirs = draft.ours[uid], draft.their(uid)
        if not (ours and theirs):
            return theirs or ours
        return versions.merge(theirs, ours, clash.fields.get(uid, ()))[0]

    found = []
    for kind in (Kind.CLUB, Kind.PLAYER, Kind.LEAGUE, Kind.TOURNAMENT, Kind.ENTRANT, Kind.SESSION):
        uids = [uid for uid in clash.fields if draft.ours[uid].kind is kind]
        uids.sort(key=lambda uid: _order(draft.either(uid)))
        ours = [uid for uid in uids if draft.ours[uid] and not draft.their(uid)]
        theirs = [uid for uid in uids if draft.their(uid) and not draft.ours[uid]]
        pairs = [(uid, uid) for uid in uids if draft.ours[uid] and draft.their(uid)]
        for one, other in [*pairs, *zip_longest(ours, theirs)]:
            dispute = Dispute(
                kind,
                draft.ours.id_of(kind, one) if one else None,
                _state(draft, one, draft.ours.__getitem__) if one else None,
                _state(draft, other, if_theirs_is_kept) if other else None,
            )
            found += [dispute] * (one != other or dispute.ours != dispute.theirs)
    return found


def _order(version: Version) -> tuple[object, ...]:
    return (version["date"] or "", version["table_number"] or 0, version["turn"] or 0)


def _state(draft: Draft, uid: str, view: Callable[[str], Version]) -> State:
    version = view(uid)
    fields = version.fields
    if version.kind is Kind.SESSION:
        state = changes.state(
            records.as_rows(Kind.SESSION, 0, fields | {"players": draft.people(version)})
        )
        if rotation := version["rotation_id"]:
            state |= {"rotation": view(rotation)["number"], "table": version["table_number"]}
    elif version.kind is Kind.PLAYER:
        state = {"player_id": uid, **{key: fields[key] for key in ("name", "guest", "active")}}
        state["merged_into"] = fields.get("merged", {}).get("kept_id")
    elif version.kind is Kind.ENTRANT:
        marks = ("player_id", "withdrawn", "checked_in", "disqualified", "pinned_table")
        state = {"name": view(fields["tournament_id"])["name"]} | {m: version[m] for m in marks}
    else:
        left_out = ("dates", "plan", "rounds", "final_table")
        state = {key: its for key, its in fields.items() if key not in left_out}
        state |= fields.get("dates", {}) | {"planned_rounds": version["rounds"]}
        state["closed"] = records.is_closed(fields)
    translated: State = versions.translated(state, draft.ours.id_of, versions.IN_HISTORY)
    return translated
