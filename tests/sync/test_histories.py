"""Seeded histories of three copies. `PAPAYOO_HISTORIES=500` makes it a long test."""

import os
import random
from collections import Counter
from contextlib import closing

import pytest

from papayoo_league.storage import backup_files, random_ids
from papayoo_league.storage.database import Database
from papayoo_league.sync import syncing
from tests.support.clubs import Club
from tests.support.copies import as_people_see_it, differences, reasons, take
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


@pytest.mark.parametrize("seed", range(int(os.environ.get("PAPAYOO_HISTORIES", 3))))
def test_a_restore_that_overrules_the_others_puts_them_all_back(seed, monkeypatch, tmp_path):
    monkeypatch.setattr(random_ids, "source", random.Random(seed))
    monkeypatch.setattr(backup_files, "copy_aside", lambda *_where: tmp_path)
    with closing(History(seed, Club(Database.in_memory()), [])) as history:
        restored = history.copy(history.walks[0].club)
        for walk in history.rng.choices(history.walks, k=12):
            history.change(walk)
            history.receive(walk)
        website, good = history.walks[1].club, as_people_see_it(restored)
        restored.write(syncing.overrule, syncing.OtherCopy("website", website.database))
        take(website, restored), take(restored, website)
        assert as_people_see_it(website) == as_people_see_it(restored)
        now = as_people_see_it(website)
        if not any(name.startswith("Anonymous") for name, *_marks in now["players"]):
            assert not differences(good, now | {"history": good["history"]})
        assert reasons(website) == reasons(restored) == []
