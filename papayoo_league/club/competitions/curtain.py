"""Hiding the standings before the prizes, and revealing the podium place by place.

It ends with the night, so it cannot be forgotten.
"""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Annotated

from sqlalchemy import delete

from papayoo_league.club import history
from papayoo_league.club.competitions import rooms
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import StandingLine, Standings
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing
from papayoo_league.rules.standings import PODIUM
from papayoo_league.storage.models import Curtain
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class CurtainCard:
    """Once all of the podium is `revealed`, it stays up and the standings are hidden no more."""

    night: Annotated[dt.date, "Tonight. The standings come back when it ends"]
    hidden: Annotated[bool, "Whether the pages hide the standings"]
    revealed: Annotated[int, "How many of the podium's 3 places are shown, from the third"] = 0


def show(tx: Transaction) -> CurtainCard:
    curtain = tx.get(Curtain, tx.tonight)
    revealed = curtain.revealed if curtain else 0
    return CurtainCard(tx.tonight, curtain is not None and revealed < PODIUM, revealed)


def in_public(tx: Transaction, table: Standings) -> Standings | None:
    """The standings as the room may see them."""
    return None if show(tx).hidden else table


def revealed_of(tx: Transaction, table: Standings) -> list[StandingLine]:
    """The lines of that table's podium that the room has been shown."""
    return [line for line in table.podium if (line.rank or 0) > PODIUM - show(tx).revealed]


def without_scores(sheet: ScoreSheet) -> ScoreSheet:
    """A final's sheet without its points, which would give the champion away."""
    if not sheet.final:
        return sheet
    seats = (replace(seat, total=0, penalty=0, place=None, rating=None) for seat in sheet.seats)
    return replace(sheet, seats=tuple(seats), lines=(), penalties=())


def edit(tx: Transaction, *, hidden: bool) -> CurtainCard:
    """Either way, the podium comes down."""
    if show(tx) != CurtainCard(tx.tonight, hidden):
        tx.execute(delete(Curtain))
        if hidden:
            tx.add(Curtain(night=tx.tonight, revealed=0))
        history.log(tx, "standings_hidden" if hidden else "standings_shown", None, {})
    return show(tx)


def reveal(tx: Transaction) -> CurtainCard:
    """Show the next place of what the room is playing for, skipping one that a tie has emptied."""
    room, done = rooms.tonight(tx), show(tx).revealed
    scope = rooms.prizes_scope(tx)
    to_come = [x for x in standings.show(tx, scope).podium if (x.rank or 0) <= PODIUM - done]
    if not to_come:
        raise Conflict("no_podium", _("There is no place left to reveal."))
    if not done:
        if room.tables_out and room.scope == scope:
            sentence = _("Some tables are still out, so the podium may change.")
            tx.answers.confirm("tables_out", sentence, button=_("Reveal it all the same"))
        edit(tx, hidden=True)
    rank = to_come[-1].rank or 1
    tx.get_one(Curtain, tx.tonight).revealed = PODIUM + 1 - rank
    names = listing(line.name for line in to_come if line.rank == rank)
    tx.note(_("Place {rank}: {names}.").format(rank=rank, names=names))
    return show(tx)
