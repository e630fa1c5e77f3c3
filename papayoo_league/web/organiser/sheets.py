"""The sheets to print, with each table's QR code."""

import base64
import hashlib

from flask import Blueprint, Response

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import printouts
from papayoo_league.club.play import table_links
from papayoo_league.http.site import site
from papayoo_league.presentation import printing
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, visitors

blueprint = Blueprint("sheets", __name__, url_prefix="/organiser")


@blueprint.get("/sheets")
def sheets() -> Response:
    """The sheets to print, of a tournament's latest rotation or else of the latest seating."""
    visitors.admit(site().revision(), Action.ISSUE_LINK)
    event, address = forms.id_in_url("tournament"), addresses.for_phones()

    def page(tx: Transaction) -> str:
        visitors.admit_to_write(tx, Action.ISSUE_LINK)
        printout = printouts.of_latest(tx) if event is None else printouts.of_tournament(tx, event)
        links = table_links.issue_all(tx, printout.tables) if address else []
        return printing.to_html(printout, printing.codes(address or "", links))

    style = base64.b64encode(hashlib.sha256(printing.style().encode()).digest()).decode()
    policy = (
        f"default-src 'none'; style-src 'sha256-{style}'; img-src data:; frame-ancestors 'none'"
    )
    return Response(forms.write(page), headers={"Content-Security-Policy": policy})
