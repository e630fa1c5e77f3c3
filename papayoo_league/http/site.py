"""The club that an application serves, and the language of each request."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app
from werkzeug.http import parse_accept_header

from papayoo_league.club.access import tokens
from papayoo_league.club.access.tokens import Holder
from papayoo_league.http.cache import Cache
from papayoo_league.http.rate_limits import RateLimits
from papayoo_league.i18n import LANGUAGES, using_language
from papayoo_league.storage.database import Database, Revision, current_revision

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
        with self.database.reading(locked=False) as tx:
            return tokens.bearer(tx, secret)


def site() -> Site:
    """The site of the request in hand."""
    current: Site = current_app.extensions[_EXTENSION]
    return current


def multilingual(application: WSGIApplication, default: str) -> WSGIApplication:
    """`application`, with each request handled in its own language."""

    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with using_language(chosen(environ) or default):
            return application(environ, start_response)

    return handle


def chosen(environ: WSGIEnvironment) -> str | None:
    query = environ.get("QUERY_STRING", "")
    asked = dict(parse_qsl(query)).get("lang", "") if "lang=" in query else ""
    return _spoken(asked) or _accepted(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:200])


@lru_cache(maxsize=128)
def _accepted(header: str) -> str | None:
    wishes = (_spoken(tag) for tag, quality in parse_accept_header(header) if quality)
    return next(filter(None, wishes), None)


def _spoken(tag: str) -> str | None:
    code = tag.replace("_", "-").partition("-")[0].lower()
    return code if code in LANGUAGES else None
