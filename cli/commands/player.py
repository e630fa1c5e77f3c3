"""`player` and its subcommands."""

from collections.abc import Sequence
from typing import Any

import click

from papayoo_league.club.competitions.deleting_players import delete_player
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.results import statistics
from papayoo_league.i18n import N_
from papayoo_league.spreadsheets.name_lists.people import MARKS
from papayoo_league.transfers import member_lists

from .. import name_lists, running
from ..framework import flag, group, option, players_argument
from ..views import players as players_view

player = group("player", N_("Add, show, rename and merge players."), "player show Ana")


@player.subcommand(
    N_("Add players. Recording a round adds new names too."),
    'player add "Marie L."',
    "player add Sam Kim --guest",
    "player add --file members.csv",
)
@click.argument("names", nargs=-1, metavar="NAME...")
@name_lists.file_options
@flag("--guest", help=N_("A guest counts as an opponent, but is not ranked."))
def add(names: Sequence[str], guest: bool, **typed: Any) -> None:
    has_file, people = typed["file"] is not None, name_lists.take(names, typed, MARKS)
    if has_file:
        added = running.write(lambda tx: member_lists.add(tx, people, guest=guest), creates=True)
    else:
        added = running.write(lambda tx: players.add_all(tx, names, guest=guest), creates=True)
    if len(added) == 1 and not has_file:
        running.present(added[0], players_view.card)
    else:
        running.present(added, players_view.overview if added else lambda _none: ())


@player.subcommand(N_("List the players."), "player list", "player list --guests")
@option("--name", metavar="TEXT", help=N_("Those with this in a name or an alias."))
@option("--guests/--members", "guest", default=None, help=N_("Only guests, or only members."))
@option("--active/--inactive", default=None, help=N_("Only the active, or only the inactive."))
def list_command(**only: Any) -> None:
    running.present(running.read(lambda tx: players.search(tx, **only)), players_view.overview)


@player.subcommand(
    N_("Show a player's league, rating, form, figures and head-to-head."),
    "player show Ana",
    "player show Ana --league Spring",
)
@players_argument("name")
@option("--league", metavar="NAME", help=N_("Their side of this league, if not the current one."))
def show(name: str, league: str | None) -> None:
    profile = running.read(lambda tx: statistics.profile(tx, name, league), at_length=True)
    running.present(profile, players_view.profile)


@player.subcommand(
    N_("Mark a player as a guest or inactive, or change their aliases."),
    "player edit Sam --member",
    "player edit Jean-Luc --alias JL",
)
@players_argument("name")
@option(
    "--guest/--member", default=None, help=N_("A guest counts as an opponent, but is not ranked.")
)
@option("--active/--inactive", default=None, help=N_("The inactive keep their results."))
@option("--alias", "add_aliases", multiple=True, metavar="NAME", help=N_("Also go by this name."))
@option(
    "--remove-alias", "remove_aliases", multiple=True, metavar="NAME", help=N_("Free this alias.")
)
def edit(name: str, **changes: Any) -> None:
    running.present(
        running.write(lambda tx: players.edit(tx, name, players.PlayerChanges(**changes))),
        players_view.card,
    )


@player.subcommand(
    N_("Rename a player. The old name stays as an alias."),
    'player rename Marie "Marie D."',
)
@players_argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    running.present(running.write(lambda tx: players.rename(tx, old, new)), players_view.card)


@player.subcommand(
    N_("Merge a duplicate into the right player, as if the name had always been typed rightly."),
    "player merge Chole Chloé",
)
@players_argument("duplicate")
@players_argument("keep")
def merge(duplicate: str, keep: str) -> None:
    running.present(running.write(lambda tx: merges.merge(tx, duplicate, keep)), players_view.card)


@player.subcommand(
    N_("Undo a merge. The duplicate gets back the sessions that it had."),
    "player unmerge Chole",
)
@players_argument("duplicate")
def unmerge(duplicate: str) -> None:
    running.present(running.write(lambda tx: merges.unmerge(tx, duplicate)), players_view.card)


@player.subcommand(
    N_(
        "Remove a player's name for good. Their results stay.\n\n"
        "It leaves the automatic copies too, and no restore or sync brings it back."
    ),
    "player anonymise Dev",
)
@players_argument("name")
def anonymise(name: str) -> None:
    running.present(running.write(lambda tx: anonymising.anonymise(tx, name)), players_view.card)


@player.subcommand(N_("Delete a player who has no result."), "player delete Chole")
@players_argument("name")
def delete(name: str) -> None:
    running.present(running.write(lambda tx: delete_player(tx, name)), lambda _was: ())
