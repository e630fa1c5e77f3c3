"""Standings: of all time, of some dates, of a league or of a tournament."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, pairwise
from typing import Annotated

from sqlalchemy import ColumnElement, select

from papayoo_league.club import lookup
from papayoo_league.club.access import visibility
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.results import final_tables, memberships, rotations, tallies, updates
from papayoo_league.club.results.final_tables import Ranking, Reached
from papayoo_league.club.results.memberships import Grouped
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules import divisions
from papayoo_league.rules.dates import check_dates, period
from papayoo_league.rules.divisions import Going
from papayoo_league.rules.knockouts import after_stage
from papayoo_league.rules.names import name_key
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import NightScore
from papayoo_league.rules.standings import PODIUM, Rules, Standing, Tally, TieBreak, rank, tally
from papayoo_league.rules.tournaments import (
    Missed,
    added_up,
    rotation_tallies,
    without,
)
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Player, Result, Rotation, Session, Tournament
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction

DECIMALS = 4
"""Of scores and wins in documents and exports."""
ORDERS = ("lowest_first", "highest_first")
_PLAYERS = select(Player.id, Player.name, Player.guest)


@dataclass(frozen=True)
class Scope:
    """One of a league, a tournament, tonight or a date range. Left empty, it is all time."""

    league: Ref | None = None
    tournament: Ref | None = None
    tonight: bool = False
    first: dt.date | None = None
    last: dt.date | None = None
    group: str | None = None
    """Of the league or the tournament."""
    tournaments: bool = True
    """Whether their tables count among those of tonight, or of the dates."""
    by_night: bool = False

    def __post_init__(self) -> None:
        of_league, of_tournament = self.league is not None, self.tournament is not None
        if self.group is not None and not (of_league or of_tournament):
            raise Refusal(
                "invalid_scope", _("A group belongs to a league or a tournament. Say which.")
            )
        if self.by_night and not of_league:
            raise Refusal(
                "invalid_scope", _("Only a league's table goes night by night. Say which.")
            )
        # A league can be asked for as it stood.
        dated = self.first is not None or (self.last is not None and not of_league)
        if of_league + of_tournament + self.tonight + dated > 1:
            raise Refusal(
                "invalid_scope", _("Choose one of a league, a tournament, tonight or dates.")
            )
        check_dates(self.first, self.last)


@dataclass(frozen=True)
class NightResult:
    date: Annotated[dt.date, "The night"]
    rank: Annotated[int | None, "Among that night's members, by par. Null for a guest"]
    members: Annotated[int, "How many played"]
    points: Annotated[Fraction, "What it is worth in the league", {"decimals": DECIMALS}]
    counted: Annotated[bool, "False if it is dropped"]
    tied: Annotated[bool, "Whether others share that rank, and its points"]


@dataclass(frozen=True)
class StandingLine:
    """A row of standings. `movement` is the places gained in the latest night or rotation."""

    rank: Annotated[int | None, "Null for guests, the disqualified and those short of the minimum"]
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    sessions: Annotated[int, "Games played, dropped ones too"]
    wins: Annotated[
        float, "A whole number, except in a table made final before 2.0.0", {"decimals": DECIMALS}
    ]
    rounds: Annotated[int, "Rounds played"]
    points: Annotated[int, "Points taken, penalties included"]
    score: Annotated[
        Fraction, "The figure that ranks, in the table's `order`", {"decimals": DECIMALS}
    ]
    movement: Annotated[int | None, "Ranks gained since the previous night or rotation"]
    decided_by: Annotated[str | None, "The tie-break that decided, `final` or `knockout`"]
    dropped: Annotated[tuple[int, ...], "The sessions left out of the score"]
    guest: Annotated[bool, "Whether the player is unranked for being a guest"]
    missed: int
    withdrawn: Annotated[bool, "Whether the player has withdrawn from this tournament"] = False
    disqualified: Annotated[bool, "Whether the player is unranked for being disqualified"] = False
    final_total: Annotated[int | None, "Their total in a final, which decides"] = None
    stage: Annotated[
        int | None, "The last knockout stage that they played: 0 is the final, 1 a semi-final"
    ] = None
    stage_total: Annotated[int | None, "Their total in that stage"] = None
    nights: Annotated[int | None, "Nights attended. Null in a tournament"] = None
    nights_needed: Annotated[int, "How many more it takes to be ranked"] = 0
    division: Annotated[str | None, "In a league that has them"] = None
    going: Annotated[Going | None, "To another division, as the table stands"] = None
    by_night: Annotated[tuple[NightResult, ...], "Each night attended, if asked for"] = ()
    rating: Annotated[float | None, "As it is now. Null until rated", {"decimals": 1}] = None
    more_decimals: int = 0
    """Shown beyond the usual, so that scores of different ranks do not look level."""


@dataclass(frozen=True)
class Standings:
    title: str
    rules: Rules
    lines: tuple[StandingLine, ...]
    hidden: bool = False
    """Whether the curtain keeps the latest results out of it."""
    changed_at: dt.datetime | None = None
    divisions: tuple[str, ...] = ()
    held: int = 0
    """The nights so far, where they decide how many count."""
    dates: tuple[dt.date, ...] = ()
    """The nights, if it was asked for night by night."""

    @property
    def podium(self) -> list[StandingLine]:
        return [line for line in self.lines if line.rank and line.rank <= PODIUM]

    @property
    def decided_by_a_final(self) -> bool:
        return any(line.final_total is not None for line in self.lines)

    @property
    def scoring(self) -> Scoring:
        return self.rules.scoring

    @property
    def order(self) -> str:
        return ORDERS[self.scoring.sign < 0]


def show(tx: Transaction, scope: Scope | None = None) -> Standings:
    scope = scope or Scope()
    found = competition(tx, scope)
    if isinstance(found, League):
        whole = of_league(tx, found, scope.last, by_night=scope.by_night)
    elif found:
        whole = of_tournament(tx, found)
    else:
        which = _selection(tx, scope)
        return Field(tx, Rules()).table(tx, period(which.first, which.last), which)
    return whole if scope.group is None else of_group(tx, found, whole, scope.group)


def show_in_full(tx: Transaction, scope: Scope) -> Standings:
    return in_full(tx, show(tx, scope), scope)


def in_full(tx: Transaction, table: Standings, scope: Scope) -> Standings:
    """With what only its document has: the players' ratings, and when it last changed."""
    known = results_table.ratings_now(tx, [line.player_id for line in table.lines])
    lines = (replace(x, rating=known.get(x.player_id)) for x in table.lines)
    found = competition(tx, scope)
    counted: ColumnElement[bool]
    if isinstance(found, Tournament):
        counted = Session.rotation_id.in_(select(Rotation.id).filter_by(tournament_id=found.id))
    else:
        counted = (Selection.of(found, scope.last) if found else _selection(tx, scope)).sessions
    return replace(table, lines=tuple(lines), changed_at=updates.changed_at(tx, counted))


