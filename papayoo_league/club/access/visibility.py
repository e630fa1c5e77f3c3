"""What a stranger sees of a public club: results, and who sits where tonight. Nothing else.

So a stranger gets no penalty's reason, no alias, no member who has never sat at a table, no table
that is drawn for a later date, and no group that the organiser has not made public.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select, true

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import TABLE_LINK, Action
from papayoo_league.storage.bulk import in_batches
from papayoo_league.storage.models import (
    Entrant,
    League,
    Player,
    Rotation,
    Seat,
    Session,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction


def sees_all(tx: Transaction) -> bool:
    return policy.allows(tx.role, Action.READ_DETAILS)


def sessions(tx: Transaction) -> ColumnElement[bool]:
    """The condition on the sessions that the reader may see."""
    return true() if sees_all(tx) else (Session.date <= tx.tonight) | Session.lines.any()


def sees(tx: Transaction, session: Session) -> bool:
    """The same for one session. A table's link opens its own, whatever its date."""
    is_own = tx.role == TABLE_LINK
    return sees_all(tx) or is_own or bool(session.lines) or session.date <= tx.tonight


def players(tx: Transaction, among: Sequence[Player]) -> list[Player]:
    """Those whom the reader may know of."""
    if sees_all(tx) or tx.role == TABLE_LINK:
        return list(among)
    sat = select(Seat).join(Session).where(Seat.player_id == Player.id, sessions(tx)).exists()
    known: set[int] = set()
    for some in in_batches(player.id for player in among):
        known.update(tx.scalars(select(Player.id).where(Player.id.in_(some), sat)))
    return [player for player in among if player.id in known]


def entrants(tx: Transaction, tournament: Tournament) -> Sequence[Entrant]:
    """A stranger knows only of those who have had a seat in it."""
    if sees_all(tx):
        return tournament.entrants
    seats = select(Seat.player_id).join(Session).join(Rotation).where(sessions(tx))
    seated = set(tx.scalars(seats.where(Rotation.tournament_id == tournament.id)))
    return [entrant for entrant in tournament.entrants if entrant.player_id in seated]


def groups(tx: Transaction, competition: League | Tournament) -> list[str]:
    """A division is a part of its league's table, so everyone sees it."""
    divisions = competition.divisions if isinstance(competition, League) else None
    public = {*(competition.groups_public or ()), *(divisions or ())}
    return [group for group in competition.groups if sees_all(tx) or group in public]
