"""Seating a club night, or starting one session."""

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import nights, rooms
from papayoo_league.club.people import attendance, players, roster
from papayoo_league.club.play import seatings, sessions
from papayoo_league.http.bodies.seatings import NightBody
from papayoo_league.http.bodies.sessions import NewSessionBody
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.organiser import plans, same_draw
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
            "regulars": attendance.regulars(tx),
            "ticked": set(ticked) if request.method == "POST" else rooms.last_seated(tx),
            "last": last and seatings.line(tx, last),
            "terms": plans.as_fields(**nights.terms_of(tx, last)) if last else {},
        }
        return Page("organiser/seat.html", _("Who came tonight?"), facts)

    def change(tx: Transaction) -> str:
        newcomers = forms.lines("others")
        players.confirm_newcomers(tx, newcomers)
        admitted = roster.admit(
            tx,
            [*request.form.getlist("player", int), *newcomers],
            guests=forms.text("as") == "guests",
        )
        present = [player.id for player in admitted]
        if "redraw" in request.form:
            _check_same_seating(tx)
        [seated] = nights.seat(
            tx, **forms.load(NightBody, players=present, **plans.posted())
        ).rotations
        sentence = ngettext(
            "{players} players are seated at {count} table.",
            "{players} players are seated at {count} tables.",
            len(seated.tables),
        )
        tx.note(sentence.format(players=len(present), count=len(seated.tables)))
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


@blueprint.route("/start", methods=["GET", "POST"])
def start() -> Response:
    def page(tx: Transaction) -> Page:
        known = [one for one in players.search(tx, active=True) if not one.anonymised]
        return Page("organiser/start.html", _("Start a session"), {"players": known})

    def change(tx: Transaction) -> str:
        body = forms.load(NewSessionBody, players=forms.names("name"), **plans.posted())
        return f"organiser/sessions/{sessions.start(tx, **body).id}"

    return forms.show_or_act(Action.START, page, change)
