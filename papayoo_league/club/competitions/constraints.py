"""A tournament's pins and separations: for a draw to respect, and to check a seat against."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from papayoo_league.club.play import seatings, seats
from papayoo_league.i18n import _
from papayoo_league.rules import seating
from papayoo_league.storage.models import Entrant, Player, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def for_draw(tournament: Tournament, tables: int) -> seating.Constraints:
    """A group that outnumbers the tables is kept apart in parts, each with one for every table."""
    entrants = tournament.entrants
    apart = {(one.id, other) for one in entrants for other in one.apart_from if one.id < other}
    for members in _groups_apart(tournament):
        for first in range(0, len(members), tables):
            apart.update(combinations((one.id for one in members[first : first + tables]), 2))
    return seating.Constraints(
        pinned={one.id: one.pinned_table for one in entrants if one.pinned_table},
        apart=sorted(apart),
        names={one.id: one.player.name for one in entrants},
    )


def _groups_apart(tournament: Tournament) -> Iterator[list[Entrant]]:
    field = tournament.field
    for group in tournament.groups_apart or ():
        yield [one for one in field if group in (one.groups or ())]


def breach(
    tx: Transaction,
    tournament: Tournament,
    mover: Player,
    session: Session,
    players: Sequence[Player],
) -> str | None:
    """What speaks against seating `mover` with these players, if anything does."""
    entrant = seats.entrant_of(tournament, mover)
    if entrant.pinned_table not in (None, session.table_number):
        return _("{name} was to stay at table {table}.").format(
            name=mover.name, table=entrant.pinned_table
        )
    others = seats.entrants_of(tournament, [other for other in players if other is not mover])
    too_close = [other for other in others if other.id in entrant.apart_from]
    for members in _groups_apart(tournament):
        mates = [other for other in others if other in members]
        if entrant in members and mates and len(mates) * _tables(tx, session) >= len(members):
            too_close += mates
    sentence = _("{name} and {other} were to be kept apart.")
    return sentence.format(name=mover.name, other=too_close[0].player.name) if too_close else None


def _tables(tx: Transaction, session: Session) -> int:
    return len(seatings.standing(tx, session.rotation)) if session.rotation else 0
