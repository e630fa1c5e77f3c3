"""What one session is worth in a league table, under each way of scoring."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from papayoo_league.rules.games import Progress, Run, places
from papayoo_league.rules.limits import ROUND_POINTS

FIRST_PLACE_POINTS = 10
STANDARD_UNIT = 10**9
# Every table size from 3 to 8 divides 840, so par is a whole number of these parts of a point.
PARTS = 840


class Scoring(StrEnum):
    CHALLENGE = "challenge"
    """A league's alone. It scores nights, and its sessions are worth their par."""
    PAR = "par"
    AVERAGE = "average"
    PLACES = "places"
    STANDARD = "standard"

    @property
    def decimals(self) -> int:
        """How many are usually shown."""
        return 1 if self in (Scoring.PAR, Scoring.CHALLENGE) else 2

    @property
    def sign(self) -> int:
        """Multiplying by this puts the best score first: the lowest, unless points are earned."""
        return -1 if self in (Scoring.PLACES, Scoring.CHALLENGE) else 1


SESSION_SCORINGS = tuple(one for one in Scoring if one is not Scoring.CHALLENGE)

Runs = Sequence[Sequence[int] | None]
"""For each run of a game, a player's rounds and points in it, or None if they were away."""


class SeatResult(NamedTuple):
    """A player's part in one game. Someone who has only a penalty on its sheet has no rounds."""

    seat: int
    rounds: int
    points: int
    penalty: int
    par: int
    """Of the rounds that they sat for, in `PARTS` of a point."""
    place: int | None
    win: bool
    # Their points under `places`, as a fraction. They are 0 until the game is finished.
    places_top: int
    places_bottom: int
    standard: int
    """Their score under `standard`, in `STANDARD_UNIT`s."""
    runs: Runs | None
    """None if everyone on the sheet played all of it."""


class SessionScore(NamedTuple):
    """A player's result in one game, under one scoring. `points` include penalties."""

    session_id: int
    points: int
    rounds: int
    parts_over_par: int
    win: int
    score: Fraction
    runs: Runs | None = None


def seat_results(so_far: Progress, penalties: Sequence[int], weight: Fraction) -> list[SeatResult]:
    """The results of those who played or have a penalty.

    `weight` is the share of the game that was played once it is finished, and 0 until then.
    """
    placed, runs = places(so_far, penalties), so_far.runs
    seats = [seat for seat, rounds in enumerate(so_far.rounds) if rounds or penalties[seat]]
    is_unbroken = len(runs) == 1 and len(runs[0].points) == len(seats)
    totals = [points + extra for points, extra in zip(so_far.totals, penalties, strict=True)]
    contenders = [total for total, place in zip(totals, placed, strict=True) if place]
    (top, bottom), is_won = weight.as_integer_ratio(), gives_a_win(weight)
    results = []
    for seat in seats:
        own = [run for run in runs if seat in run.points]
        total, rounds, place = totals[seat], so_far.rounds[seat], placed[seat]
        field = contenders if place else _shared_totals(own, penalties) or [total]
        # Whoever alone played the most is first, though there is nobody to beat.
        halves, most = (1, 1) if place and len(field) == 1 else _halves_won(total, field)
        counted = so_far.counted or 1
        results.append(
            SeatResult(
                seat,
                rounds,
                so_far.totals[seat],
                penalties[seat],
                sum(ROUND_POINTS * PARTS * run.rounds // len(run.points) for run in own),
                place,
                place == 1 and is_won,
                FIRST_PLACE_POINTS * halves * top * rounds,
                most * bottom * counted,
                round(_standard_score(total, field) * STANDARD_UNIT * (rounds / counted)),
                None if is_unbroken else [_part_in(run, seat) for run in runs],
            )
        )
    return results


def gives_a_win(weight: Fraction) -> bool:
    """A game that is cut short gives its win if at least half was played."""
    return 2 * weight.numerator >= weight.denominator


def _shared_totals(runs: Sequence[Run], penalties: Sequence[int]) -> list[int]:
    """The totals over these runs of those who sat for all of them."""
    return [
        extra + sum(run.points[seat] for run in runs)
        for seat, extra in enumerate(penalties)
        if runs and all(seat in run.points for run in runs)
    ]


def _part_in(run: Run, seat: int) -> list[int] | None:
    return [run.rounds, run.points[seat]] if seat in run.points else None


def _halves_won(total: int, field: Sequence[int]) -> tuple[int, int]:
    """Two halves for an opponent beaten and one for a tie, out of how many. Alone, it is even."""
    halves = sum((other > total) + (other >= total) for other in field) - 1
    return (halves, 2 * (len(field) - 1)) if len(field) > 1 else (1, 2)


def _standard_score(total: int, field: Sequence[int]) -> float:
    """Distance from the field's mean, in its population standard deviations."""
    players, whole = len(field), sum(field)
    # Both are `players` times the real value, which keeps them whole until the root.
    spread = sqrt(players * sum(one * one for one in field) - whole * whole) or 1.0
    return (players * total - whole) / spread


# A season's sessions give the same few scores again and again, and making one is slow.
_fraction = lru_cache(maxsize=8192)(Fraction)


def score_of(
    scoring: Scoring, over_par: int, rounds: int, top: int, bottom: int, standard: int
) -> Fraction:
    """A session's score, from the figures of its `SeatResult`."""
    if scoring is Scoring.PLACES:
        return _fraction(top, bottom)
    if scoring is Scoring.STANDARD:
        return Fraction(standard, STANDARD_UNIT)
    return _fraction(over_par, PARTS * (rounds or 1) if scoring is Scoring.AVERAGE else PARTS)


def lead(points: int, runs: Runs | None, other_points: int, other_runs: Runs | None) -> int | None:
    """How far one player ended ahead of another over the rounds that they shared, if any."""
    if runs is None or other_runs is None:
        return other_points - points
    pairs = list(zip(runs, other_runs, strict=True))
    if not any(own and other for own, other in pairs):
        return None
    points -= sum(own[1] for own, other in pairs if own and not other)
    return other_points - sum(other[1] for own, other in pairs if other and not own) - points
