"""Receiving a hand from a phone, which may be late, resent, or sent by two phones.

One that passes the rules is never turned away. It becomes a round, or is found to be one already,
or is kept as a conflict for someone to settle.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from papayoo_league.club import closed_leagues
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import conflicts, permissions, rounds
from papayoo_league.club.play.conflicts import Keep, Why
from papayoo_league.club.play.entries import Entry
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.rounds import score_round
from papayoo_league.rules.sessions import SHORTEST_ROUND, UNFINISHED
from papayoo_league.storage.models import SentHand, Session, StoredConflict
from papayoo_league.storage.transaction import Transaction

NEARLY_THE_SAME = 20
"""The points that one card in the wrong pile can move, unless it is the Papayoo."""
Sent = Sequence[SentHand]
"""The receipts of a session's earlier hands."""


class Outcome(StrEnum):
    STORED = "stored"
    ALREADY = "already"
    KEPT = "kept"


@dataclass(frozen=True, kw_only=True)
class Hand:
    """`entry` is in the order of `players`, which are the seats of `session_id` as the phone knew.

    `age` is how long it waited on the phone. It was `overtaken` if another phone's round arrived
    while it was being typed.
    """

    uid: str
    phone: str
    session_id: int
    players: Sequence[int]
    number: int
    entry: Entry
    age: dt.timedelta = dt.timedelta()
    overtaken: bool = False
    another: bool = False
    """The phone has asked whether it repeats the last round, and was told that it does not."""


def receive(tx: Transaction, session: Session, hand: Hand, *, lapsed: bool = False) -> Outcome:
    """Take a hand for this session. By a `lapsed` link it can only be kept."""
    permissions.check(tx, session, Action.RECORD)
    if hand.session_id != session.id:
        raise Conflict("other_table", _("These points are for another table, and were not stored."))
    sent = _receipts(tx, session)
    if receipt := next((one for one in sent if one.uid == hand.uid), None):
        # If its first answer was lost, the phone has only now been given its name.
        receipt.phone = hand.phone
        return Outcome.ALREADY if receipt.number else Outcome.KEPT
    known = {player.id: player.name for player in session.players}
    names = [known.get(player, f"#{player}") for player in hand.players]
    points = list(score_round(names, hand.entry.scores, hand.entry.die).points)
    receipt = SentHand(
        session_id=session.id,
        uid=hand.uid,
        phone=hand.phone,
        played_at=tx.now - hand.age,
        points=points,
    )
    played = session.round(hand.number)
    due = session.players_in(played.seats) if played else session.at_table
    same_seats = list(hand.players) == [player.id for player in due]
    if same_seats and (stored_as := _stored_as(sent, session, hand.number, receipt)):
        receipt.number, outcome = stored_as, Outcome.ALREADY
    elif why := _obstacle(tx, sent, session, hand, receipt, lapsed) if same_seats else Why.SEATS:
        last = _twin(sent, session, receipt) or session.dealt
        number = last if why is Why.DOUBT else hand.number
        conflicts.keep_hand(tx, session, receipt, why, number, hand.players, hand.entry)
        outcome = Outcome.KEPT
    else:
        rounds.store(tx, session, hand.entry)
        receipt.number, outcome = hand.number, Outcome.STORED
    tx.add(receipt)
    if receipt.number and not lapsed and not all(one.number for one in sent):
        _store_those_that_waited(tx, session, hand.phone)
    return outcome


def answer(tx: Transaction, table: Session, conflict_id: int, *, another: bool) -> int | None:
    """The table says whether a kept hand is `another` one. If so, returns the round that it is."""
    permissions.check(tx, table, Action.RECORD)
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict is None or conflict.session_id != table.id or conflict.kept:
        raise Conflict("already_settled", _("That was settled meanwhile. Check the sheet."))
    details = conflict.details
    if another:
        if not _takes_rounds(tx, table):
            raise Conflict(
                "session_closed", _("This session is over. The organiser has your hand.")
            )
        if not conflicts.is_current(conflict, table):
            raise Conflict(
                "sheet_changed", _("The game has gone on since. The organiser has that hand.")
            )
        conflicts.settle(tx, conflict, Keep.BOTH)
        number = table.dealt
        _store_those_that_waited(tx, table, tx.get_one(SentHand, (table.id, details["uid"])).phone)
        return number
    if _points_of(table, details["number"]) == details["points"]:
        conflicts.settle(tx, conflict, Keep.OURS)
        _close_the_gap(tx, table, tx.get_one(SentHand, (table.id, details["uid"])).phone)
    else:
        # The same hand, counted otherwise: which count is right is for the organiser to say.
        conflict.details = details | {"why": Why.RACE}
    return None


