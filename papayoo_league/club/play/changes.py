"""What every change to a session involves, whatever the change is."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import select

from papayoo_league.club import closed_leagues, history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.history import State
from papayoo_league.club.play import games, permissions, waiting_penalties
from papayoo_league.errors import Conflict, NotFound
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage import results_table, turns
from papayoo_league.storage.models import Rotation, Round, Session
from papayoo_league.storage.transaction import Transaction


def get(tx: Transaction, session_id: int) -> Session:
    session = tx.by_id(Session, session_id)
    if session is None:
        raise NotFound("not_found", _("There is no session {id}.").format(id=session_id))
    return session


def get_for(tx: Transaction, session_id: int, action: Action) -> Session:
    """Like `get`, but someone who may not take `action` is told so before any other fault."""
    session = get(tx, session_id)
    permissions.check(tx, session, action)
    return session


def check_unfinished(session: Session) -> None:
    check_not_void(session)
    if session.bare_totals:
        sentence = _("Session {id} is finished, and its final totals are recorded.")
        raise closed(session, sentence, can_reopen=False)
    if session.status not in UNFINISHED:
        raise closed(session, _("Session {id} is finished. Reopen it to play on."))


def check_not_void(session: Session) -> None:
    if session.status == Status.VOID:
        raise closed(session, _("Session {id} is void. Reopen it to change it."))


def closed(session: Session, sentence: str, *, can_reopen: bool = True) -> Conflict:
    detail = sentence.format(id=session.id)
    return Conflict("session_closed", detail, session_id=session.id, can_reopen=can_reopen)


@contextmanager
def changing(
    tx: Transaction, session: Session, action: Action, event: str, reason: str | None = None
) -> Iterator[None]:
    """Change a session within the block. Its status, the results and the history then follow.

    `action` is what the access policy must allow, and `event` is what the history records.
    """
    permissions.check(tx, session, action)
    closed_leagues.check_none_covers(tx, Session.id == session.id)
    before, date, was_complete = _state(session), session.date, not session.remaining
    yield
    follows_length = session.status != Status.VOID and not session.bare_totals
    if follows_length and was_complete != (not session.remaining):
        session.status = Status.OPEN if was_complete else Status.FINISHED
    tx.flush()
    after = _state(session)
    if after != before:
        if after["status"] != before["status"]:
            session.cut_short_from = None
        _settle(tx, session, {date, session.date})
        old, new = _differing(before, after), _differing(after, before)
        history.log(tx, event, old, new, session_id=session.id, reason=reason)


def add(tx: Transaction, *sessions: Session) -> None:
    """Store new sessions, which have no rounds yet."""
    for session, turn in zip(sessions, turns.following(tx, len(sessions)), strict=True):
        permissions.check(tx, session, Action.START)
        session.started_at = session.touched_at = tx.now
        session.turn = turn
    tx.add_all(sessions)
    if awaited := waiting_penalties.players(tx):
        for session in sessions:
            if any(player.id in awaited for player in session.players):
                waiting_penalties.claim(tx, session)
    tx.flush()
    closed_leagues.check_none_covers(tx, Session.id.in_([session.id for session in sessions]))
    for session in sessions:
        history.log(tx, "session_started", None, _state(session), session_id=session.id)


def remove(tx: Transaction, session: Session) -> None:
    """Delete a session in which nothing was played."""
    is_void = session.status == Status.VOID
    permissions.check(tx, session, Action.EDIT_SESSION if is_void else Action.START)
    history.log(tx, "session_removed", _state(session), None, session_id=session.id)
    waiting_penalties.set_aside(tx, session)
    tx.delete(session)
    tx.flush()


def _settle(tx: Transaction, session: Session, dates: set[dt.date]) -> None:
    # It may have moved into a closed league, by its date or by no longer being friendly.
    closed_leagues.check_none_covers(tx, Session.id == session.id)
    session.touched_at = tx.now
    results_table.recount(tx, min(dates), max(dates))
    if (rotation := session.rotation) and (tournament_id := rotation.tournament_id):
        later = select(Rotation.id).filter_by(tournament_id=tournament_id)
        is_over = rotation.tournament and rotation.tournament.finished
        if is_over or tx.scalar(later.where(Rotation.number > rotation.number).limit(1)):
            tx.unsettled[tournament_id] = True
    sequel = (
        games.sequel(tx, session) if session.until and session.status == Status.FINISHED else None
    )
    if sequel and sequel.status in UNFINISHED and sequel.until not in (None, session.remaining):
        sentence = _(
            "Session {id} still plays to {until}, but its game now has {left} points to go. "
            "Change its length if the game should end there."
        )
        tx.note(sentence.format(id=sequel.id, until=sequel.until, left=session.remaining))


def _state(session: Session) -> State:
    return {
        "players": [player.id for player in session.players],
        "date": session.date.isoformat(),
        "status": str(session.status),
        "friendly": session.friendly,
        "planned_rounds": session.planned_rounds,
        "until": session.until,
        "whole_length": session.whole_length,
        "first_dealer": session.first_dealer,
        "totals": session.bare_totals,
        "rounds": [_round_state(played) for played in session.rounds],
        "penalties": [
            {"player_id": penalty.player_id, "points": penalty.points, "reason": penalty.reason}
            for penalty in session.penalties
        ],
    }


def _round_state(played: Round) -> State:
    entered = {key: getattr(played, key) for key in ("die", "piles", "tricks", "inferred_seat")}
    return {"number": played.number, "dealer": played.dealer, "points": played.points} | {
        key: value for key, value in entered.items() if value is not None
    }


def _differing(state: State, other: State) -> State:
    """The part of `state` that `other` does not share, with the players to read it by."""
    kept = {key: value for key, value in state.items() if value != other[key] or key == "players"}
    if "rounds" in kept:
        rounds: Sequence[State] = kept["rounds"]
        kept["rounds"] = [played for played in rounds if played not in other["rounds"]]
    return kept
