"""An index of past months, nights and tournaments, without loading their sessions."""

import calendar
import datetime as dt
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from papayoo_league.club.access import visibility
from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Entrant, Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction

_STANDS = Session.status != Status.VOID


@dataclass(frozen=True)
class Month:
    first: dt.date
    sessions: int

    @property
    def last(self) -> dt.date:
        return self.first.replace(day=calendar.monthrange(self.first.year, self.first.month)[1])


@dataclass(frozen=True)
class Event:
    """A tournament in the archive. With no set date, it has that of its first draw."""

    id: int
    name: str
    date: dt.date | None
    players: int
    finished: bool


def months(tx: Transaction) -> list[Month]:
    """The months that have sessions, the latest first."""
    counts: Counter[dt.date] = Counter()
    by_date = select(Session.date, func.count()).where(visibility.sessions(tx))
    for date, count in tx.execute(by_date.group_by(Session.date)):
        counts[date.replace(day=1)] += count
    return [Month(*month) for month in sorted(counts.items(), reverse=True)]


def session_ids(tx: Transaction, first: dt.date) -> list[int]:
    """The ids of the sessions from that date on."""
    query = select(Session.id).where(Session.date >= first, visibility.sessions(tx))
    return list(tx.scalars(query.order_by(Session.id)))


def events(tx: Transaction) -> list[Event]:
    """The tournaments, the latest first."""
    begun = select(func.min(Rotation.date)).where(Rotation.tournament_id == Tournament.id)
    field = select(func.count()).where(Entrant.tournament_id == Tournament.id)
    date = func.coalesce(Tournament.date, begun.scalar_subquery())
    query = select(
        Tournament.id, Tournament.name, date, field.scalar_subquery(), Tournament.finished
    )
    return [Event(*row) for row in tx.execute(query.order_by(Tournament.id.desc()))]


def nights(tx: Transaction) -> list[dt.date]:
    """The nights up to tonight that have a session, in order."""
    query = select(Session.date).where(_STANDS, Session.date <= tx.tonight)
    return list(tx.scalars(query.distinct().order_by(Session.date)))


def is_being_played(tx: Transaction) -> bool:
    """Whether one of tonight's tables is still out."""
    out = select(Session.id).where(Session.date == tx.tonight, Session.status.in_(UNFINISHED))
    return tx.scalar(out.limit(1)) is not None


def last_days(tx: Transaction) -> dict[int, dt.date]:
    """For each tournament that has tables, the date of its latest."""
    query = select(Rotation.tournament_id, func.max(Session.date)).join(Session).where(_STANDS)
    return {
        event: date for event, date in tx.execute(query.group_by(Rotation.tournament_id)) if event
    }


def scope_of_night(tx: Transaction, date: dt.date) -> Scope:
    """A night that ended a tournament goes by that one's table, so it has one champion."""
    query = select(Rotation.tournament_id).select_from(Session).outerjoin(Rotation)
    events = list(
        tx.scalars(query.where(Session.date == date, _STANDS, ~Session.friendly).distinct())
    )
    ended = [event for event in events if event and last_days(tx)[event] == date]
    if len(ended) == 1:
        return Scope(tournament=ended[0])
    return Scope(first=date, last=date)


def is_decided(tx: Transaction, scope: Scope, table: Standings) -> bool:
    """A tournament's leader must not be announced as its winner before its end."""
    if scope.tournament is None or table.decided_by_a_final:
        return True
    return tx.get_one(Tournament, scope.tournament).finished
