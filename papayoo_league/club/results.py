"""The results table: each player's figures and rating, session by session.

It holds nothing that the sessions do not. After a change, the nights concerned are worked out
again from their rounds, and the ratings are replayed from there in played order.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, tuple_, update
from sqlalchemy.orm import aliased

from papayoo_league.rules.rating import NEWCOMER, Rating, rate
from papayoo_league.rules.scoring import Played
from papayoo_league.rules.sessions import Length, Status, progress
from papayoo_league.rules.table import places
from papayoo_league.storage.models import Penalty, Player, Result, Round, Seat, Session
from papayoo_league.storage.transaction import Transaction

Row = dict[str, Any]


class _Counted(NamedTuple):
    """A session that counts, as its rounds have it."""

    id: int
    date: dt.date
    players: list[int]
    points: list[int]
    penalties: list[int]
    rounds: int
    weight: Fraction


def recount(tx: Transaction, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> None:
    """Bring the table up to date after a change to the sessions dated `first` to `last`."""
    tx.flush()
    connection = tx.connection()
    ratings = latest_ratings(tx, before=first)
    connection.execute(delete(Result).where(Result.date.between(first, last)))
    if rows := list(derive(tx, ratings, first, last)):
        connection.execute(insert(Result), rows)
    if rows := list(_rerated(tx, ratings, after=last)):
        which = [getattr(Result, key) == bindparam(f"the_{key}") for key in _KEY]
        connection.execute(update(Result).where(*which), rows)


def derive(
    tx: Transaction,
    ratings: dict[int, Rating],
    first: dt.date = dt.date.min,
    last: dt.date = dt.date.max,
) -> Iterator[Row]:
    """What the table should hold for those dates, in played order. It moves `ratings` along."""
    for session in _counted_sessions(tx, Session.date.between(first, last)):
        totals = [p + extra for p, extra in zip(session.points, session.penalties, strict=True)]
        rated = _rate(ratings, session.players, session.points, session.rounds)
        for seat, place in enumerate(places(totals)):
            yield {
                "player_id": session.players[seat],
                "date": session.date,
                "session_id": session.id,
                "table_size": len(totals),
                "rounds": session.rounds,
                "points": session.points[seat],
                "penalty": session.penalties[seat],
                "place": place,
                "weight_top": session.weight.numerator,
                "weight_bottom": session.weight.denominator,
                **rated[seat],
            }


def latest_ratings(tx: Transaction, before: dt.date | None = None) -> dict[int, Rating]:
    """Everyone who has a rating, or had one before that date."""
    own = aliased(Result)
    newest = (
        select(own.player_id, own.date, own.session_id)
        .where(own.player_id == Player.id)
        .order_by(own.date.desc(), own.session_id.desc())
        .limit(1)
    )
    if before is not None:
        newest = newest.where(own.date < before)
    key = tuple_(Result.player_id, Result.date, Result.session_id)
    # An outer join makes SQLite go player by player, instead of through every result.
    query = select(Player.id, Result.rating, Result.variance, Result.rated_rounds).outerjoin(
        Result, key == newest.scalar_subquery()
    )
    return {
        player: Rating(value, variance, rounds)
        for player, value, variance, rounds in tx.connection().execute(query)
        if rounds
    }


def played(tx: Transaction, *which: ColumnElement[bool]) -> list[tuple[dt.date, Played]]:
    """The sessions whose results match `which`, with their dates, in played order."""
    query = select(
        Result.session_id,
        Result.date,
        Result.rounds,
        Result.weight_top,
        Result.weight_bottom,
        Result.player_id,
        Result.points + Result.penalty,
    )
    rows = tx.connection().execute(query.where(*which).order_by(Result.date, Result.session_id))
    sessions = []
    for (session_id, date, rounds, top, bottom), group in groupby(rows, itemgetter(0, 1, 2, 3, 4)):
        players, totals = zip(*(row[5:] for row in group), strict=True)
        weight = top if bottom == 1 else Fraction(top, bottom)
        sessions.append((date, Played(session_id, players, totals, rounds, weight)))
    return sessions


_KEY = ("player_id", "date", "session_id")


def _rerated(tx: Transaction, ratings: dict[int, Rating], after: dt.date) -> Iterator[Row]:
    """New ratings for the later sessions, whose points are as they were."""
    query = select(Result.session_id, Result.date, Result.rounds, Result.player_id, Result.points)
    query = query.where(Result.date > after).order_by(Result.date, Result.session_id)
    rows = tx.connection().execute(query).all()
    for (session_id, date, rounds), group in groupby(rows, itemgetter(0, 1, 2)):
        players, points = map(list, zip(*(row[3:] for row in group), strict=True))
        for player, rated in zip(players, _rate(ratings, players, points, rounds), strict=True):
            yield {"the_player_id": player, "the_date": date, "the_session_id": session_id, **rated}


def _rate(
    ratings: dict[int, Rating], players: list[int], points: list[int], rounds: int
) -> list[Row]:
    before = [ratings.get(player, NEWCOMER) for player in players]
    changes = rate(before, points, rounds)
    rows = []
    for player, old, (new, expected) in zip(players, before, changes, strict=True):
        ratings[player] = new
        rows.append(
            {
                "rating_before": old.value,
                "expected": expected,
                "rating": new.value,
                "variance": new.variance,
                "rated_rounds": new.rounds,
            }
        )
    return rows


def _counted_sessions(tx: Transaction, dated: ColumnElement[bool]) -> Iterator[_Counted]:
    # Plain rows: through ORM objects a long history takes twenty times as long.
    execute = tx.connection().execute
    counts = dated & ~Session.friendly & (Session.status != Status.VOID)
    players: dict[int, list[int]] = defaultdict(list)
    seats = select(Seat.session_id, Seat.player_id).join(Session).where(counts)
    for session_id, player in execute(seats.order_by(Seat.position)):
        players[session_id].append(player)
    rounds: dict[int, list[list[int] | None]] = defaultdict(list)
    for session_id, points in execute(
        select(Round.session_id, Round.points).join(Session).where(counts)
    ):
        rounds[session_id].append(points)
    penalties: Counter[tuple[int, int]] = Counter()
    for session_id, player, extra in execute(
        select(Penalty.session_id, Penalty.player_id, Penalty.points).join(Session).where(counts)
    ):
        penalties[session_id, player] += extra

    sessions = select(Session.__table__).where(counts).order_by(Session.date, Session.id)
    for row in execute(sessions).all():
        seated = players[row.id]
        so_far = progress(len(seated), rounds[row.id], row.bare_totals)
        if so_far.counted:
            length = Length(row.planned_rounds, row.until, row.whole_length)
            weight = length.weight(so_far) if row.status == Status.FINISHED else Fraction()
            extras = [penalties[row.id, player] for player in seated]
            yield _Counted(row.id, row.date, seated, so_far.totals, extras, so_far.counted, weight)
