"""Finding a league or a tournament by its id or its name."""

import datetime as dt
from typing import TypeVar, cast

from sqlalchemy import select

from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, listing
from papayoo_league.rules.dates import falls_on
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage.models import Competition, League, Result
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction

C = TypeVar("C", bound=Competition)
Ref = int | str
"""An id, or a name as it was typed."""
CURRENT = "current"


def competition(tx: Transaction, table: type[C], ref: Ref) -> C:
    if isinstance(ref, int):
        found = tx.by_id(table, ref)
    else:
        ref = clean_name(ref)
        found = tx.scalar(select(table).filter_by(key=name_key(ref)))
        if found is None and table is League and name_key(ref) == CURRENT:
            found = cast(C | None, current_league(tx))
    if found is None:
        missing = (
            _("There is no league {name}.")
            if table is League
            else _("There is no tournament {name}.")
        )
        names = tx.scalars(select(table.name).order_by(table.id.desc()).limit(8)).all()
        hints = [_("The latest are {names}.").format(names=listing(names))] if names else []
        raise NotFound("not_found", missing.format(name=ref), hints=hints)
    return found


def current_league(tx: Transaction) -> League | None:
    """Of those under way, the last to meet or begin. Until it has a result, the last that ended."""
    tonight, leagues = tx.tonight, tx.scalars(select(League).order_by(League.id)).all()
    over = [one for one in leagues if one.closed or (one.last_day or tonight) < tonight]
    running = [x for x in leagues if x not in over and (x.first_day or tonight) <= tonight]

    def lateness(league: League) -> tuple[int, dt.date]:
        week = (
            back for back in range(7) if falls_on(tonight - dt.timedelta(back), league.weekdays)
        )
        return -next(week) if league in running else 0, league.first_day or dt.date.min

    latest = [max(among, key=lateness) for among in (running, over) if among]
    played = (
        x for x in latest if tx.scalar(select(Result.date).where(Selection.of(x).results).limit(1))
    )
    return next(played, latest[0] if latest else None)
