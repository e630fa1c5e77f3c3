"""Writing many rows at once, round the ORM."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection, Table, bindparam

from papayoo_league.storage.models.base import Base, Row

T = TypeVar("T")
_AT_ONCE = 5_000


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def in_batches(values: Iterable[T]) -> Iterator[list[T]]:
    """A statement takes only so many values."""
    left = iter(values)
    while some := list(islice(left, _AT_ONCE)):
        yield some


def insert(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    for some in in_batches(rows):
        connection.execute(table.insert(), some)


def update(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    """Each row holds its primary key, and the columns to change."""
    # A parameter may not have the name of a column that is not to change.
    names = {column.name: f"key_{column.name}" for column in table.primary_key}
    statement = table.update().filter_by(**{key: bindparam(name) for key, name in names.items()})
    for some in in_batches(rows):
        connection.execute(statement, [{names.get(k, k): row[k] for k in row} for row in some])
