"""A penalty follows its player: when their seat goes before it is played, it waits for the next.

That is their next table in the same tournament, or else on the same club night. It passes over a
friendly session, where it would count for nothing, unless it was given in one.
"""

import datetime as dt
from collections.abc import Collection
from typing import Any

from sqlalchemy import select

from papayoo_league.i18n import _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Penalty, Player, Seat, Session, WaitingPenalty
from papayoo_league.storage.transaction import Transaction


def set_aside(tx: Transaction, session: Session, staying: Collection[Player] = ()) -> None:
    """Take the penalties of all but the `staying` players out of the session."""
    kept = {player.id for player in staying}
    for penalty in [one for one in session.penalties if one.player_id not in kept]:
        waiting = WaitingPenalty(**_terms(penalty), **_occasion(session))
        tx.add(waiting)
        session.penalties.remove(penalty)
        tx.note(_waits(tx, waiting))


def claim(tx: Transaction, session: Session) -> None:
    """Put into the session the penalties that wait for its players."""
    theirs = WaitingPenalty.player_id.in_([player.id for player in session.players])
    query = select(WaitingPenalty).filter_by(**_occasion(session)).where(theirs)
    for waiting in tx.scalars(query.order_by(WaitingPenalty.id)).all():
        session.penalties.append(Penalty(**_terms(waiting)))
        tx.delete(waiting)
        # Set aside and claimed in one change, as in a redraw, it never waited.
        tx.notes[:] = [note for note in tx.notes if note != _waits(tx, waiting)]
        tx.note(_("{name}'s penalty of {points} has followed them.").format(**_facts(tx, waiting)))


def follow_date(tx: Transaction, old: dt.date, new: dt.date) -> None:
    """When a night's last session is given another date, what waits on that night goes with it."""
    left = select(Session.id).where(Session.date == old, Session.status != Status.VOID)
    if old != new and not tx.scalar(left.limit(1)):
        for waiting in tx.scalars(select(WaitingPenalty).filter_by(night=old)).all():
            waiting.night = new


def drop(tx: Transaction, tournament_id: int) -> None:
    for waiting in tx.scalars(select(WaitingPenalty).filter_by(tournament_id=tournament_id)).all():
        tx.delete(waiting)
    tx.flush()


def players(tx: Transaction) -> set[int]:
    """The ids of those for whom a penalty waits."""
    return set(tx.scalars(select(WaitingPenalty.player_id)))


def with_a_claim(tx: Transaction) -> list[Session]:
    """The unfinished sessions of the players for whom a penalty waits."""
    if not (waiting := players(tx)):
        return []
    theirs = select(Session).join(Seat).where(Seat.player_id.in_(waiting))
    query = theirs.where(Session.status.in_(UNFINISHED)).order_by(Session.id)
    return list(tx.scalars(query).unique())


def reminders(tx: Transaction, tournament_id: int | None = None) -> list[str]:
    """A sentence for each penalty that waits in this tournament, or else tonight."""
    occasion = {"tournament_id": tournament_id} if tournament_id else {"night": tx.tonight}
    query = select(WaitingPenalty).filter_by(**occasion).order_by(WaitingPenalty.id)
    return [_waits(tx, waiting) for waiting in tx.scalars(query).all()]


def _terms(penalty: Penalty | WaitingPenalty) -> dict[str, Any]:
    return {"player_id": penalty.player_id, "points": penalty.points, "reason": penalty.reason}


def _occasion(session: Session) -> dict[str, Any]:
    if session.rotation and session.rotation.tournament:
        return {"tournament_id": session.rotation.tournament.id, "night": None, "friendly": False}
    return {"tournament_id": None, "night": session.date, "friendly": session.friendly}


def _waits(tx: Transaction, waiting: WaitingPenalty) -> str:
    if waiting.tournament_id:
        sentence = _("{name}'s penalty of {points} waits for their next table in this tournament.")
    else:
        sentence = _("{name}'s penalty of {points} waits for their next table of this night.")
    return sentence.format(**_facts(tx, waiting))


def _facts(tx: Transaction, waiting: WaitingPenalty) -> dict[str, object]:
    return {"name": tx.get_one(Player, waiting.player_id).name, "points": waiting.points}
