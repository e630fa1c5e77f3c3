"""The order in which a night's games were played, which the ratings follow."""

from sqlalchemy import select

from papayoo_league.club import closed_leagues, history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, score_sheets
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day
from papayoo_league.storage import play_order, results_table
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction


def move(
    tx: Transaction, session_id: int, before: int | None = None, reason: str | None = None
) -> list[ScoreSheet]:
    """Put a session before another, or last. Returns its night's sessions in order."""
    session = changes.get_for(tx, session_id, Action.EDIT_SESSION)
    closed_leagues.check_none_covers(tx, Session.id == session.id)
    night = _night_of(tx, session)
    others = [other for other in night if other is not session]
    at = len(others) if before is None else _place_of(tx, changes.get(tx, before), session, others)
    order = [*others[:at], session, *others[at:]]
    if order != night:
        # Only this game's turns change, so that a move made on another copy stands too.
        earlier = others[at - 1].turn if at else None
        free = play_order.between(earlier, others[at].turn, 1) if at < len(others) else None
        moved = [session] if free else order[at:]
        for one, turn in zip(moved, free or play_order.following(tx, len(moved)), strict=True):
            one.turn = turn
        results_table.recount(tx, session.date, session.date)
        was, now = ({"in_night": listed.index(session) + 1} for listed in (night, order))
        history.log(tx, "session_moved", was, now, session_id=session.id, reason=reason)
    return score_sheets.of_all(tx, order)


def neighbours(tx: Transaction, session: Session) -> list[Session]:
    """The other sessions of its night, in order."""
    return [other for other in _night_of(tx, session) if other is not session]


def _night_of(tx: Transaction, session: Session) -> list[Session]:
    query = select(Session).filter_by(date=session.date).order_by(Session.turn)
    return list(tx.scalars(query.options(*Session.with_seats())))


def _place_of(tx: Transaction, other: Session, session: Session, others: list[Session]) -> int:
    if other.date != session.date:
        sentence = _("Session {id} is of {date}. Only one night's sessions can be put in order.")
        raise Conflict("other_night", sentence.format(id=other.id, date=day(other.date)))
    if other is session:
        raise Conflict("same_game", _("Name another session to put it before."))
    return others.index(other)
