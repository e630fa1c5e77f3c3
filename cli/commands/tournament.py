"""`tournament` and its subcommands."""

from collections.abc import Sequence
from typing import Any

import click

from papayoo_league.club.competitions import draws, entrants, knockouts, moves, tournaments
from papayoo_league.club.competitions.draws import numbered_plan
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.results import standings
from papayoo_league.i18n import N_, _
from papayoo_league.rules.scoring import SESSION_SCORINGS
from papayoo_league.rules.tournaments import Draw, Missed
from papayoo_league.spreadsheets.name_lists.people import ENTRY, Meaning
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import member_lists

from .. import name_lists, options, running
from ..framework import (
    date_option,
    flag,
    given,
    group,
    option,
    players_argument,
    together,
)
from ..views import results, seatings
from .room import sheets

tournament = group(
    "tournament",
    N_("Run a tournament: a field of players, seated afresh for each rotation."),
    "tournament create Open --rotations 5 --rounds 4 --table-size 5",
    "tournament draw Open",
)

_name = click.argument("name")
_players = players_argument("players", nargs=-1, metavar="PLAYER...")
_rotations = option("--rotations", type=int, metavar="R", help=N_("How many rotations (4)."))
_settings = together(
    _rotations,
    option("--rounds", type=int, metavar="N", help=N_("Rounds in each session (4).")),
    options.table_size,
    option(
        "--draw",
        type=click.Choice([draw.value for draw in Draw]),
        help=N_("Mixed, the default, has the fewest repeat meetings. Swiss goes by standing."),
    ),
    options.seed,
    option(
        "--scoring",
        type=click.Choice([scoring.value for scoring in SESSION_SCORINGS]),
        help=N_("How sessions are scored. The default is par."),
    ),
    options.rules,
    option(
        "--missed",
        type=click.Choice([missed.value for missed in Missed]),
        help=N_("What a missed rotation scores: its worst result, the default, or par."),
    ),
    date_option("--date", help=N_("Its first day, if that is not the day of its first draw.")),
)
_played_on = date_option("--date", help=N_("When it is played, if that is another day."))
_stage = together(
    option("--rounds", type=int, metavar="N", help=N_("Its rounds, if not as in the rotations.")),
    _played_on,
    options.redraw,
)


@tournament.subcommand(
    N_("Print a numbered schedule for a whole event. It needs no database."),
    "tournament plan --players 37 --table-size 5 --rotations 5",
)
@option("--players", type=int, required=True, metavar="N", help=N_("How many players."))
@options.table_size
@_rotations
@options.seed
def plan(players: int, **typed: Any) -> None:
    running.present(numbered_plan(players, **given(**typed)), seatings.seating)


@tournament.subcommand(
    N_("Create a tournament, with its field if that is known."),
    "tournament create Open --rotations 5 --rounds 4 --table-size 5 --tie-break wins",
)
@_name
@players_argument("players", nargs=-1, metavar="[PLAYER]...")
@name_lists.file_options
@_settings
def create(name: str, players: Sequence[str], **typed: Any) -> None:
    field = name_lists.take(players, typed, ENTRY, needed=False)
    settings = tournaments.TournamentSettings(**options.rule_settings(typed))

    def use_case(tx: Transaction) -> TournamentCard:
        return member_lists.enter(tx, tournaments.create(tx, name, settings).id, field)

    running.present(running.write(use_case, creates=True), seatings.tournament)


@tournament.subcommand(N_("List the tournaments."), "tournament list")
def list_command() -> None:
    running.present(running.read(tournaments.search), seatings.overview)


@tournament.subcommand(
    N_("Show the field, the latest seating, and which tables are still out."),
    "tournament show Open",
)
@_name
def show(name: str) -> None:
    running.present(running.read(lambda tx: tournaments.show(tx, name)), seatings.tournament)


@tournament.subcommand(
    N_("Change a tournament's name, format or rules. Drawn tables keep their seats."),
    "tournament edit Open --rotations 4",
)
@click.argument("current", metavar="NAME")
@option("--name", metavar="NAME", help=N_("A new name."))
@_settings
def edit(current: str, name: str | None, **typed: Any) -> None:
    settings = tournaments.TournamentSettings(**options.rule_settings(typed))
    edited = running.write(lambda tx: tournaments.edit(tx, current, settings, name))
    running.present(edited, seatings.tournament)


@tournament.subcommand(
    N_("Enter players, also late or again. Visitors become guests of the club."),
    "tournament add Open Ana Ben Chloé",
    "tournament add Open --file field.txt",
)
@_name
@_players
@name_lists.file_options
@option("--group-column", "heading", metavar="HEADING", help=N_("The file's column of groups."))
def add(name: str, players: Sequence[str], heading: str | None, **typed: Any) -> None:
    if heading:
        typed["columns"] += (f"{heading}={Meaning.GROUP}",)
    field = name_lists.take(players, typed, ENTRY)
    running.present(running.write(lambda tx: member_lists.enter(tx, name, field)), seatings.field)


@tournament.subcommand(
    N_("Put entrants in a group, such as a category or a home club. Each has its own table."),
    "tournament group Open Juniors Ana Ben",
    "tournament group Open Lyon --apart",
)
@_name
@options.group_changes
@option("--apart/--together", default=None, help=N_("Whether it is spread over the tables."))
def group_command(name: str, **change: Any) -> None:
    running.present(
        running.write(lambda tx: entrants.edit_group(tx, name, **change)), seatings.field
    )


@tournament.subcommand(
    N_("Mark who is here. Once anyone has checked in, only they are drawn."),
    "tournament check-in Open Ana Ben",
)
@_name
@_players
@name_lists.file_options
@flag("--undo", help=N_("They are not here after all."))
def check_in(name: str, players: Sequence[str], undo: bool, **typed: Any) -> None:
    here = name_lists.take(players, typed)
    marked = running.write(lambda tx: member_lists.check_in(tx, name, here, undo=undo))
    running.present(marked, seatings.field)


