"""The club that an application serves."""

from functools import lru_cache

from flask import Flask, current_app

from papayoo_league.club.access import tokens
from papayoo_league.club.access.tokens import Holder
from papayoo_league.http.cache import Cache
from papayoo_league.http.rate_limits import RateLimits
from papayoo_league.storage.database import Database
from papayoo_league.storage.revision import Revision, current_revision

_EXTENSION = "papayoo_league"


class Site:
    """A club and its caches. They follow its revision, so several processes can serve it."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.limits = RateLimits()
        self.cache = Cache(database, self.limits)
        self._bearer = lru_cache(maxsize=256)(self._look_up)

    def attach(self, app: Flask) -> None:
        app.extensions[_EXTENSION] = self

    def revision(self) -> Revision:
        return current_revision(self.database)

    def bearer(self, secret: str, revision: Revision) -> Holder | None:
        """The token with this secret. The cache is by revision, which revoking a token changes."""
        return self._bearer(secret, revision.number) if len(secret) < 200 else None

    def _look_up(self, secret: str, _revision: int) -> Holder | None:
        with self.database.reading() as tx:
            return tokens.bearer(tx, secret)


def site() -> Site:
    """The site of the request in hand."""
    current: Site = current_app.extensions[_EXTENSION]
    return current
