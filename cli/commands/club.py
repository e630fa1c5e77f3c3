"""`club` and its subcommands, `demo` and `shortcut`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from papayoo_league import shortcuts
from papayoo_league.club import samples
from papayoo_league.club import settings as club_settings
from papayoo_league.club.results import records
from papayoo_league.club.settings import ClubCard
from papayoo_league.i18n import N_, _, day
from papayoo_league.storage.files import temporary_folder

from .. import output, running, streams
from ..framework import command, group, option, settings
from ..output import facts
from ..views import results

club_group = group("club", N_("Show or change the club's settings."), "club show")


@club_group.subcommand(N_("Show where the database is, and what it holds."), "club show")
def show() -> None:
    running.present(running.read(club_settings.show), _card)


@club_group.subcommand(
    N_("Change the club's name, time zone, privacy or backup folder."),
    'club edit --name "Papayoo de Lyon" --timezone Europe/Paris',
)
@option("--name", metavar="TEXT", help=N_("The club's name, for its pages."))
@option("--timezone", metavar="ZONE", help=N_("It decides which night a session belongs to."))
@option("--private/--public", default=None, help=N_("Whether reading over HTTP needs a token."))
@option("--findable/--unlisted", default=None, help=N_("Whether search engines may list it."))
@option(
    "--backup-folder",
    metavar="DIR",
    type=click.Path(readable=False),
    help=N_("Where automatic copies of the database go."),
)
def edit(**changes: Any) -> None:
    edited = running.write(
        lambda tx: club_settings.edit(tx, club_settings.ClubChanges(**changes)), creates=True
    )
    running.present(edited, _card)


@club_group.subcommand(N_("Show the club's records."), "club records")
def records_command() -> None:
    held, guests = running.read(lambda tx: (records.show(tx), records.only_guests_played(tx)))
    running.present(held, lambda held: results.records(held, guests))


def _card(club: ClubCard) -> list[str]:
    backup = club.last_backup
    return facts(
        [
            (_("Name"), club.name),
            (_("Database"), club.path),
            (_("Time zone"), club.timezone),
            (_("Private"), _("yes") if club.private else _("no")),
            (_("Open to search engines"), _("yes") if club.findable else _("no")),
            (_("Players"), club.players),
            (_("Sessions"), club.sessions),
            (_("Rounds"), club.rounds),
            (_("Leagues"), club.leagues),
            (_("Tournaments"), club.tournaments),
            (_("Backup folder"), club.backup_folder),
            (_("Last backup"), f"{day(backup.date())} {backup:%H:%M}" if backup else _("never")),
        ]
    )


@command(
    N_(
        "Make a sample club to look around in: a simulated season and tournament.\n\n"
        "It goes into a scratch database, or a new one that you name, and never into a club."
    ),
    "demo",
    "demo --db sample.db",
)
def demo() -> None:
    if settings().db is None and not _environment_names_a_new_file():
        settings().db = str(temporary_folder() / "sample.db")
    running.answers().yes_to_all = True
    running.create()
    running.present(running.write(samples.fill), _invitation)


def _environment_names_a_new_file() -> bool:
    named = os.environ.get("PAPAYOO_DB", "")
    return bool(named) and "://" not in named and not Path(named).exists()


def _invitation(sample: ClubCard) -> Iterator[str]:
    yield _("The sample club has {players} players and {rounds} simulated rounds. Try:").format(
        players=sample.players, rounds=sample.rounds
    )
    yield ""
    for line in ("serve --open", "standings", "player show Ana"):
        yield f'  papayoo-league --db "{sample.path}" {line}'


@command(
    N_(
        "Put Papayoo on the desktop, to start with a double-click.\n\n"
        "It opens the club that this command would work on."
    ),
    "shortcut",
    "shortcut --db juniors.db",
)
def shortcut() -> None:
    made = shortcuts.put_on_desktop(running.database().location, settings().lang)
    streams.work_is_stored()
    if settings().json:
        output.show_json({"file": str(made)})
    else:
        output.show([_("To start Papayoo, double-click {file}.").format(file=made)])
