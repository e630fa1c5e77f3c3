"""What a tournament adds to a league table: missed rotations, and a final."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from papayoo_league.rules.scoring import FIRST_PLACE_POINTS, PARTS, Played, Scoring, SessionScore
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
    """A rotation's sessions. The `seated` had a table; that of the `excused` could not play.

    `skipped` holds the rounds that a player's table dealt before they came or after they left.
    """

    sessions: Sequence[Played]
    seated: Collection[int]
    excused: Collection[int]
    skipped: Mapping[int, int]


def tallies(rotations: Sequence[PlayedRotation], rules: Rules, missed: Missed) -> list[Tally]:
    """A tally for everyone who has played. Only `score` takes what was missed into account."""
    scoring = rules.scoring
    by_rotation = [
        {p: _joined(parts, scoring) for p, parts in results_by_player(r.sessions, scoring).items()}
        for r in rotations
    ]
    worst = [max(r.values(), key=lambda one: scoring.sign * one.score) for r in by_rotation]

    def tally_of(player: int) -> Tally:
        own, charged, absences = [], [], 0
        for rotation, results, last in zip(rotations, by_rotation, worst, strict=True):
            parts = [results[player]] if player in results else []
            own += parts
            absent = rotation.skipped.get(player, 0) if player in rotation.seated else last.rounds
            if absent:
                parts.append(_charge(last, absent, scoring, average=missed is Missed.PAR))
            elif not parts and player in rotation.excused:
                parts.append(_charge(last, last.rounds, scoring, average=True))
            charged += [_joined(parts, scoring)] if parts else []
            absences += bool(absent)
        scored = tally(player, charged, rules)
        dropped = tuple(session for session in scored.dropped if session)
        return replace(
            tally(player, own, rules), score=scored.score, dropped=dropped, missed=absences
        )

    return [tally_of(player) for player in {p for results in by_rotation for p in results}]


def _joined(parts: Sequence[SessionScore], scoring: Scoring) -> SessionScore:
    """One result for a rotation, though someone leaving or joining split its session."""
    _ids, points, rounds, over_par, wins, scores = map(sum, zip(*parts, strict=True))
    score = Fraction(over_par, PARTS * rounds) if scoring is Scoring.AVERAGE else Fraction(scores)
    return SessionScore(parts[0].session_id, points, rounds, over_par, wins, score)


def _charge(worst: SessionScore, rounds: int, scoring: Scoring, *, average: bool) -> SessionScore:
    """What missing so many rounds scores: their share of the worst result, or an average one."""
    share = Fraction(rounds, worst.rounds)
    if not average:
        return SessionScore(
            0, 0, rounds, round(share * worst.parts_over_par), 0, share * worst.score
        )
    level = Fraction(FIRST_PLACE_POINTS, 2) if scoring is Scoring.PLACES else 0
    return SessionScore(0, 0, rounds, 0, 0, share * level)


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
