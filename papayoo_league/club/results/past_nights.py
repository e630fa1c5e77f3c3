"""The nights on which the club played, and what each was played for."""

import datetime as dt

from sqlalchemy import func, select

from papayoo_league.club.results.standings import Scope
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Rotation, Session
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
    """A night that only ended a tournament goes by that one's table, so it has one champion."""
    query = select(Rotation.tournament_id).select_from(Session).outerjoin(Rotation)
    events = list(
        tx.scalars(query.where(Session.date == date, _STANDS, ~Session.friendly).distinct())
    )
    if len(events) == 1 and events[0] and last_days(tx)[events[0]] == date:
        return Scope(tournament=events[0])
    return Scope(first=date, last=date)
