"""Seeded histories of three copies. `PAPAYOO_HISTORIES=500` makes it a long test."""

import os
import random
from collections import Counter
from contextlib import closing

from papayoo_league.storage import random_ids
from papayoo_league.storage.database import Database
from tests.support.clubs import Club
from tests.support.histories import History

HISTORIES = int(os.environ.get("PAPAYOO_HISTORIES", 5))
FIRST = int(os.environ.get("PAPAYOO_HISTORY_SEED", 0))


def test_copies_end_equal_and_every_round_is_there_once_or_was_knowingly_discarded(monkeypatch):
    counts, blank, spares = Counter(), Club(Database.in_memory()), []
    for seed in range(FIRST, FIRST + HISTORIES):
        monkeypatch.setattr(random_ids, "source", random.Random(seed))
        with closing(History(seed, blank, spares)) as history:
            history.run(steps=45)
        counts += history.counts
    for database in (blank.database, *spares):
        database.close()
    print(dict(sorted(counts.items())))
    assert counts["rounds present"] > counts["rounds discarded"] > 0
    assert any(key.startswith("conflict") for key in counts)
