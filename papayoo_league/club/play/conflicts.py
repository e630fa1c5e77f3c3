"""Phones' hands that conflict with the sheet. Both versions are kept until someone chooses."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.people import roster
from papayoo_league.club.play import corrections, permissions, rounds
from papayoo_league.club.play.entries import Entry
from papayoo_league.errors import Conflict, NotFound
from papayoo_league.i18n import _
from papayoo_league.rules import limits
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Player, Round, SentHand, Session, StoredConflict
from papayoo_league.storage.transaction import Transaction

MOST_A_SESSION = 20
"""How many open conflicts a link can leave. Further hands stay on the phone."""


class Why(StrEnum):
    RACE = "race"
    """Its round was stored first, with other points."""
    DOUBT = "doubt"
    """It may be the last round again, and the table has not said."""
    GAP = "gap"
    """The round before it is missing."""
    ENDED = "ended"
    SEATS = "seats"
    """The table's players had changed."""


class Keep(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class ConflictCard:
    """`ours` is round `number` as the sheet has it, if it does, and `theirs` is the hand.

    `choices` are those that the reader may make. `BOTH` would add round `next_number`.
    """

    id: int
    kind: str
    why: Why
    at: dt.datetime
    session_id: int | None
    table: int | None
    number: int
    players: Sequence[int]
    names: Sequence[str]
    ours: Sequence[int] | None
    theirs: Sequence[int]
    next_number: int
    choices: tuple[Keep, ...]
    kept: str | None
    gone: Sequence[str]
    """Those of its players who have left the table, where it would be added as a round."""
    is_current: bool = False
    """Whether its table may still add it: nothing has been played since it came."""

    @property
    def seen(self) -> str:
        """What a form was made from. If it has changed, its buttons mean something else."""
        return f"{self.ours} {self.next_number}"


def keep_hand(
    tx: Transaction,
    session: Session,
    receipt: SentHand,
    why: Why,
    number: int,
    players: Sequence[int],
    entry: Entry,
) -> None:
    if len(open_ones(tx, session.id)) >= MOST_A_SESSION:
        sentence = _("Too many of this table's hands wait for the organiser. Show them this one.")
        raise Conflict("too_many_conflicts", sentence)
    details = {"uid": receipt.uid, "why": why, "number": number, "players": list(players)}
    details |= {"points": receipt.points, "scores": list(entry.scores), "papayoo": entry.papayoo}
    details["dealt"] = session.dealt
    tx.add(
        StoredConflict(kind="hand", at=receipt.played_at, session_id=session.id, details=details)
    )
    state = {"players": list(players), "hand": receipt.points}
    history.log(tx, "hand_kept", None, state, session_id=session.id)


def open_ones(tx: Transaction, *session_ids: int) -> Sequence[StoredConflict]:
    """Of these sessions, or with none of the whole club, in the order in which they came."""
    query = select(StoredConflict).filter_by(kind="hand", kept=None).order_by(StoredConflict.id)
    if session_ids:
        query = query.where(StoredConflict.session_id.in_(session_ids))
    return tx.scalars(query).all()


def search(tx: Transaction, *session_ids: int) -> list[ConflictCard]:
    """The open conflicts, but for those whose round has since been given the hand's points."""
    cards = (_card(tx, conflict) for conflict in open_ones(tx, *session_ids))
    return [card for card in cards if card.why is Why.DOUBT or card.ours != card.theirs]


def to_ask_the_table(kept: Sequence[ConflictCard]) -> ConflictCard | None:
    """The hand that was sent last. One that only lacks the round before it waits for that one."""
    current = [hand for hand in kept if hand.is_current]
    in_turn = [hand for hand in current if hand.why is not Why.GAP]
    return next(iter(in_turn[-1:] or current), None)


def resolve(tx: Transaction, conflict_id: int, keep: str) -> ConflictCard:
    """Let the sheet stand, or give its round the hand's points, or add the hand as another round.

    Where the sheet has no such round, keeping `theirs` adds it.
    """
    policy.check(tx.role, Action.SETTLE, State.ANY)
    conflict = tx.by_id(StoredConflict, conflict_id)
    if conflict is None:
        raise NotFound("not_found", _("There is no conflict {id}.").format(id=conflict_id))
    if conflict.kept:
        raise Conflict("already_settled", _("That was settled meanwhile. Check the sheet."))
    settle(tx, conflict, Keep(limits.one_of(Keep, keep)))
    return _card(tx, conflict)


def settle(tx: Transaction, conflict: StoredConflict, keep: Keep) -> None:
    details, (session, players, same) = conflict.details, _on_the_sheet(tx, conflict)
    number = same.number if same else None
    if keep is not Keep.OURS:
        if session is None:
            sentence = _("Its table no longer has these players. Enter the points by hand instead.")
            raise Conflict("seats_changed", sentence)
        entry = Entry(scores=details["scores"], papayoo=details["papayoo"])
        if keep is Keep.THEIRS and number:
            named = replace(entry, players=[player.id for player in players])
            corrections.correct(tx, session.id, number, named)
        else:
            number = add_round(tx, session, entry, players)
    if number and (receipt := tx.get(SentHand, (conflict.session_id, details["uid"]))):
        receipt.number = number
    conflict.kept = keep
    state = {"players": details["players"], "hand": details["points"]}
    event = "hand_discarded" if keep is Keep.OURS else "hand_taken"
    history.log(tx, event, None, state, session_id=conflict.session_id)


def add_round(tx: Transaction, session: Session, entry: Entry, players: Sequence[Player]) -> int:
    """Add a round of these players after the last, and return its number."""
    if session.status in UNFINISHED and players == session.at_table:
        rounds.store(tx, session, entry)
    else:
        rounds.add_late(tx, session, entry, players)
    return session.dealt


def _on_the_sheet(
    tx: Transaction, conflict: StoredConflict
) -> tuple[Session | None, list[Player], Round | None]:
    """The hand's session if it has all its players, and their round of that number if any."""
    session = tx.get(Session, conflict.session_id) if conflict.session_id else None
    found = [roster.lookup(tx, player) for player in conflict.details["players"]]
    players = [player for player in found if player and session and player in session.players]
    if not session or len(set(players)) < len(found):
        return None, [], None
    played = session.round(conflict.details["number"])
    is_theirs = played and session.players_in(played.seats) == players
    return session, players, played if is_theirs else None


def _card(tx: Transaction, conflict: StoredConflict) -> ConflictCard:
    details, (same, players, played) = conflict.details, _on_the_sheet(tx, conflict)
    session = tx.get(Session, conflict.session_id) if conflict.session_id else None
    # A link names its own game's players, and must not be a way to read out the club's.
    at_table = session.players if session else []
    everyone = policy.allows(tx.role, Action.SETTLE)
    found = (roster.lookup(tx, player) for player in details["players"])
    return ConflictCard(
        id=conflict.id,
        kind=conflict.kind,
        why=Why(details["why"]),
        at=tx.local(conflict.at),
        session_id=conflict.session_id,
        table=session.table_number if session else None,
        number=details["number"],
        players=details["players"],
        names=[p.name if p and (everyone or p in at_table) else "?" for p in found],
        ours=played.points if played else None,
        theirs=details["points"],
        next_number=same.dealt + 1 if same else 1,
        choices=() if conflict.kept else _choices(tx, same, players, played),
        kept=conflict.kept,
        gone=[one.name for one in players if same and not played and one not in same.at_table],
        is_current=is_current(conflict, session),
    )


def is_current(conflict: StoredConflict, session: Session | None) -> bool:
    details = conflict.details
    same_seats = session and details["players"] == [player.id for player in session.at_table]
    return bool(session and same_seats and details.get("dealt") == session.dealt)


def _choices(
    tx: Transaction, session: Session | None, players: Sequence[Player], played: Round | None
) -> tuple[Keep, ...]:
    choices = [Keep.OURS] if policy.allows(tx.role, Action.SETTLE) else []
    if session and session.status != Status.VOID:
        if played and permissions.may(tx, session, Action.CORRECT):
            choices.append(Keep.THEIRS)
        adding = Action.RECORD if players == session.at_table else Action.SETTLE
        if permissions.may(
            tx, session, adding if session.status in UNFINISHED else Action.EDIT_SESSION
        ):
            choices.append(Keep.BOTH)
    return tuple(choices)
