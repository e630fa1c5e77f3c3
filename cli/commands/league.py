"""`league` and its subcommands."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click

from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.i18n import N_, _, pgettext
from papayoo_league.presentation import league_words, phrases
from papayoo_league.rules.dates import Weekday, period
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import read_scale

from .. import options, running
from ..framework import date_option, group, option, together
from ..output import bold, table

league = group(
    "league",
    N_("Set up and close leagues. A league is a date range with scoring rules."),
    'league create "Season 2026" --from 2026-01-01 --to 2026-12-31',
)


def _scale(typed: str) -> list[int]:
    if (scale := read_scale("" if typed == "none" else typed)) is None:
        raise click.BadParameter(_("Give whole numbers, such as 25,18,15."))
    return scale


_settings = together(
    date_option("--from", "first_day", help=N_("From this date on.")),
    date_option("--to", "last_day", help=N_("Up to this date, included.")),
    option(
        "--weekday",
        "weekdays",
        multiple=True,
        metavar="|".join([*Weekday, "all"]),
        help=N_("Count those nights only. Give several."),
    ),
    option(
        "--scoring",
        type=click.Choice([scoring.value for scoring in Scoring]),
        help=N_("The default is the challenge, which gives points for each night's rank."),
    ),
    option(
        "--scale",
        type=_scale,
        metavar="25,18,15|none",
        help=N_("The challenge's points for the first places, if not 20 down to 1."),
    ),
    option("--presence", type=int, metavar="N", help=N_("The challenge's points for coming.")),
    option(
        "--best-nights",
        type=int,
        metavar="N",
        help=N_("Count each player's best N nights (0: half)."),
    ),
    option("--min-nights", type=int, metavar="N", help=N_("Nights needed to be ranked.")),
    options.rules,
    option(
        "--division",
        "divisions",
        multiple=True,
        metavar="GROUP|none",
        help=N_("Give each division, from the top. Newcomers are in the last."),
    ),
    option(
        "--promotions", type=int, metavar="N", help=N_("How many change division each way (2).")
    ),
    option(
        "--tournaments/--no-tournaments",
        "counts_tournaments",
        default=None,
        help=N_("Whether tournaments' sessions count. By default they do not."),
    ),
)


@league.subcommand(
    N_("Create a league. Sessions within its dates count in it, whenever they were entered."),
    "league create Spring --from 2026-03-01 --to 2026-05-31",
    "league create Fridays --weekday fri --scale 25,18,15 --presence 1",
    "league create Cup --scoring places --best 8 --min-sessions 4 --tie-break wins",
    "league create Summer --after Spring",
)
@click.argument("name")
@option(
    "--after",
    metavar="NAME",
    help=N_("Follow that league, with its rules and groups, and its promotions made."),
)
@_settings
@options.dry_run
def create(name: str, after: str | None, dry_run: bool, **typed: Any) -> None:
    create = partial(leagues.create, name=name, settings=_read(typed), after=after)
    made = running.write(create, creates=True, dry_run=dry_run)
    running.present(made, _card)


@league.subcommand(N_("List the leagues."), "league list")
def list_command() -> None:
    running.present(running.read(leagues.search), _overview)


@league.subcommand(N_("Show a league's dates and rules."), "league show Spring")
@click.argument("name")
def show(name: str) -> None:
    running.present(running.read(lambda tx: leagues.show(tx, name)), _card)


@league.subcommand(N_("Change a league's name, dates or rules."), "league edit Spring --best 10")
@click.argument("current", metavar="NAME")
@option("--name", metavar="NAME", help=N_("A new name."))
@_settings
def edit(current: str, name: str | None, **typed: Any) -> None:
    settings = _read(typed)
    running.present(running.write(lambda tx: leagues.edit(tx, current, settings, name)), _card)


def _read(typed: dict[str, Any]) -> leagues.LeagueSettings:
    settings = options.rule_settings(typed)
    if "weekdays" in settings:
        settings["weekdays"] = list(map(Weekday.read, settings["weekdays"]))
    if settings.get("divisions") == ("none",):
        settings["divisions"] = []
    return leagues.LeagueSettings(**settings)


@league.subcommand(
    N_("Put players in a group: a category, a team or a division. Each has its own table."),
    "league group Spring Juniors Ana Ben --category",
)
@click.argument("name")
@options.group_changes
def group_command(name: str, **change: Any) -> None:
    running.present(running.write(lambda tx: leagues.edit_group(tx, name, **change)), _card)


@league.subcommand(
    N_("Freeze a league's table. Its sessions cannot change until it is reopened."),
    "league close Spring",
)
@click.argument("name")
def close(name: str) -> None:
    running.present(running.write(lambda tx: leagues.close(tx, name)), _card)


@league.subcommand(N_("Let a closed league change again."), "league reopen Spring")
@click.argument("name")
def reopen(name: str) -> None:
    running.present(running.write(lambda tx: leagues.reopen(tx, name)), _card)


@league.subcommand(N_("Delete a league. Its sessions stay."), "league delete Spring")
@click.argument("name")
def delete(name: str) -> None:
    running.present(running.write(lambda tx: leagues.delete(tx, name)), _deleted)


def _card(league: LeagueCard) -> Iterator[str]:
    yield bold(f"{league.name}, {_state(league)}")
    yield period(league.first_day, league.last_day)
    yield from phrases.rules(league.rules)
    yield from league_words.terms(league)
    if rows := [(x.name, ", ".join(one.name for one in x.players)) for x in league.groups]:
        yield from ("", *table((_("Group"), _("Players")), rows, "<<"))


def _deleted(league: LeagueCard) -> list[str]:
    return [_("The league {name} was deleted. Its sessions stay.").format(name=league.name)]


def _overview(leagues: Sequence[LeagueCard]) -> list[str]:
    if not leagues:
        return [_("There are no leagues yet.")]
    rows = [
        (
            one.id,
            one.name,
            period(one.first_day, one.last_day),
            one.rules.scoring,
            _state(one),
        )
        for one in leagues
    ]
    return table((_("No."), _("League"), _("Dates"), _("Scoring"), _("Status")), rows, "><<<<")


def _state(league: LeagueCard) -> str:
    return pgettext("league", "closed") if league.closed else pgettext("league", "open")
