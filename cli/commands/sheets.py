"""`tournament sheets`."""

import click

from papayoo_league.club.competitions import printouts
from papayoo_league.club.play import table_links
from papayoo_league.i18n import N_, _
from papayoo_league.presentation import printing
from papayoo_league.storage.transaction import Transaction

from .. import files, output, running
from ..framework import command, flag, option, settings
from . import links


@command(
    "sheets",
    N_(
        "Write a page to print: a find-your-table list, and a score sheet for each table.\n\n"
        "Without a name, it is of the latest seating, which may be a club night's. Each "
        "sheet has the QR code that scores its table from a phone."
    ),
    "tournament sheets Open -o rotation-1.html",
    "tournament sheets --url https://example.org/papayoo -o tonight.html",
)
@click.argument("name", required=False)
@option("--rotation", type=int, metavar="N", help=N_("Of this rotation, if not the latest."))
@option(
    "--output",
    "-o",
    "file",
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    default="-",
    help=N_("Write to this file instead of the screen."),
)
@links.site_url
@flag("--no-codes", help=N_("Leave the QR codes out."))
@flag("--by-surname", help=N_("Sort the find-your-table list by surname."))
def sheets(
    name: str | None,
    rotation: int | None,
    file: str,
    url: str | None,
    no_codes: bool,
    by_surname: bool,
) -> None:
    site = None if no_codes else url or links.usual_url()

    def make(tx: Transaction) -> str:
        if name is None:
            printout = printouts.of_latest(tx)
        else:
            printout = printouts.of_tournament(tx, name, rotation)
        issued = table_links.issue_all(tx, printout.tables) if site else []
        if issued and not url:
            tx.note(_("The QR codes lead to {url}, where serve --lan answers.").format(url=site))
        return printing.to_html(printout, printing.codes(site or "", issued), by_surname=by_surname)

    page = running.write(make) if site else running.read(make)
    if file != "-":
        files.write(file, page.encode(), never=running.database().location.path)
        output.tell(_("Wrote {file}.").format(file=file))
    if settings().json:
        output.show_json({"html": page} if file == "-" else {"file": file})
    elif file == "-":
        output.show_bytes(page.encode())
