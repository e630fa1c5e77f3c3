"""The guard that keeps a closed league's sessions as they are."""

import datetime as dt

from sqlalchemy import ColumnElement, func, select

from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day
from papayoo_league.rules.dates import falls_on
from papayoo_league.storage.models import League, Rotation, Session
from papayoo_league.storage.transaction import Transaction


def check_none_covers(tx: Transaction, sessions: ColumnElement[bool]) -> None:
    """Refuse if any of these sessions belongs to a closed league."""
    covered = (
        Session.date.between(
            func.coalesce(League.first_day, dt.date.min),
            func.coalesce(League.last_day, dt.date.max),
        )
        & ~Session.friendly
        & (League.counts_tournaments | ~Session.rotation.has(Rotation.tournament_id.is_not(None)))
    )
    query = select(League.id, League.name, League.weekdays, Session.date).join(Session, covered)
    rows = tx.execute(query.where(League.closed, sessions)).all()
    if found := next((row for row in rows if falls_on(row.date, row.weekdays)), None):
        sentence = _(
            "The league {name} is closed, and it covers the sessions of {date}. "
            "Reopen it to change them."
        )
        detail = sentence.format(name=found.name, date=day(found.date))
        raise Conflict("league_closed", detail, league=found.name, league_id=found.id)
