"""An index of past sessions and tournaments by date, without loading them."""

import calendar
import datetime as dt
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from papayoo_league.storage.models import Entrant, Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction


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
    for date, count in tx.execute(select(Session.date, func.count()).group_by(Session.date)):
        counts[date.replace(day=1)] += count
    return [Month(*month) for month in sorted(counts.items(), reverse=True)]


def session_ids(tx: Transaction, first: dt.date) -> list[int]:
    """The ids of the sessions from that date on."""
    return list(tx.scalars(select(Session.id).where(Session.date >= first).order_by(Session.id)))


def events(tx: Transaction) -> list[Event]:
    """The tournaments, the latest first."""
    begun = select(func.min(Rotation.date)).where(Rotation.tournament_id == Tournament.id)
    field = select(func.count()).where(Entrant.tournament_id == Tournament.id)
    date = func.coalesce(Tournament.date, begun.scalar_subquery())
    query = select(
        Tournament.id, Tournament.name, date, field.scalar_subquery(), Tournament.finished
    )
    return [Event(*row) for row in tx.execute(query.order_by(Tournament.id.desc()))]
