"""Many sessions at once, as plain rows: through ORM objects it takes twenty times as long."""

import datetime as dt
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, cast, select

from papayoo_league.rules.games import Line, Progress, progress
from papayoo_league.rules.sessions import Length
from papayoo_league.storage.models import Penalty, Round, Seat, Session
from papayoo_league.storage.transaction import Transaction


class PlainSession(NamedTuple):
    """A stored session as plain values. Players and penalties are by seat."""

    id: int
    date: dt.date
    status: str
    friendly: bool
    length: Length
    rotation_id: int | None
    table_number: int | None
    players: list[int]
    lines: list[Line]
    penalties: list[int]
    turn: int

    @property
    def progress(self) -> Progress:
        return progress(len(self.players), self.lines)

    @property
    def share_played(self) -> tuple[int, int] | None:
        """(3, 4) for three rounds of a game of four, and None for the whole of it."""
        done = self.length.played(self.progress)
        return None if done == self.length.planned else (done, self.length.planned)


def where(tx: Transaction, which: ColumnElement[bool]) -> Iterator[PlainSession]:
    """The sessions that match, in played order."""
    execute = tx.connection().execute
    players: dict[int, list[int]] = defaultdict(list)
    seats = select(Seat.session_id, Seat.player_id).join(Session).where(which)
    for session_id, player in execute(seats.order_by(Seat.position)):
        players[session_id].append(player)
    lines: dict[int, list[Line]] = defaultdict(list)
    played = select(Round.session_id, cast(Round.seats, Text), Round.points, Round.totals_of)
    # A whole history has only a handful of seatings.
    seating = cache(json.loads)
    in_order = played.join(Session).where(which).order_by(Round.number)
    for session_id, sat, points, totals_of in execute(in_order):
        lines[session_id].append(Line(seating(sat), points, totals_of))
    penalties: Counter[tuple[int, int]] = Counter()
    given = select(Penalty.session_id, Penalty.player_id, Penalty.points).join(Session).where(which)
    for session_id, player, extra in execute(given):
        penalties[session_id, player] += extra

    sessions = (
        select(Session.__table__).where(which).order_by(Session.date, Session.turn, Session.id)
    )
    for one in execute(sessions).all():
        seated = players.pop(one.id, [])
        given_to = [penalties.get((one.id, player), 0) for player in seated]
        yield _plain(one, seated, lines.pop(one.id, []), given_to)


def of(session: Session) -> PlainSession:
    players = [seat.player_id for seat in session.seats]
    return _plain(session, players, [one.line for one in session.lines], session.penalty_points)


def _plain(one: Any, players: list[int], lines: list[Line], penalties: list[int]) -> PlainSession:
    return PlainSession(
        one.id,
        one.date,
        one.status,
        one.friendly,
        Length(one.planned_rounds, one.until),
        one.rotation_id,
        one.table_number,
        players,
        lines,
        penalties,
        one.turn,
    )
