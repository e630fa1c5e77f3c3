"""The nights on which the club played, and what each was played for."""

import datetime as dt

from sqlalchemy import func, select

from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction

_STANDS = Session.status != Status.VOID


def dates(tx: Transaction) -> list[dt.date]:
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


def scope(tx: Transaction, date: dt.date) -> Scope:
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
