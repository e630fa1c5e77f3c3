"""What follows any change, whichever door it came through."""

from collections.abc import Callable
from typing import TypeVar

from papayoo_league.club.competitions import notices
from papayoo_league.storage.transaction import Transaction

T = TypeVar("T")


def carry_out(tx: Transaction, use_case: Callable[[Transaction], T]) -> T:
    """Run a use case, and note what it has made stale."""
    result = use_case(tx)
    notices.mention(tx)
    return result
