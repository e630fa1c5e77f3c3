"""Conflicts between score sheets: changes that exclude each other, and one game typed twice."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from operator import eq

from papayoo_league.i18n import _, listing
from papayoo_league.rules import games
from papayoo_league.rules.names import look_alike
from papayoo_league.sync import records, versions
from papayoo_league.sync.drafts import Clash, Draft, Why
from papayoo_league.sync.records import PENALTY, ROUND, Ending, Fields, Kind
from papayoo_league.sync.versions import Version

Hand = tuple[tuple[str, int], ...]
"""Who took what, in a round or over a whole game."""
Pair = tuple[str, Version, Version]
"""A session's uid, with our version and theirs."""
TWIN_OF = "twin of "
"""With the kept session's uid, the field that is stamped on one discarded as its duplicate."""


def clashes(draft: Draft) -> Iterator[Clash]:
    for uid, ours, theirs in draft.offered(Kind.SESSION):
        if ours and theirs and (fields := _exclusive(draft, uid, ours, theirs)):
            yield Clash(Why.CHANGE, {uid: fields})
    yield from _games_typed_twice(draft)
    yield from _discarded_and_edited(draft)
    for twins in _voided_twins(draft):
        if all(
            any(is_live(view(uid)) for uid in twins)
            for view in (draft.ours.__getitem__, draft.their)
        ):
            yield Clash(Why.VOIDED, {uid: {"ending"} for uid in twins}, allows_both=True)


def _discarded_and_edited(draft: Draft) -> Iterator[Clash]:
    """Any other edit brings a removed session back. This one would then count twice."""
    for uid, ours, theirs in draft.offered(Kind.SESSION):
        gone, edited = (theirs, ours) if ours else (ours, theirs)
        marks = [one for one in gone.unseen_changes(edited) if one.startswith(TWIN_OF)]
        if marks and not gone and is_live(draft[uid]):
            twins = {mark.removeprefix(TWIN_OF) for mark in marks} & draft.offer.versions.keys()
            alone = [one for one in twins if bool(draft.ours[one]) != bool(draft.their(one))]
            yield Clash(Why.GAME, draft.differing([uid, *alone]), allows_both=True)


def note_games_voided_twice(draft: Draft) -> None:
    """Where nobody is left to differ: each copy voided the only one that it had, or both."""
    sentence = _(
        "Sessions {ids} look like one game that was entered twice, and both are now void. "
        "If it should count, reopen one of them."
    )
    for twins in _voided_twins(draft):
        ids = sorted(draft.ours.id_of(Kind.SESSION, uid) for uid in twins)
        draft.notes.append(sentence.format(ids=listing(ids)))


def _voided_twins(draft: Draft) -> list[tuple[str, ...]]:
    """Each game that was typed more than once, and that this merge would leave counting nowhere."""
    offered = list(draft.offered(Kind.SESSION))
    voided = [uid for uid, ours, _theirs in offered if _is_void(draft[uid]) and not _is_void(ours)]
    near = draft.ours.played_on(draft[uid]["date"] for uid in voided)
    holders = defaultdict(list)
    for uid in sorted({*near, *(uid for uid, _ours, _theirs in offered)}) if voided else ():
        is_readable = draft[uid] and is_whole(draft[uid].fields)
        for hand in _hands(draft, draft[uid].without("ending")) if is_readable else ():
            holders[hand].append(uid)
    return [
        twins
        for twins in sorted({tuple(uids) for uids in holders.values() if len(uids) > 1})
        if all(_is_void(draft[uid]) for uid in twins) and not set(twins).isdisjoint(voided)
    ]


def _is_void(session: Version) -> bool:
    return bool(session) and not is_live(session)


def dealt(session: Version) -> int:
    return games.dealt(records.lines_of(session.fields))


def is_live(session: Version) -> bool:
    return bool(session) and session["ending"] != Ending.VOID


def _exclusive(draft: Draft, uid: str, ours: Version, theirs: Version) -> set[str]:
    differing, disputed = versions.differing(ours, theirs), set()
    for one, other in ((ours, theirs), (theirs, ours)):
        changed = one.unseen_changes(other) & differing
        theirs_too = other.unseen_changes(one) & differing
        played = {field for field in theirs_too if field.startswith((ROUND, PENALTY))}
        by_seat = played or theirs_too & {"seated", "players"}
        if by_seat and "players" in changed and _are_other_seats(draft, one, other):
            return differing
        # A line of totals was worked out from the lines that its copy had.
        lines = (one[field] for field in changed if field.startswith(ROUND) and not other[field])
        if any(line and line["totals_of"] for line in lines) and any(
            p.startswith(ROUND) for p in played
        ):
            return differing
        if played and "ending" in changed and not is_live(one) and dealt(other) > dealt(one):
            disputed |= played | {"ending"}
    held = disputed | draft.held.get(uid, set()) | draft.rivals.get(uid, set())
    # A round that the two copies number differently must not go through under one number only.
    numbered = {field for field in differing if field.startswith(ROUND)}
    mine, their = ([x["points"] for p in numbered if (x := one[p])] for one in (ours, theirs))
    if held & numbered and any(points in their for points in filter(None, mine)):
        disputed |= numbered
        held |= numbered
    # Whichever version of the held fields is kept, the sheet must be whole.
    for version in (ours, theirs):
        fields = draft[uid].fields | {field: version[field] for field in held}
        if not is_whole({field: value for field, value in fields.items() if value is not None}):
            return differing
    return disputed


