"""Forgetting who a player was, while their results stay."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm.attributes import flag_modified

from papayoo_league.club import history
from papayoo_league.club.access import idempotency
from papayoo_league.club.people import merges, players, roster
from papayoo_league.club.people.mentions import Mentions
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.i18n import _, listing
from papayoo_league.rules.name_index import without_names
from papayoo_league.rules.names import fingerprint, name_key
from papayoo_league.storage import random_ids
from papayoo_league.storage.models import (
    Anonymising,
    HistoryEntry,
    Merge,
    Player,
    PlayerName,
    Stamps,
)
from papayoo_league.storage.transaction import Transaction

_MOST_LISTED = 30
_TWO_NAMES = re.compile(r"(?=\b(\w+)([- ])(\w+))")


def anonymise(tx: Transaction, ref: PlayerRef) -> PlayerCard:
    """Remove the name, its aliases and its mentions for good, from the automatic copies too.

    The name may be one that was anonymised already, or a deleted player's: what is left of it goes.
    """
    former = None if roster.lookup(tx, ref) else _formerly_called(tx, str(ref))
    player = roster.get(tx, ref) if former is None else None
    player_id, name = (player.id, player.name) if player else (former or 0, str(ref))
    is_new = not (player and player.anonymised)
    if is_new:
        tx.answers.confirm(
            "anonymise",
            _("{name}'s name will be removed for good. Their results stay.").format(name=name),
            button=_("Remove the name for good"),
        )
    label = forget(tx, player_id, [name], asks=True)
    if is_new:
        history.log(tx, "player_anonymised", None, {"player_id": player_id})
    tx.note(_("Backups and exports that you saved yourself still hold the name."))
    player = roster.lookup(tx, player_id)
    return (
        players.card(tx, player) if player else PlayerCard(player_id, label, (), False, False, True)
    )


def _formerly_called(tx: Transaction, name: str) -> int | None:
    if earlier := among(tx, [name]).get(name):
        return tx.scalar(select(Stamps.row_id).filter_by(uid=earlier.uid)) or 0
    for state in tx.scalars(select(HistoryEntry.before).filter_by(action="player_deleted")):
        if state and name_key(state["name"]) == name_key(name):
            return int(state["player_id"])
    return None


def among(tx: Transaction, names: Iterable[str]) -> dict[str, Anonymising]:
    """Of these names, which no player has, those that were anonymised."""
    known = {mark: one for one in tx.scalars(select(Anonymising)) for mark in one.fingerprints}
    return {name: known[fingerprint(name)] for name in names if fingerprint(name) in known}


def is_the_same_person(tx: Transaction, name: str, earlier: Anonymising, then: str) -> bool:
    """Ask about a file's name that was anonymised. `then` says what a yes does."""
    detail = _("The file names {name}, and a player of that name was anonymised as {label}.")
    choices = {"same": then, "other": _("It is someone else: add them under that name")}
    detail = detail.format(name=name, label=earlier.label)
    return tx.answers.choose(f"anonymised:{fingerprint(name)}", detail, choices) == "same"


def player_of(tx: Transaction, earlier: Anonymising) -> Player:
    """If they have since been deleted, or lost in a restore, a new player takes their label."""
    own = tx.scalar(select(Stamps.row_id).filter_by(uid=earlier.uid)) or 0
    player = roster.lookup(tx, own) or roster.lookup(tx, earlier.label)
    if player is None or not player.anonymised:
        [player] = roster.create_all(tx, {_free(tx, earlier.label): False})
        player.anonymised, player.active = True, False
    return player


def forget(
    tx: Transaction,
    player_id: int,
    other_names: Iterable[str] = (),
    earlier: Anonymising | None = None,
    *,
    asks: bool = False,
) -> str:
    """Anonymise a player, who may not be in this copy. Returns their label.

    `other_names` and the `earlier` anonymising are another copy's. With `asks`, the user says
    what becomes of the mentions that may be someone else's.
    """
    player, mentions = roster.lookup(tx, player_id), Mentions(tx)
    selves = [player, *merges.duplicates_of(tx, player)] if player else []
    ids = {player_id, *(one.id for one in selves)}
    own = [entry for entry in mentions.entries if _subject(entry) in ids]
    names = {*other_names, *(one.name for one in selves), *(n for e in own for n in _names_in(e))}
    names |= set(tx.scalars(select(PlayerName.name).where(PlayerName.player_id.in_(ids))))
    names -= {*tx.scalars(select(Anonymising.label)), *(p.name for p in selves if p.anonymised)}

    label = earlier.label if earlier else _("Anonymous {number}").format(number=player_id)
    label = player.name if player and player.anonymised else _free(tx, label)
    records = _records(tx, ids, label, earlier)
    for entry in own:
        _rename_in(entry, label)
    drop_names_of_deleted(tx)
    mentions.wipe_penalties(ids)
    _forget_in_conflicts(mentions, {record.uid for record in records}, label)

    others = tx.scalars(select(PlayerName.name).where(PlayerName.player_id.not_in(ids))).all()
    certain, possible = _replacements(mentions, names, label, others)
    clears_all = any(record.all_mentions for record in records)
    if possible and asks and not clears_all:
        clears_all = _asks_to_clear(tx, sorted({certain.get(text, text) for text in possible}))
    replacements = certain | possible if clears_all else certain
    _revoke_tokens(tx, mentions, replacements)
    mentions.rewrite(replacements)

    for record in records:
        record.fingerprints = sorted({*record.fingerprints, *map(fingerprint, names)})
        record.all_mentions = clears_all
        tx.forgotten[record.uid] = names
    idempotency.forget_answers(tx)
    if selves:
        _forget_names(tx, selves, label)
    return label


