"""Connections to SQLite and PostgreSQL, set up so that many processes can write safely."""

import json
import os
import sqlite3
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, QueuePool, StaticPool, create_engine, event
from sqlalchemy.exc import DisconnectionError

from papayoo_league.errors import Unavailable
from papayoo_league.i18n import _
from papayoo_league.storage.location import Location

BUSY_SECONDS = 30.0

# PostgreSQL's connections, of which a small hosted plan allows 20.
_FOR_TRANSACTIONS, _FOR_POLLS = 12, 5
MOST_WRITERS = 4
"""How many connections may hold or wait for the club's lock. The rest stay free for readers."""

_JSON: dict[str, Any] = {
    "json_serializer": json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
}


def busy_seconds() -> float:
    """How long to wait for another writer: `PAPAYOO_BUSY_TIMEOUT`, else 30 seconds."""
    try:
        return min(3600.0, max(0.001, float(os.environ["PAPAYOO_BUSY_TIMEOUT"])))
    except (KeyError, ValueError):
        return BUSY_SECONDS


def open_engine(location: Location) -> Engine:
    if not location.url:
        return _sqlite(location)
    return _postgresql(location, pool_pre_ping=True, pool_size=_FOR_TRANSACTIONS)


def polling_engine(location: Location) -> Engine | None:
    """For PostgreSQL, connections with no ping, BEGIN or ROLLBACK: three round trips fewer."""
    if not location.url:
        return None
    return _postgresql(location, isolation_level="AUTOCOMMIT", pool_size=_FOR_POLLS)


@cache
def scratch_engine() -> Engine:
    """Each connection is a new, empty database, in a temporary file that goes when it closes."""
    return create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect("", isolation_level=None),
        poolclass=NullPool,
        **_JSON,
    )


def file_state(location: Location) -> tuple[int, ...]:
    """What differs once the club's file has been written, replaced or removed."""
    try:
        found = location.path.stat() if location.path else None
    except OSError:
        return (0,)
    # A copy can keep its source's time of modification, but not its time of change.
    return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if found else ()


def note_own_write(connection: Connection, state: tuple[int, ...]) -> None:
    """The file changed through this very connection, which so need not be opened again."""
    if connection.info.get("file", ())[:1] == state[:1] != ():
        connection.info["file"] = state


def begin(connection: Connection, *, write: bool, waited: float = 0) -> None:
    """Start a transaction that sees one state of the club. A writer locks out all others.

    On PostgreSQL, the seconds already `waited` for a turn come off the wait for the lock.
    """
    if connection.dialect.name == "sqlite":
        # A transaction that reads first and locks later is refused at once, without waiting.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
    else:
        from papayoo_league.storage import postgresql

        seconds = max(0.001, busy_seconds() - waited)  # To PostgreSQL, 0 is no limit.
        connection.exec_driver_sql(postgresql.opening_statements(seconds, write=write))


def sqlite_uri(path: Path, mode: str) -> str:
    """`mode` is `ro` or `rw`. Neither creates the file, so a mistyped path makes no empty club."""
    # SQLite takes no host: a Windows network path goes after an empty one.
    address = path.absolute().as_uri().removeprefix("file:")
    return f"file:{address if address.startswith('///') else '//' + address}?mode={mode}"


def _sqlite(location: Location) -> Engine:
    uri = sqlite_uri(location.path, "rw") if location.path else "file::memory:"

    def connect(record: Any) -> sqlite3.Connection:
        # Noted first: if the file is replaced while it is being opened, the next use notices.
        record.info["opening"] = file_state(location)
        # The rollback journal stays on, since under WAL a copy of the file misses recent rounds.
        connection = sqlite3.connect(
            uri, uri=True, timeout=busy_seconds(), isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA foreign_keys = ON")
        # An anonymised name must not linger in the file's free space.
        connection.execute("PRAGMA secure_delete = ON")
        # Changes stay in memory until the commit. Until then others can read the club as it
        # was, even during a long import, and so can the night's copy.
        connection.execute("PRAGMA cache_spill = OFF")
        return connection

    if location.path is None:
        return create_engine("sqlite://", creator=connect, poolclass=StaticPool, **_JSON)
    engine = create_engine(
        "sqlite://",
        creator=connect,
        poolclass=QueuePool,
        max_overflow=-1,
        pool_use_lifo=True,
        **_JSON,
    )

    @event.listens_for(engine, "checkout")
    def follow_the_file(_connection: object, record: Any, _proxy: object) -> None:
        # An open connection would go on reading a file that was deleted or replaced.
        if "file" not in record.info:
            record.info["file"] = record.info.pop("opening")
        elif record.info["file"] != file_state(location):
            raise DisconnectionError

    return engine


def _postgresql(location: Location, **options: Any) -> Engine:
    assert location.url is not None
    try:
        from papayoo_league.storage import postgresql
    except ImportError:
        raise Unavailable(
            "postgres_missing",
            _('PostgreSQL needs the postgres extra. From the clone: pip install ".[postgres]"'),
        ) from None
    return postgresql.open_engine(location.url, busy_seconds(), max_overflow=0, **options, **_JSON)
