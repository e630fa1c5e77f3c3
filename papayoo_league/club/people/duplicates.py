"""Players who may be one person under two names."""

from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.orm import aliased

from papayoo_league.club import history
from papayoo_league.club.people import players, roster
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.rules.name_index import NameIndex
from papayoo_league.storage.models import Merge, Player, Seat
from papayoo_league.storage.transaction import Transaction

NEWEST = 100
"""A slip makes a new player, so only so many of the newest are compared with the others."""


def likely(tx: Transaction, most: int = 20) -> list[tuple[PlayerCard, PlayerCard]]:
    """Pairs with like names who never shared a table. The newer player comes first."""
    named = select(Player.id, Player.name).where(~Player.anonymised)
    named = named.where(Player.id.not_in(select(Merge.duplicate_id))).order_by(Player.id.desc())
    other, found = aliased(Seat), []
    for newer, olders in _like_names(tuple(map(tuple, tx.execute(named)))):
        met = select(other.player_id).join(Seat, Seat.session_id == other.session_id)
        known = {*tx.scalars(met.where(Seat.player_id == newer).distinct())}
        known.update(tx.get_one(Player, newer).distinct_from or ())
        # On the copy where they were told apart, the other may have been the newer.
        known.update(o for o in olders if newer in (tx.get_one(Player, o).distinct_from or ()))
        found += [(newer, older) for older in olders if older not in known]
        if len(found) >= most:
            break
    return [(players.show(tx, one), players.show(tx, two)) for one, two in found[:most]]


def tell_apart(tx: Transaction, one: PlayerRef, other: PlayerRef) -> None:
    """They are two people, and are not to be suggested again."""
    older, newer = sorted(roster.find_all(tx, [one, other]), key=lambda player: player.id)
    newer.distinct_from = sorted({*(newer.distinct_from or ()), older.id})
    history.log(
        tx, "player_told_apart", None, {"player_id": newer.id, "players": [older.id, newer.id]}
    )


@lru_cache(maxsize=2)
def _like_names(newest_first: tuple[tuple[int, str], ...]) -> list[tuple[int, list[int]]]:
    """Kept, since the desk asks every few seconds and the names seldom change."""
    ids = {name: player for player, name in newest_first}
    index, found = NameIndex(ids), []
    for player, name in newest_first[:NEWEST]:
        if older := [ids[other] for other in index.look_alikes(name) if ids[other] < player]:
            found.append((player, sorted(older, reverse=True)))
    return found
