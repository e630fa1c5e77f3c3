"""PostgreSQL connections that work behind a pooler, and do not wait for ever on a silent server.

A pooler such as PgBouncer gives each transaction any of its connections. So no setting outlasts its
transaction, and statements are only prepared where there is no pooler.
"""

import time
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import ArgumentError

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

# Giving up on a ping or a poll only costs a new connection, so it is done early.
PING_SECONDS = 2
QUERY_SECONDS = 30
# A writer that the network cut off would otherwise keep the whole club locked for hours.
IDLE_SECONDS = 300

_DEFAULTS = {"connect_timeout": "10", "client_encoding": "utf8"}


class _Connection(psycopg.Connection[Any]):
    """Closes itself when the server keeps it waiting for more than `patience` seconds."""

    patience: float = QUERY_SECONDS

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        # Only pings and polls run outside a transaction.
        patience = PING_SECONDS if self.autocommit else self.patience
        deadline = time.monotonic() + patience
        try:
            return super().wait(gen, interval, patience if timeout is None else timeout)
        except psycopg.OperationalError:
            if time.monotonic() < deadline:
                raise
            self.close()
            raise psycopg.OperationalError(_("the server has stopped answering")) from None


def open_engine(url: URL, busy_seconds: float, **options: Any) -> Engine:
    try:
        engine = create_engine(_for_libpq(url), **options)
    except ArgumentError as error:
        raise _invalid(str(error)) from error

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, parameters: Any) -> _Connection:
        connection = _Connection.connect(*arguments, **parameters)
        connection.patience = busy_seconds + QUERY_SECONDS
        if "pgbouncer" in url.query or _is_pooled(connection):
            connection.prepare_threshold = None
        return connection

    return engine


def opening_statements(busy_seconds: float, *, write: bool) -> str:
    """What starts a transaction, in one round trip, whatever the server's defaults are."""
    # Compiling a query takes far longer than running any of ours.
    settings = f"SET LOCAL jit = off; SET LOCAL lock_timeout = {round(1000 * busy_seconds)}"
    if not write:
        return f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; {settings}"
    return (
        # A stricter level would take its snapshot before the lock, and miss the writer before.
        f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; {settings};"
        f"SET LOCAL idle_in_transaction_session_timeout = {1000 * IDLE_SECONDS};"
        # Ratings cross sessions, so the lock is the whole club's: one per schema.
        "SELECT pg_advisory_xact_lock(250, hashtext(current_schema()))"
    )


def _is_pooled(connection: _Connection) -> bool:
    """A pooler greets a client with a made-up process id, since no one process is that client's."""
    with connection.transaction():
        answering = connection.execute("SELECT pg_backend_pid()").fetchone()
    return answering != (connection.info.backend_pid,)


def _for_libpq(url: URL) -> URL:
    # Hosting companies add `pgbouncer=true` to a pooler's address. It is no option of libpq's.
    url = url.difference_update_query(["pgbouncer"])
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.parse(b"")}
    if unknown := sorted(url.query.keys() - known):
        raise _invalid(", ".join(unknown))
    return url.update_query_dict(_DEFAULTS | dict(url.query))


def _invalid(option: str) -> Refusal:
    return Refusal(
        "invalid_database",
        _("PostgreSQL does not take this in the database's URL: {option}").format(option=option),
    )
