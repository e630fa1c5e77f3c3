"""Seating a club night."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seatings, sessions
from papayoo_league.club.play.schedules import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules import seating
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import USUAL_TABLE_SIZE
from papayoo_league.storage.models import Penalty, Rotation, Session
from papayoo_league.storage.transaction import Transaction


def seat(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan | None = None,
    *,
    table_size: int | None = None,
    tables: int | None = None,
    seed: int | None = None,
    redraw: bool = False,
) -> Seating:
    """Split whoever came into tables and start their sessions. Nobody sits out.

    With `redraw`, this takes the place of the night's last seating, which must be unplayed.
    """
    plan = plan or Plan()
    date = plan.date or tx.tonight
    sizes = _sizes(len(players), table_size, tables)
    penalties = _cancel_last(tx, date) if redraw else []
    present = {player.id: player for player in sessions.admit(tx, players, date)}
    number = 1 + max((rotation.number for rotation in _seatings(tx, date)), default=0)
    *earlier, tonight = _recent_tables(tx, date)
    # A seed that follows from the night makes a dry run show the seats that will be given.
    seed = 100 * date.toordinal() + number if seed is None else seed
    drawn = seating.seat_night(list(present), sizes, seed=seed, tonight=tonight, earlier=earlier)
    seats = [[present[player] for player in table] for table in drawn]
    return seatings.start(tx, Rotation(number=number, date=date), seats, plan, penalties)


def _sizes(players: int, table_size: int | None, tables: int | None) -> Sequence[int]:
    if tables is None:
        return seating.table_sizes(players, USUAL_TABLE_SIZE if table_size is None else table_size)
    if table_size is not None:
        raise Refusal("invalid_setting", _("Give a table size or a number of tables, not both."))
    return seating.split_into_tables(players, tables)


def _seatings(tx: Transaction, date: dt.date) -> Sequence[Rotation]:
    query = select(Rotation).filter_by(date=date, tournament_id=None)
    return tx.scalars(query.order_by(Rotation.number)).all()


def _cancel_last(tx: Transaction, date: dt.date) -> list[Penalty]:
    if not (drawn := _seatings(tx, date)):
        raise Conflict("nothing_drawn", _("There is no seating to draw again."))
    return seatings.cancel(tx, drawn[-1])


def _recent_tables(tx: Transaction, date: dt.date) -> list[list[list[int]]]:
    """The tables of each recent night, oldest first, ending with those of `date`."""
    played = Session.status != Status.VOID
    nights = select(Session.date).where(played, Session.date < date).distinct()
    dates = tx.scalars(nights.order_by(Session.date.desc()).limit(seating.RECENT_NIGHTS)).all()
    query = select(Session).where(played, Session.date.in_([*dates, date]))
    tables = defaultdict(list)
    for session in tx.scalars(query.order_by(Session.id).options(*Session.with_seats())):
        tables[session.date].append([seat.player_id for seat in session.seats])
    return [tables[night] for night in (*reversed(dates), date)]
