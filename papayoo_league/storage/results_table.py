"""The results table: each player's points, place and rating, session by session.

It holds nothing that the sessions do not. After a change, the sessions concerned are worked out
again from their rounds, and the ratings are replayed from there in played order.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Date,
    Delete,
    Select,
    bindparam,
    delete,
    func,
    select,
    true,
    tuple_,
)

from papayoo_league import progress
from papayoo_league.i18n import _
from papayoo_league.rules.rating import NEWCOMER, Rating, rate, rate_runs
from papayoo_league.rules.scoring import (
    PARTS,
    Runs,
    Scoring,
    SeatResult,
    SessionScore,
    score_of,
    seat_results,
)
from papayoo_league.rules.sessions import Status
from papayoo_league.storage import bulk, earlier_nights, plain_sessions
from papayoo_league.storage.models import Player, Result, Row, Seat, Session
from papayoo_league.storage.plain_sessions import PlainSession
from papayoo_league.storage.transaction import Transaction

Query = Select[*tuple[Any, ...]]

PLAYED_ORDER = (Result.date, Result.turn, Result.session_id)

_TABLE = bulk.table_of(Result)
_RATED = ("rating_before", "expected", "rating", "variance", "rated_rounds")
_DERIVED = ("player_id", *SeatResult._fields, *_RATED)
_SCORED = (
    *(Result.date, Result.player_id, Result.session_id, Result.points + Result.penalty),
    *(Result.rounds, Result.par, Result.win, Result.runs, Result.places_top, Result.places_bottom),
    Result.standard,
)


class _Span(NamedTuple):
    """The statements that replace some results: what came before, what goes, and what follows."""

    ratings: Query
    stale: Delete
    later: Query


@cache
def _span(*, of_one: bool) -> _Span:
    """Of one session, or of whole nights."""
    first, last = bindparam("first", type_=Date), bindparam("last", type_=Date)
    stale: ColumnElement[bool] = Result.date.between(first, last)
    earlier, later = Result.date < first, Result.date > last
    if of_one:
        own = tuple_(first, bindparam("turn", type_=BigInteger), bindparam("id"))
        stale = (Result.date == first) & (Result.session_id == bindparam("id"))
        earlier = (Result.date <= first) & (tuple_(*PLAYED_ORDER) < own)
        later = (Result.date >= last) & (tuple_(*PLAYED_ORDER) > own)
    # Only those who have played since can be concerned: on most nights, a few of the club.
    since = select(Seat.player_id).join(Session).where(Session.date >= first)
    played = (
        Result.session_id,
        Result.date,
        Result.rounds,
        Result.player_id,
        Result.points,
        Result.runs,
    )
    return _Span(
        _newest(earlier).where(Player.id.in_(since)),
        delete(Result).where(stale),
        select(*played).where(later).order_by(*PLAYED_ORDER),
    )


def recount(tx: Transaction, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> None:
    """Bring the table up to date after a change to the sessions dated `first` to `last`."""
    tx.flush()
    tx.recounted = True
    sessions = plain_sessions.where(tx, Session.date.between(first, last))
    total = tx.scalar(select(func.count()).where(Session.date.between(first, last))) or 0
    counted = progress.counting(_("Working out results"), sessions, total)
    _replace(tx, _span(of_one=False), counted, first=first, last=last)


def recount_one(tx: Transaction, session: Session) -> None:
    """The same, after a change to a session that keeps its place in the played order."""
    place = {"first": session.date, "last": session.date, "turn": session.turn, "id": session.id}
    _replace(tx, _span(of_one=True), [plain_sessions.of(session)], **place)


def _replace(tx: Transaction, span: _Span, sessions: Iterable[PlainSession], **place: Any) -> None:
    earlier_nights.change_from(tx, place["first"])
    connection = tx.connection()
    ratings = _by_player(connection.execute(span.ratings, place))
    connection.execute(span.stale, place)
    bulk.insert(connection, _TABLE, derive(sessions, ratings))
    bulk.update(connection, _TABLE, _rerated(ratings, connection.execute(span.later, place).all()))


def derive(sessions: Iterable[PlainSession], ratings: dict[int, Rating]) -> Iterator[Row]:
    """What the table should hold for these sessions, in order. It moves `ratings` along."""
    for session in sessions:
        # Voiding a table that never played does not rid its players of their penalties.
        if session.friendly or (session.status == Status.VOID and session.lines):
            continue
        so_far, finished = session.progress, session.status == Status.FINISHED
        weight = session.length.weight(so_far) if finished else Fraction()
        if not (results := seat_results(so_far, session.penalties, weight)):
            continue
        players = [session.players[one.seat] for one in results]
        points, runs = [one.points for one in results], [one.runs for one in results]
        rated = _rate(ratings, players, points, so_far.counted, runs)
        shared = {"date": session.date, "session_id": session.id, "turn": session.turn}
        shared |= {"table_size": sum(map(bool, so_far.rounds)), "finished": finished}
        for player, result, rating in zip(players, results, rated, strict=True):
            yield dict(zip(_DERIVED, (player, *result, *rating), strict=True), **shared)


def latest_ratings(tx: Transaction, among: ColumnElement[bool] | None = None) -> dict[int, Rating]:
    """The rating of each player who has one, after the last of their results `among` these."""
    return _by_player(tx.connection().execute(_newest(among)))


def ratings_now(tx: Transaction, players: Sequence[int]) -> dict[int, float]:
    return dict(tx.connection().execute(_values_now(), {"players": players}).all())


@cache
def _values_now() -> Query:
    player, value, *_others = _newest(None).selected_columns
    return select(player, value).where(Player.id.in_(bindparam("players", expanding=True)))


def _newest(among: ColumnElement[bool] | None) -> Query:
    # A subquery a column: both engines then go player by player, not through every result.
    newest = (
        select(column)
        .where(
            Result.player_id == Player.id,
            Result.rated_rounds > 0,
            true() if among is None else among,
        )
        .order_by(*(column.desc() for column in PLAYED_ORDER))
        .limit(1)
        .scalar_subquery()
        for column in (Result.rating, Result.variance, Result.rated_rounds)
    )
    return select(Player.id, *newest)


def _by_player(rows: Iterable[Any]) -> dict[int, Rating]:
    return {
        player: Rating(value, variance, rounds)
        for player, value, variance, rounds in rows
        if rounds
    }


def scores(
    tx: Transaction, scoring: Scoring, *which: ColumnElement[bool]
) -> dict[dt.date, dict[int, list[SessionScore]]]:
    """The results that match, in played order, by night and by player."""
    found: dict[dt.date, dict[int, list[SessionScore]]] = defaultdict(dict)
    rows = tx.connection().execute(select(*_SCORED).where(*which).order_by(*PLAYED_ORDER))
    for date, player, session, points, rounds, par, win, runs, *figures in rows.all():
        over_par = points * PARTS - par
        score = score_of(scoring, over_par, rounds, *figures)
        own = found[date].setdefault(player, [])
        own.append(SessionScore(session, points, rounds, over_par, win, score, runs))
    return found


def _rerated(ratings: dict[int, Rating], rows: Sequence[Any]) -> Iterator[Row]:
    """New ratings for the later sessions, whose points are as they were, each with its key."""
    for _session_id, group in groupby(rows, itemgetter(0)):
        ids, dates, rounds, players, points, runs = zip(*group, strict=True)
        rated = _rate(ratings, players, points, rounds[0], runs)
        key = {"date": dates[0], "session_id": ids[0]}
        for player, rating in zip(players, rated, strict=True):
            yield dict(zip(_RATED, rating, strict=True), player_id=player, **key)


def _rate(
    ratings: dict[int, Rating],
    players: Sequence[int],
    points: Sequence[int],
    rounds: int,
    runs: Sequence[Runs | None],
) -> list[tuple[float, ...]]:
    """Each player's values for the `_RATED` columns. Each run of the game is one update."""
    before = [ratings.get(player, NEWCOMER) for player in players]
    if runs[0] is None:
        changes = rate(before, points, rounds)
    else:
        changes = rate_runs(before, [own or () for own in runs])
    rows: list[tuple[float, ...]] = []
    for player, old, (new, expected) in zip(players, before, changes, strict=True):
        ratings[player] = new
        rows.append((old.value, expected, *new))
    return rows
