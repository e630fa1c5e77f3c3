import datetime as dt

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from papayoo_league.storage import bulk
from papayoo_league.storage.models import Result

TABLE = bulk.table_of(Result)
RATINGS = [0.1 + 0.2, 1e-300, 1523.4567890123457, -1 / 3, 1500]


@pytest.fixture
def keys(club, monkeypatch):
    monkeypatch.setattr(bulk, "AT_ONCE", 2)
    club.play("Ana=50 Ben=50 Chloé=50 Dev=50 Zoë=50", date=dt.date(2020, 2, 29))
    return club.read(lambda tx: tx.execute(select(*TABLE.primary_key)).all())


def update(tx, ratings, keys):
    rows = (key._asdict() | {"rating": rating} for rating, key in zip(ratings, keys, strict=True))
    bulk.update(tx.connection(), TABLE, rows)


def stored(tx):
    return {
        tuple(row[:-1]): row[-1] for row in tx.execute(select(*TABLE.primary_key, Result.rating))
    }


def test_every_batch_is_stored_to_the_last_digit(club, keys):
    club.write(update, RATINGS, keys)
    assert club.read(stored) == dict(zip(keys, RATINGS, strict=True))


@pytest.mark.parametrize("faulty", [0, 2, 4])
def test_a_fault_in_any_batch_is_raised_and_stores_nothing(club, keys, faulty):
    before = club.read(stored)
    with pytest.raises(IntegrityError):
        club.write(update, [None if at == faulty else 1.0 for at in range(5)], keys)
    assert club.read(stored) == before
