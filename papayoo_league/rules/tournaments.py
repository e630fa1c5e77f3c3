"""What a tournament adds to a league table: missed rotations, and a final."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from papayoo_league.rules.scoring import (
    FIRST_PLACE_POINTS,
    Played,
    Result,
    Scoring,
)
from papayoo_league.rules.standings import Rules, Standing, Tally, results_by_player, tally

FINAL = "final"
USUAL_ROTATIONS = 4
MAX_SEED = 2**53


class Draw(StrEnum):
    MIXED = "mixed"
    SWISS = "swiss"


class Missed(StrEnum):
    """What a rotation scores for someone who entered late or withdrew."""

    WORST = "worst"
    PAR = "par"


@dataclass(frozen=True)
class PlayedRotation:
    """`seated` is everyone who had a table, and `excused` those whose table was voided."""

    sessions: Sequence[Played]
    seated: Collection[int]
    excused: Collection[int] = ()


def tallies(rotations: Sequence[PlayedRotation], rules: Rules, missed: Missed) -> list[Tally]:
    """The figures of everyone who has played. Only `score` takes missed rotations into account."""
    by_rotation = [results_by_player(rotation.sessions, rules.scoring) for rotation in rotations]
    players = {player for results in by_rotation for player in results}
    own: dict[int, list[Result]] = {player: [] for player in players}
    charged: dict[int, list[Result]] = {player: [] for player in players}
    for rotation, results in zip(rotations, by_rotation, strict=True):
        if not results:
            continue
        worst = max(
            (result for theirs in results.values() for result in theirs),
            key=lambda result: rules.scoring.sign * result.score,
        )._replace(session_id=0, win=0)
        for player in players:
            if player in results:
                own[player] += results[player]
            elif player in rotation.excused:
                charged[player].append(_level(worst, rules.scoring))
            elif player not in rotation.seated:
                charged[player].append(
                    worst if missed is Missed.WORST else _level(worst, rules.scoring)
                )
    return [_tally(player, own[player], charged[player], rules) for player in players]


def _level(like: Result, scoring: Scoring) -> Result:
    """An exactly average result, over as many rounds."""
    score = Fraction(FIRST_PLACE_POINTS, 2) if scoring is Scoring.PLACES else Fraction()
    return like._replace(parts_over_par=0, score=score)


def _tally(player: int, own: list[Result], charged: list[Result], rules: Rules) -> Tally:
    with_missed = tally(player, own + charged, rules)
    dropped = tuple(session for session in with_missed.dropped if session)
    return replace(
        tally(player, own, rules), score=with_missed.score, dropped=dropped, missed=len(charged)
    )


def after_final(table: Sequence[Standing], totals: Mapping[int, int]) -> list[Standing]:
    """The final's `totals` decide the top places. Everyone else keeps their order.

    Finalists who end level are placed as they qualified.
    """

    def order(standing: Standing) -> tuple[int, int]:
        return totals[standing.tally.player_id], standing.rank or len(table)

    finalists = sorted((s for s in table if s.tally.player_id in totals), key=order)
    others = [s for s in table if s.tally.player_id not in totals]
    orders, ranks = [order(s) for s in finalists], [s.rank for s in others]
    return [Standing(orders.index(order(s)) + 1, s.tally, FINAL) for s in finalists] + [
        s._replace(rank=s.rank and len(finalists) + ranks.index(s.rank) + 1) for s in others
    ]
