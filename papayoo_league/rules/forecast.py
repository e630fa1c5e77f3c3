"""What the ratings expect of a session that has not been played yet.

A player's showing is taken as a bell curve around their rating, as wide as the rating's
uncertainty and the luck of the deal together. The best showing wins.
"""

from collections.abc import Sequence
from math import fsum, prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

from papayoo_league.rules.limits import ROUND_POINTS
from papayoo_league.rules.rating import SCALE, Rating, luck

# Totals bunch up towards zero, so a favourite wins more often than a plain bell curve says. This
# power of the expected share allows for it: in simulated clubs 1 was too timid and 0.5 too bold.
_BEND = 0.75

# Where a bell curve is sampled, in standard deviations, and the weight of each sample.
_SAMPLES = [(step / 4, NormalDist().pdf(step / 4)) for step in range(-20, 21)]


class Forecast(NamedTuple):
    """A player's expected points a round, and their chance (0 to 1) of winning the session."""

    points: float
    win: float


def forecast(ratings: Sequence[Rating], rounds: int) -> list[Forecast]:
    """Forecast each seat at a table. The points sum to 250 and the chances to 1."""
    shares = _shares_of_par(ratings)
    noise = luck(len(ratings), rounds)
    showings = [
        NormalDist(-SCALE * share**_BEND / _BEND, sqrt(rating.variance + noise))
        for rating, share in zip(ratings, shares, strict=True)
    ]
    return [
        Forecast(ROUND_POINTS * share / fsum(shares), win)
        for share, win in zip(shares, _winning_chances(showings), strict=True)
    ]


def chance_ahead(player: Rating, rival: Rating, players: int, rounds: int) -> float:
    """The chance that `player` ends with fewer points than `rival`, a tie counting as half."""
    spread = sqrt(player.variance + rival.variance + 2 * luck(players, rounds))
    return NormalDist(rival.value, spread).cdf(player.value)


def _shares_of_par(ratings: Sequence[Rating]) -> list[float]:
    level = fsum(rating.value for rating in ratings) / len(ratings)
    # Nobody takes fewer than no points, however far above the table they are rated.
    return [max(0.0, 1 - (rating.value - level) / SCALE) for rating in ratings]


def _winning_chances(showings: Sequence[NormalDist]) -> list[float]:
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
