"""A tournament's entrants in standing order, and whether a seat breaks a pin or a separation."""

from collections.abc import Sequence

from papayoo_league.club.play import seatings, seats
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import StandingLine
from papayoo_league.i18n import _
from papayoo_league.storage.models import Entrant, Player, Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def in_standing_order(
    tx: Transaction, tournament: Tournament
) -> list[tuple[Entrant, StandingLine]]:
    """Those who have played and are still in, best first."""
    still_in = {e.player_id: e for e in tournament.entrants if e.in_play}
    lines = standings.of_tournament(tx, tournament, final=False).lines
    return [(still_in[line.player_id], line) for line in lines if line.player_id in still_in]


def seats_in(tx: Transaction, final: Rotation) -> int:
    """How many finalists were asked for."""
    return int((final.terms or {}).get("top") or len(seatings.sessions_of(tx, final)[0].took_part))


def are_apart(tournament: Tournament, one: Entrant, other: Entrant) -> bool:
    groups = tournament.groups_apart or ()
    in_one = any(g in (one.groups or ()) and g in (other.groups or ()) for g in groups)
    return in_one or other.id in one.apart_from


def breach(
    tournament: Tournament, mover: Player, session: Session, players: Sequence[Player]
) -> str | None:
    """What speaks against seating `mover` with these players, if anything does."""
    entrant = seats.entrant_of(tournament, mover)
    if entrant.pinned_table not in (None, session.table_number):
        return _("{name} was to stay at table {table}.").format(
            name=mover.name, table=entrant.pinned_table
        )
    for other in players:
        if other is not mover and are_apart(
            tournament, entrant, seats.entrant_of(tournament, other)
        ):
            return _("{name} and {other} were to be kept apart.").format(
                name=mover.name, other=other.name
            )
    return None
