"""Who comes regularly, to put them first in a list of who came."""

import datetime as dt

from sqlalchemy import func, select

from papayoo_league.storage.models import Player, Seat, Session
from papayoo_league.storage.transaction import Transaction

SEASON = dt.timedelta(days=365)
LATELY = dt.timedelta(days=31)


def regulars(tx: Transaction) -> set[int]:
    """Active players with two nights in the club's last year, and members who are new or recent.

    The year ends at the club's latest night, so that a summer break changes nothing.
    """
    latest = tx.scalar(select(func.max(Session.date)).where(Session.date <= tx.tonight))
    latest = latest or tx.tonight
    nights = select(Seat.player_id, func.count(Session.date.distinct()), func.max(Session.date))
    nights = nights.join(Session).where(Session.date > latest - SEASON).group_by(Seat.player_id)
    came = {player: (count, last) for player, count, last in tx.execute(nights)}
    never_seated = ~select(Seat).where(Seat.player_id == Player.id).exists()
    found = set()
    for player, guest, new in tx.execute(
        select(Player.id, Player.guest, never_seated).where(Player.active)
    ):
        count, last = came.get(player, (0, dt.date.min))
        if count > 1 or (not guest and (new or last > latest - LATELY)):
            found.add(player)
    return found
