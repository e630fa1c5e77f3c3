"""The `turn` that orders a night's sessions for the ratings. Ids would differ from copy to copy."""

from sqlalchemy import func, select

from papayoo_league.storage import random_ids
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction

_RANDOM_BITS = 20


def following(tx: Transaction, count: int = 1) -> list[int]:
    """Turns after all the club's. Each is a millisecond, and random bits to part two copies'."""
    last = tx.scalar(select(func.max(Session.turn))) or 0
    first = max(int(tx.now.timestamp() * 1000), (last >> _RANDOM_BITS) + 1)
    tail = random_ids.source.getrandbits(_RANDOM_BITS)
    return [(first + step) << _RANDOM_BITS | tail for step in range(count)]


def between(earlier: int | None, later: int, count: int) -> list[int] | None:
    """Turns that leave all others as they are, or None if there is no room for them."""
    free = range((later - 2**_RANDOM_BITS if earlier is None else earlier) + 1, later)
    return sorted(random_ids.source.sample(free, count)) if len(free) >= count else None