def _are_other_seats(draft: Draft, changed: Version, other: Version) -> bool:
    """Points go by seat. They still fit if someone joined the game, or a name was put right."""
    new, old = draft.people(changed), draft.people(other)
    if not dealt(changed) or len(new) < len(old) or "players" in other.unseen_changes(changed):
        return new != old
    return any(a != b and a in old for a, b in zip(new, old, strict=False))


def is_whole(session: Fields) -> bool:
    seats, lines = len(session["players"]), records.lines_of(session)
    numbers = accumulate((line.rounds for line in lines), initial=1)
    seatings = [session["seated"], *(line.seats for line in lines)]
    return (
        all(map(eq, records.rounds_of(session), numbers))
        and all(seat < seats for seating in seatings for seat in seating)
        and all(seat < seats for seat, _points, _reason in records.penalties_of(session))
    )


def _games_typed_twice(draft: Draft) -> Iterator[Clash]:
    offered = sorted(draft.offered(Kind.SESSION), key=lambda one: draft[one[0]]["turn"] or 0)
    offered = [one for one in offered if is_live(draft[one[0]]) and is_whole(draft[one[0]].fields)]
    ours_alone = defaultdict(list)
    for uid, ours, theirs in (*offered, *_come_since(draft, offered)):
        for hand in _brought(draft, uid, ours, theirs):
            ours_alone[_by_points(ours, hand)].append((uid, hand))
    paired = set()
    for uid, ours, theirs in offered if ours_alone else ():
        twins = (
            other
            for hand in _brought(draft, uid, theirs, ours)
            for other, its in ours_alone.get(_by_points(theirs, hand), ())
            if other != uid and other not in paired and _is_the_same(draft, hand, its)
        )
        if twin := next(twins, None):
            paired.add(twin)
            draft.offer.versions.setdefault(twin, Version(Kind.SESSION))
            both = [twin, uid, *_imports_of(draft, draft.ours[twin], theirs)]
            yield Clash(Why.GAME, draft.differing(both), allows_both=True)


def _come_since(draft: Draft, offered: list[Pair]) -> Iterator[Pair]:
    """While a game was held back, its twin may have been typed here, or come from a third copy."""
    nights = {theirs["date"] for _uid, _ours, theirs in offered if theirs}
    for uid in () if draft.offer.whole else draft.ours.played_on(nights):
        if uid not in draft.offer.versions:
            yield uid, draft.ours[uid], Version(Kind.SESSION)


def _brought(draft: Draft, uid: str, by: Version, other: Version) -> list[Hand]:
    """The hands that only one copy has, and that the merge would keep."""
    if not is_live(by):
        return []
    return sorted((_hands(draft, by) - _hands(draft, other)) & _hands(draft, draft[uid]))


def _hands(draft: Draft, session: Version) -> set[Hand]:
    if not is_live(session) or not (so_far := records.progress_of(session.fields)).counted:
        return set()
    scored = [(line.seats, line.points) for line in records.lines_of(session.fields) if line.points]
    played = [seat for seat, rounds in enumerate(so_far.rounds) if rounds]
    return {
        tuple(sorted(zip(draft.people_in(session, seats), points, strict=True)))
        for seats, points in [*scored, (played, [so_far.totals[seat] for seat in played])]
    }


def _by_points(session: Version, hand: Hand) -> tuple[object, ...]:
    return (session["date"], *sorted(points for _player, points in hand))


def _is_the_same(draft: Draft, one: Hand, other: Hand) -> bool:
    """The same players took the same points, though a name was typed otherwise, or forgotten."""
    odd, others = set(one) - set(other), set(other) - set(one)

    def could_be_one(*uids: str) -> bool:
        a, b = (draft[uid] or draft.either(uid) for uid in uids)
        is_new = any(bool(draft.ours[uid]) != bool(draft.their(uid)) for uid in uids)
        is_unsure = a["anonymised"] or b["anonymised"] or (is_new and len(odd) == 1)
        return bool(is_unsure) or look_alike(a["name"], b["name"])

    return all(any(points == its and could_be_one(a, b) for b, its in others) for a, points in odd)


def _imports_of(draft: Draft, ours: Version, theirs: Version) -> list[str]:
    """One file imported on both copies is one question, not one for each game in it."""
    alike = ours["imported"] and theirs["imported"] and _hands(draft, ours) == _hands(draft, theirs)
    return [one["imported"][0]["import_id"] for one in (ours, theirs)] if alike else []
