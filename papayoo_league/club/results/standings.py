"""Standings: of all time, of some dates, of a league or of a tournament."""

import datetime as dt
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy import ColumnElement, Double, cast, func, select, true

from papayoo_league.club import lookup
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import games, seatings
from papayoo_league.club.results import outings, rotation_results
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.dates import check_dates, period
from papayoo_league.rules.games import results_by_player
from papayoo_league.rules.names import name_key
from papayoo_league.rules.scoring import PARTS, Scoring
from papayoo_league.rules.standings import (
    Rules,
    Standing,
    Tally,
    rank,
    tally,
)
from papayoo_league.rules.table import ROUND_POINTS
from papayoo_league.rules.tournaments import Missed, PlayedRotation, after_final, tallies, without
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Player, Result, Tournament
from papayoo_league.storage.transaction import Transaction

DECIMALS = 4
"""Of scores and wins in documents and exports."""


@dataclass(frozen=True)
class Scope:
    """One of a league, a tournament, tonight or a date range. Left empty, it is all time."""

    league: Ref | None = None
    tournament: Ref | None = None
    tonight: bool = False
    first: dt.date | None = None
    last: dt.date | None = None

    def __post_init__(self) -> None:
        dated = self.first is not None or self.last is not None
        if (self.league is not None) + (self.tournament is not None) + self.tonight + dated > 1:
            raise Refusal(
                "invalid_scope", _("Choose one of a league, a tournament, tonight or dates.")
            )
        check_dates(self.first, self.last)


@dataclass(frozen=True)
class StandingLine:
    """A row of standings. `movement` is the places gained in the latest night or rotation."""

    rank: int | None
    player_id: int
    name: str
    sessions: int
    wins: Fraction | float
    rounds: int
    points: int
    score: Fraction
    movement: int | None
    decided_by: str | None
    dropped: tuple[int, ...]
    guest: bool
    missed: int
    withdrawn: bool = False
    disqualified: bool = False


@dataclass(frozen=True)
class Standings:
    title: str
    rules: Rules
    lines: tuple[StandingLine, ...]

    @property
    def scoring(self) -> Scoring:
        return self.rules.scoring


def show(tx: Transaction, scope: Scope | None = None) -> Standings:
    scope = scope or Scope()
    if scope.league is not None:
        return of_league(tx, lookup.competition(tx, League, scope.league))
    if scope.tournament is not None:
        return of_tournament(tx, lookup.competition(tx, Tournament, scope.tournament))
    first, last = (tx.tonight, tx.tonight) if scope.tonight else (scope.first, scope.last)
    return _of_dates(tx, first, last)


class Field:
    """The players that a table may list: it ranks their tallies, and names the lines."""

    def __init__(
        self, tx: Transaction, rules: Rules, guests: Collection[int] | None = None
    ) -> None:
        players = tx.execute(select(Player.id, Player.name, Player.guest)).all()
        self.rules = rules
        self.names = {player.id: player.name for player in players}
        self.guests = {p.id for p in players if p.guest} if guests is None else set(guests)

    def rank(self, tallies: Iterable[Tally]) -> list[Standing]:
        by_name = sorted(tallies, key=lambda tally: name_key(self.names[tally.player_id]))
        return rank(by_name, self.rules, self.guests)

    def standings(self, title: str, now: list[Standing], before: list[Standing]) -> Standings:
        was = {standing.tally.player_id: standing.rank for standing in before}
        lines = tuple(self._line(standing, was.get(standing.tally.player_id)) for standing in now)
        return Standings(title, self.rules, lines)

    def _line(self, standing: Standing, was: int | None) -> StandingLine:
        place, own, decided_by = standing
        return StandingLine(
            rank=place,
            player_id=own.player_id,
            name=self.names[own.player_id],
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
        )


