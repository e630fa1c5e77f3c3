"""Seeded random numbers that are the same on every machine."""

import random
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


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
