"""A tournament's steps: its draws, its final and its end."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import draws, entrants, tournaments
from papayoo_league.http.bodies.seatings import FinalBody
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.organiser import same_draw
from papayoo_league.web.organiser.desk import DESK

blueprint = Blueprint("tournaments", __name__, url_prefix="/organiser/tournaments")

_STEPS: dict[str, Callable[[Transaction, int], object]] = {
    "draw": draws.draw,
    "redraw": lambda tx, id: draws.draw(tx, id, redraw=True),
    "final": lambda tx, id: draws.final(tx, id, **forms.load(FinalBody)),
    "redraw-final": lambda tx, id: draws.final(tx, id, redraw=True),
    "withdraw": lambda tx, id: entrants.withdraw(tx, id, [request.form.get("player", 0, int)]),
    "cancel": draws.cancel,
    "finish": tournaments.finish,
    "reopen": tournaments.reopen,
}


@blueprint.post(f"/<int:tournament_id>/<any({', '.join(map(repr, _STEPS))}):step>")
def take_step(tournament_id: int, step: str) -> Response:
    def change(tx: Transaction) -> str:
        same_draw.check(next(reversed(tournaments.show(tx, tournament_id).drawn), None))
        _STEPS[step](tx, tournament_id)
        return DESK

    return forms.act(Action.RUN_TOURNAMENTS, change)
