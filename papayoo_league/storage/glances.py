"""Reading without making a writer wait.

Under SQLite's rollback journal nothing can be committed while a reading's transaction is open.
A glance has none: it holds the lock for one query at a time, and gives up if the club changes.
"""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sqlalchemy import Connection, event, exc

from papayoo_league.storage import engines

# Of CPU time, so that waiting for a writer, or for a busy machine, does not count.
WHOLE_SECONDS, QUERY_SECONDS = 0.4, 0.15

_STEPS_BETWEEN_LOOKS = 50_000  # Of SQLite's virtual machine: a few thousand rows.


class Overtaken(Exception):
    """The club was changed between two queries of a glance."""


class TooLong(Exception):
    """A glance, or one of its queries, has had its time."""


@contextmanager
def watching(connection: Connection) -> Iterator[None]:
    """Within the block, a query gives rows of the same state as the first one did, or raises."""
    end = time.thread_time() + WHOLE_SECONDS

    @event.listens_for(connection, "before_cursor_execute")
    def check_the_time(*_query: Any) -> None:
        if time.thread_time() >= end:
            raise TooLong

    if connection.dialect.name == "sqlite":
        with _one_query_at_a_time(connection):
            yield
    else:  # PostgreSQL's readers hold nobody up.
        engines.begin(connection, write=False)
        yield


@contextmanager
def _one_query_at_a_time(connection: Connection) -> Iterator[None]:
    line: Any = connection.connection.dbapi_connection
    versions: set[object] = set()
    query_end = math.inf

    with ExitStack() as tidying:

        @event.listens_for(connection, "before_cursor_execute")
        def begin(_connection: Connection, cursor: sqlite3.Cursor, *_query: Any) -> None:
            nonlocal query_end
            query_end = time.thread_time() + QUERY_SECONDS
            tidying.callback(cursor.close)  # One that is left half read would keep the lock.
            if not versions:
                check()

        @event.listens_for(connection, "after_cursor_execute")
        def check(*_query: Any) -> None:
            versions.update(line.execute("PRAGMA data_version").fetchall())
            if len(versions) > 1:
                raise Overtaken

        line.set_progress_handler(lambda: time.thread_time() >= query_end, _STEPS_BETWEEN_LOOKS)
        tidying.callback(line.set_progress_handler, None, 0)
        try:
            yield
        except exc.OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_INTERRUPT":
                raise TooLong from None
            raise
