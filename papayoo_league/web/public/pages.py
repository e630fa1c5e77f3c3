"""What each public page shows. They know nothing of requests, so they can be published too."""

import datetime as dt
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from papayoo_league.club.competitions import curtain, leagues, rooms, tournaments
from papayoo_league.club.play import sessions
from papayoo_league.club.results import (
    archives,
    past_nights,
    ratings,
    records,
    standings,
    statistics,
    updates,
)
from papayoo_league.club.results.archives import Month
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, day
from papayoo_league.rules.dates import night_or_range
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import exports
from papayoo_league.web.public import charts, downloads, league_ranks, nights, reports, stage
from papayoo_league.web.rendering import Data, Page

SESSIONS_A_PAGE = 60

Builder = Callable[..., Page]


def home(tx: Transaction) -> Page:
    """Today's tournament; else the league that began last, under way or closed; else all time."""
    if event := rooms.todays_tournament(tx):
        return tournament(tx, event)
    running = [one for one in leagues.search(tx, on=tx.tonight) if not one.closed]
    closed = [one for one in leagues.search(tx) if one.closed]
    # A closed league stays up until the next has a result.
    for among in filter(None, (running, closed)):
        latest = max(among, key=lambda one: one.first_day.toordinal() if one.first_day else 0)
        page = league(tx, latest.id)
        if page.withheld or page.facts["standings"].lines:
            return page
    return all_time(tx)


def all_time(
    tx: Transaction,
    first: dt.date | None = None,
    last: dt.date | None = None,
    date: dt.date | None = None,
) -> Page:
    """Or of the dates that are given."""
    first, last = night_or_range(date, first, last)
    scope, query = Scope(first=first, last=last), _query(first, last)
    page = _standings(tx, "public/standings.html", "standings", scope, league=None)
    facts = {**page.facts, "first": first, "last": last, "query": query}
    return replace(page, facts=facts, data=page.data and replace(page.data, query=query))


def _query(first: dt.date | None, last: dt.date | None) -> str:
    given = {key: date for key, date in (("from", first), ("to", last)) if date}
    return f"?{urlencode(given)}" if given else ""


def league(tx: Transaction, id: int) -> Page:
    card = leagues.show(tx, id)
    return _standings(tx, "public/standings.html", f"leagues/{id}", Scope(league=id), league=card)


def tournament(tx: Transaction, id: int) -> Page:
    card, scope = tournaments.show(tx, id), Scope(tournament=id)
    page = _standings(tx, "public/tournament.html", f"tournaments/{id}", scope, tournament=card)
    whole, stored = page.facts["standings"], tournaments.get(tx, id)
    facts = {
        "stage": stage.tonight(tx) if rooms.prizes_scope(tx).tournament == id else None,
        "groups": {name: standings.of_group(stored, whole, name) for name in card.groups if whole},
    }
    return replace(page, facts={**page.facts, **facts})


def _standings(tx: Transaction, template: str, path: str, scope: Scope, **facts: object) -> Page:
    table = standings.show(tx, scope)
    shown = curtain.in_public(tx, table)
    facts |= {"standings": shown, "path": path, "leagues": leagues.search(tx)}
    if shown is None:
        return Page(template, table.title, facts, withheld=True)
    return Page(template, table.title, facts, downloads.of_standings(path, table))


def embedded(build: Builder) -> Builder:
    """A page's standings and nothing else, for a frame in a club's own site."""

    def bare(tx: Transaction, top: int | None = None, **ids: int) -> Page:
        page = build(tx, **ids)
        facts = {**page.facts, "top": top}
        return replace(page, template="public/embed.html", facts=facts, data=None)

    return bare


def _of_the_room(tx: Transaction) -> Page:
    return _standings(tx, "public/embed.html", "tonight", rooms.tonight(tx).scope)


def tournament_list(tx: Transaction) -> Page:
    return Page("public/tournaments.html", _("Tournaments"), {"events": archives.events(tx)})


def rating_list(tx: Transaction, last: dt.date | None = None) -> Page:
    lines = ratings.table(tx, last)
    grid = partial(exports.of_ratings, lines)
    data = Data("ratings", lines, grid, partial(grid, whole=True), _query(None, last))
    title = _("Ratings on {date}").format(date=day(last)) if last else _("Ratings")
    return Page("public/ratings.html", title, {"lines": lines, "last": last}, data)


def record_list(tx: Transaction) -> Page:
    held = records.show(tx)
    data = Data("records", held, lambda: downloads.of_records(held))
    facts = {"records": held, "only_guests": not held and records.only_guests_played(tx)}
    return Page("public/records.html", _("Records"), facts, data)


