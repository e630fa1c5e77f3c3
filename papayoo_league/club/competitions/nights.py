"""Seating a club night."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import live, seatings, sessions
from papayoo_league.club.play.schedules import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules import seating
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import USUAL_TABLE_SIZE
from papayoo_league.storage.models import Rotation, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True, kw_only=True)
class Split:
    """How to split a night's players: by the most at a table, or into a number of tables.

    With `redraw`, this takes the place of the night's last seating, which must be unplayed.
    """

    table_size: int | None = None
    tables: int | None = None
    seed: int | None = None
    redraw: bool = False


def seat(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan | None = None,
    split: Split | None = None,
) -> Seating:
    """Split whoever came into tables and start their sessions. Nobody sits out."""
    plan, split = plan or Plan(), split or Split()
    date = plan.date or tx.tonight
    sizes = _sizes(len(players), split.table_size, split.tables)
    if split.redraw:
        _cancel_last(tx, date)
    else:
        _confirm_free(tx, players)
    present = {player.id: player for player in sessions.admit(tx, players, date)}
    number = 1 + max((rotation.number for rotation in _seatings(tx, date)), default=0)
    *earlier, tonight = _recent_tables(tx, date)
    # A seed that follows from the night makes a dry run show the seats that will be given.
    seed = 100 * date.toordinal() + number if split.seed is None else split.seed
    drawn = seating.seat_night(list(present), sizes, seed=seed, tonight=tonight, earlier=earlier)
    seats = [[present[player] for player in table] for table in drawn]
    return seatings.start(tx, Rotation(number=number, date=date), seats, plan)


def _confirm_free(tx: Transaction, players: Sequence[PlayerRef]) -> None:
    """A form that is sent twice must not seat everyone twice."""
    playing = [player for session in live.sessions(tx, tx.tonight) for player in session.players]
    if busy := list(dict.fromkeys(player.name for player in playing if player.id in players)):
        tx.answers.double_check(
            "busy",
            ngettext(
                "{names} is still at a table.", "{names} are still at a table.", len(busy)
            ).format(names=listing(busy)),
            hints=[_("If you have just seated them, there is nothing more to do.")],
        )


def _sizes(players: int, table_size: int | None, tables: int | None) -> Sequence[int]:
    if tables is None:
        return seating.table_sizes(players, USUAL_TABLE_SIZE if table_size is None else table_size)
    if table_size is not None:
        raise Refusal("invalid_setting", _("Give a table size or a number of tables, not both."))
    return seating.split_into_tables(players, tables)


def _seatings(tx: Transaction, date: dt.date) -> Sequence[Rotation]:
    query = select(Rotation).filter_by(date=date, tournament_id=None)
    return tx.scalars(query.order_by(Rotation.number)).all()


def _cancel_last(tx: Transaction, date: dt.date) -> None:
    if not (drawn := _seatings(tx, date)):
        raise Conflict("nothing_drawn", _("There is no seating to draw again."))
    seatings.cancel(tx, drawn[-1])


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
