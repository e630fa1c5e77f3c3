"""/health, /openapi.yaml and /docs. They tell nothing about the club."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from flask import Response, abort, request, send_from_directory

from papayoo_league import __version__
from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.http.site import site

routes = Routes("Service", "The server itself")

_OWN_FILES = Path(__file__).parents[1] / "static"
_SWAGGER_FILES = Path(str(files("flask_swagger_ui") / "dist"))
_FOLDERS = {
    "docs.js": _OWN_FILES,
    "swagger-ui.css": _SWAGGER_FILES,
    "swagger-ui-bundle.js": _SWAGGER_FILES,
}
# The page may reach no other host. Swagger UI needs inline styles, and data: for its icons.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'"
)


@dataclass(frozen=True)
class Health:
    status: Annotated[str, "Anything else is a 503 problem", {"enum": ["ok"]}]
    version: Annotated[str, "The release of papayoo-league"]


@routes.get("/health", Action.CHECK_SERVER, returns=Health)
def check_health() -> Response:
    """Check that the server runs, and that its database answers."""
    site().revision()
    response = Reply.of(Health("ok", __version__)).response()
    response.cache_control.no_store = True
    return response


@routes.get("/openapi.yaml", Action.CHECK_SERVER, returns=["application/yaml"])
def download_spec() -> Response:
    """Download this document."""
    from papayoo_league.api import spec  # It is made from these routes, and slow to import.

    return Response(spec.as_yaml(request.script_root), mimetype="application/yaml")


@routes.get("/docs", Action.CHECK_SERVER, returns=["text/html"])
def browse_docs() -> Response:
    """Browse and try this API. The page needs no internet."""
    page = (_OWN_FILES / "docs.html").read_bytes()
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": _POLICY})


@routes.get("/docs/<name>", Action.CHECK_SERVER, in_spec=False)
def docs_file(name: str) -> Response:
    """A script or style sheet of that page."""
    if name not in _FOLDERS:
        abort(404)
    return send_from_directory(_FOLDERS[name], name)