def drop_names_of_deleted(tx: Transaction) -> None:
    """The history knows a player who is no longer there only by their number."""
    there = set(tx.scalars(select(Player.id)))
    for entry in tx.scalars(select(HistoryEntry).where(HistoryEntry.action.like("player%"))):
        if (subject := _subject(entry)) is not None and subject not in there:
            _rename_in(entry, f"#{subject}")


def _records(
    tx: Transaction, ids: Collection[int], label: str, earlier: Anonymising | None
) -> list[Anonymising]:
    theirs = select(Stamps.uid).filter_by(kind=Player.__tablename__).where(Stamps.row_id.in_(ids))
    uids = {*tx.scalars(theirs), *([earlier.uid] if earlier else [])} or {random_ids.uid()}
    return [
        tx.get(Anonymising, uid)
        or tx.merge(Anonymising(uid=uid, label=label, fingerprints=[], all_mentions=False))
        for uid in sorted(uids)
    ]


def _replacements(
    mentions: Mentions, names: Collection[str], label: str, others: Sequence[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The texts that certainly name the player, and those that may. Each with its replacement."""
    words = {word for name in names for word in _words(name)}
    theirs_alone = {*map(name_key, words)} - {name_key(w) for one in others for w in _words(one)}
    # "Avril 2026" is not named after Avril, and "Coupe Avril Martin" is.
    long_names = [name for name in names if len(name.split()) > 1]
    texts, keep = mentions.texts(), [*others, label]
    # Nor is "Avril Martin" or "Marie-Avril" the player called Avril.
    pairs = {found for text in texts for found in _TWO_NAMES.findall(text) if found[2][0].isupper()}
    keys = set(map(name_key, names))
    longer = [
        f"{one} {other}"
        for one, joint, other in pairs
        if (name_key(one) in keys or joint == "-")
        and not any(key.startswith(name_key(one + other)) for key in keys)
    ]
    in_title = without_names(long_names, label, keep)
    in_text = without_names(names, label, [*keep, *longer])
    in_part = without_names([*names, *words], label, keep)
    certain, possible = {}, {}
    for text in texts:
        if text in mentions.titles:
            new = in_title(text)
        else:
            new = label if name_key(text) in theirs_alone else in_text(text)
        if new != text:
            certain[text] = new
        if in_part(new) != new:
            possible[text] = in_part(new)
    return certain, possible


def _words(name: str) -> list[str]:
    """First names and surnames, without initials, or particles such as "de" and "van"."""
    words = re.findall(r"[^\W\d_]{3,}", name)
    return [word for word in words if name.islower() or not word.islower()]


def _asks_to_clear(tx: Transaction, texts: Sequence[str]) -> bool:
    quoted = [_("“{text}”").format(text=text) for text in texts[:_MOST_LISTED]]
    quoted += ["…"] * (len(texts) > _MOST_LISTED)
    choices = {"keep": _("Leave them as they are"), "clear": _("Remove the name from these too")}
    detail = _("These may be about the same person: {texts}.").format(texts=listing(quoted))
    if tx.answers.choose("mentions", detail, choices, mentions=list(texts)) == "clear":
        return True
    tx.note(detail)
    tx.note(_('They were left. To clear them: papayoo-league player anonymise "THE ERASED NAME"'))
    return False


def _revoke_tokens(tx: Transaction, mentions: Mentions, theirs: Collection[str]) -> None:
    """But for the one in use, without which the club might be left with no admin."""
    for token in mentions.tokens:
        if token.name in theirs and token.name != tx.actor and not token.revoked_at:
            token.revoked_at = tx.now
            tx.note(
                _("The token or invitation {id} was theirs, and is revoked.").format(id=token.id)
            )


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


def _forget_in_conflicts(mentions: Mentions, uids: Collection[str], label: str) -> None:
    """An open conflict holds another copy's versions of records, players among them."""
    for conflict in mentions.conflicts:
        for record in conflict.details.get("things", ()):
            if record["uid"] in uids and (fields := record["parts"]):
                fields |= {"name": label, "names": [label], "anonymised": True}
                fields.get("merged", {}).get("moved", {})["names"] = []
                flag_modified(conflict, "details")


def _free(tx: Transaction, label: str) -> str:
    while tx.get(PlayerName, name_key(label)):
        label += "*"
    return label


def _subject(entry: HistoryEntry) -> int | None:
    """The player whom an entry is about."""
    state = entry.after or entry.before or {}
    return state.get("player_id") if entry.action.startswith("player_") else None


def _names_in(entry: HistoryEntry) -> list[str]:
    states = [state for state in (entry.before, entry.after) if state and "name" in state]
    names = [name for state in states for name in (state["name"], *state.get("aliases", ()))]
    return [name for name in names if not re.fullmatch(r"#\d+", name)]


def _rename_in(entry: HistoryEntry, label: str) -> None:
    def renamed(state: dict[str, Any] | None) -> dict[str, Any] | None:
        return state | {"name": label, "aliases": []} if state and "name" in state else state

    entry.before, entry.after = renamed(entry.before), renamed(entry.after)
