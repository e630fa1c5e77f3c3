"""The guard that keeps a closed league's sessions as they are."""

import datetime as dt
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, func, select

from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day
from papayoo_league.rules.dates import falls_on
from papayoo_league.storage.models import League, Rotation, Session
from papayoo_league.storage.transaction import Transaction

_ONE = Session.id == bindparam("id")


def check_not_covered(tx: Transaction, session: Session) -> None:
    check_none_covers(tx, _ONE, id=session.id)


@lru_cache(maxsize=8)
def _covering(sessions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    covered = (
        Session.date.between(
            func.coalesce(League.first_day, dt.date.min),
            func.coalesce(League.last_day, dt.date.max),
        )
        & ~Session.friendly
        & (League.counts_tournaments | ~Session.rotation.has(Rotation.tournament_id.is_not(None)))
    )
    query = select(League.id, League.name, League.weekdays, Session.date).join(Session, covered)
    return query.where(League.closed, sessions)


def check_none_covers(tx: Transaction, sessions: ColumnElement[bool], **values: int) -> None:
    """Refuse if any of these sessions belongs to a closed league."""
    rows = tx.execute(_covering(sessions), values).all()
    if found := next((row for row in rows if falls_on(row.date, row.weekdays)), None):
        sentence = _(
            "The league {name} is closed, and it covers the sessions of {date}. "
            "Reopen it to change them."
        )
        detail = sentence.format(name=found.name, date=day(found.date))
        raise Conflict("league_closed", detail, league=found.name, league_id=found.id)
