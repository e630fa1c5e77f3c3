"""A season in review: its table, who came, its records, and the ratings as they stood."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from papayoo_league.club import lookup
from papayoo_league.club.results import ratings, records, standings
from papayoo_league.club.results.ratings import RatingLine
from papayoo_league.club.results.records import Record
from papayoo_league.club.results.standings import Scope, StandingLine, Standings
from papayoo_league.rules.names import name_key
from papayoo_league.rules.rating import NEWCOMER
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Result
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Attendance:
    date: dt.date
    players: int
    newcomers: int


@dataclass(frozen=True)
class Season:
    standings: Standings
    over: bool
    """The league is closed, or the last day has passed."""
    nights: tuple[Attendance, ...]
    newcomers: tuple[StandingLine, ...]
    """Those whose first result in the club is within the season's dates."""
    records: tuple[Record, ...]
    ratings: tuple[RatingLine, ...]
    """Of the season's players, after its last night."""
    gains: dict[int, float]
    """By player, since the eve of its first night."""

    @property
    def leaders(self) -> list[StandingLine]:
        return [line for line in self.standings.lines if line.rank == 1]


def review(tx: Transaction, scope: Scope) -> Season:
    """Of a league, or of a range of dates."""
    league = None if scope.league is None else lookup.competition(tx, League, scope.league)
    first, last = (league.first_day, league.last_day) if league else (scope.first, scope.last)
    within = (Selection.of(league) if league else Selection(first, last)).results & (
        Result.rounds > 0
    )
    table = standings.show(tx, scope)
    over = bool(league and league.closed) or bool(last and last < tx.tonight)
    came = select(Result.date, func.count(Result.player_id.distinct())).where(within)
    counts = tx.execute(came.group_by(Result.date).order_by(Result.date)).all()
    if not counts:
        return Season(table, over, (), (), (), (), {})
    starts = select(Result.player_id, func.min(Result.date)).group_by(Result.player_id)
    arrived = dict(tx.execute(starts.where(within)).all())
    new = {p for p, date in tx.execute(starts) if p in arrived and date >= (first or date)}
    arrivals = Counter(arrived[player] for player in new)
    before = results_table.latest_ratings(tx, Result.date < counts[0][0])
    rated = [line for line in ratings.table(tx, counts[-1][0]) if line.player_id in arrived]
    newcomers = (line for line in table.lines if line.player_id in new)
    return Season(
        table,
        over,
        tuple(Attendance(date, players, arrivals[date]) for date, players in counts),
        tuple(sorted(newcomers, key=lambda one: (arrived[one.player_id], name_key(one.name)))),
        tuple(records.show(tx, within)),
        tuple(rated),
        {one.player_id: one.rating - before.get(one.player_id, NEWCOMER).value for one in rated},
    )
