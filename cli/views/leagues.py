"""Leagues."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.i18n import _, pgettext
from papayoo_league.presentation import phrases
from papayoo_league.rules.dates import period

from ..output import bold, table


def card(league: LeagueCard) -> Iterator[str]:
    yield bold(f"{league.name}, {_state(league)}")
    yield period(league.first_day, league.last_day)
    yield from phrases.rules(league.rules)
    if league.counts_tournaments:
        yield _("Tournaments' sessions count too.")


def deleted(league: LeagueCard) -> list[str]:
    return [_("The league {name} was deleted. Its sessions stay.").format(name=league.name)]


def overview(leagues: Sequence[LeagueCard]) -> list[str]:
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
