"""Whether the club has changed, for the price of one small query."""

import datetime as dt
from typing import NamedTuple
from zoneinfo import ZoneInfo

from papayoo_league.rules.sessions import night_of
from papayoo_league.storage import failures
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction


class Stamp(NamedTuple):
    """Two readings with one stamp saw the same records, on the same night."""

    revision: int
    private: bool
    tonight: dt.date


def stamp_of(tx: Transaction) -> Stamp:
    return Stamp(tx.club.revision, tx.club.private, tx.tonight)


class Stamps:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._opened = False

    def current(self) -> Stamp:
        database = self._database
        if not self._opened:
            # The long way round refuses a missing club, and migrates an old one.
            with database.reading() as tx:
                self._opened = True
                return stamp_of(tx)
        with failures.explained(database.location), database.engine.connect() as connection:
            revision, private, zone = connection.exec_driver_sql(
                "SELECT revision, private, timezone FROM club"
            ).one()
        return Stamp(revision, bool(private), night_of(database.clock(), ZoneInfo(zone)))
