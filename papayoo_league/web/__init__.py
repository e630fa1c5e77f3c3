"""The pages: rendered on the server, over the same use cases as the command line and the API."""

import pkgutil
from importlib import import_module

from flask import Blueprint, Flask

from papayoo_league.web import guide, organiser, responses
from papayoo_league.web.organiser import set_up
from papayoo_league.web.public import browsing
from papayoo_league.web.table import scoring


def register(app: Flask) -> None:
    pages = Blueprint("web", __name__)
    for blueprint in (
        browsing.blueprint,
        scoring.blueprint,
        guide.blueprint,
        *_organisers_blueprints(),
    ):
        pages.register_blueprint(blueprint)
    pages.before_request(set_up.hold_back)
    pages.after_request(responses.secured)
    app.register_blueprint(pages)


def _organisers_blueprints() -> list[Blueprint]:
    """They are found without being listed, as the API's routes are."""
    names = (found.name for found in pkgutil.iter_modules(organiser.__path__))
    modules = (import_module(f"{organiser.__name__}.{name}") for name in names)
    return [module.blueprint for module in modules if hasattr(module, "blueprint")]