def _selection(tx: Transaction, scope: Scope) -> Selection:
    first, last = (tx.tonight, tx.tonight) if scope.tonight else (scope.first, scope.last)
    return Selection(first, last, scope.tournaments)


def competition(tx: Transaction, scope: Scope) -> Grouped | None:
    if scope.league is not None:
        return lookup.competition(tx, League, scope.league)
    if scope.tournament is not None:
        return lookup.competition(tx, Tournament, scope.tournament)
    return None


class Field:
    """The players that a table may list: it ranks their tallies, and names the lines."""

    def __init__(
        self, tx: Transaction, rules: Rules, guests: Collection[int] | None = None
    ) -> None:
        players = tx.execute(_PLAYERS).all()
        self.rules, self.hidden = rules, tx.hidden_since is not None
        self.names = {player.id: player.name for player in players}
        self.guests = frozenset((p.id for p in players if p.guest) if guests is None else guests)

    def table(self, tx: Transaction, title: str, which: Selection) -> Standings:
        now, before, held = tallies.of(tx, which, self.rules, self.guests)
        return replace(self.standings(title, self.rank(now), before), held=held)

    def rank(self, among: Iterable[Tally]) -> list[Standing]:
        by_name = sorted(among, key=lambda own: name_key(self.names[own.player_id]))
        return rank(by_name, self.rules, self.guests)

    def standings(
        self, title: str, now: Sequence[Standing], before: Sequence[Standing]
    ) -> Standings:
        was = {standing.tally.player_id: standing.rank for standing in before}
        lines = tuple(self._line(standing, was.get(standing.tally.player_id)) for standing in now)
        if _look_level(lines, self.rules.scoring.decimals):
            lines = tuple(replace(line, more_decimals=1) for line in lines)
        return Standings(title, self.rules, lines, self.hidden)

    def _line(self, standing: Standing, was: int | None) -> StandingLine:
        place, own, decided_by = standing
        return StandingLine(
            rank=place,
            player_id=own.player_id,
            name=self.names.get(own.player_id, "?"),
            sessions=own.sessions,
            wins=own.wins,
            rounds=own.rounds,
            points=own.points,
            score=own.score,
            movement=was - place if was and place else None,
            decided_by=decided_by,
            dropped=own.dropped,
            guest=own.player_id in self.guests,
            missed=own.missed,
            nights=own.nights,
            nights_needed=max(0, self.rules.min_nights - own.nights),
        )


