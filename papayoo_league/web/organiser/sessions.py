"""One session, for the organiser: its QR code, its penalties, and who sits at it."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import join_and_leave
from papayoo_league.club.people import players
from papayoo_league.club.play import (
    changes,
    conflicts,
    corrections,
    penalties,
    permissions,
    rounds,
    seats,
    sessions,
    table_links,
)
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.confirmations import ON_PAPER
from papayoo_league.http.bodies import (
    JoinBody,
    LeaveBody,
    OrderBody,
    PenaltyBody,
    SessionChangesBody,
    SwapBody,
)
from papayoo_league.http.fields import ReasonBody
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import qr_image
from papayoo_league.rules.rounds import TypedScore
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.organiser import figures, shared_fields
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms

blueprint = Blueprint("sessions", __name__, url_prefix="/organiser/sessions/<int:session_id>")


def _renew(tx: Transaction, session_id: int) -> ScoreSheet:
    table_links.issue(tx, session_id, renew=True)
    return sessions.show(tx, session_id)


def _leave(tx: Transaction, session_id: int) -> ScoreSheet:
    body = forms.load(LeaveBody, players=forms.every("player"), totals=_so_far(tx, session_id))
    return join_and_leave.leave(tx, session_id, **body)


def _join(tx: Transaction, session_id: int) -> ScoreSheet:
    body = forms.load(JoinBody, players=forms.names("name"), totals=_so_far(tx, session_id))
    return join_and_leave.join(tx, session_id, **body)


def _so_far(tx: Transaction, session_id: int) -> list[TypedScore] | None:
    """The paper sheet's totals, if the question about them was answered with any."""
    sheet = sessions.show(tx, session_id)
    if "seats" in request.form:
        round_forms.check_same_seats(sheet)
    typed = round_forms.posted(sheet)
    nothing_played = ON_PAPER in request.form.getlist("confirmed")
    if nothing_played or not any(typed.points.values()):
        if forms.ticked("paper"):
            join_and_leave.ask_about_paper(tx, changes.get(tx, session_id))
        return None
    return [typed.score_of(seat.player_id) for seat in sheet.at_table]


def _remove_totals(tx: Transaction, session_id: int) -> ScoreSheet:
    round_forms.check_same_state(sessions.show(tx, session_id))
    return rounds.undo_totals(tx, session_id)


def _void(tx: Transaction, session_id: int) -> ScoreSheet:
    return sessions.void(tx, session_id, **forms.load(ReasonBody))


def _penalise(tx: Transaction, session_id: int) -> ScoreSheet:
    round_forms.check_same_state(sessions.show(tx, session_id))
    body = forms.load(PenaltyBody, player_id=forms.typed("player"))
    return penalties.give(tx, session_id, body["player_id"], body["points"], body["reason"])


def _swap(tx: Transaction, session_id: int) -> ScoreSheet:
    # Sent twice, it would swap them back.
    round_forms.check_same_state(sessions.show(tx, session_id))
    body = forms.load(SwapBody, players=[forms.typed("one"), forms.typed("other")])
    return corrections.swap(tx, session_id, *body.pop("players"), **body)


def _replace(tx: Transaction, session_id: int) -> ScoreSheet:
    wrong, right = forms.picked("wrong"), forms.text("right")
    return join_and_leave.replace(tx, session_id, wrong, right, **forms.load(ReasonBody))


def _terms(sheet: ScoreSheet) -> tuple[object, ...]:
    return sheet.date, sheet.friendly, sheet.planned_rounds, sheet.until


def _edit(tx: Transaction, session_id: int) -> ScoreSheet:
    forms.confirm_unchanged(tx, _terms(sessions.show(tx, session_id)))
    return sessions.edit(
        tx, session_id, **forms.load(SessionChangesBody, **shared_fields.posted_plan())
    )


def _move(tx: Transaction, session_id: int) -> ScoreSheet:
    sessions.move(tx, session_id, **forms.load(OrderBody))
    return sessions.show(tx, session_id)


def _pardon(tx: Transaction, session_id: int) -> ScoreSheet:
    return penalties.cancel(tx, session_id, forms.picked("penalty"))


_BUTTONS: dict[str, tuple[Action, Callable[[Transaction, int], ScoreSheet]]] = {
    "figures": (Action.RECORD, figures.save),
    "renew": (Action.ISSUE_LINK, _renew),
    "leave": (Action.CHANGE_SEATS, _leave),
    "join": (Action.CHANGE_SEATS, _join),
    "restore": (Action.TAKE_BACK_SEATS, seats.take_back),
    "remove-totals": (Action.CORRECT_TOTALS, _remove_totals),
    "swap": (Action.CORRECT, _swap),
    "replace": (Action.CHANGE_SEATS, _replace),
    "edit": (Action.EDIT_SESSION, _edit),
    "move": (Action.EDIT_SESSION, _move),
    "finish": (Action.FINISH, sessions.finish),
    "reopen": (Action.EDIT_SESSION, sessions.reopen),
    "void": (Action.EDIT_SESSION, _void),
    "penalise": (Action.PENALISE, _penalise),
    "pardon": (Action.PENALISE, _pardon),
}


@blueprint.get("")
def show(session_id: int) -> Response:
    def issue(tx: Transaction) -> table_links.TableLink | None:
        playing = changes.get(tx, session_id).status in UNFINISHED
        return table_links.issue(tx, session_id) if playing else None

    visitors.admit(site().revision(), Action.ISSUE_LINK)
    link = forms.write(issue, Action.ISSUE_LINK)
    return responses.own(Action.USE_DESK, lambda tx: _page(tx, session_id, link))


def _page(tx: Transaction, session_id: int, link: table_links.TableLink | None = None) -> Page:
    sheet, session = sessions.show(tx, session_id), changes.get(tx, session_id)
    address = addresses.for_phones()
    others, allowed = sessions.neighbours(tx, session), permissions.allowed(tx, session)
    facts = {
        "sheet": sheet,
        "same_night": others,
        "next_in_night": next((one.id for one in others if one.turn > session.turn), ""),
        "seats": round_forms.seats_of(sheet),
        "state": sheet.fingerprint,
        "version": forms.version(_terms(sheet)),
        "terms": shared_fields.plan_fields(
            rounds=sheet.planned_rounds, until=sheet.until, friendly=sheet.friendly
        ),
        "allowed": allowed,
        "rows": list(figures.rows(sheet, allowed)),
        "retyped": figures.retyped(),
        "conflicts": conflicts.search(tx, session_id),
        "table_link": link,
        "address": address,
        "code": qr_image(address + link.path) if address and link else None,
        "players": players.search(tx, active=True),
    }
    title = _("Table {number}") if sheet.table else _("Session {id}")
    return Page("organiser/session.html", title.format(number=sheet.table, id=session_id), facts)


@blueprint.post(f"/<any({', '.join(map(repr, _BUTTONS))}):button>")
def press(session_id: int, button: str) -> Response:
    action, use_case = _BUTTONS[button]

    def change_of_players(tx: Transaction) -> Page:
        sheet = sessions.show(tx, session_id)
        facts = {"sheet": sheet, "typed": round_forms.posted(sheet)}
        return Page("organiser/change_of_players.html", _("Change of players"), facts)

    form = (
        change_of_players if button in ("leave", "join") else partial(_page, session_id=session_id)
    )
    return forms.act(action, lambda tx: f"organiser/sessions/{use_case(tx, session_id).id}", form)
