"""The REST API. Each module of `routes` declares one resource's operations."""

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import BadRequest, InternalServerError

from papayoo_league.api import calls, parsing, replies, routes
from papayoo_league.api.operations import PREFIX
from papayoo_league.api.replies import encoded
from papayoo_league.http import refusals

# Authorization is not among them: a page on another origin can read what is public, and no more.
_CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "Accept-Language, Cache-Control, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


def register(app: Flask) -> None:
    blueprint = Blueprint("api", __name__, url_prefix=PREFIX)
    operations = routes.operations()
    for operation in operations:
        view = calls.view_of(operation)
        blueprint.add_url_rule(operation.path, operation.name, view, methods=[operation.method])
    public = {PREFIX + operation.path for operation in operations if operation.is_public_read}

    @blueprint.after_request
    def add_headers(response: Response) -> Response:
        headers, method = response.headers, request.method
        headers.add("X-Content-Type-Options", "nosniff")
        if method in ("GET", "HEAD", "OPTIONS") and str(request.url_rule) in public:
            headers.extend(_CROSS_ORIGIN | _PREFLIGHT if method == "OPTIONS" else _CROSS_ORIGIN)
        return response

    app.register_blueprint(blueprint)


def largest_body() -> int:
    """The most bytes that any operation takes with no upload pass."""
    operations = routes.operations()
    return max(one.max_bytes for one in operations if not (one.upload and one.upload.needs_pass))


def problem_before_reading(status: int) -> tuple[str, bytes]:
    """The media type and body for a request that the server refuses before the API sees it."""
    error = InternalServerError() if status == 500 else BadRequest()
    refusal = parsing.too_large(largest_body()) if status == 413 else refusals.of(error)
    return replies.PROBLEM_TYPE, encoded(refusal.as_problem() | {"status": status})
