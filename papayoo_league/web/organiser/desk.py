"""The organiser's desk: seating a night, starting a session, and running a tournament."""

import base64
import hashlib
from collections.abc import Callable

from flask import Blueprint, Response, request

from papayoo_league.club.access.roles import Role
from papayoo_league.club.competitions import curtain, draws, nights, printouts, rooms, tournaments
from papayoo_league.club.people import players
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import sessions, table_links
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import archives, standings
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation import printing
from papayoo_league.presentation.printing.addresses import is_local
from papayoo_league.rules.names import list_order
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.rendering import Page

blueprint = Blueprint("organising", __name__, url_prefix="/organiser")

DESK = "organiser"
REOPENABLE = 5
"""How many of the latest finished tournaments the desk offers to reopen."""


def _finish(tx: Transaction, event: int) -> None:
    card = tournaments.finish(tx, event)
    # One that is cut short has had a question of its own.
    if not tx.answers.confirmed:
        sentence = _("This ends {name}, and makes its standings final.")
        tx.answers.confirm("finish", sentence.format(name=card.name))


_STEPS: dict[str, Callable[[Transaction, int], object]] = {
    "draw": draws.draw,
    "redraw": lambda tx, event: draws.draw(tx, event, redraw=True),
    "final": lambda tx, event: draws.final(tx, event, forms.number("top")),
    "cancel": draws.cancel,
    "finish": _finish,
    "reopen": tournaments.reopen,
}


@blueprint.get("")
def desk() -> Response:
    def page(tx: Transaction) -> Page:
        room, address = rooms.tonight(tx), addresses.for_phones()
        facts = {
            "room": room,
            "date": tx.tonight,
            "events": tournaments.search(tx, finished=False),
            "finished": [event for event in archives.events(tx) if event.finished][:REOPENABLE],
            # Whoever gives out the prizes still needs them.
            "hidden": standings.show(tx, room.scope) if curtain.show(tx).hidden else None,
            "address": address,
            "embeddable": address and not is_local(address) and not tx.club.private,
        }
        return Page("organiser/desk.html", _("Organiser"), facts)

    return responses.own(Role.SCORER, page)


@blueprint.route("/seat", methods=["GET", "POST"])
def seat() -> Response:
    def page(tx: Transaction) -> Page:
        room, ticked = rooms.tonight(tx), request.form.getlist("player", type=int)
        unplayed = room.rotation and not room.tournament_id and room.tables_out
        known = [one for one in players.search(tx) if not one.anonymised]
        facts = {
            "players": sorted(known, key=lambda one: list_order(one.name)),
            "ticked": set(ticked) if request.method == "POST" else rooms.last_seated(tx),
            "may_redraw": unplayed and not any(s.rounds_played for s in room.tables if s.table),
        }
        return Page("organiser/seat.html", _("Who came tonight?"), facts)

    def change(tx: Transaction) -> str:
        ticked, redraw = request.form.getlist("player", type=int), "redraw" in request.form
        typed = [name for name in forms.text("others").splitlines() if name.strip()]
        if not redraw:
            rooms.confirm_free(tx, ticked)
        present: list[PlayerRef] = [*ticked, *typed]
        nights.seat(tx, present, _plan(), table_size=forms.number("table_size"), redraw=redraw)
        return DESK

    return _form(page, change)


@blueprint.route("/start", methods=["GET", "POST"])
def start() -> Response:
    def page(tx: Transaction) -> Page:
        known = [one for one in players.search(tx, active=True) if not one.anonymised]
        return Page("organiser/start.html", _("Start a session"), {"players": known})

    def change(tx: Transaction) -> str:
        names = [name for name in request.form.getlist("name") if name.strip()]
        return f"organiser/sessions/{sessions.start(tx, names, _plan()).id}"

    return _form(page, change)


def _form(page: responses.Build, change: Callable[[Transaction], str]) -> Response:
    if request.method == "POST":
        return forms.act(Role.SCORER, change, page)
    return responses.own(Role.SCORER, lambda tx: forms.filled_in(page(tx)))


def _plan() -> Plan:
    friendly = "friendly" in request.form
    match forms.text("length"):
        case "each":
            return Plan(rounds="each", friendly=friendly)
        case "until":
            return Plan(until=forms.number("until") or 0, friendly=friendly)
    return Plan(rounds=forms.number("rounds"), friendly=friendly)


@blueprint.post(f"/tournaments/<int:event>/<any({', '.join(_STEPS)}):step>")
def run_tournament(event: int, step: str) -> Response:
    def change(tx: Transaction) -> str:
        _STEPS[step](tx, event)
        return DESK

    return forms.act(Role.ADMIN, change)


@blueprint.post("/curtain")
def set_curtain() -> Response:
    def change(tx: Transaction) -> str:
        curtain.edit(tx, hidden=forms.text("hidden") == "yes")
        return DESK

    return forms.act(Role.ADMIN, change)


@blueprint.get("/sheets")
def sheets() -> Response:
    """The sheets to print, of a tournament's latest rotation or else of the latest seating."""
    visitors.admit(site().stamp(), Role.SCORER)
    event, address = forms.whole(request.args.get("tournament", "")), addresses.for_phones()

    def page(tx: Transaction) -> str:
        visitors.admit_to_write(tx, Role.SCORER)
        printout = printouts.of_latest(tx) if event is None else printouts.of_tournament(tx, event)
        links = table_links.issue_all(tx, printout.tables) if address else []
        return printing.to_html(printout, printing.codes(address or "", links))

    style = base64.b64encode(hashlib.sha256(printing.style().encode()).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'sha256-{style}'; img-src data:; frame-ancestors 'none'"
    )
    return Response(forms.write(page), headers={"Content-Security-Policy": policy})
