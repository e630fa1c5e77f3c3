"""What each public page shows. They know nothing of requests, so they can be published too."""

import datetime as dt
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from papayoo_league.club import lookup
from papayoo_league.club.competitions import curtain, leagues, rooms, tournaments
from papayoo_league.club.play import sessions, timer
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.club.results import (
    archives,
    members,
    races,
    ratings,
    records,
    seasons,
    standings,
    statistics,
    teams,
    updates,
)
from papayoo_league.club.results.archives import Month
from papayoo_league.club.results.memberships import Grouped
from papayoo_league.club.results.standings import Scope, StandingLine, Standings
from papayoo_league.club.results.teams import TeamStandings
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, day
from papayoo_league.rules.dates import night_or_range, period
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import League
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import exports
from papayoo_league.web.public import charts, downloads, feed
from papayoo_league.web.rendering import Data, Page

MOST_CLIMBERS = 8

SESSIONS_A_PAGE = 60

Builder = Callable[..., Page]


@dataclass(frozen=True)
class Part:
    """A night's tournament, or its other games. It has a `text` to send once it is decided."""

    title: str
    scope: Scope
    tournament_id: int | None
    standings: Standings | None
    headline: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class InRoom:
    """The clock, and the places that have been revealed."""

    timer: TimerCard
    podium: list[StandingLine]
    teams: TeamStandings | None = None


def report(
    tx: Transaction,
    id: int | None = None,
    first: dt.date | None = None,
    last: dt.date | None = None,
) -> Page:
    """Of the league with that `id`, or else of these dates."""
    season = seasons.review(tx, Scope(league=id, first=first, last=last))
    hidden = season.standings.hidden
    gained = [line for line in season.ratings if season.gains[line.player_id] >= 1 and line.rank]
    facts = {
        "season": None if hidden else season,
        "attendance": charts.of_counts([night.players for night in season.nights]),
        "climbers": sorted(gained, key=lambda line: -season.gains[line.player_id])[:MOST_CLIMBERS],
    }
    return Page("public/report.html", season.standings.title, facts, withheld=hidden)


def night_at(tx: Transaction, year: int, month: int, day: int) -> Page:
    try:
        date = dt.date(year, month, day)
    except (ValueError, OverflowError):
        raise NotFound("not_found", _("There is no page at this address.")) from None
    return night(tx, date)


def night(tx: Transaction, date: dt.date, *, brief: bool = False) -> Page:
    """A `brief` page has the standings, but neither the tables nor files."""
    dates = archives.nights(tx)
    if date not in dates:
        raise NotFound("not_found", _("Nobody played on that date."))
    parts = [_part(tx, scope, date) for scope in archives.parts_of_night(tx, date)]
    sheets = [] if brief else sessions.search(tx, first=date, last=date)
    facts = {
        "date": date,
        "parts_played": parts,
        "sheets": [sheet for sheet in sheets if sheet.status != Status.VOID],
        "earlier": max((one for one in dates if one < date), default=None),
        "later": min((one for one in dates if one > date), default=None),
    }
    table = parts[0].standings
    path, scope = f"nights/{date}", parts[0].scope
    data = downloads.of_standings(tx, path, table, scope) if table and not brief else None
    return Page("public/night.html", period(date, date), facts, data, withheld=table is None)


def _part(tx: Transaction, scope: Scope, date: dt.date) -> Part:
    table = archives.table_of_night(tx, scope, date)
    event = scope.tournament if isinstance(scope.tournament, int) else None
    is_over = not event or archives.last_days(tx).get(event, date) <= date
    if table.hidden or not (table.lines and is_over and archives.is_decided(tx, scope, table)):
        return Part(table.title, scope, event, _shown(table))
    return Part(table.title, scope, event, table, feed.headline(table), feed.in_a_few_lines(table))


def _shown(table: Standings) -> Standings | None:
    """One that lacks the hidden results would name the wrong leader."""
    return None if table.hidden else table


def home(tx: Transaction) -> Page:
    """Today's tournament; else the current league, once it has a result; else all time."""
    if isinstance(event := archives.parts_of_night(tx, tx.tonight)[0].tournament, int):
        return tournament(tx, event)
    current = lookup.current_league(tx)
    page = league(tx, current.id) if current else None
    return page if page and (page.withheld or page.facts["standings"].lines) else all_time(tx)


def all_time(
    tx: Transaction,
    first: dt.date | None = None,
    last: dt.date | None = None,
    date: dt.date | None = None,
) -> Page:
    """Or of the dates that are given."""
    first, last = night_or_range(date, first, last)
    scope, query = Scope(first=first, last=last), _query(first, last)
    facts = {"league": None, "first": first, "last": last, "teams": None}
    return _standings(tx, "public/standings.html", "standings", scope, query, groups={}, **facts)


def _query(first: dt.date | None, last: dt.date | None) -> str:
    given = {key: date for key, date in (("from", first), ("to", last)) if date}
    return f"?{urlencode(given)}" if given else ""


def league(tx: Transaction, id: int, last: dt.date | None = None) -> Page:
    card, stored = leagues.show(tx, id), lookup.competition(tx, League, id)
    scope, query = Scope(league=id, last=last), _query(None, last)
    page = _standings(tx, "public/standings.html", f"leagues/{id}", scope, query, league=card)
    return page.with_facts(last=last, **_groups(tx, stored, page))