def _close_the_gap(tx: Transaction, session: Session, phone: str) -> None:
    """The phone had counted a round twice, so its later hands are numbered one too high."""
    for conflict in conflicts.open_ones(tx, session.id):
        details = conflict.details
        its_own = tx.get_one(SentHand, (session.id, details["uid"])).phone == phone
        if its_own and details["why"] == Why.GAP and details["number"] > session.dealt + 1:
            conflict.details = details | {"number": details["number"] - 1}
    _store_those_that_waited(tx, session, phone)


def _receipts(tx: Transaction, session: Session) -> Sent:
    return tx.scalars(select(SentHand).filter_by(session_id=session.id)).all()


def _points_of(session: Session, number: int) -> list[int] | None:
    played = session.round(number)
    return played.points if played else None


def _played_together(sent: Sent, hand: SentHand) -> list[SentHand]:
    """Other phones' hands that became rounds, and were played at about the same time as this."""
    stored = (other for other in sent if other.number and other.phone != hand.phone)
    return [other for other in stored if abs(other.played_at - hand.played_at) < SHORTEST_ROUND]


def _stored_as(sent: Sent, session: Session, number: int, hand: SentHand) -> int | None:
    """The round that this hand is already. A phone that was cut off may have misnumbered it."""
    if _points_of(session, number) == hand.points:
        return number
    for other in _played_together(sent, hand):
        # Sent as the round after the last, with the last's points, it is asked about instead.
        is_doubt = other.number == session.dealt == number - 1
        if not is_doubt and _points_of(session, other.number or 0) == hand.points:
            return other.number
    return None


def _obstacle(
    tx: Transaction, sent: Sent, session: Session, hand: Hand, receipt: SentHand, lapsed: bool
) -> Why | None:
    if _twin(sent, session, receipt) and not hand.another:
        return Why.DOUBT
    if hand.number <= session.dealt or _was_undone_elsewhere(sent, session, receipt):
        return Why.RACE
    if lapsed or not _takes_rounds(tx, session):
        return Why.ENDED
    if hand.number > session.dealt + 1:
        return Why.GAP
    if hand.another and not hand.overtaken:
        return None
    return Why.DOUBT if _may_be_the_last_round(sent, session, receipt, hand.overtaken) else None


def _twin(sent: Sent, session: Session, hand: SentHand) -> int | None:
    """The latest round with these very points that this phone did not enter."""
    entered = {one.number for one in sent if (one.phone, one.points) == (hand.phone, hand.points)}
    same = [one.number for one in session.lines if _points_of(session, one.number) == hand.points]
    return max((number for number in same if number not in entered), default=None)


def _was_undone_elsewhere(sent: Sent, session: Session, hand: SentHand) -> bool:
    """Another phone sent this hand and took it back. A late copy must not bring it back."""
    return any(
        other.points == hand.points and _points_of(session, other.number or 0) != hand.points
        for other in _played_together(sent, hand)
    )


def _takes_rounds(tx: Transaction, session: Session) -> bool:
    try:
        closed_leagues.check_not_covered(tx, session)
    except Conflict:
        return False
    return session.status in UNFINISHED and session.dealt < MAX_ROUNDS


def _may_be_the_last_round(
    sent: Sent, session: Session, hand: SentHand, overtaken: bool = False
) -> bool:
    last = session.round(session.dealt)
    if last is None or last.points is None or session.players_changed:
        return False
    if last.points == hand.points:
        return True
    senders = [one for one in sent if (one.number, one.points) == (last.number, last.points)]
    if any(one.phone == hand.phone for one in senders):
        return False
    times: list[dt.datetime | None] = [one.played_at for one in senders]
    moved = sum(abs(a - b) for a, b in zip(last.points, hand.points, strict=True)) // 2
    # Once the next round has been entered and undone, a quick hand is that one, typed again.
    too_soon = all((one.number or 0) <= last.number for one in sent) and any(
        at and abs(hand.played_at - at) < SHORTEST_ROUND for at in times or [last.recorded_at]
    )
    return overtaken or too_soon or moved <= NEARLY_THE_SAME


def _store_those_that_waited(tx: Transaction, session: Session, phone: str) -> None:
    """Hands that were kept only because the one before them was missing now follow it."""
    waiting, sent = conflicts.open_ones(tx, session.id), _receipts(tx, session)
    for conflict in sorted(waiting, key=lambda one: one.details["number"]):
        details = conflict.details
        receipt = tx.get_one(SentHand, (session.id, details["uid"]))
        if (
            (details["why"], details["number"]) == (Why.GAP, session.dealt + 1)
            and receipt.phone == phone
            and details["players"] == [player.id for player in session.at_table]
            and _takes_rounds(tx, session)
            and not _may_be_the_last_round(sent, session, receipt)
            and not _twin(sent, session, receipt)
        ):
            conflicts.settle(tx, conflict, Keep.BOTH)
