"""What the seating modules share: tables, rotations, constraints, quality and random numbers."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations
from typing import Annotated, TypeVar

Table = tuple[int, ...]
Rotation = tuple[Table, ...]

# A rotation as it is read (lists will do), and as it is worked on.
Tables = Sequence[Sequence[int]]
Draft = list[list[int]]

# A number for each ordered pair of players.
Matrix = list[list[int]]

T = TypeVar("T")


@dataclass(frozen=True)
class Constraints:
    """What a draw must respect. Whatever concerns a player outside the field is ignored.

    `pinned` gives the table number, from 1, of each player who stays at one table. The pairs in
    `apart` never share a table. `names` only serves to word a refusal.
    """

    pinned: Mapping[int, int] = field(default_factory=dict)
    apart: Collection[tuple[int, int]] = ()
    names: Mapping[int, str] = field(default_factory=dict)

    def name(self, player: int) -> str:
        return self.names.get(player, str(player))


UNCONSTRAINED = Constraints()


def passes(table: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each player with their left neighbour."""
    return zip(table, [*table[1:], *table[:1]], strict=True)


def at_short_tables(rotation: Tables) -> list[int]:
    """The players at tables smaller than the rotation's largest."""
    largest = max(map(len, rotation), default=0)
    return [player for table in rotation if len(table) < largest for player in table]


def add_meetings(met: Matrix, rotation: Tables) -> None:
    for table in rotation:
        for one, other in permutations(table, 2):
            met[one][other] += 1


def zeros(players: int) -> Matrix:
    return [[0] * players for _ in range(players)]


def copied(rows: Tables) -> list[list[int]]:
    return [list(row) for row in rows]


class Dice:
    """A random generator on `random()` alone: `shuffle()` may differ across Python versions."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """At most `count` of the items, in a random order."""
        pool = list(items)
        for index in range(min(count, len(pool) - 1)):
            other = index + int(self._random() * (len(pool) - index))
            pool[index], pool[other] = pool[other], pool[index]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))


@dataclass(frozen=True)
class Quality:
    """Lower is better."""

    repeated_neighbours: Annotated[int, "Passes to a left neighbour for a second time"]
    most_meetings: Annotated[int, "The most times that any pair meets"]
    repeat_meetings: Annotated[int, "Meetings beyond each pair's first"]
    odd_table_spread: Annotated[int, "The most turns at odd-sized tables less the fewest"]


def measure(rotations: Sequence[Tables]) -> Quality:
    tables = [table for rotation in rotations for table in rotation]
    neighbours = Counter(pair for table in tables for pair in passes(table))
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    played = Counter(player for table in tables for player in table)
    short = Counter(player for rotation in rotations for player in at_short_tables(rotation))
    turns = [short[player] for player, count in played.items() if count == len(rotations)]
    return Quality(
        repeated_neighbours=neighbours.total() - len(neighbours),
        most_meetings=max(meetings.values(), default=0),
        repeat_meetings=meetings.total() - len(meetings),
        odd_table_spread=max(turns, default=0) - min(turns, default=0),
    )
