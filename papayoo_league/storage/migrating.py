"""Bringing a database to the current schema, all at once or not at all."""

import datetime as dt
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, inspect

from papayoo_league.storage import engines, integrity, results_table
from papayoo_league.storage.failures import failure
from papayoo_league.storage.location import Location
from papayoo_league.storage.transaction import Transaction

if TYPE_CHECKING:
    from alembic.config import Config

# Oldest first. Alembic is slow to import, so a test holds this equal to its list instead.
VERSIONS = tuple(f"{number:04}" for number in range(1, 18))

# Alembic keeps its connection in a global, and a server migrates scratch copies on many threads.
_one_at_a_time = threading.Lock()


def schema_version(connection: Connection, location: Location) -> str | None:
    """The database's version, or None if it is empty. Anything else is refused."""
    try:
        tables = set(inspect(connection).get_table_names())
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise failure("database_damaged", location) from error
    if not tables:
        return None
    if not {"alembic_version", "club", "seats"} <= tables:
        raise failure("not_a_database", location)
    return stored_version(connection, location)


def stored_version(connection: Connection, location: Location) -> str:
    version = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if version not in VERSIONS:
        raise failure("newer_database" if version else "database_damaged", location)
    return str(version)


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "papayoo_migrations:")
    return config


def upgrade(
    engine: Engine,
    location: Location,
    target: str = VERSIONS[-1],
    *,
    first: Callable[[Connection], None] | None = None,
) -> str | None:
    """Migrate to `target` in one transaction, and return the version that was found.

    `first` is called under the lock, before anything changes, if there is a club to migrate.
    """
    from alembic import command

    sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        # SQLite alters a table by dropping it, which with keys on would take its children along.
        # The pragma has no effect inside a transaction.
        if sqlite:
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        try:
            engines.begin(connection, write=True)
            # Read under the lock: another process may have migrated in the meantime.
            found = schema_version(connection, location)
            if first and found not in (None, target):
                first(connection)
            with _one_at_a_time:
                command.upgrade(alembic_config(connection), target)
            if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise failure("database_damaged", location)
            if found not in (None, target) and target == VERSIONS[-1]:
                _derive_results(connection, location)
            connection.commit()
        finally:
            connection.rollback()
            if sqlite:
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
    return found


def _derive_results(connection: Connection, location: Location) -> None:
    """Results follow from today's rules, which a migration must not call."""
    with (
        Transaction(connection, location, dt.datetime.now(dt.UTC)) as tx,
        integrity.unreadable_as_damaged(tx),
    ):
        results_table.recount(tx)