def of_league(tx: Transaction, league: League) -> Standings:
    rules = league.rules
    theirs = league.admits(Result.session_id)
    game_of = {} if league.counts_parts else games.split_ids(tx)
    played = results_table.played(tx, game_of, _dated(league.first_day, league.last_day), theirs)
    latest = {session.session_id for date, session in played if date == played[-1][0]}
    everyone = results_by_player((session for _date, session in played), rules.scoring)
    earlier = {p: [r for r in own if r.session_id not in latest] for p, own in everyone.items()}
    field = Field(tx, rules, league.guests_at_close)
    now = field.rank(tally(player, own, rules) for player, own in everyone.items())
    before = field.rank(tally(player, own, rules) for player, own in earlier.items() if own)
    return field.standings(league.name, now, before)


def of_tournament(tx: Transaction, tournament: Tournament, *, final: bool = True) -> Standings:
    """Guests are ranked here. A `final` adds nothing to the scores: it only orders the top."""
    field = Field(tx, tournament.rules, guests=())
    drawn = seatings.rotations_of(tx, tournament)
    played = [rotation_results.of(tx, rotation) for rotation in drawn if not rotation.final]
    played = [rotation for rotation in played if rotation.sessions]
    withdrawn = {one.player_id for one in tournament.entrants if one.withdrawn}
    out = {one.player_id for one in tournament.entrants if one.disqualified}

    def table(rotations: list[PlayedRotation]) -> list[Standing]:
        return field.rank(tallies(rotations, tournament.rules, Missed(tournament.missed)))

    now = table(played)
    ended = final and drawn and drawn[-1].final and rotation_results.final_totals(tx, drawn[-1])
    now, before = (after_final(now, ended), now) if ended else (now, table(played[:-1]))
    shown = field.standings(tournament.name, without(now, out), without(before, out))
    marked = (
        replace(line, withdrawn=line.player_id in withdrawn, disqualified=line.player_id in out)
        for line in shown.lines
    )
    return replace(shown, lines=tuple(marked))


def _of_dates(tx: Transaction, first: dt.date | None, last: dt.date | None) -> Standings:
    """Plain par needs only sums, which the database does far faster than `tally` could."""
    field = Field(tx, Rules())
    latest = tx.scalar(select(func.max(Result.date)).where(_dated(first, last)))
    whole = _summed(tx, _dated(first, last))
    last_night = _summed(tx, Result.date == latest) if latest else {}
    earlier = [_less(own, last_night.get(player)) for player, own in whole.items()]
    before = field.rank(own for own in earlier if own.sessions)
    return field.standings(period(first, last), field.rank(whole.values()), before)


def _summed(tx: Transaction, which: ColumnElement[bool]) -> dict[int, Tally]:
    query = select(
        Result.player_id,
        func.count(),
        func.sum(cast(Result.weight_top, Double) / Result.weight_bottom).filter(Result.place == 1),
        func.sum(Result.rounds),
        func.sum(Result.points + Result.penalty),
        func.sum(Result.rounds * PARTS // Result.table_size),
    )
    repeats = outings.repeats(tx, which)
    return {
        player: Tally(
            player,
            sessions - repeats[player],
            wins or 0,
            rounds,
            points,
            points - Fraction(ROUND_POINTS * shares, PARTS),
        )
        for player, sessions, wins, rounds, points, shares in tx.connection().execute(
            query.where(which).group_by(Result.player_id)
        )
    }


def _less(whole: Tally, part: Tally | None) -> Tally:
    if part is None:
        return whole
    return Tally(
        whole.player_id,
        whole.sessions - part.sessions,
        whole.wins - part.wins,
        whole.rounds - part.rounds,
        whole.points - part.points,
        whole.score - part.score,
    )


def _dated(first: dt.date | None, last: dt.date | None) -> ColumnElement[bool]:
    # With no condition at all, SQLite reads the table straight through instead of by date.
    if first is None and last is None:
        return true()
    return Result.date.between(first or dt.date.min, last or dt.date.max)
