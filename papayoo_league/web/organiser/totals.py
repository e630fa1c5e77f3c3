"""Keying in a tournament's pile of paper sheets, one table after another, by keyboard alone."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.play import sessions, totals
from papayoo_league.errors import NotFound
from papayoo_league.http.bodies.rounds import TotalsBody
from papayoo_league.i18n import _
from papayoo_league.presentation import phrases
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms

blueprint = Blueprint("totals", __name__, url_prefix="/organiser/tournaments/<int:tournament_id>")


@blueprint.get("/totals")
def pick(tournament_id: int) -> Response:
    def page(tx: Transaction) -> Page:
        card, typed = tournaments.show(tx, tournament_id), request.args.get("table", "").strip()
        tables = {str(t.number): t for rotation in card.drawn[-1:] for t in rotation.tables}
        table = tables.get(typed)
        shown = _page(tx, tournament_id, table.session_id if table and table.out else None)
        if not typed or shown.facts["sheet"]:
            return shown
        sentence = (
            _("Table {table} is already in.")
            if table
            else _("The latest seating has no table {table}.")
        )
        refusal = NotFound("not_found", sentence.format(table=typed[:10]))
        return replace(shown, facts={**shown.facts, "refusal": refusal})

    return responses.own(Action.RECORD_TOTALS, page)


@blueprint.post("/totals/<int:session_id>")
def save(tournament_id: int, session_id: int) -> Response:
    def change(tx: Transaction) -> str:
        sheet = sessions.show(tx, session_id)
        round_forms.check_same_seats(sheet)
        body = forms.load(
            TotalsBody, scores=round_forms.posted(sheet).fields(sheet.at_table)["scores"]
        )
        sheet = totals.add(tx, session_id, **body).sheet
        tx.note(_("Table {table} is in.").format(table=sheet.table))
        tx.note(phrases.leaders(sheet))
        return f"organiser/tournaments/{tournament_id}/totals"

    page = partial(_page, tournament_id=tournament_id, session_id=session_id)
    return forms.act(Action.RECORD_TOTALS, change, page)


def _page(tx: Transaction, tournament_id: int, session_id: int | None) -> Page:
    sheet = sessions.show(tx, session_id) if session_id else None
    facts = {
        "event": tournaments.show(tx, tournament_id),
        "sheet": sheet,
        "seats": sheet and round_forms.seats_of(sheet),
        "typed": sheet and round_forms.posted(sheet),
    }
    return Page("organiser/totals.html", _("Key in the totals"), facts)
