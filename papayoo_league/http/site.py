"""The club that an application serves."""

from functools import lru_cache

from flask import Flask, current_app

from papayoo_league.club.access import tokens
from papayoo_league.club.access.tokens import TokenCard
from papayoo_league.http.cache import Cache
from papayoo_league.storage.database import Database
from papayoo_league.storage.revision import Revision, Stamps

_EXTENSION = "papayoo_league"


class Site:
    """All that it remembers is tied to a stamp, so any number of processes can serve one club."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.stamp = Stamps(database).current
        self.cache = Cache(database)
        self._bearer = lru_cache(maxsize=256)(self._look_up)

    def attach(self, app: Flask) -> None:
        app.extensions[_EXTENSION] = self

    def bearer(self, secret: str, stamp: Revision) -> TokenCard | None:
        """The token with this secret. Revoking one changes the stamp, so none is remembered."""
        return self._bearer(secret, stamp.revision) if len(secret) < 200 else None

    def _look_up(self, secret: str, _revision: int) -> TokenCard | None:
        with self.database.reading() as tx:
            return tokens.bearer(tx, secret)


def site() -> Site:
    """The site of the request in hand."""
    current: Site = current_app.extensions[_EXTENSION]
    return current
