"""One session, for the organiser: its QR code, its corrections, and who sits at it."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from papayoo_league.club.access.roles import Role
from papayoo_league.club.people import players
from papayoo_league.club.play import (
    changes,
    corrections,
    penalties,
    rounds,
    seats,
    sessions,
    table_links,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import qr_image
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = Blueprint("managing", __name__, url_prefix="/organiser/sessions/<int:session_id>")


def _renew(tx: Transaction, session_id: int) -> ScoreSheet:
    table_links.issue(tx, session_id, renew=True)
    return sessions.show(tx, session_id)


def _penalise(tx: Transaction, session_id: int) -> ScoreSheet:
    round_forms.check_same_state(sessions.show(tx, session_id))
    player, points = forms.number("player") or 0, forms.number("points") or 0
    return penalties.give(tx, session_id, player, points, forms.text("reason"))


def _pardon(tx: Transaction, session_id: int) -> ScoreSheet:
    return penalties.cancel(tx, session_id, forms.number("penalty") or 0)


def _take_back_seats(tx: Transaction, session_id: int) -> ScoreSheet:
    sheet = sessions.show(tx, session_id)
    # Once the new table has played, the same undo would remove its round instead.
    if sheet.rounds_played or not sheet.continues_id:
        raise round_forms.sheet_changed()
    return rounds.undo(tx, session_id)


# The least role that each needs. Once a session is over, they all need an admin.
_ACTIONS: dict[str, tuple[Role, Callable[[Transaction, int], ScoreSheet]]] = {
    "renew": (Role.SCORER, _renew),
    "leave": (Role.SCORER, lambda tx, id: seats.leave(tx, id, [forms.number("player") or 0])),
    "join": (Role.SCORER, lambda tx, id: seats.join(tx, id, [forms.text("name")])),
    "restore": (Role.SCORER, _take_back_seats),
    "finish": (Role.SCORER, sessions.finish),
    "reopen": (Role.ADMIN, sessions.reopen),
    "void": (Role.ADMIN, lambda tx, id: sessions.void(tx, id, forms.text("reason"))),
    "penalise": (Role.ADMIN, _penalise),
    "pardon": (Role.ADMIN, _pardon),
}


@blueprint.get("")
def show(session_id: int) -> Response:
    def issue(tx: Transaction) -> table_links.TableLink | None:
        visitors.admit_to_write(tx, Role.SCORER)
        playing = changes.get(tx, session_id).status in UNFINISHED
        return table_links.issue(tx, session_id) if playing else None

    visitors.admit(site().stamp(), Role.SCORER)
    link, address = forms.write(issue), addresses.for_phones()

    def page(tx: Transaction) -> Page:
        sheet = sessions.show(tx, session_id)
        facts = {
            "sheet": sheet,
            "state": round_forms.state_of(sheet),
            "table_link": link,
            "address": address,
            "code": qr_image(address + link.path) if address and link else None,
            "players": players.search(tx, active=True) if link else (),
        }
        return Page("organiser/session.html", _("Session {id}").format(id=session_id), facts)

    return responses.own(Role.SCORER, page)


@blueprint.post(f"/<any({', '.join(_ACTIONS)}):action>")
def act(session_id: int, action: str) -> Response:
    needed, use_case = _ACTIONS[action]

    def change(tx: Transaction) -> str:
        forms.admit_to_session(tx, session_id)
        return f"organiser/sessions/{use_case(tx, session_id).id}"

    return forms.act(needed, change)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@blueprint.route("/totals", methods=["GET", "POST"])
def correct(session_id: int, number: int | None = None) -> Response:
    """Without a `number`, the final totals of a session that has nothing else, or nothing yet."""

    def page(tx: Transaction) -> Page:
        sheet = sessions.show(tx, session_id)
        typed = _as_stored(tx, sheet, number)
        facts = {
            "sheet": sheet,
            "round": number,
            "state": round_forms.state_of(sheet),
            "typed": round_forms.posted(sheet) if request.method == "POST" else typed,
        }
        if number:
            title = _("Correct round {number}")
        else:
            title = _("Correct the final totals") if sheet.totals_only else _("Final totals")
        return Page("organiser/correct.html", title.format(number=number), facts)

    def change(tx: Transaction) -> str:
        forms.admit_to_session(tx, session_id)
        sheet, reason = sessions.show(tx, session_id), forms.text("reason")
        round_forms.check_same_state(sheet)
        typed = round_forms.posted(sheet)
        if number is None and sheet.unfinished:
            rounds.add_totals(tx, session_id, typed.entry(sheet))
        elif number is None:
            corrections.correct_totals(tx, session_id, typed.entry(sheet), reason)
        elif "annul" in request.form:
            corrections.annul(tx, session_id, number, reason)
        else:
            # Figures that were left alone keep the cards that they were counted from.
            same = not typed.by_cards and typed.points == _as_stored(tx, sheet, number).points
            entry = Entry(papayoo=typed.die) if same else typed.entry(sheet)
            corrections.correct(tx, session_id, number, entry, reason)
        return f"organiser/sessions/{session_id}"

    if request.method == "POST":
        return forms.act(Role.SCORER, change, page)
    return responses.own(Role.SCORER, lambda tx: forms.filled_in(page(tx)))


def _as_stored(tx: Transaction, sheet: ScoreSheet, number: int | None) -> TypedRound:
    session = changes.get(tx, sheet.id)
    if number is None:
        if not sheet.totals_only and (sheet.rounds or not sheet.unfinished):
            raise NotFound("not_found", _("Session {id} has no final totals.").format(id=sheet.id))
        return round_forms.stored(sheet, session.bare_totals)
    played = rounds.get(session, number)
    return round_forms.stored(sheet, played.points, played.die)
