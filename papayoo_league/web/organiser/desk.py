"""The organiser's desk: tonight's work first, and then whatever needs attention."""

from flask import Blueprint, Response

from papayoo_league.club import settings
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain, leagues, rooms, tournaments
from papayoo_league.club.people import duplicates
from papayoo_league.club.results import standings
from papayoo_league.http.bodies.club import CurtainBody
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import is_local
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses
from papayoo_league.web.rendering import Page

blueprint = Blueprint("desk", __name__, url_prefix="/organiser")

DESK = "organiser"


@blueprint.get("")
def desk() -> Response:
    def page(tx: Transaction) -> Page:
        room, address = rooms.tonight(tx), addresses.for_phones()
        running, admin = (
            tournaments.search(tx, finished=False),
            policy.allows(tx.role, Action.EDIT_CLUB),
        )
        facts = {
            "room": room,
            "overdue": rooms.unfinished_before(tx, room),
            "date": tx.tonight,
            "events": [one for one in running if one.date is None or one.date <= tx.tonight],
            "coming": [one for one in running if one.date and one.date > tx.tonight],
            "duplicates": admin and duplicates.likely(tx, most=3),
            "no_backup": admin and settings.needs_a_backup(tx),
            "ended": [
                one
                for one in leagues.search(tx)
                if admin and not one.closed and one.last_day and one.last_day < tx.tonight
            ][-1:],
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
