"""Listing and settling conflicts: hands from phones, and versions from other copies."""

from dataclasses import replace

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.competitions import leagues
from papayoo_league.club.play import conflicts, entries
from papayoo_league.club.play.conflicts import ConflictCard, Keep
from papayoo_league.club.play.entries import Entry
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules import limits
from papayoo_league.rules.names import name_key
from papayoo_league.storage.models import League, Round, Row, Session, StoredConflict
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import (
    disputes,
    merging,
    namesakes,
    records,
    score_sheets,
    stored_conflicts,
    versions,
)
from papayoo_league.sync.applying import Applier
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.disputes import SyncConflict
from papayoo_league.sync.drafts import Clash, Draft, Offer, Why, pooled
from papayoo_league.sync.records import Kind
from papayoo_league.sync.stored_conflicts import OpenConflict
from papayoo_league.sync.tracking import EXISTS
from papayoo_league.sync.versions import Version

Card = ConflictCard | SyncConflict

_NAMED = (Kind.LEAGUE, Kind.TOURNAMENT)


def search(tx: Transaction) -> list[Card]:
    """The open conflicts that the reader may settle, oldest first."""
    return sorted([*conflicts.search(tx), *between_copies(tx)], key=lambda card: card.id)


def between_copies(tx: Transaction, most: int | None = None) -> list[SyncConflict]:
    if not (policy.allows(tx.role, Action.SYNC) and stored_conflicts.open_ones(tx)):
        return []
    ours = Copy(tx)
    return [disputes.card(one, *_as_it_stands(ours, one)) for one in _open(ours)[:most]]


def count(ours: Copy) -> int:
    return len(conflicts.search(ours.tx)) + len(_open(ours))


def show(tx: Transaction, conflict_id: int) -> Card | None:
    """The conflict, if it is open."""
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict and conflict.kind == stored_conflicts.KIND and not conflict.kept:
        policy.check(tx.role, Action.SYNC, State.ANY)
        return disputes.card(conflict, *_as_it_stands(Copy(tx), conflict))
    return next((card for card in conflicts.search(tx) if card.id == conflict_id), None)


def resolve(tx: Transaction, conflict_id: int, keep: str) -> Card:
    """Keep one copy's version, or both. Every copy that this one then syncs with follows."""
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict is None or conflict.kind != stored_conflicts.KIND or conflict.kept:
        return conflicts.resolve(tx, conflict_id, keep)
    policy.check(tx.role, Action.SYNC, State.ANY)
    applier = Applier(ours := Copy(tx))
    before, clash = _as_it_stands(ours, conflict)
    card, choice = disputes.card(conflict, before, clash), Keep(limits.one_of(Keep, keep))
    if choice not in card.choices:
        raise Conflict("cannot_keep_both", _("These two versions cannot both be kept. Choose one."))
    other_hands = _other_hands(before, clash) if choice is Keep.BOTH else []
    offer, decided = _as_an_offer(before, clash, Keep.OURS if other_hands else choice)
    mixed = [one for one in offer.versions.values() if one and one.kind is Kind.SESSION]
    if not all(score_sheets.is_whole(one.fields) for one in mixed):
        raise _no_longer_fits(Why.CHANGE)
    draft, clashes = merging.work_out(ours, offer)
    for left in clashes:
        if any(left.fields.get(uid, set()) & fields for uid, fields in decided.items()):
            raise _no_longer_fits(left.why)
    stored_conflicts.close(conflict, choice)
    applier.take_checked(draft, clashes)
    for other in (OpenConflict.of(one.details) for one in stored_conflicts.open_ones(tx)):
        # A third copy's version of the same records may now fit, or be the same.
        if other.clash.fields.keys() & clash.fields.keys():
            applier.offer_again(other)
        else:
            applier.held.append(other)
    _log(tx, card, choice)
    applier.finish()
    for session_id, entry, seats in other_hands:
        session = tx.get_one(Session, session_id)
        conflicts.add_round(tx, session, entry, session.players_in(seats))
    # Where both were kept, the league is closed with results that its table lacks.
    for own in ours.by_kind(decided).get(Kind.LEAGUE, ()) if choice is Keep.BOTH else ():
        if clash.why is Why.CLOSED and (league := tx.get(League, own)) and league.closed:
            leagues.store_table(tx, league)
    return replace(card, kept=choice, choices=())


def _no_longer_fits(why: Why) -> Conflict:
    if why is Why.CLOSED:
        sentence = _("That would change a closed league. Reopen it first, or keep this version.")
    else:
        sentence = _(
            "The other version no longer fits this copy's records. Keep this one, and then make "
            "the change by hand."
        )
    return Conflict("no_longer_fits", sentence)


def _open(ours: Copy) -> list[StoredConflict]:
    return [
        one
        for one in stored_conflicts.open_ones(ours.tx)
        if not OpenConflict.of(one.details).is_moot_in(ours)
    ]