def league_sheet(tx: Transaction, id: int, last: dt.date | None = None) -> Page:
    """Players by nights, to pin up."""
    scope, card = Scope(league=id, last=last, by_night=True), leagues.show(tx, id)
    path, stored = f"leagues/{id}/nights", lookup.competition(tx, League, id)
    page = _standings(tx, "public/league_sheet.html", path, scope, _query(None, last), league=card)
    return page.with_facts(**_groups(tx, stored, page))


def league_race(tx: Transaction, id: int) -> Page:
    card = leagues.show(tx, id)
    race = None if tx.hidden_since else races.of_league(tx, lookup.competition(tx, League, id))
    facts = {"league": card, "race": race}
    return Page("public/race.html", card.name, facts, withheld=bool(tx.hidden_since))


def _groups(tx: Transaction, competition: Grouped, page: Page) -> dict[str, object]:
    whole = page.facts["standings"]
    return {
        "teams": whole and teams.of_a_contest(tx, competition, whole),
        "groups": standings.of_groups(tx, competition, whole) if whole else {},
    }


def tournament(tx: Transaction, id: int) -> Page:
    card, scope = tournaments.show(tx, id), Scope(tournament=id)
    page = _standings(tx, "public/tournament.html", f"tournaments/{id}", scope, tournament=card)
    in_room = _in_room(tx) if curtain.prizes_scope(tx).tournament == id else None
    return page.with_facts(in_room=in_room, **_groups(tx, tournaments.get(tx, id), page))


def _standings(
    tx: Transaction, template: str, path: str, scope: Scope, query: str = "", **facts: object
) -> Page:
    table = standings.show(tx, scope)
    shown = _shown(table)
    facts |= {"standings": shown, "path": path, "query": query, "leagues": leagues.names(tx)}
    if shown is None:
        return Page(template, table.title, facts, withheld=True)
    return Page(template, table.title, facts, downloads.of_standings(tx, path, table, scope, query))


def embedded(build: Builder) -> Builder:
    """A page's standings and nothing else, for a frame in a club's own site."""

    def bare(tx: Transaction, top: int | None = None, **ids: int) -> Page:
        page = build(tx, **ids).with_facts(top=top)
        return replace(page, template="public/embed.html", data=None)

    return bare


def _of_the_room(tx: Transaction) -> Page:
    return _standings(tx, "public/embed.html", "tonight", rooms.parts(tx)[0])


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
    parts = [_part(tx, scope, tx.tonight) for scope in rooms.parts(tx)]
    facts = {"room": room, "date": tx.tonight, "parts_played": parts, "in_room": _in_room(tx)}
    data = downloads.of_tonight(tx, sheets, parts[0].standings, parts[0].scope)
    return Page("public/tonight.html", _("Tonight"), facts, data)


def projector(tx: Transaction, league_id: int | None = None) -> Page:
    scope = rooms.parts(tx)[0] if league_id is None else Scope(league=league_id)
    event = scope.tournament
    # Its QR code leads to the same scores.
    path = f"tournaments/{event}" if event else "tonight"
    facts = {
        "room": rooms.tonight(tx),
        "date": tx.tonight,
        "standings": _shown(standings.show(tx, scope)),
        "event": tournaments.show(tx, event) if event else None,
        "in_room": _in_room(tx),
        "code": None,
        "path": path if league_id is None else f"leagues/{league_id}",
    }
    return Page("public/projector.html", _("Projector"), facts)


def _in_room(tx: Transaction) -> InRoom:
    state, podium = curtain.show(tx), curtain.podium(tx)
    if not podium or state.hidden or state.tournament_id is None:
        return InRoom(timer.show(tx), podium)
    event = tournaments.get(tx, state.tournament_id)
    table = teams.of_a_contest(tx, event, standings.of_tournament(tx, event))
    return InRoom(timer.show(tx), podium, table)


def player(tx: Transaction, id: int) -> Page:
    profile = statistics.profile(tx, id)
    chart = charts.of_rating(profile.outings) if profile.outings else None
    data = Data(f"players/{profile.player.id}", profile, lambda: downloads.of_profile(profile))
    running = (lookup.competition(tx, League, one.id) for one in leagues.search(tx, on=tx.tonight))
    others = (x for x in running if not (profile.league and x.id == profile.league.id))
    sides = [profile.league, *(members.of(tx, one, profile.player.id) for one in others)]
    shown = [(x, charts.of_ranks(x.ranks)) for x in sides if x and x.nights and not x.table.hidden]
    facts = {"profile": profile, "chart": chart, "sides": shown}
    return Page("public/player.html", profile.player.name, facts, data)


def session(tx: Transaction, id: int) -> Page:
    sheet = sessions.show(tx, id)
    data = Data(f"sessions/{id}", sheet, lambda: downloads.of_sheet(sheet))
    title = _("Session {id}").format(id=id)
    facts = {
        "sheet": sheet,
        "tournament": sheet.tournament,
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
    facts["nights"] = archives.nights(tx)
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
    "nights/<int:year>-<int:month>-<int:day>": night_at,
    "leagues/<int:id>/report": report,
    "leagues/<int:id>/nights": league_sheet,
    "leagues/<int:id>/race": league_race,
    "report": report,
}
WITHOUT_FILES = ("", "tournaments", "report", "leagues/<int:id>/report", "leagues/<int:id>/race")
EMBEDDED: dict[str, Builder] = {
    "embed": embedded(home),
    "embed/top/<int(min=1):top>": embedded(home),
    "embed/tonight": embedded(_of_the_room),
    "embed/standings": embedded(all_time),
    "embed/leagues/<int:id>": embedded(league),
    "embed/tournaments/<int:id>": embedded(tournament),
}
