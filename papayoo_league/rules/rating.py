"""Elo-style ratings from points: a Kalman update of everyone at one table.

400 rating points are worth one par: a player rated 100 above the table is expected to take a
quarter fewer points than par.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from papayoo_league.rules.table import ROUND_POINTS

SCALE = 400.0
DRIFT_PER_ROUND = 5.0
PROVISIONAL_BELOW_ROUNDS = 40


class Rating(NamedTuple):
    value: float = 1500.0
    variance: float = 140.0**2
    rounds: int = 0

    @property
    def uncertainty(self) -> float:
        return sqrt(self.variance)

    @property
    def provisional(self) -> bool:
        return self.rounds < PROVISIONAL_BELOW_ROUNDS


class Change(NamedTuple):
    """A player's rating after a session, and the points a round that would have left it as it was."""

    after: Rating
    expected: float


NEWCOMER = Rating()


def luck(players: int, rounds: int) -> float:
    """The variance, in rating points, that the deal alone gives a session's result."""
    return (SCALE * (1 + 0.12 * (players - 4))) ** 2 / rounds


def rate(before: Sequence[Rating], totals: Sequence[int], rounds: int) -> list[Change]:
    """Rate a session from each seat's total over `rounds` rounds."""
    players = len(before)
    par = ROUND_POINTS / players
    noise = luck(players, rounds)
    weights = [1 / (rating.variance + noise) for rating in before]
    surprises = [
        SCALE * (1 - total / (par * rounds)) - rating.value
        for rating, total in zip(before, totals, strict=True)
    ]
    # fsum is exact, so the order of the seats cannot move the last digit.
    all_weight = fsum(weights)
    level = fsum([w * e for w, e in zip(weights, surprises, strict=True)]) / all_weight
    changes = []
    for (value, variance, played), weight, surprise in zip(before, weights, surprises, strict=True):
        gain = variance * weight
        after = Rating(
            value + gain * (surprise - level),
            variance * (1 - gain * (1 - weight / all_weight)) + DRIFT_PER_ROUND * rounds,
            played + rounds,
        )
        changes.append(Change(after, par * (1 - (value + level) / SCALE)))
    return changes
