"""A league from one member's side: why they stand where they do, and what they need."""

import datetime as dt
import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from papayoo_league.club.results import races, standings, tallies
from papayoo_league.club.results.races import ContenderLine, Race
from papayoo_league.club.results.standings import DECIMALS, NightResult, StandingLine, Standings
from papayoo_league.rules import seasons
from papayoo_league.rules.divisions import Going
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import Season
from papayoo_league.rules.standings import rank
from papayoo_league.storage import earlier_nights
from papayoo_league.storage.models import League
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction

MOST_RANKS = 30
"""A longer season's chart takes evenly spaced nights."""

_ROUNDED = {"decimals": DECIMALS}


@dataclass(frozen=True)
class RankOnDay:
    date: Annotated[dt.date, "The night"]
    rank: Annotated[int, "In the league, after it"]


@dataclass(frozen=True)
class PlayersLeague:
    id: Annotated[int, "The league"]
    name: Annotated[str, "Its name"]
    scoring: Annotated[Scoring, "What `score` and `points` mean"]
    rank: Annotated[int | None, "Null for a guest, and for whoever is short of the minimum"]
    ranked: Annotated[int, "How many have a rank"]
    score: Annotated[Fraction | None, "Null until they have played in it", _ROUNDED]
    nights: Annotated[tuple[NightResult, ...], "Those attended, in order"]
    nights_needed: Annotated[int, "How many more it takes to be ranked"]
    to_beat: Annotated[
        Fraction | None, "What the next night must beat to count, in an open challenge", _ROUNDED
    ]
    above: Annotated[str | None, "The name of the player just above"]
    gap: Annotated[Fraction | None, "To that player's score", _ROUNDED]
    division: Annotated[str | None, "In a league that has them"]
    division_rank: Annotated[int | None, "Within it"]
    going: Annotated[Going | None, "To another division, as the table stands"]
    ranks: Annotated[tuple[RankOnDay, ...], f"Through the season, on {MOST_RANKS} nights at most"]
    table: Standings
    line: StandingLine | None
    race: Race | None
    contender: ContenderLine | None
    is_over: bool

    @property
    def can_win(self) -> Annotated[bool | None, "Null unless the league has a last night in sight"]:
        return self.contender.can_win if self.contender else None

    @property
    def title_chance(self) -> Annotated[float | None, "An estimate, from 0 to 1", _ROUNDED]:
        return self.contender.title_chance if self.contender else None


class _Shared(NamedTuple):
    table: Standings
    season: Season
    ranks: dict[int, list[RankOnDay]]
    race: Race | None


def of(tx: Transaction, league: League, player: int) -> PlayersLeague:
    # Publishing asks for every player within one reading.
    if (key := (__name__, league.id)) not in tx.info:
        tx.info[key] = _shared(tx, league)
    table, season, ranks, race = tx.info[key]
    line = next((one for one in table.lines if one.player_id == player), None)
    place, division = (line.rank, line.division) if line else (None, None)
    ahead = [one for one in table.lines if one.rank and place and one.rank < place]
    own = next((one for one in (race.items if race else ()) if one.player_id == player), None)
    is_over = league.closed or (league.last_day or tx.tonight) < tx.tonight
    has_next = not is_over and (race is None or race.nights_left > bool(race.before))
    goes_on = table.scoring is Scoring.CHALLENGE and has_next and not (line and line.guest)
    return PlayersLeague(
        id=league.id,
        name=league.name,
        scoring=table.scoring,
        rank=place,
        ranked=sum(bool(one.rank) for one in table.lines),
        score=line and line.score,
        nights=standings.nights_of(line, season.nights_of(player)) if line else (),
        nights_needed=line.nights_needed if line else table.rules.min_nights,
        to_beat=Fraction(seasons.to_beat(season, season.nights_of(player))) if goes_on else None,
        above=ahead[-1].name if ahead else None,
        gap=abs(ahead[-1].score - line.score) if line and ahead else None,
        division=division,
        division_rank=1 + sum(x.division == division for x in ahead)
        if division and place
        else None,
        going=line and line.going,
        ranks=(
            *ranks.get(player, ()),
            *([RankOnDay(season.nights[-1].date, place)] if place else ()),
        ),
        table=table,
        line=line,
        race=race,
        contender=own,
        is_over=is_over,
    )


def _shared(tx: Transaction, league: League) -> _Shared:
    field, which = standings.league_field(tx, league), Selection.of(league)
    table = standings.of_league(tx, league)
    season = tallies.season(tx, which, field.rules, field.guests)[0]

    def earlier_ranks() -> dict[int, list[RankOnDay]]:
        found, so_far, nights = defaultdict(list), Season(field.rules), season.nights[:-1]
        step = max(1, math.ceil(len(nights) / (MOST_RANKS - 1)))
        for first in range(0, len(nights), step):
            so_far = so_far.then(nights[first : first + step])
            for place, own, _decider in rank(so_far.tallies.values(), field.rules, field.guests):
                if place:
                    found[own.player_id].append(RankOnDay(so_far.nights[-1].date, place))
        return found

    latest = season.nights[-1].date if season.nights else dt.date.min
    key = ("ranks", which, field.rules, field.guests)
    ranks = earlier_nights.kept(
        tx, latest, key, earlier_ranks, lambda by: len(by) * MOST_RANKS // 3
    )
    return _Shared(table, season, ranks, races.of(tx, league, table, season))
