"""A league's title race."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club import lookup
from papayoo_league.club.lookup import Ref
from papayoo_league.club.results import standings, tallies
from papayoo_league.club.results.standings import Standings
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules import dates, title_race
from papayoo_league.rules.limits import check_range
from papayoo_league.rules.rating import NEWCOMER
from papayoo_league.rules.seasons import Season
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.rules.title_race import MOST_NIGHTS_LEFT, Chance
from papayoo_league.storage import earlier_nights, results_table
from papayoo_league.storage.models import League, Player, Result, Session
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction

_DAY = dt.timedelta(days=1)


@dataclass(frozen=True)
class ContenderLine:
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    rank: Annotated[int | None, "In the table now"]
    can_win: Annotated[bool, "False if arithmetic rules it out"]
    title_chance: Annotated[float, "An estimate, from 0 to 1", {"decimals": 4}]


@dataclass(frozen=True)
class Race:
    title: Annotated[str, "The league"]
    nights_left: Annotated[int, "How many were simulated"]
    most_nights_left: Annotated[int, "How many `can_win` allows for"]
    before: Annotated[dt.date | None, "Tonight, if its results wait for a table that is out"]
    items: Annotated[tuple[ContenderLine, ...], "The likeliest first"]


def show(tx: Transaction, ref: Ref, nights_left: int | None = None) -> Race:
    """`nights_left` follow those that have results. Without it, the league's dates tell."""
    league = lookup.competition(tx, League, ref)
    if nights_left is not None:
        check_range(_("The number of nights left"), nights_left, 0, MOST_NIGHTS_LEFT)
    if race := of_league(tx, league, nights_left):
        return race
    sentence = _("{name} has no last night in sight. Give it one, or say how many nights are left.")
    raise Refusal("invalid_setting", sentence.format(name=league.name))


def of_league(tx: Transaction, league: League, nights_left: int | None = None) -> Race | None:
    """None if its end is not in sight."""
    field = standings.league_field(tx, league)
    season = tallies.season(tx, Selection.of(league), field.rules, field.guests)[0]
    return of(tx, league, standings.of_league(tx, league), season, nights_left)


def of(
    tx: Transaction, league: League, table: Standings, season: Season, left: int | None = None
) -> Race | None:
    members = [line for line in table.lines if line.sessions and not line.guest]
    if league.closed:
        first = [line for line in members if line.rank == 1]
        ended = {x.player_id: Chance(x in first, (x in first) / (len(first) or 1)) for x in members}
        return _race(table, ended, 0, 0, None)
    out = select(Session.id).filter_by(date=tx.tonight).where(Selection.of(league).sessions)
    is_out = tx.scalar(out.where(Session.status.in_(UNFINISHED), Session.lines.any()).limit(1))
    has_begun = any(night.date >= tx.tonight for night in season.nights)
    # While a table is out, tonight is one of the nights left, so no round changes the answer.
    before = dt.date.max if has_begun and not is_out else tx.tonight
    may_go_on = left is None and has_begun and not is_out
    if left is not None:
        left = most = left + bool(is_out)
    elif league.last_day:
        left, most = _nights_left(league, league.last_day, season, tx.tonight + _DAY * may_go_on)
    if left is None or left > MOST_NIGHTS_LEFT + 1:
        return None
    inactive = frozenset(tx.scalars(select(Player.id).where(~Player.active)))
    guests = frozenset(line.player_id for line in table.lines if line.guest)

    def until(day: dt.date) -> Season:
        return Season(season.rules).then([one for one in season.nights if one.date < day])

    def work() -> dict[int, Chance]:
        so_far, known = until(before), results_table.latest_ratings(tx, Result.date < before)
        ratings = {p: known.get(p, NEWCOMER) for p in so_far.tallies if p not in guests}
        chances = title_race.race(so_far, ratings, inactive, left, most)
        if may_go_on:  # More tables may be seated, so tonight rules nobody out before tomorrow.
            had = until(tx.tonight)
            seen = ratings.keys() & had.tallies.keys()
            ruled_out = seen - title_race.may_win(had, seen, most + 1)
            return {p: one._replace(can_win=p not in ruled_out) for p, one in chances.items()}
        return chances

    key = (
        Selection.of(league),
        season.rules,
        guests,
        inactive,
        left,
        most,
        may_go_on and tx.tonight,
    )
    chances = earlier_nights.kept(tx, before, key, work, len)
    return _race(table, chances, left, most + may_go_on, tx.tonight if is_out else None)


def _race(
    table: Standings, chances: dict[int, Chance], left: int, most: int, before: dt.date | None
) -> Race:
    lines = [
        ContenderLine(line.player_id, line.name, line.rank, *chances[line.player_id])
        for line in table.lines
        if line.player_id in chances
    ]
    lines.sort(key=lambda line: (not line.can_win, -line.title_chance))
    return Race(table.title, left, most, before, tuple(lines))


def _nights_left(league: League, last: dt.date, season: Season, first: dt.date) -> tuple[int, int]:
    """From `first` on: at the pace so far, and at most, on its weekdays or those it has met on."""
    held = [night.date for night in season.nights if night.date < first]
    weekdays = league.weekdays or {dates.Weekday.of(night.date) for night in season.nights}
    most = dates.count_days(max(first, league.first_day or first), last, weekdays)
    could = dates.count_days(held[0], first - _DAY, weekdays) if held else 0
    return (max(min(1, most), round(most * len(held) / could)) if could else most), most
