"""Hiding the standings before the prizes. It ends with the night, so it cannot be forgotten."""

import datetime as dt
from dataclasses import dataclass

from sqlalchemy import delete

from papayoo_league.club import history
from papayoo_league.club.results.standings import Standings
from papayoo_league.storage.models.pages import Curtain
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class CurtainCard:
    night: dt.date
    hidden: bool


def show(tx: Transaction) -> CurtainCard:
    return CurtainCard(tx.tonight, tx.get(Curtain, tx.tonight) is not None)


def in_public(tx: Transaction, table: Standings) -> Standings | None:
    """The standings as the room may see them."""
    return None if show(tx).hidden else table


def edit(tx: Transaction, *, hidden: bool) -> CurtainCard:
    if hidden != show(tx).hidden:
        tx.execute(delete(Curtain))
        if hidden:
            tx.add(Curtain(night=tx.tonight))
        history.log(tx, "standings_hidden" if hidden else "standings_shown", None, {})
    return CurtainCard(tx.tonight, hidden)
