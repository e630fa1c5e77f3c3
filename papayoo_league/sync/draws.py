"""Conflicts between seatings: one rotation or one night, drawn differently on two copies."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

from papayoo_league.sync import records, score_sheets
from papayoo_league.sync.drafts import Clash, Disputed, Draft, Why
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

View = Callable[[str], Version]


def clashes(draft: Draft) -> Iterator[Clash]:
    rotations = {uid for uid, _ours, _theirs in draft.offered(Kind.ROTATION)}
    for _uid, ours, theirs in draft.offered(Kind.SESSION):
        rotations.update(filter(None, (ours["rotation_id"], theirs["rotation_id"])))
    tables = draft.needing(rotations)
    for rotation in sorted(rotations):
        if _is_contested(draft, rotation, tables[rotation]):
            disputed = _differences(draft, rotation, tables[rotation])
            for later in sorted(rotations):
                if _follows(draft, later, rotation):
                    disputed |= _differences(draft, later, tables[later])
            yield Clash(Why.DRAW, disputed)
    yield from _nights_seated_twice(draft, {uid: tables[uid] for uid in sorted(rotations)})


def drop_empty(draft: Draft) -> None:
    """A seating whose every table was discarded goes too. One that waits for them is not taken."""
    emptied = {
        version["rotation_id"]
        for uid, ours, theirs in draft.offered(Kind.SESSION)
        for version in (ours, theirs)
        if version["rotation_id"] and not draft[uid]
    }
    emptied |= {uid for uid, _ours, _theirs in draft.offered(Kind.ROTATION)}
    tables = draft.needing(emptied)
    for rotation in sorted(emptied, key=lambda uid: (-(draft[uid]["number"] or 0), uid)):
        if draft[rotation] and not any(draft[uid] for uid in tables[rotation]):
            event = draft[rotation]["tournament_id"]
            others = draft.needing([event])[event] if event else ()
            if any(draft[uid] and _follows(draft, uid, rotation) for uid in others):
                continue
            if draft.ours[rotation] or draft.held.keys().isdisjoint(tables[rotation]):
                draft.remove(rotation)
            else:
                draft.merged[rotation] = draft.ours[rotation]


def _follows(draft: Draft, later: str, rotation: str) -> bool:
    one, other = draft.either(later), draft.either(rotation)
    same_event = one["tournament_id"] and one["tournament_id"] == other["tournament_id"]
    return bool(one.kind is Kind.ROTATION and same_event and one["number"] > other["number"])


def _seating(draft: Draft, session: Version) -> tuple[object, ...]:
    return (draft.people(session), session["table_number"], score_sheets.is_live(session))


def _differences(draft: Draft, rotation: str, tables: list[str]) -> Disputed:
    moved = [u for u in tables if _seating(draft, draft.ours[u]) != _seating(draft, draft.their(u))]
    return draft.differing([rotation, *moved])


def _is_contested(draft: Draft, rotation: str, tables: list[str]) -> bool:
    def seatings(view: View) -> list[tuple[object, ...]]:
        return [_seating(draft, view(uid)) for uid in tables]

    if "final" in draft.rivals.get(rotation, ()):
        return True
    if seatings(draft.__getitem__) == seatings(draft.ours.__getitem__):
        return False
    in_a_tournament = bool(draft.either(rotation)["tournament_id"])
    live = [draft[uid] for uid in tables if score_sheets.is_live(draft[uid])]
    live = [session for session in live if score_sheets.is_whole(session.fields)]
    seats_twice = _seats_anyone_twice(draft, live, in_a_tournament=in_a_tournament)
    if seatings(draft.__getitem__) == seatings(draft.their):
        # Tables that were held back come without the others, which may have changed here since.
        return seats_twice and in_a_tournament and not draft.offer.whole
    # One copy played at a table that the other had taken back, with others that are now gone.
    was_removed = (
        not version and version.stamps
        for uid in tables
        if draft[uid]
        for version in (draft.ours[uid], draft.their(uid))
    )
    return any(was_removed) or seats_twice


def _seats_anyone_twice(draft: Draft, sessions: list[Version], *, in_a_tournament: bool) -> bool:
    """Or has two games at one table. On a club night, people may go on to another table."""
    tables = defaultdict(set)
    for session in sessions:
        seatings = [*(line.seats for line in records.lines_of(session.fields)), session["seated"]]
        for seats in seatings if in_a_tournament else seatings[:1]:
            for player in draft.people_in(session, seats):
                tables[player].add(session["table_number"])
    numbers = {session["table_number"] for session in sessions}
    return len(numbers) < len(sessions) or any(len(own) > 1 for own in tables.values())


def _nights_seated_twice(draft: Draft, tables: dict[str, list[str]]) -> Iterator[Clash]:
    """Seatings that were both played followed each other. One that was not is a rival."""
    nights: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for uid in tables:
        ours, theirs = draft.ours[uid], draft.their(uid)
        if draft[uid] and not draft[uid]["tournament_id"] and bool(ours) != bool(theirs):
            nights[draft[uid]["date"]][bool(theirs)].append(uid)
    for sides in nights.values():
        for one, other in product(*sides):
            live = (
                [draft[u] for u in tables[r] if score_sheets.is_live(draft[u])]
                for r in (one, other)
            )
            if draft[one]["number"] == draft[other]["number"] and any(
                not (score_sheets.dealt(a) and score_sheets.dealt(b))
                and {*draft.people(a)} & {*draft.people(b)}
                for a, b in product(*live)
            ):
                yield Clash(Why.DRAW, draft.differing([one, other]), allows_both=True)