@tournament.subcommand(
    N_("Take players out of later draws, and from a table that has not begun."),
    "tournament withdraw Open Dev",
)
@_name
@_players
def withdraw(name: str, players: Sequence[str]) -> None:
    if not players:
        raise click.UsageError(_("Name at least one player."))
    left = running.write(lambda tx: entrants.withdraw(tx, name, players))
    running.present(left, seatings.tournament)


@tournament.subcommand(
    N_("Take away a player's rank, and leave them out of later draws."),
    "tournament disqualify Open Dev",
    "tournament disqualify Open Dev --undo",
)
@_name
@players_argument("player")
@flag("--undo", help=N_("Lift it."))
def disqualify(name: str, player: str, undo: bool) -> None:
    changed = running.write(lambda tx: entrants.disqualify(tx, name, player, undo=undo))
    running.present(changed, seatings.tournament)


@tournament.subcommand(
    N_("Keep a player at one table in later draws."),
    "tournament pin Open Zoë --table 1",
    "tournament pin Open Zoë --cancel",
)
@_name
@players_argument("player")
@option("--table", type=int, default=1, metavar="N", help=N_("Which table (1)."))
@flag("--cancel", help=N_("Lift it."))
def pin(name: str, player: str, table: int, cancel: bool) -> None:
    pinned = running.write(lambda tx: entrants.pin(tx, name, player, None if cancel else table))
    running.present(pinned, seatings.field)


@tournament.subcommand(
    N_("Keep players at different tables in later draws."),
    "tournament apart Open Ana Ben",
)
@_name
@players_argument("one", metavar="PLAYER")
@players_argument("others", nargs=-1, required=True, metavar="PLAYER...")
@flag("--cancel", help=N_("Lift it."))
def apart(name: str, one: str, others: Sequence[str], cancel: bool) -> None:
    kept = running.write(lambda tx: entrants.keep_apart(tx, name, one, *others, apart=not cancel))
    running.present(kept, seatings.field)


@tournament.subcommand(
    N_("Seat the next rotation or knockout stage, once every table is in."),
    "tournament draw Open",
    "tournament draw Open --redraw",
)
@_name
@options.redraw
@options.different
@_played_on
@options.dry_run
def draw(name: str, dry_run: bool, **typed: Any) -> None:
    seated = running.write(lambda tx: draws.draw(tx, name, **typed), dry_run=dry_run)
    running.present(seated.on_paper() if dry_run else seated, seatings.seating)


@tournament.subcommand(
    N_("Take back the latest draw, or the final, if nothing was played in it."),
    "tournament cancel Open",
)
@_name
def cancel(name: str) -> None:
    running.present(running.write(lambda tx: draws.cancel(tx, name)), seatings.tournament)


@tournament.subcommand(
    N_("Move a player to a table that has not begun, or seat a late entry there."),
    "tournament move Open Dev --table 3",
)
@_name
@players_argument("player")
@option("--table", type=int, required=True, metavar="N", help=N_("Which table."))
def move(name: str, player: str, table: int) -> None:
    moved = running.write(lambda tx: moves.move(tx, name, player, table))
    running.present(moved, seatings.seating)


@tournament.subcommand(
    N_("Let two players take each other's seats, before their tables begin."),
    "tournament swap Open Ana Dev",
)
@_name
@players_argument("one", metavar="PLAYER")
@players_argument("other", metavar="PLAYER")
def swap(name: str, one: str, other: str) -> None:
    running.present(running.write(lambda tx: moves.swap(tx, name, one, other)), seatings.seating)


@tournament.subcommand(
    N_("Seat the best players at one last table, which decides the top places."),
    "tournament final Open --top 4",
)
@_name
@option("--top", type=int, metavar="N", help=N_("How many finalists, if not the table size."))
@_stage
def final(name: str, **typed: Any) -> None:
    running.present(running.write(lambda tx: knockouts.final(tx, name, **typed)), seatings.seating)


@tournament.subcommand(
    N_(
        "Seat the best players in a snake, for a knockout.\n\n"
        "Each later draw seats those who go through, until one table is left: the final."
    ),
    "tournament knockout Open --top 16 --advance 2",
)
@_name
@option("--top", type=int, metavar="N", help=N_("How many: two tables, or at the start everyone."))
@option("--advance", type=int, metavar="K", help=N_("How many of each table go through (half)."))
@_stage
def knockout(name: str, **typed: Any) -> None:
    running.present(running.write(lambda tx: knockouts.start(tx, name, **typed)), seatings.seating)


@tournament.subcommand(
    N_("End the tournament, early if need be. Results can still be corrected."),
    "tournament finish Open",
)
@_name
def finish(name: str) -> None:
    ended = running.write(lambda tx: tournaments.finish(tx, name))
    scope = standings.Scope(tournament=ended.id)
    running.present(
        ended,
        lambda _ended: results.standings(running.read(lambda tx: standings.show(tx, scope))),
    )


@tournament.subcommand(
    N_("Undo the finish. The tables that it cut short are out again."),
    "tournament reopen Open",
)
@_name
def reopen(name: str) -> None:
    reopened = running.write(lambda tx: tournaments.reopen(tx, name))
    running.present(reopened, seatings.tournament)


@tournament.subcommand(
    N_("Delete a tournament in which nothing was played."),
    "tournament delete Open",
)
@_name
def delete(name: str) -> None:
    running.present(running.write(lambda tx: tournaments.delete(tx, name)), lambda _was: ())


tournament.add_command(sheets)
