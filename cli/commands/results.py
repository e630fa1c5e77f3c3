"""`standings`, `ratings` and `predict`."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

import click

from papayoo_league.club.results import races, ratings, standings, teams
from papayoo_league.i18n import N_, _
from papayoo_league.rules.limits import USUAL_ROUNDS

from .. import options, running
from ..framework import command, option, players_argument, settings
from ..views import results


@command(
    N_(
        "Show the standings, of all time by default.\n\n"
        "They rank total points against par, 250 a round shared among the table, so that tables "
        "of any size compare fairly. A league or a tournament follows its own rules."
    ),
    "standings --tonight",
    "standings --date 2026-03-14",
    "standings --from 2026-01-01 --to 2026-06-30",
    'standings --league "Season 2026"',
    "standings --league current --by-night",
    "standings --tournament Open --teams",
)
@options.scope
@options.teams
def standings_command(by_team: bool, **typed: Any) -> None:
    scope = options.scope_of(**typed)
    if by_team:
        running.present(running.read(lambda tx: teams.show(tx, scope)), results.teams)
    else:
        show = standings.show_in_full if settings().json else standings.show
        running.present(running.read(lambda tx: show(tx, scope)), results.standings)


@command(
    N_("Show everyone's rating. It follows points, and allows for who was at the table."),
    "ratings",
    "ratings --to 2026-06-30",
)
@options.as_they_stood
def ratings_command(last: dt.date | None) -> None:
    running.present(running.read(lambda tx: ratings.table(tx, last)), results.ratings)


@command(
    N_(
        "Show each player's expected points, and chance of winning, at that table.\n\n"
        "With --league, show who can still win it, and an estimate of each player's chance."
    ),
    "predict Ana Ben Chloé Dev",
    "predict --league current --nights-left 5",
)
@players_argument("names", nargs=-1, metavar="NAME...")
@option(
    "--rounds", type=int, default=USUAL_ROUNDS, metavar="N", help=N_("Over so many rounds (4).")
)
@option("--league", metavar="NAME", help=N_("The title race of this league."))
@option("--nights-left", type=int, metavar="N", help=N_("If its dates do not tell."))
def predict(names: Sequence[str], rounds: int, league: str | None, nights_left: int | None) -> None:
    if bool(names) == (league is not None) or (names and nights_left is not None):
        raise click.UsageError(_("Name the players of a table, or give --league."))
    if league is None:
        forecast = running.read(lambda tx: ratings.predict(tx, names, rounds))
        running.present(forecast, results.predictions)
    else:
        race = running.read(lambda tx: races.show(tx, league, nights_left), at_length=True)
        running.present(race, results.race)