def tonight(tx: Transaction) -> Page:
    room = rooms.tonight(tx)
    sheets = sorted(room.tables + room.earlier, key=lambda sheet: sheet.id)
    table = curtain.in_public(tx, standings.show(tx, room.scope))
    facts = {"room": room, "date": tx.tonight, "standings": table, "stage": stage.tonight(tx)}
    data = downloads.of_tonight(sheets, table)
    return Page("public/tonight.html", _("Tonight"), facts, data)


def projector(tx: Transaction, league_id: int | None = None) -> Page:
    room = rooms.tonight(tx)
    scope = room.scope if league_id is None else Scope(league=league_id)
    table = curtain.in_public(tx, standings.show(tx, scope))
    # Its QR code leads to the same scores.
    path = f"tournaments/{room.tournament_id}" if room.tournament_id else "tonight"
    facts = {"room": room, "date": tx.tonight, "standings": table, "stage": stage.tonight(tx)}
    facts |= {"code": None, "path": path if league_id is None else f"leagues/{league_id}"}
    return Page("public/projector.html", _("Projector"), facts)


def player(tx: Transaction, id: int) -> Page:
    profile = statistics.profile(tx, id)
    chart = charts.of_rating(profile.outings) if profile.outings else None
    data = Data(f"players/{profile.player.id}", profile, lambda: downloads.of_profile(profile))
    facts = {"profile": profile, "chart": chart, "ranks": league_ranks.of(tx, profile.player.id)}
    return Page("public/player.html", profile.player.name, facts, data)


def session(tx: Transaction, id: int) -> Page:
    sheet = sessions.show(tx, id)
    event = tournaments.get(tx, sheet.tournament_id).name if sheet.tournament_id else None
    data = Data(f"sessions/{id}", sheet, lambda: downloads.of_sheet(sheet))
    title = _("Session {id}").format(id=id)
    facts = {
        "sheet": sheet,
        "tournament": event,
        "corrected": updates.corrected_at(tx, id),
    }
    return Page("public/session.html", title, facts, data)


def session_list(tx: Transaction) -> Page:
    """The latest month that has begun."""
    months = archives.months(tx)
    if not months:
        return Page("public/sessions.html", _("Sessions"), {"months": months})
    shown = next((one for one in months if one.first <= tx.tonight), months[-1])
    return month(tx, shown.first.year, shown.first.month)


def month(tx: Transaction, year: int, number: int, part: int = 1) -> Page:
    months = archives.months(tx)
    shown = next((m for m in months if (m.first.year, m.first.month) == (year, number)), None)
    paths = month_paths(shown) if shown else []
    if shown is None or not 1 <= part <= len(paths):
        raise NotFound("not_found", _("There are no such sessions."))
    sheets = sessions.search(
        tx,
        first=shown.first,
        last=shown.last,
        newest_first=True,
        limit=SESSIONS_A_PAGE,
        offset=SESSIONS_A_PAGE * (part - 1),
    )
    facts = {"months": months, "month": shown, "sheets": sheets, "pages": paths, "part": part}
    facts["nights"] = past_nights.dates(tx)
    data = Data(paths[part - 1], sheets, lambda: downloads.of_sheets(sheets))
    return Page("public/sessions.html", _("Sessions"), facts, data)


def month_paths(shown: Month) -> list[str]:
    parts = range(1, math.ceil(shown.sessions / SESSIONS_A_PAGE) + 1)
    return [f"months/{shown.first.year}-{shown.first.month}-{part}" for part in parts]


PUBLIC: dict[str, Builder] = {
    "": home,
    "standings": all_time,
    "leagues/<int:id>": league,
    "tournaments": tournament_list,
    "tournaments/<int:id>": tournament,
    "tonight": tonight,
    "ratings": rating_list,
    "records": record_list,
    "players/<int:id>": player,
    "sessions": session_list,
    "sessions/<int:id>": session,
    "months/<int:year>-<int:number>-<int:part>": month,
    "nights/<int:year>-<int:month>-<int:day>": nights.at_address,
    "leagues/<int:id>/report": reports.of_league,
    "report": reports.of_dates,
}
EMBEDDED: dict[str, Builder] = {
    "embed": embedded(home),
    "embed/top/<int(min=1):top>": embedded(home),
    "embed/tonight": embedded(_of_the_room),
    "embed/standings": embedded(all_time),
    "embed/leagues/<int:id>": embedded(league),
    "embed/tournaments/<int:id>": embedded(tournament),
}
