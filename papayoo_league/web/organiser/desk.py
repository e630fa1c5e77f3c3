"""The organiser's desk: tonight's tables and tournaments, and the curtain."""

from flask import Blueprint, Response

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain, rooms, tournaments
from papayoo_league.club.results import archives, standings
from papayoo_league.http.bodies.club import CurtainBody
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import is_local
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses
from papayoo_league.web.rendering import Page

blueprint = Blueprint("desk", __name__, url_prefix="/organiser")

DESK = "organiser"
REOPENABLE = 5
"""How many of the latest finished tournaments the desk offers to reopen."""


@blueprint.get("")
def desk() -> Response:
    def page(tx: Transaction) -> Page:
        room, address = rooms.tonight(tx), addresses.for_phones()
        facts = {
            "room": room,
            "overdue": rooms.unfinished_before(tx, room),
            "date": tx.tonight,
            "events": tournaments.search(tx, finished=False),
            "finished": [event for event in archives.events(tx) if event.finished][:REOPENABLE],
            # Whoever gives out the prizes still needs them.
            "hidden": standings.show(tx, room.scope) if curtain.show(tx).hidden else None,
            "address": address,
            "embeddable": address and not is_local(address) and not tx.club.private,
        }
        return Page("organiser/desk.html", _("Organiser"), facts)

    return responses.own(Action.USE_DESK, page)


@blueprint.post("/curtain")
def set_curtain() -> Response:
    def change(tx: Transaction) -> str:
        curtain.edit(tx, **forms.load(CurtainBody))
        return DESK

    return forms.act(Action.HIDE_STANDINGS, change)
