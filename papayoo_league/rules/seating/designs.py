"""Schedules without a repeat meeting, from finite fields.

Stand the players in rows, one row for each seat at a table and one column for each table. The
tables of a rotation are the parallel lines of one slope. Two lines of different slopes cross once,
so nobody meets twice, provided that the columns are numbered by the elements of a field.
"""

from collections.abc import Sequence
from itertools import product

from papayoo_league.rules.seating.model import Draft


def line_design(sizes: Sequence[int], rotations: int) -> list[Draft]:
    """Up to `rotations` rotations of players 0, 1, 2... None if no field fits the tables."""
    columns, rows, players = len(sizes), max(sizes), sum(sizes)
    prime = next((each for each in range(2, columns + 1) if columns % each == 0), 0)
    degree = next((each for each in range(1, 9) if prime**each == columns), 0)
    if not degree or rows > columns:
        return []
    powers = _powers(prime, degree)
    zero = (0,) * degree
    column_of = {element: number for number, element in enumerate([zero, *powers])}

    def line(slope: int, start: tuple[int, ...]) -> list[int]:
        table = []
        for row in range(rows):
            rise = powers[(slope + row) % len(powers)] if slope and row else zero
            point = tuple((a + b) % prime for a, b in zip(start, rise, strict=True))
            table.append(row * columns + column_of[point])
        return [player for player in table if player < players]

    design = [
        [line(slope, start) for start in column_of] for slope in range(min(rotations, columns))
    ]
    if rotations > columns and players == rows * columns and columns % rows == 0:
        # Players in one row have not met yet, and each row is a smaller field of its own.
        within = line_design([rows] * (columns // rows), rotations - columns) or [
            [list(range(first, first + rows)) for first in range(0, columns, rows)]
        ]
        design += [
            [[row * columns + each for each in table] for row in range(rows) for table in draft]
            for draft in within
        ]
    return design


def _powers(prime: int, degree: int) -> list[tuple[int, ...]]:
    """The non-zero elements of the field of `prime ** degree`, as the powers of one of them.

    Elements are polynomials in x. Try each value for `x ** degree` until the powers of x run
    through them all.
    """
    one = (1,) + (0,) * (degree - 1)
    for carry in product(range(prime), repeat=degree):
        powers = [one]
        for _ in range(prime**degree - 1):
            *lower, top = powers[-1]
            shifted = zip([0, *lower], carry, strict=True)
            powers.append(tuple((a + top * b) % prime for a, b in shifted))
        if powers.pop() == one and len(set(powers)) == len(powers):
            return powers
    raise AssertionError("every finite field has a generator")