def _as_it_stands(ours: Copy, conflict: StoredConflict) -> tuple[Draft, Clash]:
    """The conflict, with whatever has been built on our version since it arose."""
    was = OpenConflict.of(conflict.details)
    draft, clashes = merging.work_out(ours, was.offer)
    same = [one for one in clashes if one.fields.keys() & was.clash.fields.keys()]
    clash = replace(same[0] if len(same) == 1 else was.clash)
    clash.fields = pooled(was.clash.fields, *(one.fields for one in same))
    return draft, clash


def _log(tx: Transaction, card: SyncConflict, choice: Keep) -> None:
    """The history keeps the version that was discarded."""
    different = [one for one in card.disputes if one.ours != one.theirs and choice is not Keep.BOTH]
    for one in different:
        states = (one.ours, one.theirs) if choice is Keep.THEIRS else (one.theirs, one.ours)
        action = "player_version_kept" if one.kind is Kind.PLAYER else "conflict_settled"
        history.log(tx, action, *states, session_id=one.id if one.kind is Kind.SESSION else None)
    if not different:
        action = "conflict_both_kept" if choice is Keep.BOTH else "conflict_settled"
        history.log(tx, action, None, {}, session_id=card.session_id)


def _as_an_offer(draft: Draft, clash: Clash, keep: Keep) -> tuple[Offer, dict[str, set[str]]]:
    """Their offer again, now later than both versions in each field that is decided."""
    found, decided = dict(draft.offer.versions), {}
    for uid, fields in clash.fields.items():
        ours, theirs = draft.ours[uid], draft.their(uid)
        if keep is Keep.BOTH:
            winners = _where_both_are_kept(ours, theirs, fields)
        else:
            winners = dict.fromkeys(fields, ours if keep is Keep.OURS else theirs)
        if ours and theirs:
            # So that what was changed here in other fields is not taken for a rival.
            theirs, _rivals = versions.merge(theirs, ours, held=fields)
        if winners:
            found[uid], decided[uid] = versions.decided(ours, theirs, winners), set(winners)
        if keep is Keep.BOTH and clash.why is Why.NAME and theirs.kind in _NAMED:
            found[uid] = _under_a_free_name(draft, uid, found[uid])
    games = [uid for uid in decided if found[uid].kind is Kind.SESSION and clash.why is Why.GAME]
    for uid in (one for one in games if not found[one]):
        # Of a whole file that was imported twice, only those of its date can be its twin.
        date = draft.either(uid)["date"]
        twins = [one for one in games if found[one]["date"] == date] or [""]
        marks = dict.fromkeys(f"{score_sheets.TWIN_OF}{twin}" for twin in twins)
        found[uid] = found[uid].changed(marks, by_sync=False)
    return replace(draft.offer, versions=found), decided


def _where_both_are_kept(ours: Version, theirs: Version, fields: set[str]) -> dict[str, Version]:
    """Each copy's own changes stand. A field that both changed is asked about next."""
    if not (ours and theirs):
        return {EXISTS: ours or theirs}
    mine, their = ours.unseen_changes(theirs), theirs.unseen_changes(ours)
    rivals = mine & their & versions.differing(ours, theirs)
    winners = {field: ours if field in mine else theirs for field in fields - rivals}
    if "closed" in fields:
        winners["closed"] = ours if records.is_closed(ours.fields) else theirs
    if "ending" in fields and score_sheets.dealt(ours) != score_sheets.dealt(theirs):
        winners["ending"] = max(ours, theirs, key=score_sheets.dealt)
    return winners


def _under_a_free_name(draft: Draft, uid: str, version: Version) -> Version:
    ours = {other: draft.ours[other] for other in draft.ours.all_of(version.kind) if other != uid}
    taken = {name_key(other["name"]) for other in ours.values() if other}
    if version and name_key(version["name"]) in taken:
        return version.changed({"name": namesakes.free_name(version["name"], taken)}, by_sync=False)
    return version


def _other_hands(draft: Draft, clash: Clash) -> list[tuple[int, Entry, list[int]]]:
    """Two copies' rounds of one number that were two hands: theirs are added after the last.

    Each comes with its session's id, and its seats.
    """
    if clash.why is not Why.CHANGE:
        return []
    return [
        (draft.ours.id_of(Kind.SESSION, uid), _as_entry(played), played["seats"])
        for uid, fields in clash.fields.items()
        for number, played in records.rounds_of(draft.their(uid).fields).items()
        if f"{records.ROUND}{number}" in fields
    ]


def _as_entry(played: Row) -> Entry:
    if played["points"] is None:
        return Entry(annulled=True)
    return Entry(scores=entries.as_entered(Round(**played)), papayoo=played["die"])
