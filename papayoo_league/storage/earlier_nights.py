"""Keeping what is worked out from earlier nights' results, while rounds come in for a later one.

The club's row holds the date from which results last changed, and a random number that is drawn
afresh whenever that date is another. So while the number stays, all before that date does too.
"""

import datetime as dt
import secrets
import threading
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import Any, TypeVar, cast

from cachetools import LRUCache
from sqlalchemy import select

from papayoo_league.storage.models import Club
from papayoo_league.storage.transaction import Transaction

T = TypeVar("T")

MOST_ROWS = 60_000
"""Of results or of tables, in all that is kept: about 20 MB."""

_kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MOST_ROWS, itemgetter(1))
_lock = threading.Lock()


def change_from(tx: Transaction, first: dt.date) -> None:
    if tx.club.changed_from != first:
        tx.club.changed_from, tx.club.earlier_revision = first, secrets.randbits(63)


def kept(
    tx: Transaction, before: dt.date, key: Hashable, work: Callable[[], T], rows: Callable[[T], int]
) -> T:
    """What `work` gives, which may depend only on `key` and on the results `before` that date."""
    if tx.writes:
        return work()
    club = tx.club
    is_earlier = club.changed_from is not None and before <= club.changed_from
    revision = Club.earlier_revision if is_earlier else Club.revision
    seen = getattr(club, revision.key)
    key = (str(tx.location), seen, tx.hidden_since, before, key)
    with _lock:
        if found := _kept.get(key):
            return cast(T, found[0])
    value = work()
    size = rows(value) + 100
    # A reading with no lock may have seen a later state than that revision's.
    if size <= MOST_ROWS and seen == tx.scalar(select(revision)):
        with _lock:
            _kept[key] = value, size
    return value
