"""The pages: rendered on the server, over the same use cases as the command line and the API."""

from flask import Blueprint, Flask
from werkzeug.exceptions import HTTPException

from papayoo_league.errors import Refusal
from papayoo_league.web import responses
from papayoo_league.web.organiser import (
    corrections,
    data,
    desk,
    exporting,
    history,
    leagues,
    nights,
    paper_sheets,
    players,
    restoring,
    sessions,
    set_up,
    settings,
    sheets,
    signing_in,
    totals,
    tournaments,
)
from papayoo_league.web.public import browsing
from papayoo_league.web.table import scoring


def register(app: Flask) -> None:
    pages = Blueprint("web", __name__)
    organiser = [signing_in, desk, nights, sessions, corrections, tournaments, sheets]
    organiser += (paper_sheets, players, leagues, totals)
    organiser += (set_up, data, exporting, restoring, history, settings)
    for part in (browsing, scoring, *organiser):
        pages.register_blueprint(part.blueprint)
    pages.before_request(set_up.hold_back)
    pages.after_request(responses.secured)
    app.register_blueprint(pages)
    app.register_error_handler(Refusal, responses.failure)
    app.register_error_handler(HTTPException, responses.failure)
