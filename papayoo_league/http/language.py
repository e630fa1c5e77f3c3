"""Which language to answer in: `?lang=`, else Accept-Language, else the server's."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header

from papayoo_league.i18n import LANGUAGES, speaking


def multilingual(application: WSGIApplication, default: str) -> WSGIApplication:
    """`application`, with each request handled in its own language."""

    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(chosen(environ) or default):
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
