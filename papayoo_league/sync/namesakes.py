"""Reconciling two copies' players: a newcomer added on both, merges made on one, shared names."""

from collections import defaultdict
from collections.abc import Container
from itertools import count

from papayoo_league.i18n import _
from papayoo_league.rules.names import MAX_NAME_LENGTH, name_key
from papayoo_league.sync import closings, versions
from papayoo_league.sync.copies import Versions
from papayoo_league.sync.drafts import TYPED_TWICE, Draft, was_typed_twice
from papayoo_league.sync.records import Ending, Kind
from papayoo_league.sync.versions import Version


def settle(draft: Draft) -> None:
    """Leave each name with one player, and no seat or entry with a merged duplicate."""
    players = list(draft.all_of(Kind.PLAYER))
    for player in players:
        if draft[player]["merged"] and draft.person(player) == player:
            draft.change(player, {"merged": None})  # Each copy merged one into the other.
    duplicates = [player for player in players if draft[player]["merged"]]
    places = draft.needing(duplicates)
    for duplicate in duplicates:
        _follow_merge(draft, duplicate, places[duplicate])
    for newcomer, anonymised in sorted(draft.offer.anonymised.items()):
        if draft[newcomer] and anonymised in players and not draft[newcomer]["merged"]:
            _merge_newcomer(draft, newcomer, draft.person(anonymised))
    _share_out_names(draft, players)
    _drop_double_entries(draft)


def free_name(name: str, taken: Container[str]) -> str:
    """The name with a number after it, and a key that is not `taken`."""
    numbered = (f"{name[: MAX_NAME_LENGTH - 6].rstrip()} ({number})" for number in count(2))
    return next(one for one in numbered if name_key(one) not in taken)


def _follow_merge(draft: Draft, duplicate: str, places: list[str]) -> None:
    """The other copy may have gone on seating and naming the duplicate."""
    kept = draft.person(duplicate)
    sessions = [uid for uid in places if duplicate in (draft[uid]["players"] or ())]
    typed_twice = was_typed_twice(draft[duplicate])
    is_frozen = not typed_twice and any(closings.is_frozen(draft, uid) for uid in sessions)
    if is_frozen or _are_two_people(draft, sessions, kept):
        _take_back(draft, duplicate, kept)
    else:
        _hand_over(draft, duplicate, kept, places)


def _are_two_people(draft: Draft, sessions: list[str], kept: str) -> bool:
    """Whether `kept` sits at one of these tables, or at another of its tournament's rotation."""
    drawn = {draft[uid]["rotation_id"] for uid in sessions if draft[uid]["ending"] != Ending.VOID}
    mates = draft.needing(uid for uid in drawn if uid and draft[uid]["tournament_id"])
    others = [u for uids in mates.values() for u in uids if draft[u]["ending"] != Ending.VOID]
    return any(kept in (draft[uid]["players"] or ()) for uid in (*sessions, *others))


def _hand_over(draft: Draft, duplicate: str, kept: str, places: list[str]) -> None:
    was = draft[duplicate]
    moved = was["merged"]["moved"]
    places = [uid for uid in places if draft[uid].kind is not Kind.PLAYER]
    places = [uid for uid in places if duplicate in versions.needs(draft[uid])]
    more = {
        "sessions": [uid for uid in places if draft[uid].kind is Kind.SESSION],
        "tournaments": list(filter(None, (draft[uid]["tournament_id"] for uid in places))),
        "names": [name_key(name) for name in was["names"] or ()],
    }
    if was_typed_twice(was):
        # The two may exchange their ids, so nothing can be left that refers to the duplicate.
        places += [*draft.all_of(Kind.LEAGUE), *draft.all_of(Kind.IMPORT)]
        places += sorted(draft.all_of(Kind.PLAYER).keys() - {duplicate, kept})
    for uid in places:
        _replace(draft, uid, duplicate, kept)
    if any(more.values()):
        moved = moved | {key: sorted({*moved[key], *added}) for key, added in more.items()}
        names = [*(draft[kept]["names"] or ()), *(was["names"] or ())]
        draft.change(kept, {"names": _each_once(names)})
        draft.change(duplicate, {"names": None, "merged": was["merged"] | {"moved": moved}})


