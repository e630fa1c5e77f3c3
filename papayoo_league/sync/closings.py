"""Conflicts over a league or a tournament that one copy ended while the other changed its games."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator

from papayoo_league.rules.dates import falls_on
from papayoo_league.sync import score_sheets, versions
from papayoo_league.sync.drafts import Clash, Disputed, Draft, Why, pooled, was_typed_twice
from papayoo_league.sync.records import Ending, Kind, is_closed, penalties_of
from papayoo_league.sync.tracking import EXISTS
from papayoo_league.sync.versions import Version

_NOT_IN_THE_TABLE = {"first_dealer", "table_number", "planned", "cut_short_from"}


def is_frozen(draft: Draft, session: str) -> bool:
    leagues = draft.all_of(Kind.LEAGUE).values()
    return any(
        is_closed(league.fields) and _covers(draft, league, draft[session]) for league in leagues
    )


def clashes(draft: Draft) -> Iterator[Clash]:
    for uid in sorted(draft.ours.all_of(Kind.LEAGUE)):
        ours, theirs = draft.ours[uid], draft.their(uid)
        for closed, other in ((ours, theirs), (theirs, ours)):
            if draft[uid] and _is_unseen(closed, other):
                late = _late_changes(draft, closed, we_closed=closed is ours)
                changed = other.unseen_changes(closed) & versions.differing(closed, other)
                rules = changed - {"name", EXISTS}
                if late or rules - {"closed"}:
                    yield Clash(Why.CLOSED, late | {uid: {"closed", *rules}}, allows_both=True)


def finished_tournaments(draft: Draft) -> Iterator[Clash]:
    """A finished tournament can be corrected, but nothing more is played in it."""
    for uid, ours, theirs in draft.offered(Kind.TOURNAMENT):
        if not (ours and theirs) or ours["finished"] == theirs["finished"]:
            continue
        here, there = draft.ours.__getitem__, draft.their
        then, since = (here, there) if ours["finished"] else (there, here)
        if "finished" not in then(uid).unseen_changes(since(uid)):
            continue
        rotations = draft.needing([uid])[uid]
        tables = [one for uids in draft.needing(rotations).values() for one in uids]
        played_on = [
            one
            for one in tables
            if score_sheets.is_live(since(one))
            and not since(one).is_behind(then(one))
            and (not then(one) or score_sheets.dealt(since(one)) > score_sheets.dealt(then(one)))
        ]
        if played_on:
            drawn = [since(one)["rotation_id"] for one in played_on]
            yield Clash(Why.CHANGE, draft.differing([*played_on, *drawn]) | {uid: {"finished"}})


def drop_stale_tables(draft: Draft) -> None:
    """A tournament keeps its final table only with the very results that it was made from."""
    touched = defaultdict(list)
    for uid, version in draft.merged.items():
        views = (version, draft.ours[uid], draft.their(uid))
        for rotation in {one["rotation_id"] for one in views} - {None}:
            event = draft.either(rotation)["tournament_id"]
            touched[event].append(uid)
    for event in sorted(
        {*touched, *(uid for uid, *_both in draft.offered(Kind.TOURNAMENT))} - {None}
    ):
        # Only a whole offer tells what their table went with.
        sides = [draft.ours.__getitem__, *[draft.their] * draft.offer.whole]
        if draft[event]["final_table"] is not None and not any(
            view(event)["final_table"] == draft[event]["final_table"]
            and not any(
                versions.differing(view(uid), draft[uid]) - _NOT_IN_THE_TABLE - {"date"}
                for uid in touched[event]
            )
            for view in sides
        ):
            draft.change(event, {"final_table": None})


def _is_unseen(closed: Version, other: Version) -> bool:
    """Whether the league is closed, and the other copy did not know."""
    never_closed = not is_closed(other.fields) and "closed" not in other.unseen_changes(closed)
    return is_closed(closed.fields) and (never_closed or "closed" in closed.unseen_changes(other))


def _late_changes(draft: Draft, league: Version, *, we_closed: bool) -> Disputed:
    late: Disputed = {}
    for uid, ours, theirs in draft.offered(Kind.SESSION):
        then, since = (ours, theirs) if we_closed else (theirs, ours)
        if not any(_covers(draft, league, version) for version in (then, since, draft[uid])):
            continue
        if bool(then) != bool(since):
            late |= {uid: {EXISTS}} if bool(draft[uid]) == bool(since) else {}
            continue
        # What a sync mended there counts too, unless it only found a newcomer typed twice.
        changed = {
            field for field in since.stamps if since.stamps_of(field) - then.stamps_of(field)
        }
        changed -= {"players"} if _seated(draft, then) == _seated(draft, since) else set()
        if fields := changed & versions.differing(then, since) - _NOT_IN_THE_TABLE:
            late[uid] = fields
    seated = (
        draft.their(uid)["players"] + draft.ours[uid]["players"]
        for uid in late
        if "players" in late[uid]
    )
    return pooled(late, *(_merge_of(draft, player) for players in seated for player in players))


def _seated(draft: Draft, session: Version) -> list[str]:
    players = session["players"] or ()
    return [draft.person(one) if was_typed_twice(draft[one]) else one for one in players]


def _merge_of(draft: Draft, player: str) -> Disputed:
    """If only one copy merged this player, all that the merge changed."""
    ours, theirs = draft.ours[player], draft.their(player)
    if not (ours and theirs) or bool(ours["merged"]) == bool(theirs["merged"]):
        return {}
    moved = draft.differing(draft.needing([player])[player])
    seats = {uid: fields & {"players", "player_id"} for uid, fields in moved.items()}
    kept = (ours["merged"] or theirs["merged"])["kept_id"]
    named = {kept: {"names"}} if draft.ours[kept] and draft.their(kept) else {}
    return (
        {uid: fields for uid, fields in seats.items() if fields}
        | named
        | {player: {"merged", "names"}}
    )


def _covers(draft: Draft, league: Version, session: Version) -> bool:
    if not session or session["friendly"]:
        return False
    # Of a void session, only the penalties of a table that never played count.
    if session["ending"] == Ending.VOID and (
        score_sheets.dealt(session) or not any(penalties_of(session.fields))
    ):
        return False
    first, last = ((league["dates"] or {}).get(day) for day in ("first_day", "last_day"))
    if not (first or "") <= session["date"] <= (last or "9999"):
        return False
    if not falls_on(dt.date.fromisoformat(session["date"]), league["weekdays"]):
        return False
    rotation = session["rotation_id"]
    drawn = rotation and draft.either(rotation)["tournament_id"]
    return bool(league["counts_tournaments"] or not drawn)
