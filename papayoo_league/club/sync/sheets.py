"""Score sheets that do not merge: changes that exclude each other, and one game typed twice."""

from collections import defaultdict
from collections.abc import Iterator

from papayoo_league.club.sync import versions
from papayoo_league.club.sync.drafts import Clash, Draft, Why
from papayoo_league.club.sync.versions import Version
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import look_alike
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage import things
from papayoo_league.storage.things import PENALTY, ROUND, Ending, Kind, Parts

Hand = tuple[tuple[str, int], ...]
"""Who took what, in a round or over a whole game."""
Pair = tuple[str, Version, Version]
"""A session's uid, with our version and theirs."""


def clashes(draft: Draft) -> Iterator[Clash]:
    for uid, ours, theirs in draft.offered(Kind.SESSION):
        if ours and theirs and (parts := _exclusive(draft, uid, ours, theirs)):
            yield Clash(Why.CHANGE, {uid: parts})
    yield from _games_played_on_twice(draft)
    yield from _games_typed_twice(draft)


def end_what_was_taken_over(draft: Draft) -> None:
    """Only one session of a game is being played: the last that either copy left unfinished."""
    parts = [uid for uid in draft.merged if _is_unfinished(draft[uid])]
    for uid in parts:
        parts += (one for one in draft.needing([uid])[uid] if one not in parts)
    for uid in [uid for uid in parts if _is_unfinished(draft[uid])]:
        while uid := draft[uid]["continues_id"]:
            if _is_unfinished(draft[uid]):
                draft.change(uid, things.ending_of(draft[uid].parts, Status.FINISHED))


def _is_unfinished(version: Version) -> bool:
    is_session = bool(version) and version.kind is Kind.SESSION
    return is_session and things.status_of(version.parts) in UNFINISHED


def note_games_voided_twice(draft: Draft) -> None:
    """A game that was typed twice counts nowhere if each copy voided a different one."""
    offered = list(draft.offered(Kind.SESSION))
    voided = [uid for uid, ours, _theirs in offered if _is_void(draft[uid]) and not _is_void(ours)]
    if not voided:
        return
    near = draft.ours.played_on(draft[uid]["date"] for uid in voided)
    holders = defaultdict(list)
    for uid in sorted({*near, *(uid for uid, _ours, _theirs in offered)}):
        for hand in _hands(draft, draft[uid].without("ending")):
            holders[hand].append(uid)
    sentence = _(
        "Sessions {ids} look like one game that was entered twice, and both are now void. "
        "If it should count, reopen one of them."
    )
    for twins in sorted({tuple(uids) for uids in holders.values() if len(uids) > 1}):
        if all(_is_void(draft[uid]) for uid in twins) and not set(twins).isdisjoint(voided):
            ids = sorted(draft.ours.id_of(Kind.SESSION, uid) for uid in twins)
            draft.notes.append(sentence.format(ids=listing(ids)))


def _is_void(session: Version) -> bool:
    return bool(session) and not is_live(session)


def dealt(session: Version) -> int:
    return things.progress_of(session.parts).dealt if session else 0


def is_live(session: Version) -> bool:
    return bool(session) and session["ending"] != Ending.VOID


def _exclusive(draft: Draft, uid: str, ours: Version, theirs: Version) -> set[str]:
    differing, disputed = versions.differing(ours, theirs), set()
    for one, other in ((ours, theirs), (theirs, ours)):
        changed = one.news(other) & differing
        played = {
            p for p in other.news(one) & differing if p.startswith((ROUND, PENALTY, "totals"))
        }
        if played and "players" in changed and _are_other_seats(draft, one, other):
            return differing
        if played and "ending" in changed and not is_live(one) and dealt(other) > dealt(one):
            disputed |= played | {"ending"}
    held = disputed | draft.held.get(uid, set()) | draft.rivals.get(uid, set())
    # Whichever version of the held parts is kept, the sheet must be whole.
    for version in (ours, theirs):
        parts = draft[uid].parts | {part: version[part] for part in held}
        if not is_whole({part: value for part, value in parts.items() if value is not None}):
            return differing
    return disputed


