"""An index of past months, nights and tournaments, without loading their sessions."""

import calendar
import datetime as dt
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from papayoo_league.club.access import visibility
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.tournaments import SAME_MEETING
from papayoo_league.storage.models import Entrant, Rotation, Seat, Session, Tournament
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


def last_days(tx: Transaction) -> dict[int, dt.date]:
    """For each tournament that has tables, the date of its latest."""
    query = select(Rotation.tournament_id, func.max(Session.date)).join(Session).where(_STANDS)
    return {
        event: date for event, date in tx.execute(query.group_by(Rotation.tournament_id)) if event
    }


def first_day_of_meeting(tx: Transaction, tournament_id: int) -> dt.date | None:
    """When the tournament's latest run of days began: for a weekend, on its Saturday."""
    query = select(Session.date).join(Rotation).filter_by(tournament_id=tournament_id)
    query = query.where(_STANDS, Session.date <= tx.tonight).distinct()
    first = None
    for date in tx.scalars(query.order_by(Session.date.desc())).all():
        if first and first - date > SAME_MEETING:
            break
        first = date
    return first


def club_games(date: dt.date) -> Scope:
    """That night's games outside any tournament."""
    return Scope(first=date, last=date, tournaments=False)


def parts_of_night(tx: Transaction, date: dt.date) -> list[Scope]:
    """Each tournament that had a table, and the other games. That with most players is first.

    A tournament has its players of the whole meeting, so that a final outweighs a side game.
    """
    seats = select(Rotation.tournament_id, Session.date, Seat.player_id).select_from(Seat)
    seats = seats.join(Session).outerjoin(Rotation).where(_STANDS, ~Session.friendly)
    rows = tx.execute(seats.where(Session.date.between(date - SAME_MEETING, date))).all()
    players = {
        event: {row[2] for row in rows if row[0] == event and (event or row[1] == date)}
        for event in {row[0] for row in rows if row[1] == date} or {None}
    }
    return [
        Scope(tournament=event) if event else club_games(date)
        for event in sorted(players, key=lambda event: (-len(players[event]), -(event or 0)))
    ]


def table_of_night(tx: Transaction, part: Scope, date: dt.date) -> Standings:
    """A tournament that went on afterwards is shown as it stood."""
    if part.tournament is None:
        return standings.show(tx, part)
    later = select(func.min(Rotation.number)).filter_by(tournament_id=part.tournament).join(Session)
    before = tx.scalar(later.where(_STANDS, Session.date > date))
    return standings.of_tournament(tx, tx.get_one(Tournament, part.tournament), before)


def is_decided(tx: Transaction, part: Scope, table: Standings) -> bool:
    """Whether its leader may be announced as its winner."""
    out = select(Session.id).where(Session.status.in_(UNFINISHED)).limit(1)
    if part.tournament is None:
        # A sheet that was left open on an earlier night is no longer being played.
        out = out.where(Session.date == tx.tonight, Session.id.not_in(Session.of_tournaments()))
        return part.last != tx.tonight or not tx.scalar(out.where(~Session.friendly))
    if tx.scalar(out.join(Rotation).filter_by(tournament_id=part.tournament)):
        return False
    return table.decided_by_a_final or tx.get_one(Tournament, part.tournament).finished
