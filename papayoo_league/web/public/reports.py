"""A season's report, to print for the annual meeting."""

import datetime as dt

from papayoo_league.club.competitions import curtain
from papayoo_league.club.results import seasons
from papayoo_league.club.results.standings import Scope
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.public import charts
from papayoo_league.web.rendering import Page

MOST_CLIMBERS = 8


def of_league(tx: Transaction, id: int) -> Page:
    return _page(tx, Scope(league=id))


def of_dates(tx: Transaction, first: dt.date | None = None, last: dt.date | None = None) -> Page:
    return _page(tx, Scope(first=first, last=last))


def _page(tx: Transaction, scope: Scope) -> Page:
    season = seasons.review(tx, scope)
    hidden = curtain.show(tx).hidden
    gained = [line for line in season.ratings if season.gains[line.player_id] >= 1 and line.rank]
    facts = {
        "season": None if hidden else season,
        "attendance": charts.of_counts([night.players for night in season.nights]),
        "climbers": sorted(gained, key=lambda line: -season.gains[line.player_id])[:MOST_CLIMBERS],
    }
    return Page("public/report.html", season.standings.title, facts, withheld=hidden)
