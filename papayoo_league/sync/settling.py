"""Listing and settling conflicts: hands from phones, and versions from other copies."""

from dataclasses import replace

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.competitions import leagues
from papayoo_league.club.play import conflicts
from papayoo_league.club.play.conflicts import ConflictCard, Keep
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules import limits
from papayoo_league.storage.models import League, Session
from papayoo_league.storage.models.hands import StoredConflict
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import decisions, disputes, held, merging, sheets
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.disputes import SyncConflict
from papayoo_league.sync.drafts import Clash, Draft, Why, pooled
from papayoo_league.sync.held import Held
from papayoo_league.sync.intake import Intake
from papayoo_league.sync.records import Kind

Card = ConflictCard | SyncConflict


def search(tx: Transaction) -> list[Card]:
    """The open conflicts that the reader may settle, oldest first."""
    return sorted([*conflicts.search(tx), *between_copies(tx)], key=lambda card: card.id)


def between_copies(tx: Transaction, most: int | None = None) -> list[SyncConflict]:
    if not (policy.allows(tx.role, Action.SYNC) and held.open_ones(tx)):
        return []
    ours = Copy(tx)
    return [disputes.card(one, *_as_it_stands(ours, one)) for one in _open(ours)[:most]]


def count(ours: Copy) -> int:
    return len(conflicts.search(ours.tx)) + len(_open(ours))


def show(tx: Transaction, conflict_id: int) -> Card | None:
    """The conflict, if it is open."""
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict and conflict.kind == held.KIND and not conflict.kept:
        policy.check(tx.role, Action.SYNC, State.ANY)
        return disputes.card(conflict, *_as_it_stands(Copy(tx), conflict))
    return next((card for card in conflicts.search(tx) if card.id == conflict_id), None)


def resolve(tx: Transaction, conflict_id: int, keep: str) -> Card:
    """Keep one copy's version, or both. Every copy that this one then syncs with follows."""
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict is None or conflict.kind != held.KIND or conflict.kept:
        return conflicts.resolve(tx, conflict_id, keep)
    policy.check(tx.role, Action.SYNC, State.ANY)
    intake = Intake(ours := Copy(tx))
    before, clash = _as_it_stands(ours, conflict)
    card, choice = disputes.card(conflict, before, clash), Keep(limits.one_of(Keep, keep))
    if choice not in card.choices:
        raise Conflict("cannot_keep_both", _("These two versions cannot both be kept. Choose one."))
    other_hands = decisions.other_hands(before, clash) if choice is Keep.BOTH else []
    offer, decided = decisions.as_an_offer(before, clash, Keep.OURS if other_hands else choice)
    mixed = [one for one in offer.versions.values() if one and one.kind is Kind.SESSION]
    if not all(sheets.is_whole(one.parts) for one in mixed):
        raise _no_longer_fits(Why.CHANGE)
    draft, clashes = merging.work_out(ours, offer)
    for left in clashes:
        if any(left.parts.get(uid, set()) & parts for uid, parts in decided.items()):
            raise _no_longer_fits(left.why)
    held.close(conflict, choice)
    intake.take_checked(draft, clashes)
    for other in map(Held.of, held.open_ones(tx)):
        # A third copy's version of the same things may now fit, or be the same.
        if other.clash.parts.keys() & clash.parts.keys():
            intake.offer_again(other)
        else:
            intake.held.append(other)
    _log(tx, card, choice)
    intake.finish()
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
    return [one for one in held.open_ones(ours.tx) if not Held.of(one).is_moot_in(ours)]


def _as_it_stands(ours: Copy, conflict: StoredConflict) -> tuple[Draft, Clash]:
    """The conflict, with whatever has been built on our version since it arose."""
    was = Held.of(conflict)
    draft, clashes = merging.work_out(ours, was.offer)
    same = [one for one in clashes if one.parts.keys() & was.clash.parts.keys()]
    clash = replace(same[0] if len(same) == 1 else was.clash)
    clash.parts = pooled(was.clash.parts, *(one.parts for one in same))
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
