"""The web application. Any WSGI server can run `papayoo_league.app:create_app()`."""

import os

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter

from papayoo_league import api, web
from papayoo_league.api import replies
from papayoo_league.api.operations import MAX_BODY_BYTES
from papayoo_league.errors import Refusal
from papayoo_league.http.site import Site, multilingual
from papayoo_league.i18n import LANGUAGES
from papayoo_league.storage.database import Database
from papayoo_league.web import responses


class _Id(IntegerConverter):
    """Anything longer is no id, and Python refuses to read a number of thousands of digits."""

    regex = "[0-9]{1,30}"


def create_app(
    database: str | os.PathLike[str] | Database | None = None,
    *,
    language: str | None = None,
    behind_proxy: bool = False,
) -> Flask:
    """Serve the club at a path or URL, else at `PAPAYOO_DB`. It is opened on the first request.

    `language`, else `PAPAYOO_LANG`, is for requests that ask for none. `behind_proxy` trusts one
    proxy's X-Forwarded-For, -Proto, -Host and -Prefix headers.
    """
    app = Flask(__name__, static_folder=None)
    app.url_map.converters["int"] = _Id
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    Site(database if isinstance(database, Database) else Database(database)).attach(app)
    web.register(app)
    api.register(app)
    app.after_request(_unlisted)
    for kind in (Refusal, HTTPException):
        app.register_error_handler(kind, _failure)

    language = (language or os.environ.get("PAPAYOO_LANG", ""))[:2].lower()
    handler = multilingual(app.wsgi_app, language if language in LANGUAGES else "en")
    if behind_proxy:
        handler = ProxyFix(handler, x_for=1, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = handler  # type: ignore[method-assign, assignment]
    return app


def _unlisted(response: Response) -> Response:
    """Search engines are kept out of every answer that does not say otherwise."""
    response.headers.setdefault("X-Robots-Tag", "noindex")
    return response


def _failure(error: Exception) -> Response:
    is_api = f"{request.path}/".startswith("/api/")
    return replies.problem_response(error) if is_api else responses.failure(error)
