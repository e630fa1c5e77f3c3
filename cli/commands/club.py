"""`club` and its subcommands."""

from typing import Any

import click

from papayoo_league.club import settings
from papayoo_league.club.results import records
from papayoo_league.i18n import N_

from .. import running
from ..framework import group, option, subcommand
from ..views import results
from ..views import settings as settings_view

club_group = group("club", N_("Show or change the club's settings."), "club show")


@subcommand(club_group, "show", N_("Show where the database is, and what it holds."), "club show")
def show() -> None:
    running.present(running.read(settings.show), settings_view.card)


@subcommand(
    club_group,
    "edit",
    N_("Change the club's name, time zone, privacy or backup folder."),
    'club edit --name "Papayoo de Lyon" --timezone Europe/Paris',
)
@option("--name", metavar="TEXT", help=N_("The club's name, for its pages."))
@option("--timezone", metavar="ZONE", help=N_("It decides which night a session belongs to."))
@option("--private/--public", default=None, help=N_("Whether reading over HTTP needs a token."))
@option(
    "--backup-folder",
    metavar="DIR",
    type=click.Path(readable=False),
    help=N_("Where automatic copies of the database go."),
)
def edit(**changes: Any) -> None:
    edited = running.write(
        lambda tx: settings.edit(tx, settings.ClubChanges(**changes)), creates=True
    )
    running.present(edited, settings_view.card)


@subcommand(club_group, "records", N_("Show the club's records."), "club records")
def show_records() -> None:
    held, guests = running.read(lambda tx: (records.show(tx), records.only_guests_played(tx)))
    running.present(held, lambda held: results.records(held, guests))
