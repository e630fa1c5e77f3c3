"""Forgetting who a player was, while their results stay."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.access import idempotency
from papayoo_league.club.people import merges, players, roster
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.i18n import _
from papayoo_league.rules.name_index import without_names
from papayoo_league.rules.names import name_key
from papayoo_league.storage.models import (
    Base,
    HistoryEntry,
    Merge,
    Penalty,
    Player,
    PlayerName,
    Stamps,
    StoredConflict,
    Token,
)
from papayoo_league.storage.transaction import Transaction

# Columns, and keys of history states, in which someone may have typed a player's name.
_FREE_TEXT: list[tuple[type[Base], str]] = [
    (Penalty, "reason"),
    (HistoryEntry, "reason"),
    (HistoryEntry, "actor"),
    (Token, "name"),
]
_FREE_TEXT_KEYS = ("reason", "file")


def anonymise(tx: Transaction, ref: PlayerRef) -> PlayerCard:
    """Remove the name, its aliases and its mentions for good. Earlier backups still hold them."""
    player = roster.get(tx, ref)
    if player.anonymised:
        return players.card(tx, player)
    tx.answers.confirm(
        "anonymise",
        _("{name}'s name will be removed for good. Their results stay.").format(name=player.name),
        button=_("Remove the name for good"),
    )
    forget(tx, player.id)
    history.log(tx, "player_anonymised", None, {"player_id": player.id})
    tx.note(_("Backups and exports made before now still hold the name."))
    return players.card(tx, player)


def forget(tx: Transaction, player_id: int, other_names: Iterable[str] = ()) -> None:
    """`other_names` are those that another copy knew. There, the player may have been deleted."""
    player = roster.lookup(tx, player_id)
    selves = [player, *merges.duplicates_of(tx, player)] if player else []
    ids = {player_id, *(one.id for one in selves)}
    label = player.name if player and player.anonymised else _free_label(tx, player_id)
    entries = tx.scalars(select(HistoryEntry)).all()
    own = [entry for entry in entries if _is_about(entry, ids)]
    forgotten = {*other_names, *(name for entry in own for name in _names_in(entry))}
    forgotten |= {one.name for one in selves}
    forgotten |= set(tx.scalars(select(PlayerName.name).where(PlayerName.player_id.in_(ids))))
    others = tx.scalars(select(PlayerName.name).where(PlayerName.player_id.not_in(ids))).all()
    scrub = without_names(forgotten, label, keep=[*others, label])

    for entry in own:
        entry.before, entry.after = _renamed(entry.before, label), _renamed(entry.after, label)
    for entry in entries:
        keys = (*_FREE_TEXT_KEYS, "name") if entry.action.startswith("token_") else _FREE_TEXT_KEYS
        entry.before = _scrubbed(entry.before, scrub, keys)
        entry.after = _scrubbed(entry.after, scrub, keys)
    for table, column in _FREE_TEXT:
        for row in tx.scalars(select(table)):
            setattr(row, column, getattr(row, column) and scrub(getattr(row, column)))
    _forget_in_conflicts(tx, ids, label, scrub)
    idempotency.forget_answers(tx)
    if selves:
        _forget_names(tx, selves, label)


def _forget_names(tx: Transaction, selves: list[Player], label: str) -> None:
    for known in roster.names_of(tx, selves[0]):
        if known.key != name_key(label):
            tx.delete(known)
    for player in selves:
        # A duplicate whom another copy anonymised first keeps the label that they got there.
        player.name = player.name if player.anonymised else label
        player.anonymised, player.active = True, False
        if merge := tx.get(Merge, player.id):
            merge.moved = merge.moved | {"names": []}
    roster.add_name(tx, selves[0], label)


def _forget_in_conflicts(
    tx: Transaction, ids: set[int], label: str, scrub: Callable[[str], str]
) -> None:
    """An open conflict holds another copy's versions of things, players among them."""
    theirs = select(Stamps.uid).filter_by(kind=Player.__tablename__).where(Stamps.row_id.in_(ids))
    uids = set(tx.scalars(theirs))
    for conflict in tx.scalars(select(StoredConflict).filter_by(kept=None)):
        details = _scrubbed(conflict.details, scrub, _FREE_TEXT_KEYS)
        for thing in details.get("things", ()):
            if thing["uid"] in uids and (parts := thing["parts"]):
                parts |= {"name": label, "names": [label], "anonymised": True}
                parts.get("merged", {}).get("moved", {})["names"] = []
        conflict.details = details


def _free_label(tx: Transaction, player_id: int) -> str:
    label = _("Anonymous {number}").format(number=player_id)
    while tx.get(PlayerName, name_key(label)):
        label += "*"
    return label


def _is_about(entry: HistoryEntry, ids: set[int]) -> bool:
    subject = (entry.after or entry.before or {}).get("player_id")
    return entry.action.startswith("player_") and subject in ids


def _names_in(entry: HistoryEntry) -> list[str]:
    states = [state for state in (entry.before, entry.after) if state and "name" in state]
    return [name for state in states for name in (state["name"], *state.get("aliases", ()))]


def _renamed(state: dict[str, Any] | None, label: str) -> dict[str, Any] | None:
    return state | {"name": label, "aliases": []} if state and "name" in state else state


def _scrubbed(value: Any, scrub: Callable[[str], str], keys: tuple[str, ...]) -> Any:
    if isinstance(value, list):
        return [_scrubbed(item, scrub, keys) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: scrub(item) if key in keys and item else _scrubbed(item, scrub, keys)
        for key, item in value.items()
    }