def _take_back(draft: Draft, duplicate: str, kept: str) -> None:
    moved = draft[duplicate]["merged"]["moved"]
    sentence = _("{one} and {other} are no longer merged: the other copy's results prevent it.")
    draft.notes.append(sentence.format(one=draft[duplicate]["name"], other=draft[kept]["name"]))
    for uid in filter(draft.ours.places.__contains__, moved["sessions"]):
        if duplicate not in (draft[uid]["players"] or ()) and not closings.is_frozen(draft, uid):
            _replace(draft, uid, kept, duplicate)
    for uid in draft.needing([kept])[kept]:
        if draft[uid].kind is Kind.ENTRANT and draft[uid]["tournament_id"] in moved["tournaments"]:
            _replace(draft, uid, kept, duplicate)
    theirs = {*moved["names"]} - {name_key(draft[kept]["name"])}
    names = draft[kept]["names"] or ()
    back = [*(draft[duplicate]["names"] or ()), *(n for n in names if name_key(n) in theirs)]
    draft.change(kept, {"names": _each_once([n for n in names if name_key(n) not in theirs])})
    draft.change(duplicate, {"merged": None, "names": _each_once(back)})


def _replace(draft: Draft, uid: str, old: str, new: str) -> None:
    def swap(_kind: str, player: str) -> str:
        return new if player == old else player

    draft.change(uid, versions.translated(draft[uid].fields, swap))


def _each_once(names: list[str]) -> list[str] | None:
    return sorted({name_key(name): name for name in reversed(names)}.values()) or None


def _share_out_names(draft: Draft, players: list[str]) -> None:
    owners = defaultdict(list)
    for player in players:
        if not (version := draft[player])["merged"]:
            draft.change(
                player, {"names": _each_once([version["name"], *(version["names"] or ())])}
            )
            for name in draft[player]["names"]:
                owners[name_key(name)].append(player)
    for key in sorted(key for key in owners if len(owners[key]) > 1):
        # Players whom both copies know come first, and then one whose own name it is.
        owner, *others = sorted(
            {draft.person(player) for player in owners[key]},
            key=lambda p: (_is_new(draft, p), not _is_new(draft, p) and _key(draft[p]) != key, p),
        )
        for other in others:
            if not _join(draft, other, owner, key):
                _give_up(draft, other, key, owners)


def _key(player: Version) -> str:
    return name_key(player["name"])


def _is_new(draft: Draft, player: str) -> bool:
    """Whether one of the copies has never had this player."""
    return any(not (v or v.stamps) for v in (draft.ours[player], draft.their(player)))


def _join(draft: Draft, newcomer: str, kept: str, key: str) -> bool:
    """Had the name been typed on the other copy, it would have meant `kept`."""
    one, other = draft[newcomer], draft[kept]
    if not _is_new(draft, newcomer) or one["anonymised"] or other["anonymised"]:
        return False
    if not _merge_newcomer(draft, newcomer, kept):
        return False
    if _is_new(draft, kept):
        # A name that was changed since, or else the one typed with its capitals and accents.
        names = sorted([one["name"], other["name"]])
        name = max(names, key=lambda n: (name_key(n) != key, not n.islower(), len(n.encode())))
        draft.change(kept, {"name": name, "guest": one["guest"] and other["guest"]})
    return True


def _merge_newcomer(draft: Draft, newcomer: str, kept: str) -> bool:
    places = draft.needing([newcomer])[newcomer]
    if _are_two_people(draft, [u for u in places if newcomer in (draft[u]["players"] or ())], kept):
        return False
    moved = {"sessions": [], "tournaments": [], "names": [], TYPED_TWICE: True}
    draft.change(newcomer, {"merged": {"kept_id": kept, "moved": moved}})
    _hand_over(draft, newcomer, kept, places)
    draft.same_players.append(kept)
    return True


def _give_up(draft: Draft, player: str, key: str, taken: dict[str, list[str]]) -> None:
    was = draft[player]
    name = free_name(was["name"], taken) if _key(was) == key else was["name"]
    taken[name_key(name)] = taken.get(name_key(name)) or [player]
    names = [name, *(other for other in was["names"] if name_key(other) != key)]
    draft.change(player, {"name": name, "names": _each_once(names)})
    if name != was["name"] and not was["anonymised"]:
        sentence = _("Two players came to be called {name}, so one is now {renamed}.")
        draft.notes.append(sentence.format(name=was["name"], renamed=name))


def _drop_double_entries(draft: Draft) -> None:
    touched = {v["tournament_id"] for v in draft.merged.values() if v.kind is Kind.ENTRANT and v}
    for uids in draft.needing(touched).values():
        entries: dict[str, Versions] = defaultdict(dict)
        for uid in uids:
            if draft[uid] and draft[uid].kind is Kind.ENTRANT:
                entries[draft[uid]["player_id"]][uid] = draft[uid]
        for same in entries.values():
            kept, *spares = sorted(same, key=lambda uid: (draft[uid]["withdrawn"], uid))
            for spare in spares:
                marks = ("checked_in", "disqualified", "pinned_table", "groups")
                draft.change(kept, {m: draft[kept][m] or same[spare][m] for m in marks})
                draft.remove(spare)