def _are_other_seats(draft: Draft, changed: Version, other: Version) -> bool:
    """Points go by seat. They still fit if a wrong name was put right during the game."""
    new, old = draft.people(changed), draft.people(other)
    if new == old or len(new) != len(old):
        return new != old
    return not dealt(changed) or any(a != b and a in old for a, b in zip(new, old, strict=True))


def is_whole(session: Parts) -> bool:
    seats, rounds, totals = session["players"], things.rounds_of(session), things.totals_of(session)
    columns = [played["points"] for played in rounds.values()] + [totals]
    return (
        list(rounds) == list(range(1, len(rounds) + 1))
        and not (rounds and totals)
        and all(points is None or len(points) == len(seats) for points in columns)
        and all(played["dealer"] < len(seats) for played in rounds.values())
        and all(seat < len(seats) for seat, _points, _reason in things.penalties_of(session))
        and session["first_dealer"] < len(seats)
    )


def _games_played_on_twice(draft: Draft) -> Iterator[Clash]:
    """The players changed on one copy, while the other played on or changed them otherwise."""
    sequels = defaultdict(list)
    for uid, ours, theirs in draft.offered(Kind.SESSION):
        if is_live(ours) != is_live(theirs) and is_live(draft[uid]) and draft[uid]["continues_id"]:
            sequels[draft[uid]["continues_id"]].append((uid, is_live(ours)))
    for first, found in sequels.items():
        ours, theirs = draft.ours[first], draft.their(first)
        sides = {is_ours for _uid, is_ours in found}
        split, other = (ours, theirs) if True in sides else (theirs, ours)
        played_on = dealt(other) > dealt(split) and other.news(split)
        if ours and theirs and (len(sides) > 1 or played_on):
            yield Clash(Why.CHANGE, draft.differing([first, *(uid for uid, _ours in found)]))


def _games_typed_twice(draft: Draft) -> Iterator[Clash]:
    offered = sorted(draft.offered(Kind.SESSION), key=lambda one: draft[one[0]]["turn"] or 0)
    offered = [one for one in offered if is_live(draft[one[0]]) and is_whole(draft[one[0]].parts)]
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
    if not is_live(session) or not (so_far := things.progress_of(session.parts)).counted:
        return set()
    scored = [played["points"] for played in things.rounds_of(session.parts).values()]
    people = draft.people(session)
    return {
        tuple(sorted(zip(people, points, strict=True)))
        for points in filter(None, [*scored, so_far.totals])
    }


def _by_points(session: Version, hand: Hand) -> tuple[object, ...]:
    return (session["date"], *sorted(points for _player, points in hand))


def _is_the_same(draft: Draft, one: Hand, other: Hand) -> bool:
    """The same players took the same points, though a name was typed otherwise, or forgotten."""
    odd, others = set(one) - set(other), set(other) - set(one)

    def could_be_one(*uids: str) -> bool:
        a, b = (draft[uid] or draft.ours[uid] or draft.their(uid) for uid in uids)
        is_new = any(bool(draft.ours[uid]) != bool(draft.their(uid)) for uid in uids)
        is_unsure = a["anonymised"] or b["anonymised"] or (is_new and len(odd) == 1)
        return bool(is_unsure) or look_alike(a["name"], b["name"])

    return all(any(points == its and could_be_one(a, b) for b, its in others) for a, points in odd)


def _imports_of(draft: Draft, ours: Version, theirs: Version) -> list[str]:
    """One file imported on both copies is one question, not one for each game in it."""
    alike = ours["imported"] and theirs["imported"] and _hands(draft, ours) == _hands(draft, theirs)
    return [one["imported"][0]["import_id"] for one in (ours, theirs)] if alike else []
