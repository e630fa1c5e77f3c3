"""The REST API. Each module of `routes` declares one resource's operations."""

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import BadRequest, InternalServerError

from papayoo_league.api import calls, parsing, replies, routes
from papayoo_league.api.operations import PREFIX
from papayoo_league.api.replies import encoded
from papayoo_league.http import refusals
from papayoo_league.i18n import _

# A token is safe from any origin, since a browser never sends one by itself, as it does a cookie.
_CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": (
        "ETag, Idempotent-Replayed, Location, Papayoo-Notes, Retry-After"
    ),
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Accept-Language, Authorization, Cache-Control, Content-Type, Idempotency-Key, "
        "If-None-Match"
    ),
    "Access-Control-Max-Age": "86400",
}


def register(app: Flask) -> None:
    blueprint = Blueprint("api", __name__, url_prefix=PREFIX)
    for operation in routes.operations():
        view = calls.view_of(operation)
        blueprint.add_url_rule(operation.path, operation.name, view, methods=[operation.method])
    app.register_blueprint(blueprint)

    @app.after_request
    def add_headers(response: Response) -> Response:
        if request.path.startswith(PREFIX):
            is_preflight = request.method == "OPTIONS"
            response.headers.extend(_CROSS_ORIGIN | _PREFLIGHT if is_preflight else _CROSS_ORIGIN)
        return response


def largest_body() -> int:
    """The most bytes that any operation takes with no upload pass."""
    operations = routes.operations()
    return max(one.max_bytes for one in operations if not (one.upload and one.upload.needs_pass))


def problem_before_reading(status: int) -> tuple[int, str, bytes]:
    """The status, media type and body for a request that is refused before the API sees it."""
    refusal = refusals.of(InternalServerError() if status == 500 else BadRequest())
    if status == 413:
        refusal = parsing.too_large(largest_body())
    elif status == 431:
        refusal.detail = _("The request's address and headers are too long.")
    return refusal.status, replies.PROBLEM_TYPE, encoded(refusal.as_problem())
