"""Measuring release 1.1.0 and the working tree in turns, and the table that comes of it."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks.speed import clubs, releases
from benchmarks.speed.clubs import Club

Subject = TypeVar("Subject")
Figure = TypeVar("Figure")

HEADER = "| Work | 1.1.0 | Now | Target | Met |\n|---|--:|--:|--:|---|"


class Row(NamedTuple):
    work: str
    first: str
    now: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:-1])} | {'yes' if self.met else '**no**'} |"


@dataclass(frozen=True)
class Bench:
    """`folder` keeps the histories, `scratch` goes with the run, and a load lasts `seconds`."""

    folder: Path
    scratch: Path
    seconds: int

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def club(
        self, rounds: int, release: releases.Release = releases.NOW, *, typed: bool = True
    ) -> Club:
        """A fresh copy of a history, so that no measurement inherits another's rounds."""
        return clubs.build(rounds, self.folder, release, typed=typed).copied(
            self.new_folder() / "club.db"
        )

    def pair(self, rounds: int) -> tuple[Club, Club]:
        """The same history under release 1.1.0, and under the working tree."""
        return self.club(rounds, releases.previous(self.folder)), self.club(rounds)


def in_turns(
    measure: Callable[[Subject], Figure], subjects: Sequence[Subject], repeats: int
) -> list[list[Figure]]:
    """The figures of each subject. They take turns, so that a busy moment weighs on all alike."""
    turns = [[measure(subject) for subject in subjects] for _ in range(repeats)]
    return [list(figures) for figures in zip(*turns, strict=True)]
