"""Correcting a round, and entering or correcting a sheet's final totals."""

from dataclasses import replace

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import (
    changes,
    corrections,
    rounds,
    sessions,
)
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.http.bodies.rounds import CorrectionBody
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = Blueprint("corrections", __name__, url_prefix="/organiser/sessions/<int:session_id>")


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@blueprint.route("/totals", methods=["GET", "POST"])
def correct(session_id: int, number: int | None = None) -> Response:
    """Without a `number`, the final totals of a session that has nothing else, or is unfinished."""

    def page(tx: Transaction) -> Page:
        sheet = _permitted(tx, session_id, number)
        typed = _as_stored(tx, sheet, number)
        facts = {
            "sheet": sheet,
            "round": number,
            "state": sheet.fingerprint,
            "typed": round_forms.posted(sheet) if request.method == "POST" else typed,
        }
        if number:
            title = _("Correct round {number}")
        else:
            title = _("Correct the final totals") if sheet.totals_only else _("Final totals")
        return Page("organiser/correct.html", title.format(number=number), facts)

    def change(tx: Transaction) -> str:
        sheet = _permitted(tx, session_id, number)
        round_forms.check_same_state(sheet)
        typed = round_forms.posted(sheet)
        body = forms.load(CorrectionBody, **typed.fields(sheet))
        entry, reason = body["entry"], body.get("reason")
        if number is None and sheet.unfinished:
            rounds.add_totals(tx, session_id, entry)
        elif number is None:
            corrections.correct_totals(tx, session_id, entry, reason)
        elif "annul" in request.form:
            corrections.annul(tx, session_id, number, reason)
        else:
            # Points that were left alone keep the cards that they were counted from.
            same = not typed.by_cards and typed.points == _as_stored(tx, sheet, number).points
            corrections.correct(
                tx, session_id, number, replace(entry, scores=()) if same else entry, reason
            )
        return f"organiser/sessions/{session_id}"

    return forms.show_or_act(Action.USE_DESK, page, change)


def _permitted(tx: Transaction, session_id: int, number: int | None) -> ScoreSheet:
    """The session's sheet. Whoever could not save the form is not shown it."""
    sheet = sessions.show(tx, session_id)
    on_totals = Action.RECORD_TOTALS if sheet.unfinished else Action.CORRECT_TOTALS
    changes.get_for(tx, session_id, on_totals if number is None else Action.CORRECT)
    return sheet


def _as_stored(tx: Transaction, sheet: ScoreSheet, number: int | None) -> TypedRound:
    session = changes.get(tx, sheet.id)
    if number is None:
        if not (sheet.totals_only or sheet.unfinished):
            raise rounds.no_totals(sheet.id)
        return round_forms.stored(sheet, session.bare_totals)
    played = rounds.get(session, number)
    return round_forms.stored(sheet, played.points, played.die)
