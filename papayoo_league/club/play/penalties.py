"""Penalties. They count in their session and in tables, outside the 250, and not in ratings.

A penalty keeps its player on the sheet, with no rounds if need be, so leaving does not shed it.
"""

from collections.abc import Iterable, Sequence

from papayoo_league.club.access.policy import Action
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, score_sheets, sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import clean_text
from papayoo_league.rules.sessions import MAX_PENALTY
from papayoo_league.storage.models import Penalty, Session
from papayoo_league.storage.transaction import Transaction


def give(
    tx: Transaction, session_id: int, player: PlayerRef, points: int, reason: str
) -> ScoreSheet:
    session = changes.get(tx, session_id)
    changes.check_not_void(session)
    offender = session.players[sessions.seat_of(tx, session.players, player)]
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


def follow_players(sources: Iterable[Session], tables: Sequence[Session]) -> None:
    """Hand each penalty to the table that now seats its player, if one does."""
    table_of = {player.id: session for session in tables for player in session.at_table}
    for source in sources:
        for penalty in list(source.penalties):
            if (table := table_of.get(penalty.player_id, source)) is not source:
                source.penalties.remove(penalty)
                table.penalties.append(copy_of(penalty))


def copy_of(penalty: Penalty) -> Penalty:
    return Penalty(player_id=penalty.player_id, points=penalty.points, reason=penalty.reason)