def _look_level(lines: Sequence[StandingLine], decimals: int) -> bool:
    scores = [float(line.score) for line in lines if line.rank]
    return any(a != b and round(a, decimals) == round(b, decimals) for a, b in pairwise(scores))


def of_league(
    tx: Transaction, league: League, until: dt.date | None = None, *, by_night: bool = False
) -> Standings:
    """As it stands, or as it stood after the night `until`."""
    which, field = Selection.of(league, until), league_field(tx, league)
    later = select(Result.date).where(
        Selection.of(league).results, Result.date > (until or dt.date.max)
    )
    if league.closed and league.final_table is not None and not tx.scalar(later.limit(1)):
        now, before, guests, _reached = final_tables.read(league.final_table)
        came, field.guests = tallies.sums(tx, which), frozenset(guests)
        nights = {player: own.nights for player, own in came.items()}
        now = [
            x._replace(tally=x.tally._replace(nights=nights.get(x.tally.player_id, 0))) for x in now
        ]
        table = field.standings(league.name, now, before)
    else:
        table = field.table(tx, league.name, which)
    if until:
        table = replace(table, title=f"{league.name} · {period(None, until)}")
    if league.divisions:
        table = _with_divisions(tx, league, table)
    if by_night:
        season = tallies.season(tx, which, field.rules, field.guests)[0]
        lines = (
            replace(x, by_night=nights_of(x, season.nights_of(x.player_id))) for x in table.lines
        )
        dates = tuple(night.date for night in season.nights if night.scores)
        table = replace(table, lines=tuple(lines), dates=dates)
    return table


def nights_of(line: StandingLine, nights: Iterable[NightScore]) -> tuple[NightResult, ...]:
    dropped = set(line.dropped)
    return tuple(
        NightResult(date, place, members, Fraction(points), not dropped.issuperset(sessions), tied)
        for date, place, members, points, sessions, tied in nights
    )


def _with_divisions(tx: Transaction, league: League, table: Standings) -> Standings:
    lines = {line.player_id: line for line in table.lines}
    members = [line.player_id for line in table.lines if line.sessions and not line.guest]
    found = memberships.divisions(tx, league, members)
    for at, (name, players) in enumerate(found.items(), 1):
        ranks = [lines[player].rank for player in players]
        moves = divisions.moves(
            ranks, league.promotions, is_top=at == 1, is_bottom=at == len(found)
        )
        for player, going in zip(players, moves, strict=True):
            lines[player] = replace(lines[player], division=name, going=going)
    return replace(table, lines=tuple(lines.values()), divisions=tuple(found))


def league_field(tx: Transaction, league: League) -> Field:
    """If it was ever closed, its players are guests or members as they were."""
    field = Field(tx, league.rules)
    field.guests |= set(league.guests_at_close or ())
    field.guests -= {line["player_id"] for line in league.final_table or () if not line["guest"]}
    return field


def league_ranking(tx: Transaction, league: League) -> Ranking:
    """From its results."""
    field = league_field(tx, league)
    now, before, _held = tallies.of(tx, Selection.of(league), field.rules, field.guests)
    return Ranking(field.rank(now), before, field.guests, {})


