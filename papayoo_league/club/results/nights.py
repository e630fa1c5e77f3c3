"""The nights that were played, and all of one night."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import func, select

from papayoo_league.club.play import sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Seat, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class NightSummary:
    date: Annotated[dt.date, "The night"]
    sessions: Annotated[int, "How many it has, without void ones"]
    players: Annotated[int, "How many sat in them"]


@dataclass(frozen=True)
class NightCard:
    date: Annotated[dt.date, "The night"]
    tables: Annotated[tuple[ScoreSheet, ...], "Its sessions in played order, without void ones"]
    standings: Annotated[Standings, "Of all of them together"]


def search(
    tx: Transaction, limit: int, offset: int, *, newest_first: bool = False
) -> list[NightSummary]:
    stands = (Session.status != Status.VOID) & (Session.date <= tx.tonight)
    order = Session.date.desc() if newest_first else Session.date.asc()
    dates = (
        select(Session.date).where(stands).distinct().order_by(order).limit(limit).offset(offset)
    )
    counts = select(
        Session.date, func.count(Session.id.distinct()), func.count(Seat.player_id.distinct())
    )
    counts = counts.join(Seat).where(stands, Session.date.in_(tx.scalars(dates).all()))
    return [NightSummary(*row) for row in tx.execute(counts.group_by(Session.date).order_by(order))]


def show(tx: Transaction, date: dt.date | None = None) -> NightCard:
    """Tonight is there even before anyone plays."""
    date = date or tx.tonight
    tables = tuple(one for one in sessions.search(tx, date=date) if one.status != Status.VOID)
    if not (tables or date == tx.tonight):
        raise NotFound("not_found", _("Nobody played on that date."))
    return NightCard(date, tables, standings.show_in_full(tx, Scope(first=date, last=date)))
