"""Writing many rows at once without ORM objects, and copying every table to another database."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    Connection,
    Select,
    SQLColumnExpression,
    Table,
    Update,
    bindparam,
    delete,
    select,
    text,
)

from papayoo_league.storage.models import Base, Row

T = TypeVar("T")
AT_ONCE = 5_000


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


def in_batches(values: Iterable[T]) -> Iterator[list[T]]:
    """A statement takes only so many values."""
    left = iter(values)
    while some := list(islice(left, AT_ONCE)):
        yield some


def among(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    column: SQLColumnExpression[T],
    values: Iterable[T],
) -> Iterator[Any]:
    """The query's rows whose `column` has one of these values, however many those are."""
    for some in in_batches(values):
        yield from connection.execute(query.where(column.in_(some))).all()


def insert(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    for some in in_batches(rows):
        connection.execute(table.insert(), some)


def update(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    """Each row holds its primary key, and the columns to change."""
    for some in in_batches(rows):
        names, statement = _by_key(table)
        connection.execute(statement, [{names.get(k, k): row[k] for k in row} for row in some])


@cache
def _by_key(table: Table) -> tuple[dict[str, str], Update]:
    # A parameter may not have the name of a column that is not to change.
    names = {column.name: f"key_{column.name}" for column in table.primary_key}
    return names, table.update().filter_by(**{key: bindparam(name) for key, name in names.items()})


def copy_all(source: Connection, target: Connection) -> None:
    """Make `target` hold what `source` holds, within their current transactions.

    It goes by the models, so a new table is carried along with nothing to add here.
    """
    tables = Base.metadata.sorted_tables
    counted = [table for table in tables if table.kwargs.get("sqlite_autoincrement")]
    # An id is never given twice, even one that only the discarded records had used.
    last_ids = {table: max(last_id(source, table), last_id(target, table)) for table in counted}
    for table in reversed(tables):
        target.execute(delete(table))
    for table in tables:
        rows = source.execute(select(table).order_by(*table.primary_key))
        insert(target, table, (row._asdict() for row in rows))
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            highest = target.scalar(select(column).order_by(column.desc()).limit(1))
            if last := max(highest or 0, last_ids.get(table, 0)):
                set_last_id(target, table, last)


def last_id(connection: Connection, table: Table) -> int:
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column)::regclass)"
    return int(connection.scalar(text(query), _names(table)) or 0)


def set_last_id(connection: Connection, table: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)",
        ]
    else:
        statements = ["SELECT setval(pg_get_serial_sequence(:table, :column), :last)"]
    for statement in statements:
        connection.execute(text(statement), _names(table) | {"last": last})


def _names(table: Table) -> dict[str, object]:
    return {"table": table.name, "column": table.primary_key.columns[0].name}
