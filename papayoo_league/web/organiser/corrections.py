"""Correcting a round, and entering or correcting a sheet's final totals."""

from dataclasses import replace

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, corrections, rounds, sessions, totals
from papayoo_league.club.play.score_sheets import RoundLine, ScoreSheet, SeatLine
from papayoo_league.http.bodies.rounds import CorrectionBody
from papayoo_league.i18n import _
from papayoo_league.presentation import phrases
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = Blueprint("corrections", __name__, url_prefix="/organiser/sessions/<int:session_id>")


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@blueprint.route("/totals", methods=["GET", "POST"])
def correct(session_id: int, number: int | None = None) -> Response:
    """Without a `number`, the bottom line: to be entered, or corrected once the session is over."""

    def page(tx: Transaction) -> Page:
        sheet = _permitted(tx, session_id, number)
        line, seats, typed = _as_stored(sheet, number)
        facts = {
            "sheet": sheet,
            "line": line,
            "sat": seats,
            "state": sheet.fingerprint,
            "typed": round_forms.posted(sheet) if request.method == "POST" else typed,
        }
        if line:
            title = phrases.correcting(line)
        else:
            title = _("Final totals") if sheet.unfinished else _("Correct the final totals")
        return Page("organiser/correct.html", title, facts)

    def change(tx: Transaction) -> str:
        sheet = _permitted(tx, session_id, number)
        round_forms.check_same_state(sheet)
        typed, (line, seats, stored) = round_forms.posted(sheet), _as_stored(sheet, number)
        body = forms.load(CorrectionBody, **typed.fields(seats))
        entry, reason = body["entry"], body.get("reason")
        if number is None and sheet.unfinished:
            totals.add(tx, session_id, entry)
        elif number is None:
            totals.correct(
                tx, session_id, replace(entry, players=[s.player_id for s in seats]), reason
            )
        elif "annul" in request.form:
            corrections.annul(tx, session_id, number, reason)
        else:
            # Points that were left alone keep the cards that they were counted from.
            left_alone = stored.points and stored.points.items() <= typed.points.items()
            same = left_alone and not (typed.by_cards or (line and line.is_totals))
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


def _as_stored(
    sheet: ScoreSheet, number: int | None
) -> tuple[RoundLine | None, list[SeatLine], TypedRound]:
    """The line if there is one, the players who get a field, and what those hold."""
    if number is None and sheet.unfinished:
        return None, sheet.at_table, TypedRound()
    if number is None:
        if not sheet.totals:
            raise rounds.no_totals(sheet.id)
        seats = [seat for seat in sheet.seats if seat.rounds]
        return None, seats, round_forms.stored(seats, [one.total - one.penalty for one in seats])
    line = next((one for one in sheet.lines if one.number <= number <= one.last), None)
    if line is None:
        raise rounds.no_round(sheet.id, number)
    sat = [sheet.seats[position] for position in sorted(line.sat)]
    return line, sat, round_forms.stored(sheet.seats, line.points, line.papayoo)
