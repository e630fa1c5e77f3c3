"""Elo-style ratings from points: a Kalman update of everyone at one table.

400 rating points are worth one par: a player rated 100 above the table is expected to take a
quarter fewer points than par.

`benchmarks.ratings` measures the alternatives. Retuning the constants gains nothing. The square
root of each round's points gains little, needs rounds that a sheet of totals lacks, and would let a
rating fall after fewer points than expected. A lower start for latecomers helps only where they
really are weaker, and costs about as much where they are not.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from papayoo_league.rules.limits import ROUND_POINTS
from papayoo_league.rules.scoring import Runs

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


class RatingUpdate(NamedTuple):
    """A player's rating after a session, and the points a round that would not have moved it."""

    after: Rating
    expected: float


NEWCOMER = Rating()

# A correction replays years of sessions, and a named tuple's own constructor is twice as slow.
_build = tuple.__new__


def luck(players: int, rounds: int) -> float:
    """The variance, in rating points, that the deal alone gives a session's result."""
    return (SCALE * (1 + 0.12 * (players - 4))) ** 2 / rounds


def rate(before: Sequence[Rating], totals: Sequence[int], rounds: int) -> list[RatingUpdate]:
    """Rate a session from each seat's total over `rounds` rounds."""
    players = len(before)
    par = ROUND_POINTS / players
    noise = luck(players, rounds)
    at_par, drift = par * rounds, DRIFT_PER_ROUND * rounds
    weights, surprises = [], []
    for (value, variance, _), total in zip(before, totals, strict=True):
        weights.append(1 / (variance + noise))
        surprises.append(SCALE * (1 - total / at_par) - value)
    # fsum is exact, so the order of the seats cannot move the last digit.
    all_weight = fsum(weights)
    level = fsum(map(mul, weights, surprises)) / all_weight
    updates = []
    for seat, (value, variance, played) in enumerate(before):
        weight = weights[seat]
        gain = variance * weight
        after = (
            value + gain * (surprises[seat] - level),
            variance * (1 - gain * (1 - weight / all_weight)) + drift,
            played + rounds,
        )
        expected = par * (1 - (value + level) / SCALE)
        updates.append(_build(RatingUpdate, (_build(Rating, after), expected)))
    return updates


def rate_runs(before: Sequence[Rating], runs: Sequence[Runs]) -> list[RatingUpdate]:
    """Rate a game whose players changed: each run in turn, among those who sat for it."""
    ratings, expected = list(before), [0.0] * len(before)
    for run in zip(*runs, strict=True):
        sat = {seat: part for seat, part in enumerate(run) if part}
        [rounds] = {part[0] for part in sat.values()}
        updates = rate([ratings[seat] for seat in sat], [part[1] for part in sat.values()], rounds)
        for seat, update in zip(sat, updates, strict=True):
            ratings[seat] = update.after
            expected[seat] += update.expected * rounds
    return [
        RatingUpdate(new, points / (new.rounds - old.rounds or 1))
        for old, new, points in zip(before, ratings, expected, strict=True)
    ]
