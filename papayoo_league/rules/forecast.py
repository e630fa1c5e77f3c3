"""What the ratings expect of a session that has not been played yet.

A player's showing is taken as a bell curve around their rating, as wide as the rating's
uncertainty and the luck of the deal together. The best showing wins.
"""

from collections.abc import Sequence
from math import fsum, prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

from papayoo_league.rules.rating import SCALE, Rating, luck
from papayoo_league.rules.table import ROUND_POINTS

# Where a bell curve is sampled, in standard deviations, and the weight of each sample.
_SAMPLES = [(step / 4, NormalDist().pdf(step / 4)) for step in range(-20, 21)]


class Forecast(NamedTuple):
    """A player's expected points a round, and their chance (0 to 1) of winning the session."""

    points: float
    win: float


def forecast(ratings: Sequence[Rating], rounds: int) -> list[Forecast]:
    """Forecast each seat at a table. The points sum to 250 and the chances to 1."""
    wins = winning_chances([_showing(rating, len(ratings), rounds) for rating in ratings])
    return [Forecast(*seat) for seat in zip(_expected_points(ratings), wins, strict=True)]


def chance_ahead(player: Rating, rival: Rating, players: int, rounds: int) -> float:
    """The chance that `player` ends with fewer points than `rival`, a tie counting as half."""
    return (_showing(rival, players, rounds) - _showing(player, players, rounds)).cdf(0)


def winning_chances(showings: Sequence[NormalDist]) -> list[float]:
    """The chance that each of these independent showings is the highest."""
    chances = []
    for seat, own in enumerate(showings):
        rivals = [*showings[:seat], *showings[seat + 1 :]]
        chances.append(
            fsum(
                weight * prod(rival.cdf(own.mean + z * own.stdev) for rival in rivals)
                for z, weight in _SAMPLES
            )
        )
    whole = fsum(chances)
    return [chance / whole for chance in chances]


def _showing(rating: Rating, players: int, rounds: int) -> NormalDist:
    return NormalDist(rating.value, sqrt(rating.variance + luck(players, rounds)))


def _expected_points(ratings: Sequence[Rating]) -> list[float]:
    level = fsum(rating.value for rating in ratings) / len(ratings)
    # Nobody takes fewer than no points, however far above the table they are rated.
    shares = [max(0.0, 1 - (rating.value - level) / SCALE) for rating in ratings]
    whole = fsum(shares)
    return [ROUND_POINTS * share / whole for share in shares]
