"""Who has qualified for a knockout's stage, from the standings or from the stage before."""

from collections.abc import Collection, Sequence

from papayoo_league.club.play import seatings
from papayoo_league.club.results import rotations, standings
from papayoo_league.rules import knockouts
from papayoo_league.rules.knockouts import Pick
from papayoo_league.storage.models import Rotation, Tournament
from papayoo_league.storage.transaction import Transaction


def ranks(tx: Transaction, tournament: Tournament, before: Sequence[Rotation]) -> dict[int, int]:
    """Of the ranked players after these rotations, best first."""
    table = standings.of_tournament(tx, tournament, before[-1].number + 1)
    return {line.player_id: line.rank for line in table.lines if line.rank}


def qualifiers(
    tx: Transaction,
    tournament: Tournament,
    before: Sequence[Rotation],
    seats: int,
    pick: Pick,
    also: Collection[int] = (),
) -> list[int]:
    """Best first, among those who are still in, and `also` these."""
    among = {one.player_id for one in tournament.entrants if one.in_play}.union(also)
    rank_of = {p: rank for p, rank in ranks(tx, tournament, before).items() if p in among}
    if not before[-1].knockout:
        return knockouts.best([(rank, player) for player, rank in rank_of.items()], seats, pick)
    stage = [
        sorted((one for one in table if one.player in rank_of), key=lambda x: rank_of[x.player])
        for table in rotations.stage(tx, before[-1])
    ]
    return knockouts.going_through(stage, before[-1].advance or 1, seats, pick)


def contenders(tx: Transaction, tournament: Tournament, before: Sequence[Rotation]) -> list[int]:
    """All who could go through, if there were seats enough."""
    everyone = len(tournament.entrants)
    return qualifiers(tx, tournament, before, everyone, lambda tied, seats: tied[:seats])


def seats_in(tx: Transaction, stage: Rotation) -> int:
    """How many players were asked for."""
    seated = sum(len(session.took_part) for session in seatings.tables(tx, stage).values())
    return int((stage.terms or {}).get("top") or seated)
