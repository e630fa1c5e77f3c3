"""A tournament's papers for the prize-giving: its podium, diplomas, and a result for the press."""

from flask import Blueprint, Response

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.results import archives, standings
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import responses
from papayoo_league.web.rendering import Page

blueprint = Blueprint("prizes", __name__, url_prefix="/organiser/tournaments")


@blueprint.get("/<int:tournament_id>/<any(podium, diplomas, press):paper>")
def to_print(tournament_id: int, paper: str) -> Response:
    def page(tx: Transaction) -> Page:
        tournament = tournaments.get(tx, tournament_id)
        whole = standings.of_tournament(tx, tournament)
        facts = {
            "paper": paper,
            "event": tournaments.card(tx, tournament),
            "date": next(one.date for one in archives.events(tx) if one.id == tournament.id),
            "table": whole,
            "groups": {
                name: standings.of_group(tournament, whole, name) for name in tournament.groups
            },
        }
        return Page("organiser/prizes.html", tournament.name, facts)

    return responses.own(Action.RUN_TOURNAMENTS, page)
