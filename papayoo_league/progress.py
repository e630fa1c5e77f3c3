"""How far a long piece of work has got, for whoever wants to show it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class _Step:
    words: str = ""
    done: int = 0
    total: int = 0


step = _Step()
"""Of the latest loop in this process. Only a command reads it, and it does one thing at a time."""


def counting(words: str, items: Iterable[T], total: int) -> Iterator[T]:
    step.words, step.total = words, total
    for step.done, item in enumerate(items):
        yield item
    step.total = 0
