"""Charts as coordinates in percent, so that they fit any width."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from papayoo_league.club.results.members import RankOnDay
from papayoo_league.club.results.statistics import Outing

MOST_POINTS = 240
MOST_LEVELS = 5


@dataclass(frozen=True)
class Chart:
    points: tuple[tuple[float, float], ...]
    levels: tuple[tuple[int, float], ...]
    """Round values, each with its height."""
    lowest: float
    highest: float
    first: dt.date
    last: dt.date


def of_rating(outings: Sequence[Outing]) -> Chart:
    """Sessions are evenly spaced, since a rating does not move between them."""
    ratings = [outings[0].rating.before, *(one.rating.after for one in outings)]
    lowest, highest = min(ratings), max(ratings)
    step = next(
        (s for s in (10, 20, 50, 100, 200) if (highest - lowest) / s < MOST_LEVELS - 1), 500
    )
    bottom, top = step * math.floor(lowest / step), step * (math.floor(highest / step) + 1)

    def height(rating: float) -> float:
        return round(100 * (top - rating) / (top - bottom), 1)

    last = len(ratings) - 1
    # A long career is thinned out, but keeps its peak and its trough.
    kept = {*range(0, last, math.ceil(last / MOST_POINTS)), last}
    kept |= {ratings.index(lowest), ratings.index(highest)}
    return Chart(
        tuple((round(100 * at / last, 1), height(ratings[at])) for at in sorted(kept)),
        tuple((level, height(level)) for level in range(bottom, top + 1, step)),
        lowest,
        highest,
        outings[0].date,
        outings[-1].date,
    )


def of_ranks(ranks: Sequence[RankOnDay]) -> Chart | None:
    """The first rank is at the top."""
    if len(ranks) < 2:
        return None
    places = [one.rank for one in ranks]
    step = next((s for s in (1, 2, 5, 10, 20, 50, 100) if max(places) / s <= MOST_LEVELS), 500)
    bottom = max(2, step * math.ceil(max(places) / step))

    def height(place: int) -> float:
        return round(100 * (place - 1) / (bottom - 1), 1)

    return Chart(
        tuple((round(100 * at / (len(places) - 1), 1), height(x)) for at, x in enumerate(places)),
        tuple((level, height(level)) for level in sorted({1, *range(step, bottom + 1, step)})),
        min(places),
        max(places),
        ranks[0].date,
        ranks[-1].date,
    )


@dataclass(frozen=True)
class Bars:
    bars: tuple[tuple[float, float], ...]
    """Each one's left edge and height."""
    width: float
    levels: tuple[tuple[int, float], ...]


def of_counts(counts: Sequence[int]) -> Bars:
    highest = max(counts, default=1)
    step = next((s for s in (1, 2, 5, 10, 20, 50, 100) if highest / s <= MOST_LEVELS), 500)
    top, room = step * math.ceil(highest / step), 100 / max(1, len(counts))
    return Bars(
        tuple(
            (round((at + 0.15) * room, 3), round(100 * n / top, 1)) for at, n in enumerate(counts)
        ),
        round(0.7 * room, 3),
        tuple((level, round(100 - 100 * level / top, 1)) for level in range(0, top + 1, step)),
    )
