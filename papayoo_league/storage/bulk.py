"""Writing many rows at once, from plain tuples.

The values go through their columns' types as usual. What is spared is SQLAlchemy's dictionary of
parameters for each row, which costs several times what the database takes to store it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, Date, Dialect, Table

from papayoo_league.storage.models import Base

_ROWS_AT_ONCE = 5_000

Rows = Iterable[Sequence[Any]]


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def insert(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Columns that are left out get the database's default, not the model's."""
    names = ", ".join(f'"{name}"' for name in columns)
    marks = ", ".join([_mark(connection)] * len(columns))
    statement = f'INSERT INTO "{table.name}" ({names}) VALUES ({marks})'
    _execute(connection, statement, table, columns, rows)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Each row holds the new values of `columns`, and then its primary key."""
    key, mark = [column.name for column in table.primary_key], _mark(connection)
    values = ", ".join(f'"{name}" = {mark}' for name in columns)
    which = " AND ".join(f'"{name}" = {mark}' for name in key)
    statement = f'UPDATE "{table.name}" SET {values} WHERE {which}'
    _execute(connection, statement, table, [*columns, *key], rows)


def _mark(connection: Connection) -> str:
    return "?" if connection.dialect.name == "sqlite" else "%s"


def _writer(column: Column[Any], dialect: Dialect) -> Callable[[Any], Any] | None:
    write = column.type.dialect_impl(dialect).bind_processor(dialect)
    # A night's date comes back on every row.
    return cache(write) if write and isinstance(column.type, Date) else write


def _execute(
    connection: Connection, statement: str, table: Table, columns: Sequence[str], rows: Rows
) -> None:
    writers = [_writer(table.c[name], connection.dialect) for name in columns]
    rows = iter(rows)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        by_column = zip(writers, zip(*some, strict=True), strict=True)
        written = [map(write, values) if write else values for write, values in by_column]
        connection.exec_driver_sql(statement, list(zip(*written, strict=True)))
