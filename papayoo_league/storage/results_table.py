"""The results table: each player's points, place and rating, session by session.

It holds nothing that the sessions do not. After a change, the sessions concerned are worked out
again from their rounds, and the ratings are replayed from there in played order.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from sqlalchemy import ColumnElement, delete, func, select, true, tuple_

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

PLAYED_ORDER = (Result.date, Result.turn, Result.session_id)

_TABLE = bulk.table_of(Result)
_RATED = ("rating_before", "expected", "rating", "variance", "rated_rounds")
_DERIVED = ("player_id", *SeatResult._fields, *_RATED)
_SCORED = (
    *(Result.date, Result.player_id, Result.session_id, Result.points + Result.penalty),
    *(Result.rounds, Result.par, Result.win, Result.runs, Result.places_top, Result.places_bottom),
    Result.standard,
)


def recount(tx: Transaction, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> None:
    """Bring the table up to date after a change to the sessions dated `first` to `last`."""
    tx.flush()
    tx.recounted = True
    sessions = plain_sessions.where(tx, Session.date.between(first, last))
    stale = Result.date.between(first, last)
    total = tx.scalar(select(func.count()).where(Session.date.between(first, last))) or 0
    counted = progress.counting(_("Working out results"), sessions, total)
    _replace(tx, stale, counted, first, Result.date < first, Result.date > last)


def recount_one(tx: Transaction, session: Session) -> None:
    """The same, after a change to a session that keeps its place in the played order."""
    date, order = session.date, tuple_(*PLAYED_ORDER)
    own = (date, session.turn, session.id)
    stale = (Result.date == date) & (Result.session_id == session.id)
    earlier, later = (Result.date <= date) & (order < own), (Result.date >= date) & (order > own)
    _replace(tx, stale, [plain_sessions.of(session)], date, earlier, later)


def _replace(
    tx: Transaction,
    stale: ColumnElement[bool],
    sessions: Iterable[PlainSession],
    first: dt.date,
    earlier: ColumnElement[bool],
    later: ColumnElement[bool],
) -> None:
    earlier_nights.change_from(tx, first)
    # Only those who have played since can be concerned: on most nights, a few of the club.
    since = select(Seat.player_id).join(Session).where(Session.date >= first)
    ratings = latest_ratings(tx, earlier, Player.id.in_(since))
    connection = tx.connection()
    connection.execute(delete(Result).where(stale))
    bulk.insert(connection, _TABLE, derive(sessions, ratings))
    bulk.update(connection, _TABLE, _rerated(tx, ratings, later))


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


def latest_ratings(
    tx: Transaction, among: ColumnElement[bool] | None = None, *which: ColumnElement[bool]
) -> dict[int, Rating]:
    """The rating of each player who has one, after the last of their results `among` these."""
    # A subquery a column: both engines then go player by player, not through every result.
    newest = (
        select(column)
        .where(Result.player_id == Player.id, true() if among is None else among)
        .order_by(*(column.desc() for column in PLAYED_ORDER))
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


def _rerated(
    tx: Transaction, ratings: dict[int, Rating], later: ColumnElement[bool]
) -> Iterator[Row]:
    """New ratings for the later sessions, whose points are as they were, each with its key."""
    query = select(
        Result.session_id, Result.date, Result.rounds, Result.player_id, Result.points, Result.runs
    )
    rows = tx.connection().execute(query.where(later).order_by(*PLAYED_ORDER)).all()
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
