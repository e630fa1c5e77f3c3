"""A night's permanent page."""

import datetime as dt

from papayoo_league.club.competitions import curtain
from papayoo_league.club.play import sessions
from papayoo_league.club.results import past_nights, standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _
from papayoo_league.presentation import news
from papayoo_league.rules.dates import period
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.public import downloads
from papayoo_league.web.rendering import Page


def at_address(tx: Transaction, year: int, month: int, day: int) -> Page:
    try:
        date = dt.date(year, month, day)
    except (ValueError, OverflowError):
        raise NotFound("not_found", _("There is no page at this address.")) from None
    return page(tx, date)


def page(tx: Transaction, date: dt.date, *, brief: bool = False) -> Page:
    """A `brief` page has the standings, but neither the tables nor files."""
    dates = past_nights.dates(tx)
    if date not in dates:
        raise NotFound("not_found", _("Nobody played on that date."))
    scope = past_nights.scope(tx, date)
    table = curtain.in_public(tx, standings.show(tx, scope))
    sheets = [] if brief else sessions.search(tx, first=date, last=date)
    sheets = [sheet for sheet in sheets if sheet.status != Status.VOID]
    told = table if table and table.lines and past_nights.is_decided(tx, scope, table) else None
    has_more = any(
        not (sheet.tournament_id == scope.tournament or sheet.friendly) for sheet in sheets
    )
    whole_day = Scope(first=date, last=date) if table and scope.tournament and has_more else None
    facts = {
        "date": date,
        "standings": table,
        "tournament_id": scope.tournament,
        "sheets": sheets,
        "whole_day": whole_day and standings.show(tx, whole_day),
        "headline": news.headline(told) if told else None,
        "text": news.text(told) if told else None,
        "earlier": max((one for one in dates if one < date), default=None),
        "later": min((one for one in dates if one > date), default=None),
    }
    data = downloads.of_standings(f"nights/{date}", table) if table and not brief else None
    return Page("public/night.html", period(date, date), facts, data, withheld=table is None)
