"""Finding where two copies differ, without sending either.

Whatever travels falls into one of 4,096 parts by its uid. Two copies compare a short digest of each
part, and then exchange only the parts that differ.
"""

import threading
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain

from cachetools import LRUCache, cached
from sqlalchemy import select

from papayoo_league.storage import migrating
from papayoo_league.storage.models import Anonymising, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import shared_history, stored_conflicts

PARTS, SIZE = 4096, 4
MOST_PARTS = 500
"""Their numbers must fit in an address. Copies that differ in more are exchanged whole."""


def part_of(uid: str) -> int:
    return zlib.crc32(uid.encode()) % PARTS


@dataclass(frozen=True)
class Digests:
    """Of one state of a copy. `state` changes with anything that a sync would carry."""

    parts: list[bytes]
    entries: list[list[int]]
    """For each part, the ids of its entries in the history."""
    state: str

    def differing(self, theirs: bytes) -> list[int]:
        return [n for n, own in enumerate(self.parts) if own != theirs[n * SIZE : (n + 1) * SIZE]]

    def rest(self, but: Collection[int]) -> str:
        """One digest of all the other parts."""
        others = (own for number, own in enumerate(self.parts) if number not in but)
        return blake2b(b"".join(others), digest_size=16).hexdigest()


@cached(LRUCache(2), lambda tx: (tx.club.uid, tx.club.revision), threading.Lock())
def of(tx: Transaction) -> Digests:
    """Call it before the transaction changes anything."""
    # Copies of different schemas then differ everywhere, and exchange a backup, which migrates.
    texts = [[migrating.VERSIONS[-1]] for _part in range(PARTS)]
    entries: list[list[int]] = [[] for _part in range(PARTS)]
    records = tx.connection().execute(select(Stamps.uid, Stamps.stamps))
    for uid, stamps in chain.from_iterable(records.partitions(200)):
        texts[part_of(uid)].append(f"{uid}{stamps}")
    for own, uid in shared_history.listed(tx):
        texts[part := part_of(uid)].append(uid)
        entries[part].append(own)
    parts = [blake2b(" ".join(sorted(its)).encode(), digest_size=SIZE).digest() for its in texts]
    always_sent = (
        [conflict.details for conflict in stored_conflicts.open_ones(tx)],
        tx.execute(select(Anonymising.__table__).order_by(Anonymising.uid)).all(),
    )
    state = blake2b(b"".join(parts) + repr(always_sent).encode(), digest_size=16)
    return Digests(parts, entries, state.hexdigest())
