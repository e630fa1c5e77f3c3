"""Checking a database for damage that shows only when its values are read."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc, select, text

from papayoo_league.storage import failures
from papayoo_league.storage.models import Base
from papayoo_league.storage.transaction import Transaction

UNREADABLE = (exc.SQLAlchemyError, ValueError, TypeError, LookupError)


def read_through(tx: Transaction) -> None:
    """Refuse a database that SQLite finds whole, but in which a value or a reference is spoilt."""
    execute = tx.connection().execute
    with unreadable_as_damaged(tx):
        tx.now.astimezone(tx.zone)
        for table in Base.metadata.sorted_tables:
            for _row in execute(select(table)):
                pass
        if tx.location.url is None and execute(text("PRAGMA foreign_key_check")).first():
            raise failures.failure("database_damaged", tx.location)


@contextmanager
def unreadable_as_damaged(tx: Transaction) -> Iterator[None]:
    try:
        with failures.explained(tx.location):
            yield
    except UNREADABLE as error:
        raise failures.failure("database_damaged", tx.location) from error
