"""`tournament sheets`."""

import click

from papayoo_league import club
from papayoo_league.i18n import N_, _

from .. import files, output, running
from ..framework import command, option, settings


@command(
    "sheets",
    N_(
        "Write a page to print: a find-your-table list, and a score sheet for each table.\n\n"
        "Without a name, it is of the latest seating, which may be a club night's."
    ),
    "tournament sheets Open -o rotation-1.html",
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
def sheets(name: str | None, rotation: int | None, file: str) -> None:
    from papayoo_league import printing

    if name is None:
        printout = running.read(club.printouts.of_latest)
    else:
        printout = running.read(lambda tx: club.printouts.of_tournament(tx, name, rotation))
    page = printing.to_html(printout)
    if file != "-":
        files.write(file, page.encode(), never=running.database().location.path)
        output.tell(_("Wrote {file}.").format(file=file))
    if settings().json:
        running.print_json({"html": page} if file == "-" else {"file": file})
    elif file == "-":
        output.show_bytes(page.encode())
