"""What a tournament adds to a league table: missed rotations, and disqualifications."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from papayoo_league.rules.scoring import FIRST_PLACE_POINTS, PARTS, Scoring, SessionScore
from papayoo_league.rules.standings import Rules, Standing, Tally, tally

USUAL_ROTATIONS = 4
MAX_SEED = 2**53
SAME_MEETING = dt.timedelta(days=2)
"""Days of play that are at most this far apart are one meeting, such as a weekend."""


class Draw(StrEnum):
    MIXED = "mixed"
    SWISS = "swiss"


class Missed(StrEnum):
    """What a rotation scores for someone who entered late or withdrew."""

    WORST = "worst"
    PAR = "par"


class TeamScore(StrEnum):
    SUM = "sum"
    MEAN = "mean"


class Absence(NamedTuple):
    """The rounds that someone missed, and what share of their table's game that is."""

    rounds: int
    share: Fraction


@dataclass(frozen=True)
class PlayedRotation:
    """A rotation's results by player. The `seated` had a table; that of the `excused` is over.

    `skipped` holds what a player's table played while they were away.
    """

    results: Mapping[int, Sequence[SessionScore]]
    """A second is a penalty from a table that they left before it began."""
    seated: Collection[int]
    excused: Collection[int]
    skipped: Mapping[int, Absence]
    unpenalised: Sequence[SessionScore]
    """The results of those who played, as they would be with no penalty."""

    @property
    def has_begun(self) -> bool:
        return any(result.rounds for own in self.results.values() for result in own)


def rotation_tallies(
    rotations: Sequence[PlayedRotation], rules: Rules, missed: Missed
) -> list[Tally]:
    """A tally for everyone who has a result. Only `score` takes what was missed into account."""
    scoring = rules.scoring
    by_rotation = [{p: _joined(own, scoring) for p, own in r.results.items()} for r in rotations]
    played = (rotation.unpenalised for rotation in rotations)
    worst = [max(own, key=lambda one: scoring.sign * one.score, default=None) for own in played]

    def tally_of(player: int) -> Tally:
        own, charged, absences = [], [], 0
        for rotation, results, last in zip(rotations, by_rotation, worst, strict=True):
            parts = [results[player]] if player in results else []
            own += parts
            if last:
                whole = Absence(last.rounds, Fraction(1))
                absent = rotation.skipped.get(player) if player in rotation.seated else whole
                if absent:
                    parts.append(_charge(last, absent, scoring, average=missed is Missed.PAR))
                elif player in rotation.excused and not any(part.rounds for part in parts):
                    parts.append(_charge(last, whole, scoring, average=True))
                absences += bool(absent)
            charged += [_joined(parts, scoring)] if parts else []
        scored = tally(player, charged, rules)
        dropped = tuple(session for session in scored.dropped if session)
        return tally(player, own, rules)._replace(
            score=scored.score, dropped=dropped, missed=absences
        )

    return [tally_of(player) for player in {p for results in by_rotation for p in results}]


def added_up(rotations: Sequence[PlayedRotation], rules: Rules) -> list[Tally]:
    """The same with no charge for what was missed, as suits a knockout's stages."""
    players = {player for rotation in rotations for player in rotation.results}
    return [
        tally(player, [one for r in rotations for one in r.results.get(player, ())], rules)
        for player in players
    ]


def _joined(parts: Sequence[SessionScore], scoring: Scoring) -> SessionScore:
    """One result for a rotation. It goes by the session that the player had rounds in."""
    rounds = sum(part.rounds for part in parts)
    over_par = sum(part.parts_over_par for part in parts)
    average = Fraction(over_par, PARTS * (rounds or 1))
    return max(parts, key=lambda part: bool(part.session_id and part.rounds))._replace(
        points=sum(part.points for part in parts),
        rounds=rounds,
        parts_over_par=over_par,
        score=average if scoring is Scoring.AVERAGE else sum((p.score for p in parts), Fraction()),
    )


def _charge(
    worst: SessionScore, absence: Absence, scoring: Scoring, *, average: bool
) -> SessionScore:
    """What an absence scores: its share of the worst result, or of an average one."""
    rounds, share = absence
    if average:
        level = Fraction(FIRST_PLACE_POINTS, 2) if scoring is Scoring.PLACES else 0
        return SessionScore(0, 0, rounds, 0, 0, share * level)
    # Only `average` reads the points over par, and it goes round by round.
    over_par = round(Fraction(rounds * worst.parts_over_par, worst.rounds))
    return SessionScore(0, 0, rounds, over_par, 0, share * worst.score)


def without(table: Sequence[Standing], disqualified: Collection[int]) -> list[Standing]:
    """The disqualified go last, unranked, and those who were below them move up."""
    out = [s for s in table if s.tally.player_id in disqualified]
    return [
        s._replace(rank=s.rank and s.rank - sum(0 < (o.rank or 0) < s.rank for o in out))
        for s in table
        if s.tally.player_id not in disqualified
    ] + [Standing(None, s.tally) for s in out]
