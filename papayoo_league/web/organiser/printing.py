"""Pages to print: the tables' sheets with their QR codes, and a tournament's prizes."""

import base64
import hashlib
from urllib.parse import urlencode

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import rooms, tournaments
from papayoo_league.club.play import table_links
from papayoo_league.club.results import standings, teams
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation import printing
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, visitors
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("printing", __name__, url_prefix="/organiser")


@blueprint.get("/sheets")
def sheets() -> Response:
    """The sheets to print, of a session, of a tournament's latest rotation or else of the room."""
    visitors.admit(site().revision(), Action.ISSUE_LINK)
    event, address = forms.id_in_url("tournament"), addresses.for_phones()

    def page(tx: Transaction) -> str:
        if (session := forms.id_in_url("session")) is not None:
            printout = rooms.session_printout(tx, session)
        elif event is not None:
            printout = rooms.tournament_printout(tx, event)
        else:
            printout = rooms.latest_printout(tx)
        links = table_links.issue_all(tx, printout.tables) if address else []
        by_surname = request.args.get("by") == "surname"
        query = {"tournament": event or "", "by": "" if by_surname else "surname"}
        other = addresses.to(f"organiser/sheets?{urlencode(query)}")
        codes = printing.codes(address or "", links)
        notice = _("Phones cannot reach this computer, so there are no QR codes.")
        return printing.to_html(
            printout,
            codes,
            by_surname=by_surname,
            other_order=other,
            desk=addresses.to("organiser"),
            notice=None if address else notice,
        )

    style, script = (
        base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()
        for inline in (printing.style(), printing.SCRIPT)
    )
    policy = (
        f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
        "img-src data:; frame-ancestors 'none'"
    )
    return Response(
        forms.write(page, Action.ISSUE_LINK), headers={"Content-Security-Policy": policy}
    )


@blueprint.page(
    "/tournaments/<int:tournament_id>/<any(podium, diplomas, press, bracket):paper>",
    Action.RUN_TOURNAMENTS,
)
def to_print(tx: Transaction, tournament_id: int, paper: str) -> Page:
    tournament = tournaments.get(tx, tournament_id)
    whole = standings.of_tournament(tx, tournament)
    facts = {
        "paper": paper,
        "event": tournaments.card(tx, tournament),
        "teams": teams.of_a_contest(tx, tournament, whole),
        "table": whole,
        "groups": standings.of_groups(tx, tournament, whole),
    }
    return Page("organiser/prizes.html", tournament.name, facts)
