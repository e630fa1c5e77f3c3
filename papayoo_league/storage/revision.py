"""Whether the club has changed, for the price of one small query."""

import datetime as dt
from typing import NamedTuple
from zoneinfo import ZoneInfo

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


def current_revision(database: Database) -> Revision:
    """The club's revision, read outside a transaction: one would halve the rate of cached pages."""
    if row := database.poll(_QUERY):
        number, private, zone = row
        return Revision(number, bool(private), night_of(database.clock(), ZoneInfo(zone)))
    # The long way round explains the failure.
    with database.reading() as tx:
        return revision_of(tx)