def of_tournament(tx: Transaction, tournament: Tournament, before: int | None = None) -> Standings:
    """As it stands, or as it stood `before` the rotation of that number. Guests are ranked here."""
    if before is None and tournament.finished and tournament.final_table is not None:
        now, earlier, _guests, reached = final_tables.read(tournament.final_table)
    else:
        now, earlier, _guests, reached = tournament_ranking(tx, tournament, before)
    withdrawn = {one.player_id for one in tournament.entrants if one.withdrawn}
    out = {one.player_id for one in tournament.entrants if one.disqualified}
    field = Field(tx, tournament.rules, guests=())
    shown = field.standings(tournament.name, without(now, out), without(earlier, out))

    def marked(line: StandingLine) -> StandingLine:
        stage, total = reached.get(line.player_id, (None, None))
        return replace(
            line,
            withdrawn=line.player_id in withdrawn,
            disqualified=line.player_id in out,
            nights=None,
            stage=stage,
            stage_total=total,
            final_total=total if stage == 0 else None,
        )

    return replace(shown, lines=tuple(map(marked, shown.lines)))


def tournament_ranking(
    tx: Transaction, tournament: Tournament, before: int | None = None
) -> Ranking:
    """From its results, before anyone is disqualified.

    A knockout orders the top, and adds nothing to the scores unless there was no rotation.
    """
    field, rules = Field(tx, tournament.rules, guests=()), tournament.rules
    drawn = [r for r in seatings.rotations_of(tx, tournament) if not before or r.number < before]
    stages = [rotation for rotation in drawn if rotation.knockout]
    qualifying = [rotation for rotation in drawn if not rotation.knockout]
    played = [rotations.played(tx, one, rules.scoring) for one in qualifying or stages]
    latest = max((at for at, rotation in enumerate(played) if rotation.has_begun), default=0)
    if qualifying:
        parts = (played, played[:latest])
        now, earlier = (
            field.rank(rotation_tallies(x, rules, Missed(tournament.missed))) for x in parts
        )
    else:
        now, earlier = field.rank(added_up(played, rules)), []
    reached: dict[int, Reached] = {}
    for rotation in stages:
        if stage := rotations.stage(tx, rotation):
            # A walk-in, or someone whose table was voided, may have no result at all.
            new = {one.player for its in stage for one in its} - {s.tally.player_id for s in now}
            now += (Standing(None, tally(player, (), rules)) for player in sorted(new))
            advance = None if rotation.final else rotation.advance or 1
            earlier, now = now, after_stage(now, stage, advance)
            for one in chain.from_iterable(stage):
                reached[one.player] = Reached(rotation.stage or 0, one.total if one.place else None)
    return Ranking(now, earlier, (), reached)


def of_group(tx: Transaction, competition: Grouped, whole: Standings, group: str) -> Standings:
    """A group's members, in the order of the whole table, and ranked among themselves."""
    name = memberships.named(tx, competition, group)
    if name in whole.divisions:
        lines = [line for line in whole.lines if line.division == name]
    else:
        members = memberships.of(tx, competition)[name]
        lines = [line for line in whole.lines if line.player_id in members]
    ranks = [line.rank for line in lines]
    was = {x.player_id: x.rank + x.movement for x in lines if x.rank and x.movement is not None}
    earlier = sorted(was.values())

    def ranked(line: StandingLine) -> StandingLine:
        place = line.rank and ranks.index(line.rank) + 1
        before = line.player_id in was and earlier.index(was[line.player_id]) + 1
        if line.decided_by in list(TieBreak) and sum(x.score == line.score for x in lines) < 2:
            line = replace(line, decided_by=None)  # Its tie is with someone outside the group.
        return replace(line, rank=place, movement=before - place if before and place else None)

    return replace(whole, title=f"{whole.title} · {name}", lines=tuple(map(ranked, lines)))


def of_groups(tx: Transaction, competition: Grouped, whole: Standings) -> dict[str, Standings]:
    return {
        name: of_group(tx, competition, whole, name) for name in visibility.groups(tx, competition)
    }
