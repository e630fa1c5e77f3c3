"""The guard that keeps a closed league's sessions as they are."""

from sqlalchemy import ColumnElement, select

from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day
from papayoo_league.storage.models import League, Session
from papayoo_league.storage.transaction import Transaction


def check_none_covers(tx: Transaction, sessions: ColumnElement[bool]) -> None:
    """Refuse if any of these sessions belongs to a closed league."""
    for league in tx.scalars(select(League).where(League.closed)).all():
        if date := tx.scalar(select(Session.date).where(sessions, league.covers()).limit(1)):
            raise Conflict(
                "league_closed",
                _(
                    "The league {name} is closed, and it covers the sessions of {date}. "
                    "Reopen it to change them."
                ).format(name=league.name, date=day(date)),
                league=league.name,
                league_id=league.id,
            )
