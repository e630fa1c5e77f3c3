"""Penalties. They count in their session and in tables, outside the 250, and not in ratings."""

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, score_sheets, sessions, waiting_penalties
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import clean_text
from papayoo_league.rules.sessions import MAX_PENALTY
from papayoo_league.storage.models import Penalty
from papayoo_league.storage.transaction import Transaction


def give(
    tx: Transaction, session_id: int, player: PlayerRef, points: int, reason: str
) -> ScoreSheet:
    session = changes.get(tx, session_id)
    changes.check_not_void(session)
    offender = session.players[sessions.seat_of(tx, session, player)]
    reason = checked_reason(points, reason)
    with changes.changing(tx, session, Action.PENALISE, "penalty_given", reason):
        session.penalties.append(Penalty(player_id=offender.id, points=points, reason=reason))
    return score_sheets.of(tx, session)


def checked_reason(points: int, typed: str) -> str:
    reason = clean_text(typed)
    if not reason or not 1 <= points <= MAX_PENALTY:
        raise Refusal(
            "invalid_penalty",
            _("A penalty needs a reason, and 1 to {limit} points.").format(limit=MAX_PENALTY),
        )
    return reason


def cancel(
    tx: Transaction, session_id: int, penalty_id: int, reason: str | None = None
) -> ScoreSheet:
    session = changes.get(tx, session_id)
    penalty = next((p for p in session.penalties if p.id == penalty_id), None)
    if penalty is None:
        raise NotFound(
            "not_found",
            _("Session {id} has no penalty {penalty}.").format(id=session.id, penalty=penalty_id),
        )
    with changes.changing(tx, session, Action.PENALISE, "penalty_cancelled", reason):
        session.penalties.remove(penalty)
    return score_sheets.of(tx, session)


def deliver_waiting(tx: Transaction) -> None:
    """A merge or a corrected date can seat a player without their taking a seat."""
    if policy.allows(tx.role, Action.PENALISE):
        for session in waiting_penalties.with_a_claim(tx):
            with changes.changing(tx, session, Action.PENALISE, "penalty_given"):
                waiting_penalties.claim(tx, session)
