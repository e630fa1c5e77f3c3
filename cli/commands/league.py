"""`league` and its subcommands."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.i18n import N_, _, pgettext
from papayoo_league.presentation import phrases
from papayoo_league.rules.dates import period

from .. import options, running
from ..framework import date_option, group, option, subcommand, together
from ..output import bold, table

league = group(
    "league",
    N_("Set up and close leagues. A league is a date range with scoring rules."),
    'league create "Season 2026" --from 2026-01-01 --to 2026-12-31',
)

_settings = together(
    date_option("--from", "first_day", help=N_("From this date on.")),
    date_option("--to", "last_day", help=N_("Up to this date, included.")),
    options.rules,
    option(
        "--tournaments/--no-tournaments",
        "counts_tournaments",
        default=None,
        help=N_("Whether tournaments' sessions count. By default they do not."),
    ),
)


@subcommand(
    league,
    "create",
    N_("Create a league. Sessions within its dates count in it, whenever they were entered."),
    "league create Spring --from 2026-03-01 --to 2026-05-31 --scoring places --best 8 "
    "--min-sessions 4 --tie-break wins",
)
@click.argument("name")
@_settings
def create(name: str, **typed: Any) -> None:
    settings = leagues.LeagueSettings(**options.rule_settings(typed))
    made = running.write(lambda tx: leagues.create(tx, name, settings), creates=True)
    running.present(made, _card)


@subcommand(league, "list", N_("List the leagues."), "league list")
def list_() -> None:
    running.present(running.read(leagues.search), _overview)


@subcommand(league, "show", N_("Show a league's dates and rules."), "league show Spring")
@click.argument("name")
def show(name: str) -> None:
    running.present(running.read(lambda tx: leagues.show(tx, name)), _card)


@subcommand(
    league, "edit", N_("Change a league's name, dates or rules."), "league edit Spring --best 10"
)
@click.argument("current", metavar="NAME")
@option("--name", metavar="NAME", help=N_("A new name."))
@_settings
def edit(current: str, name: str | None, **typed: Any) -> None:
    settings = leagues.LeagueSettings(**options.rule_settings(typed))
    running.present(running.write(lambda tx: leagues.edit(tx, current, settings, name)), _card)


@subcommand(
    league,
    "close",
    N_("Freeze a league's table. Its sessions cannot change until it is reopened."),
    "league close Spring",
)
@click.argument("name")
def close(name: str) -> None:
    running.present(running.write(lambda tx: leagues.close(tx, name)), _card)


@subcommand(league, "reopen", N_("Let a closed league change again."), "league reopen Spring")
@click.argument("name")
def reopen(name: str) -> None:
    running.present(running.write(lambda tx: leagues.reopen(tx, name)), _card)


@subcommand(league, "delete", N_("Delete a league. Its sessions stay."), "league delete Spring")
@click.argument("name")
def delete(name: str) -> None:
    running.present(running.write(lambda tx: leagues.delete(tx, name)), _deleted)


def _card(league: LeagueCard) -> Iterator[str]:
    yield bold(f"{league.name}, {_state(league)}")
    yield period(league.first_day, league.last_day)
    yield from phrases.rules(league.rules)
    if league.counts_tournaments:
        yield _("Tournaments' sessions count too.")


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
