"""A game as its score sheet has it: lines of points, each for those who sat for it.

Seats are numbered from 0, in the order in which their players came. A seat keeps its number when
others leave or join, so a line never has to be rewritten.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from papayoo_league.rules import limits

T = TypeVar("T")


class Line(NamedTuple):
    """One round, or the totals of several. An annulled round has no points."""

    seats: Sequence[int]
    """Who sat for it, clockwise. `points` are in this order."""
    points: Sequence[int] | None
    totals_of: int | None = None
    """For a line of totals, the number of rounds that it stands for."""

    @property
    def rounds(self) -> int:
        return self.totals_of or 1


class Run(NamedTuple):
    """Successive rounds of the same players, with each seat's points in them."""

    rounds: int
    points: dict[int, int]


class Progress(NamedTuple):
    """A sheet, added up. `totals` and `rounds` are by seat, and leave penalties out.

    An annulled round was dealt, but is not counted.
    """

    dealt: int
    counted: int
    totals: list[int]
    rounds: list[int]
    runs: list[Run]


def dealt(lines: Iterable[Line]) -> int:
    return sum(line.rounds for line in lines)


def progress(seats: int, lines: Sequence[Line]) -> Progress:
    totals, rounds, runs = [0] * seats, [0] * seats, []
    scored = (line for line in lines if line.points)
    for sat, same in groupby(scored, lambda line: frozenset(line.seats)):
        count, points = 0, dict.fromkeys(sat, 0)
        for line in same:
            count += line.rounds
            for seat, taken in zip(line.seats, line.points or (), strict=True):
                points[seat] += taken
        runs.append(Run(count, points))
        for seat, taken in points.items():
            totals[seat] += taken
            rounds[seat] += count
    counted = sum(run.rounds for run in runs)
    return Progress(dealt(lines), counted, totals, rounds, runs)


def places(so_far: Progress, penalties: Sequence[int]) -> list[int | None]:
    """Each seat's place by its whole total, among those who played the most rounds."""
    most = max(so_far.rounds)
    placed = [seat for seat, rounds in enumerate(so_far.rounds) if rounds == most > 0]
    totals = [so_far.totals[seat] + penalties[seat] for seat in placed]
    return spread(limits.places(totals), placed, range(len(penalties)))


def clockwise(seats: int, seated: Sequence[int], lines: Sequence[Line]) -> list[int]:
    """All the seats, as the sheet shows them. Whoever has left stays beside their neighbour."""
    order: list[int] = []
    before: Sequence[int] = ()
    for now in (*(line.seats for line in lines), seated):
        if now != before:
            order = _with_seating(order, before, now)
        before = now
    return order + [seat for seat in range(seats) if seat not in order]


def _with_seating(order: list[int], before: Sequence[int], now: Sequence[int]) -> list[int]:
    """`order`, changed no more than it takes to agree with `now`."""
    # Everyone may be where they were. Otherwise those who came back have moved, or else all have.
    for staying in (order, before, ()):
        kept = [seat for seat in order if seat in staying or seat not in now]
        if [seat for seat in kept if seat in now] == [seat for seat in now if seat in kept]:
            break
    at = len(kept)
    for seat in reversed(now):
        if seat not in kept:
            kept.insert(at, seat)
        at = kept.index(seat)
    return kept


def next_dealer(turn: Sequence[T], due: int, seated: Sequence[T]) -> int:
    """The deal goes clockwise from `turn[due]` to the first who is still among the `seated`."""
    due %= len(turn)
    return next((seated.index(one) for one in [*turn[due:], *turn[:due]] if one in seated), 0)


def spread(values: Sequence[T], seats: Sequence[int], order: Iterable[int]) -> list[T | None]:
    """A line's values for these seats, with None for whoever did not sit for it."""
    by_seat = dict(zip(seats, values, strict=True))
    return [by_seat.get(seat) for seat in order]
