"""Writing many rows at once, from plain tuples.

The values go through their columns' types as usual. What is spared is SQLAlchemy's dictionary of
parameters for each row, which costs several times what the database takes to store it.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import copy_context
from functools import cache
from itertools import islice
from typing import Any

from sqlalchemy import Column, Connection, Date, Dialect, Table

from papayoo_league.storage.models import Base

_ROWS_AT_ONCE = 5_000

Rows = Iterable[Sequence[Any]]
Batch = list[tuple[Any, ...]]


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def insert(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Insert rows. Columns that are left out get the database's default, not the model's."""
    source = _arrays(connection, table, columns) or f"VALUES ({', '.join('?' * len(columns))})"
    statement = f'INSERT INTO "{table.name}" ({_listed(columns)}) {source}'
    for batch in _batches(connection, table, columns, rows):
        connection.exec_driver_sql(statement, batch)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Update rows. Each holds the new values of `columns`, and then its primary key.

    Lazy rows may use the connection only before the first of them.
    """
    key = [column.name for column in table.primary_key]
    given = [*columns, *key]
    arrays = _arrays(connection, table, given)
    equals = {n: f'"{n}" = given."{n}"' if arrays else f'"{n}" = ?' for n in given}
    source = f"FROM ({arrays}) AS given ({_listed(given)})" if arrays else ""
    values = ", ".join(equals[name] for name in columns)
    which = " AND ".join(f'"{table.name}".{equals[name]}' for name in key)
    statement = f'UPDATE "{table.name}" SET {values} {source} WHERE {which}'
    batches = _batches(connection, table, given, rows)
    # Most updates are one batch, which needs no second thread.
    for batch in islice(batches, 1 if arrays else None):
        connection.exec_driver_sql(statement, batch)
    if arrays:
        _send_meanwhile(connection, statement, batches)


def _send_meanwhile(connection: Connection, statement: str, batches: Iterator[Batch]) -> None:
    """PostgreSQL takes as long to store a batch as we do to work out the next, so do both."""
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(1) as sender:
        sent: Future[Any] | None = None
        for batch in batches:
            if sent:
                sent.result()
            # The context holds the language, for the message if the server stops answering.
            sent = sender.submit(copy_context().run, connection.exec_driver_sql, statement, batch)
        if sent:
            sent.result()


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _arrays(connection: Connection, table: Table, columns: Sequence[str]) -> str | None:
    """PostgreSQL is slow to take a statement for each row, so it gets an array for each column."""
    if connection.dialect.name == "sqlite":
        return None
    types = (table.c[name].type.compile(connection.dialect) for name in columns)
    return f"SELECT * FROM unnest({', '.join(f'%s::{kind}[]' for kind in types)})"


def _writer(column: Column[Any], dialect: Dialect) -> Callable[[Any], Any] | None:
    write = column.type.dialect_impl(dialect).bind_processor(dialect)
    # A night's date comes back on every row.
    return cache(write) if write and isinstance(column.type, Date) else write


def _batches(
    connection: Connection, table: Table, columns: Sequence[str], rows: Rows
) -> Iterator[Batch]:
    writers = [_writer(table.c[name], connection.dialect) for name in columns]
    rows = iter(rows)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        by_column = zip(writers, zip(*some, strict=True), strict=True)
        written = [map(write, values) if write else values for write, values in by_column]
        if connection.dialect.name == "sqlite":
            yield list(zip(*written, strict=True))
        else:
            yield [tuple(_array(list(values)) for values in written)]


def _array(values: list[Any]) -> list[Any] | str:
    """Numbers and dates need no quoting, and psycopg takes four times as long to write them."""
    is_plain = set(map(type, values)) <= {int, float, dt.date}
    return f"{{{','.join(map(str, values))}}}" if is_plain else values
