"""Entering a paper sheet that is handed in late: its date, its players and its points."""

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.people import players
from papayoo_league.club.play import paper_sheets
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies.sessions import PlanBody
from papayoo_league.i18n import _, day
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS, USUAL_ROUNDS
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.rendering import Page

blueprint = Blueprint("paper_sheets", __name__, url_prefix="/organiser")


@blueprint.route("/paper", methods=["GET", "POST"])
def enter() -> Response:
    if "more" in request.form:
        return responses.own(Action.RECORD_TOTALS, _page)
    return forms.show_or_act(Action.RECORD_TOTALS, _page, _save)


def _rounds() -> int:
    shown = request.form.get("columns", USUAL_ROUNDS, int) + USUAL_ROUNDS * ("more" in request.form)
    return max(1, min(shown, MAX_ROUNDS))


def _page(tx: Transaction) -> Page:
    known = [one for one in players.search(tx) if not one.anonymised]
    facts = {"players": known, "rounds": _rounds(), "tonight": tx.tonight, "form": request.form}
    return Page("organiser/paper_sheet.html", _("Enter a paper sheet"), facts)


def _save(tx: Transaction) -> str:
    if not forms.text("date"):
        raise Refusal("date_needed", _("Give the date on which this sheet was played."))
    columns = [*map(str, range(1, _rounds() + 1)), "total"]
    rows = [
        [forms.text(f"{column}-{seat}") for column in ("name", *columns)]
        for seat in range(1, MAX_PLAYERS + 1)
    ]
    names, *played, totals = zip(*([row for row in rows if any(row)] or rows), strict=True)
    while played and not any(played[-1]):
        played.pop()
    plan = forms.load(PlanBody, friendly=forms.ticked("friendly"))["plan"]
    sheet = paper_sheets.enter(tx, names, plan, played, totals)
    tx.note(
        _("The sheet is stored as session {id}, of {date}.").format(
            id=sheet.id, date=day(sheet.date)
        )
    )
    return f"organiser/sessions/{sheet.id}"
