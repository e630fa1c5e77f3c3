"""Standings: of all time, of some dates, of a league or of a tournament."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, pairwise
from typing import Annotated

from sqlalchemy import ColumnElement, func, select, true

from papayoo_league.club import lookup
from papayoo_league.club.access import visibility
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.results import final_tables, rotations
from papayoo_league.club.results.final_tables import Ranking, Reached
from papayoo_league.errors import NotFound, Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.dates import check_dates, period
from papayoo_league.rules.knockouts import after_stage
from papayoo_league.rules.names import name_key, printable
from papayoo_league.rules.scoring import PARTS, Scoring
from papayoo_league.rules.standings import PODIUM, Rules, Standing, Tally, rank, tally
from papayoo_league.rules.tournaments import (
    Missed,
    added_up,
    tallies,
    without,
)
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Player, Result, Session, Tournament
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
    group: str | None = None
    """Of the tournament."""
    tournaments: bool = True
    """Whether their tables count among those of tonight, or of the dates."""

    def __post_init__(self) -> None:
        if self.group is not None and self.tournament is None:
            raise Refusal("invalid_scope", _("A group belongs to a tournament. Say which."))
        dated = self.first is not None or self.last is not None
        if (self.league is not None) + (self.tournament is not None) + self.tonight + dated > 1:
            raise Refusal(
                "invalid_scope", _("Choose one of a league, a tournament, tonight or dates.")
            )
        check_dates(self.first, self.last)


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
        Fraction, "The figure that ranks: lowest first, except under places", {"decimals": DECIMALS}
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
    more_decimals: int = 0
    """Shown beyond the usual, so that scores of different ranks do not look level."""


@dataclass(frozen=True)
class Standings:
    title: str
    rules: Rules
    lines: tuple[StandingLine, ...]
    hidden: bool = False
    """Whether the curtain keeps the latest results out of it."""

    @property
    def podium(self) -> list[StandingLine]:
        return [line for line in self.lines if line.rank and line.rank <= PODIUM]

    @property
    def decided_by_a_final(self) -> bool:
        return any(line.final_total is not None for line in self.lines)

    @property
    def scoring(self) -> Scoring:
        return self.rules.scoring


def show(tx: Transaction, scope: Scope | None = None) -> Standings:
    scope = scope or Scope()
    if scope.league is not None:
        return of_league(tx, lookup.competition(tx, League, scope.league))
    if scope.tournament is not None:
        tournament = lookup.competition(tx, Tournament, scope.tournament)
        whole = of_tournament(tx, tournament)
        return whole if scope.group is None else of_group(tx, tournament, whole, scope.group)
    first, last = (tx.tonight, tx.tonight) if scope.tonight else (scope.first, scope.last)
    field = Field(tx, Rules())
    which = _dated(first, last)
    if not scope.tournaments:
        which &= Result.session_id.not_in(Session.of_tournaments())
    now, before = _now_and_before(tx, field.rules, which)
    return field.standings(period(first, last), field.rank(now), field.rank(before))


class Field:
    """The players that a table may list: it ranks their tallies, and names the lines."""

    def __init__(
        self, tx: Transaction, rules: Rules, guests: Collection[int] | None = None
    ) -> None:
        players = tx.execute(select(Player.id, Player.name, Player.guest)).all()
        self.rules, self.hidden = rules, tx.hidden_since is not None
        self.names = {player.id: player.name for player in players}
        self.guests = {p.id for p in players if p.guest} if guests is None else set(guests)

    def rank(self, tallies: Iterable[Tally]) -> list[Standing]:
        by_name = sorted(tallies, key=lambda own: name_key(self.names[own.player_id]))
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
        )


def _look_level(lines: Sequence[StandingLine], decimals: int) -> bool:
    scores = [float(line.score) for line in lines if line.rank]
    return any(a != b and round(a, decimals) == round(b, decimals) for a, b in pairwise(scores))


def of_league(tx: Transaction, league: League) -> Standings:
    if league.closed and league.final_table is not None:
        ranking = final_tables.read(league.final_table)
    else:
        ranking = league_ranking(tx, league)
    return Field(tx, league.rules, ranking.guests).standings(league.name, *ranking[:2])


def league_ranking(tx: Transaction, league: League) -> Ranking:
    """From its results. If it was ever closed, its players are guests or members as they were."""
    theirs = _dated(league.first_day, league.last_day) & league.admits(Result.session_id)
    now, before = _now_and_before(tx, league.rules, theirs)
    field = Field(tx, league.rules)
    field.guests |= set(league.guests_at_close or ())
    field.guests -= {line["player_id"] for line in league.final_table or () if not line["guest"]}
    return Ranking(field.rank(now), field.rank(before), field.guests, {})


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
        now, earlier = (field.rank(tallies(x, rules, Missed(tournament.missed))) for x in parts)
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


def of_group(tx: Transaction, tournament: Tournament, whole: Standings, group: str) -> Standings:
    """A group's members, in the tournament's order, and ranked among themselves."""
    groups = visibility.groups(tx, tournament)
    name = next((g for g in groups if name_key(g) == name_key(group)), None)
    if name is None:
        hints = [_("Its groups are {names}.").format(names=listing(groups))]
        sentence = _("{tournament} has no group {group}.")
        detail = sentence.format(tournament=tournament.name, group=printable(group[:80]))
        raise NotFound("not_found", detail, hints=hints if groups else [])
    members = {one.player_id for one in tournament.entrants if name in (one.groups or ())}
    lines = [line for line in whole.lines if line.player_id in members]
    ranks = [line.rank for line in lines]
    ranked = (replace(x, rank=x.rank and ranks.index(x.rank) + 1, movement=None) for x in lines)
    return replace(whole, title=f"{whole.title} · {name}", lines=tuple(ranked))


def _now_and_before(
    tx: Transaction, rules: Rules, which: ColumnElement[bool]
) -> tuple[Iterable[Tally], Iterable[Tally]]:
    """Each player's tally of these results, and what it was before the latest night among them."""
    latest = tx.scalar(select(Result.date).where(which).order_by(Result.date.desc()).limit(1))
    last_night = which & (Result.date == latest)
    if rules == Rules(min_sessions=rules.min_sessions):
        # Plain par needs only sums, which the database does far faster than `tally` could.
        whole, last = _summed(tx, which), _summed(tx, last_night)
        earlier = [_less(own, last.get(player)) for player, own in whole.items()]
        return whole.values(), [own for own in earlier if own.sessions]
    scores = results_table.scores(tx, rules.scoring, which)
    now = {player: tally(player, own, rules) for player, own in scores.items()}
    before = dict(now)
    for player, own in results_table.scores(tx, rules.scoring, last_night).items():
        before[player] = tally(player, scores[player][: -len(own)], rules)
    return now.values(), before.values()


def _summed(tx: Transaction, which: ColumnElement[bool]) -> dict[int, Tally]:
    query = select(
        Result.player_id,
        func.count().filter(Result.rounds > 0),
        func.count().filter(Result.win),
        func.sum(Result.rounds),
        func.sum(Result.points + Result.penalty),
        func.sum(Result.par),
    )
    return {
        player: Tally(player, sessions, wins, rounds, points, points - Fraction(par, PARTS))
        for player, sessions, wins, rounds, points, par in tx.connection().execute(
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
