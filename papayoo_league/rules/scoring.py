"""What one session is worth in a league table, under each way of scoring."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from papayoo_league.rules.table import ROUND_POINTS

FIRST_PLACE_POINTS = 10
STANDARD_DECIMALS = 9
# Every table size from 3 to 8 divides 840, so par is a whole number of these parts of a point.
PARTS = 840


class Scoring(StrEnum):
    PAR = "par"
    AVERAGE = "average"
    PLACES = "places"
    STANDARD = "standard"

    @property
    def decimals(self) -> int:
        """How many are usually shown."""
        return 1 if self is Scoring.PAR else 2

    @property
    def sign(self) -> int:
        """Multiplying by this puts the best score first: the lowest, except under places."""
        return -1 if self is Scoring.PLACES else 1


@dataclass(frozen=True)
class Played:
    """A session as league tables see it. `totals` include penalties."""

    session_id: int
    players: Sequence[int]
    totals: Sequence[int]
    rounds: int
    weight: Fraction | int
    """Its share of the planned rounds once it is finished, and 0 until then."""
    game_id: int | None = None
    """Where a change of players split a game, the id of its first session."""


class SessionScore(NamedTuple):
    """One player's result in one game. If it was split, `parts` has their points by session."""

    session_id: int
    points: int
    rounds: int
    parts_over_par: int
    win: Fraction | int
    score: Fraction
    parts: tuple[tuple[int, int], ...] = ()

    @property
    def points_by_session(self) -> tuple[tuple[int, int], ...]:
        return self.parts or ((self.session_id, self.points),)


# A season's sessions give the same few scores again and again, and making one is slow.
_fraction = lru_cache(maxsize=8192)(Fraction)


def session_results(played: Played, scoring: Scoring) -> list[SessionScore]:
    """Each seat's result. Equal totals share a place, so a session can have two winners."""
    totals, rounds = played.totals, played.rounds
    par = ROUND_POINTS * rounds * PARTS // len(totals)
    over_par = [total * PARTS - par for total in totals]
    if scoring is Scoring.PLACES:
        scores = [points * played.weight for points in place_points(totals)]
    elif scoring is Scoring.STANDARD:
        scores = standard_scores(totals)
    else:
        parts = PARTS * rounds if scoring is Scoring.AVERAGE else PARTS
        scores = [_fraction(over, parts) for over in over_par]
    best = min(totals)
    return [
        SessionScore(
            played.session_id, total, rounds, over, played.weight if total == best else 0, score
        )
        for total, over, score in zip(totals, over_par, scores, strict=True)
    ]


def place_points(totals: Sequence[int]) -> list[Fraction]:
    """League points by place: 10 down to 0 in even steps, 5 on average. Ties split them."""
    # An opponent beaten counts as two halves, and one tied as one.
    halves = [sum((other > total) + (other >= total) for other in totals) - 1 for total in totals]
    return [Fraction(FIRST_PLACE_POINTS * half, 2 * (len(totals) - 1)) for half in halves]


def standard_scores(totals: Sequence[int]) -> list[Fraction]:
    """Distance from the table's mean, in the table's population standard deviations."""
    players, whole = len(totals), sum(totals)
    # Both are `players` times the real value, which keeps them whole until the root.
    spread = sqrt(players * sum(total * total for total in totals) - whole * whole) or 1.0
    unit = 10**STANDARD_DECIMALS
    return [Fraction(round((players * total - whole) / spread * unit), unit) for total in totals]
