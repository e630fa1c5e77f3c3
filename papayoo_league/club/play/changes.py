"""Changing a session: its access check, closed-league guard, status, recount and history entry."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from sqlalchemy import Select, bindparam, inspect, select

from papayoo_league.club import closed_leagues, history
from papayoo_league.club.access import visibility
from papayoo_league.club.access.policy import Action
from papayoo_league.club.history import State
from papayoo_league.club.play import permissions
from papayoo_league.errors import Conflict, NotFound
from papayoo_league.i18n import _
from papayoo_league.rules import games
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage import play_order, results_table
from papayoo_league.storage.models import MAX_ID, Player, Rotation, Row, Rows, Seat, Session
from papayoo_league.storage.transaction import Transaction

_DECIDE_RESULTS = (
    "players",
    "status",
    "friendly",
    "planned_rounds",
    "until",
    "rounds",
    "penalties",
)


@cache
def _whole() -> Select[Session]:
    """Built once, as are the other queries of a round: that takes longer than running them."""
    return select(Session).where(Session.id == bindparam("id")).options(*Session.at_once())


def get(tx: Transaction, session_id: int) -> Session:
    session: Session | None = tx.identity_map.get(tx.identity_key(Session, session_id))
    if (session is None or inspect(session).expired) and 0 < session_id <= MAX_ID:
        session = tx.scalars(_whole(), {"id": session_id}).unique().one_or_none()
    if session is None or not visibility.sees(tx, session):
        raise NotFound("not_found", _("There is no session {id}.").format(id=session_id))
    return session


def get_for(tx: Transaction, session_id: int, action: Action) -> Session:
    """Like `get`, but someone who may not take `action` is told so before any other fault."""
    session = get(tx, session_id)
    permissions.check(tx, session, action)
    return session


def check_unfinished(session: Session) -> None:
    check_not_void(session)
    if session.status not in UNFINISHED and session.ends_with_totals:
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
    closed_leagues.check_not_covered(tx, session)
    rows, date, was_complete = session.rows(), session.date, not session.remaining
    tx.changed_sessions.setdefault(session.id, (session, rows))
    final_totals = session.lines[-1] if session.ends_with_totals else None
    yield
    seat(tx, session, session.at_table)
    if session.status != Status.VOID and was_complete != (not session.remaining):
        # Final totals say that the game is over, even if they no longer reach its length.
        plays_on = was_complete and final_totals not in session.lines
        session.status = Status.OPEN if plays_on else Status.FINISHED
    tx.flush()
    before, after = state(rows), state(session.rows())
    if after != before:
        if after["status"] != before["status"]:
            session.cut_short_from = None
        if (session.date, session.friendly) != (date, before["friendly"]):
            closed_leagues.check_not_covered(tx, session)
        session.touched_at = tx.now
        if session.date == date:
            results_table.recount_one(tx, session)
        else:
            results_table.recount(tx, *sorted((date, session.date)))
        _note_if_drawn_on(tx, session)
        old, new = _differing(before, after), _differing(after, before)
        if any(before[key] != after[key] for key in _DECIDE_RESULTS):
            _forget_final_table(session)
        history.log(tx, event, old, new, session_id=session.id, reason=reason)


def seat(tx: Transaction, session: Session, players: Sequence[Player]) -> None:
    """Put these players at the table. The others stay on the sheet if it has anything of theirs."""
    sat = [session.players_in(line.seats) for line in session.lines]
    penalised = {penalty.player_id for penalty in session.penalties}
    staying = set(players).union(*sat)
    # Numbers only have to stay as they are once a line refers to them.
    candidates = [*session.players, *players] if sat else [*players, *session.players]
    everyone = [p for p in dict.fromkeys(candidates) if p in staying or p.id in penalised]
    if everyone != session.players:
        session.seats.clear()
        tx.flush()
        session.seats = seats_for(everyone)
    session.seated = [everyone.index(player) for player in players]
    for line, its in zip(session.lines, sat, strict=True):
        line.seats = [everyone.index(player) for player in its]


def seats_for(players: Sequence[Player]) -> list[Seat]:
    return [Seat(position=position, player=player) for position, player in enumerate(players)]


def _forget_final_table(session: Session) -> None:
    """A finished tournament's table follows its results again, once one of them changes."""
    if session.rotation and session.rotation.tournament:
        session.rotation.tournament.final_table = None


def add(tx: Transaction, *sessions: Session) -> None:
    """Store new sessions, which have no rounds yet."""
    for session, turn in zip(sessions, play_order.following(tx, len(sessions)), strict=True):
        permissions.check(tx, session, Action.START)
        session.started_at = session.touched_at = tx.now
        session.turn = turn
    tx.add_all(sessions)
    tx.flush()
    closed_leagues.check_none_covers(tx, Session.id.in_([session.id for session in sessions]))
    for session in sessions:
        history.log(tx, "session_started", None, state(session.rows()), session_id=session.id)


def remove(tx: Transaction, session: Session) -> None:
    """Delete a session in which nothing was played."""
    is_void = session.status == Status.VOID
    permissions.check(tx, session, Action.EDIT_SESSION if is_void else Action.START)
    history.log(tx, "session_removed", state(session.rows()), None, session_id=session.id)
    tx.delete(session)
    tx.flush()
    if session.penalties:
        results_table.recount(tx, session.date, session.date)


def _note_if_drawn_on(tx: Transaction, session: Session) -> None:
    """A later draw, or the tournament's end, may have gone by this session's old result."""
    if (rotation := session.rotation) and (tournament_id := rotation.tournament_id):
        later = select(Rotation.id).filter_by(tournament_id=tournament_id)
        is_over = rotation.tournament and rotation.tournament.finished
        if is_over or tx.scalar(later.where(Rotation.number > rotation.number).limit(1)):
            tx.stale_draws[tournament_id] = True


def state(rows: Rows) -> State:
    """A session as the history writes it."""
    [own], players = rows["sessions"], [seat["player_id"] for seat in rows["seats"]]
    at_table = [players[seat] for seat in own["seated"]]
    return {
        "players": players,
        "at_table": at_table if at_table != players else None,
        "date": own["date"].isoformat(),
        "status": str(own["status"]),
        **{key: own[key] for key in ("friendly", "planned_rounds", "until", "first_dealer")},
        "rounds": [_round_state(played) for played in rows["rounds"]],
        "penalties": [
            {key: penalty[key] for key in ("player_id", "points", "reason")}
            for penalty in rows["penalties"]
        ],
    }


def _round_state(played: Row) -> State:
    """Its points and dealer go by the sheet's seats, up to the last that sat for it."""
    sat, inferred = played["seats"], played["inferred_seat"]
    seats = range(max(sat) + 1)
    entered = {key: played[key] for key in ("totals_of", "die", "tricks")} | {
        "piles": played["piles"] and games.spread(played["piles"], sat, seats),
        "inferred_seat": None if inferred is None else sat[inferred],
    }
    return {
        "number": played["number"],
        "dealer": sat[played["dealer"]],
        "points": played["points"] and games.spread(played["points"], sat, seats),
        **{key: value for key, value in entered.items() if value is not None},
    }


def _differing(own: State, other: State) -> State:
    """The part of `own` that `other` does not share, with the players to read it by."""
    kept = {key: value for key, value in own.items() if value != other[key] or key == "players"}
    if "rounds" in kept:
        rounds: Sequence[State] = kept["rounds"]
        kept["rounds"] = [played for played in rounds if played not in other["rounds"]]
    return kept
