"""Whether the club has changed, for the price of one small query."""

import datetime as dt
import threading
from contextlib import suppress
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import event

from papayoo_league.rules.sessions import night_of
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction

_QUERY = "SELECT revision, private, timezone FROM club"


class Revision(NamedTuple):
    """The state of the club. Two readings with equal ones saw the same records, on one night."""

    number: int
    private: bool
    tonight: dt.date


def revision_of(tx: Transaction) -> Revision:
    return Revision(tx.club.revision, tx.club.private, tx.tonight)


class Watcher:
    """Keeps a connection aside. One from the pool would cost PostgreSQL three more round trips."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._line: Any = None
        self._lock = threading.Lock()
        event.listen(database.engine, "engine_disposed", self._hang_up)

    def current(self) -> Revision:
        if revision := self._quickly():
            return revision
        # The long way round migrates an old club, waits for a busy one, and explains a failure.
        with self._database.reading() as tx:
            revision = revision_of(tx)
        self._connect()
        return revision

    def _quickly(self) -> Revision | None:
        with self._lock:
            if self._line is None:
                return None
            try:
                [(number, private, zone)] = self._line.dbapi_connection.execute(_QUERY).fetchall()
            except self._database.engine.dialect.loaded_dbapi.Error:
                self._hang_up()
                return None
        return Revision(number, bool(private), night_of(self._database.clock(), ZoneInfo(zone)))

    def _connect(self) -> None:
        engine, location = self._database.engine, self._database.location
        # A club in memory has one connection, and none to spare.
        if not (location.path or location.url):
            return
        with self._lock, suppress(engine.dialect.loaded_dbapi.Error):
            if self._line is None:
                self._line = engine.raw_connection()
                self._line.detach()
                if location.url:
                    self._line.dbapi_connection.autocommit = True
                else:
                    self._line.dbapi_connection.execute("PRAGMA busy_timeout = 0")

    def _hang_up(self, *_event: object) -> None:
        line, self._line = self._line, None
        if line is not None:
            line.invalidate()
