"""The results table: each player's points, place and rating, session by session.

It holds nothing that the sessions do not. After a change, the nights concerned are worked out
again from their rounds, and the ratings are replayed from there in played order.
"""

import datetime as dt
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, delete, func, select, true

from papayoo_league.rules.rating import NEWCOMER, Rating, rate
from papayoo_league.rules.scoring import Played
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import places
from papayoo_league.storage import bulk, plain_sessions
from papayoo_league.storage.models import Player, Result, Seat, Session
from papayoo_league.storage.transaction import Transaction

Row = dict[str, Any]

PLAYED_ORDER = (Result.date, Result.turn, Result.session_id)

_TABLE = bulk.table_of(Result)
_COLUMNS = _TABLE.columns.keys()
_RATED = ("rating_before", "expected", "rating", "variance", "rated_rounds")


def recount(tx: Transaction, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> None:
    """Bring the table up to date after a change to the sessions dated `first` to `last`."""
    tx.flush()
    connection = tx.connection()
    # Only those who have played since can be concerned: on most nights, a few of the club.
    since = select(Seat.player_id).join(Session).where(Session.date >= first)
    ratings = latest_ratings(tx, first, Player.id.in_(since))
    connection.execute(delete(Result).where(Result.date.between(first, last)))
    # Rows are written player by player, as SQLite keeps them, which is faster.
    rows = sorted(map(itemgetter(*_COLUMNS), derive(tx, ratings, first, last)), key=itemgetter(0))
    bulk.insert(connection, _TABLE, _COLUMNS, rows)
    later: bulk.Rows = _rerated(tx, ratings, after=last)
    if connection.dialect.name == "sqlite":
        later = sorted(later, key=itemgetter(len(_RATED)))
    bulk.update(connection, _TABLE, _RATED, later)


def derive(
    tx: Transaction,
    ratings: dict[int, Rating],
    first: dt.date = dt.date.min,
    last: dt.date = dt.date.max,
) -> Iterator[Row]:
    """What the table should hold for those dates, in played order. It moves `ratings` along."""
    counts = Session.date.between(first, last) & ~Session.friendly & (Session.status != Status.VOID)
    for session in plain_sessions.where(tx, counts):
        so_far = session.progress
        if not so_far.counted:
            continue
        weight = session.length.weight(so_far) if session.status == Status.FINISHED else Fraction()
        totals = [p + extra for p, extra in zip(so_far.totals, session.penalties, strict=True)]
        rated = _rate(ratings, session.players, so_far.totals, so_far.counted)
        for seat, place in enumerate(places(totals)):
            yield {
                "player_id": session.players[seat],
                "date": session.date,
                "session_id": session.id,
                "turn": session.turn,
                "table_size": len(totals),
                "rounds": so_far.counted,
                "points": so_far.totals[seat],
                "penalty": session.penalties[seat],
                "place": place,
                "weight_top": weight.numerator,
                "weight_bottom": weight.denominator,
                **dict(zip(_RATED, rated[seat], strict=True)),
            }


def latest_ratings(
    tx: Transaction, before: dt.date | None = None, *which: ColumnElement[bool]
) -> dict[int, Rating]:
    """Everyone who has a rating, or had one before that date."""
    # A subquery a column: both engines then go player by player, not through every result.
    newest = (
        select(column)
        .where(Result.player_id == Player.id, true() if before is None else Result.date < before)
        .order_by(Result.date.desc(), Result.turn.desc())
        .limit(1)
        .scalar_subquery()
        for column in (Result.rating, Result.variance, Result.rated_rounds)
    )
    query = select(Player.id, *newest).where(*which)
    return {
        player: Rating(value, variance, rounds)
        for player, value, variance, rounds in tx.connection().execute(query)
        if rounds
    }


def played(
    tx: Transaction, game_of: Mapping[int, int], *which: ColumnElement[bool]
) -> list[tuple[dt.date, Played]]:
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
    rows = tx.connection().execute(query.where(*which).order_by(*PLAYED_ORDER))
    sessions = []
    for session_id, group in groupby(rows.all(), itemgetter(0)):
        _ids, dates, rounds, tops, bottoms, players, totals = zip(*group, strict=True)
        weight = tops[0] if bottoms[0] == 1 else Fraction(tops[0], bottoms[0])
        game = game_of.get(session_id)
        sessions.append((dates[0], Played(session_id, players, totals, rounds[0], weight, game)))
    return sessions


def digest(tx: Transaction, *which: ColumnElement[bool]) -> bytes:
    """Differs whenever what `played` gives for them would, and takes a fraction of the time."""
    own = Result.session_id, Result.player_id, Result.points + Result.penalty
    shared = *PLAYED_ORDER, Result.rounds, Result.weight_top, Result.weight_bottom
    texts = select(
        *(func.aggregate_strings(cast(column, Text), ",") for column in own),
        # What a session's rows have in common is read from its winners' alone.
        *(func.aggregate_strings(cast(c, Text), ",").filter(Result.place == 1) for c in shared),
    )
    return hashlib.blake2b(repr(tuple(tx.execute(texts.where(*which)).one())).encode()).digest()


def _rerated(
    tx: Transaction, ratings: dict[int, Rating], after: dt.date
) -> Iterator[tuple[Any, ...]]:
    """New ratings for the later sessions, whose points are as they were, each with its key."""
    query = select(Result.session_id, Result.date, Result.rounds, Result.player_id, Result.points)
    query = query.where(Result.date > after).order_by(*PLAYED_ORDER)
    rows = tx.connection().execute(query).all()
    for _session_id, group in groupby(rows, itemgetter(0)):
        ids, dates, rounds, players, points = zip(*group, strict=True)
        for player, rated in zip(players, _rate(ratings, players, points, rounds[0]), strict=True):
            yield (*rated, player, dates[0], ids[0])


def _rate(
    ratings: dict[int, Rating], players: Sequence[int], points: Sequence[int], rounds: int
) -> list[tuple[float, ...]]:
    """Each seat's values for the `_RATED` columns."""
    before = [ratings.get(player, NEWCOMER) for player in players]
    changes = rate(before, points, rounds)
    rows: list[tuple[float, ...]] = []
    for player, old, (new, expected) in zip(players, before, changes, strict=True):
        ratings[player] = new
        rows.append((old.value, expected, *new))
    return rows
