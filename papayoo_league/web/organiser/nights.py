"""Seating a club night, or starting one session."""

from typing import Any

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import nights, rooms
from papayoo_league.club.people import players
from papayoo_league.club.play import seatings, sessions
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies.seatings import NightBody
from papayoo_league.http.bodies.sessions import NewSessionBody
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.organiser import same_draw
from papayoo_league.web.organiser.desk import DESK
from papayoo_league.web.rendering import Page

blueprint = Blueprint("nights", __name__, url_prefix="/organiser")


@blueprint.route("/seat", methods=["GET", "POST"])
def seat() -> Response:
    def page(tx: Transaction) -> Page:
        ticked = request.form.getlist("player", type=int)
        known = [one for one in players.search(tx) if not one.anonymised]
        last = nights.replaceable(tx)
        facts = {
            "players": known,
            "ticked": set(ticked) if request.method == "POST" else rooms.last_seated(tx),
            "last": last and seatings.line(tx, last),
            "terms": _as_fields(nights.terms_of(tx, last)) if last else {},
        }
        return Page("organiser/seat.html", _("Who came tonight?"), facts)

    def change(tx: Transaction) -> str:
        newcomers = [name for name in forms.text("others").splitlines() if name.strip()]
        present = [*forms.every("player"), *newcomers]
        if "redraw" in request.form:
            _check_same_seating(tx)
        friendly = "friendly" in request.form
        nights.seat(tx, **forms.load(NightBody, players=present, friendly=friendly, **_length()))
        return DESK

    return forms.show_or_act(Action.START, page, change)


@blueprint.post("/seat/cancel")
def cancel() -> Response:
    def change(tx: Transaction) -> str:
        _check_same_seating(tx)
        nights.cancel(tx, tx.tonight)
        return DESK

    return forms.act(Action.START, change)


def _check_same_seating(tx: Transaction) -> None:
    if last := nights.replaceable(tx):
        same_draw.check(seatings.line(tx, last))


def _as_fields(terms: dict[str, Any]) -> dict[str, object]:
    """A seating's terms, as the form's fields would have sent them."""
    length = "until" if terms["until"] else "each" if terms["rounds"] == "each" else "rounds"
    shown = {key: value for key, value in terms.items() if value and value != "each"}
    return shown | {"length": length}


@blueprint.route("/start", methods=["GET", "POST"])
def start() -> Response:
    def page(tx: Transaction) -> Page:
        known = [one for one in players.search(tx, active=True) if not one.anonymised]
        return Page("organiser/start.html", _("Start a session"), {"players": known})

    def change(tx: Transaction) -> str:
        body = forms.load(NewSessionBody, players=forms.names("name"), **_length())
        return f"organiser/sessions/{sessions.start(tx, **body).id}"

    return forms.show_or_act(Action.START, page, change)


def _length() -> dict[str, object]:
    """The form shows every kind of length, and a radio button picks one."""
    match forms.text("length"):
        case "each":
            return {"planned_rounds": "each", "until": None}
        case "until":
            return {"until": forms.typed("until") or 0}
    rounds = forms.typed("rounds")
    if rounds and not rounds.isdecimal():
        facts = {"typed": rounds[:20], "detail": _("Give a whole number.")}
        raise Refusal("invalid_length", _("“{typed}”: {detail}").format(**facts))
    return {"planned_rounds": rounds, "until": None}
