"""Scores that an organiser types: corrections, final totals, and paper sheets."""

from dataclasses import replace

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import rooms, tournaments
from papayoo_league.club.people import players
from papayoo_league.club.play import (
    changes,
    corrections,
    live,
    paper_sheets,
    rounds,
    sessions,
    totals,
)
from papayoo_league.club.play.score_sheets import RoundLine, ScoreSheet, SeatLine
from papayoo_league.errors import NotFound, Refusal
from papayoo_league.http.bodies import CorrectionBody, PlanBody, TotalsBody
from papayoo_league.i18n import _, day
from papayoo_league.presentation import phrases
from papayoo_league.rules.limits import MAX_PLAYERS, MAX_ROUNDS, USUAL_ROUNDS
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = forms.Routes("scores", __name__, url_prefix="/organiser")

_ROUND = "/sessions/<int:session_id>/rounds/<int:number>"
_TOTALS = "/sessions/<int:session_id>/totals"
_USUAL_SEATS = 5


@blueprint.page(_ROUND, Action.USE_DESK)
@blueprint.page(_TOTALS, Action.USE_DESK)
def correction(tx: Transaction, session_id: int, number: int | None = None) -> Page:
    """Without a `number`, the bottom line: to be entered, or corrected once the session is over."""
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


@blueprint.change(_ROUND, Action.USE_DESK, correction)
@blueprint.change(_TOTALS, Action.USE_DESK, correction)
def correct(tx: Transaction, session_id: int, number: int | None = None) -> str:
    sheet = _permitted(tx, session_id, number)
    round_forms.check_same_state(sheet)
    typed, (line, seats, stored) = round_forms.posted(sheet), _as_stored(sheet, number)
    body = forms.load(CorrectionBody, **typed.fields(seats))
    entry, reason = body["entry"], body.get("reason")
    if number is None and sheet.unfinished:
        totals.add(tx, session_id, entry)
    elif number is None:
        totals.correct(tx, session_id, replace(entry, players=[s.player_id for s in seats]), reason)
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


def _totals_page(tx: Transaction, tournament_id: int, session_id: int | None) -> Page:
    sheet = sessions.show(tx, session_id) if session_id else None
    facts = {
        "event": tournaments.show(tx, tournament_id),
        "sheet": sheet,
        "seats": sheet and round_forms.seats_of(sheet),
        "typed": sheet and round_forms.posted(sheet),
    }
    return Page("organiser/totals.html", _("Key in the totals"), facts)


@blueprint.page("/tournaments/<int:tournament_id>/totals", Action.RECORD_TOTALS)
def pick_table(tx: Transaction, tournament_id: int) -> Page:
    card, typed = tournaments.show(tx, tournament_id), request.args.get("table", "").strip()
    tables = {str(t.number): t for rotation in card.drawn[-1:] for t in rotation.tables}
    table = tables.get(typed)
    shown = _totals_page(tx, tournament_id, table.session_id if table and table.out else None)
    if not typed or shown.facts["sheet"]:
        return shown
    sentence = (
        _("Table {table} is already in.")
        if table
        else _("The latest seating has no table {table}.")
    )
    return shown.with_facts(refusal=NotFound("not_found", sentence.format(table=typed[:10])))


@blueprint.change(
    "/tournaments/<int:tournament_id>/totals/<int:session_id>", Action.RECORD_TOTALS, _totals_page
)
def save_totals(tx: Transaction, tournament_id: int, session_id: int) -> str:
    sheet = sessions.show(tx, session_id)
    round_forms.check_same_seats(sheet)
    body = forms.load(TotalsBody, scores=round_forms.posted(sheet).fields(sheet.at_table)["scores"])
    sheet = totals.add(tx, session_id, **body).sheet
    tx.note(_("Table {table} is in.").format(table=sheet.table))
    tx.note(phrases.leaders(sheet))
    return f"organiser/tournaments/{tournament_id}/totals"


@blueprint.post("/paper")
def enter_paper_sheet() -> Response:
    if "more" in request.form:
        return responses.own(Action.RECORD_TOTALS, paper_sheet)
    return forms.act(Action.RECORD_TOTALS, _save_paper, paper_sheet)


def _paper_rounds() -> int:
    shown = request.form.get("columns", USUAL_ROUNDS, int) + USUAL_ROUNDS * (
        forms.text("more") == "rounds"
    )
    return max(1, min(shown, MAX_ROUNDS))


@blueprint.page("/paper", Action.RECORD_TOTALS)
def paper_sheet(tx: Transaction) -> Page:
    known = [one for one in players.search(tx) if not one.anonymised]
    is_wide = forms.text("more") == "players" or f"name-{MAX_PLAYERS}" in request.form
    facts = {
        "players": known,
        "rounds": _paper_rounds(),
        "tonight": tx.tonight,
        "waiting": [sheet for sheet in rooms.tonight(tx).tables if sheet.unfinished],
        "seats": MAX_PLAYERS if is_wide else _USUAL_SEATS,
        "form": request.form,
    }
    return Page("organiser/paper_sheet.html", _("Enter a paper sheet"), facts)


def _save_paper(tx: Transaction) -> str:
    if not forms.text("date"):
        raise Refusal("date_needed", _("Give the date on which this sheet was played."))
    columns = [*map(str, range(1, _paper_rounds() + 1)), "total"]
    rows = [
        [forms.text(f"{column}-{seat}") for column in ("name", *columns)]
        for seat in range(1, MAX_PLAYERS + 1)
    ]
    names, *played, totals = zip(*([row for row in rows if any(row)] or rows), strict=True)
    while played and not any(played[-1]):
        played.pop()
    plan = forms.load(PlanBody, friendly=forms.ticked("friendly"))["plan"]
    sheet = paper_sheets.enter(tx, names, plan, played, totals)
    stored = _("The sheet is stored as session {id}, of {date}.")
    tx.note(live.with_table(sheet.table, stored.format(id=sheet.id, date=day(sheet.date))))
    return f"organiser/sessions/{sheet.id}"
