"""Correcting the oldest round, which rewrites every later rating, on both engines."""

from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from benchmarks.speed import clubs
from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row, in_turns
from tests.support import postgres

REPEATS = 3
TARGET = 1.5


def compare(bench: Bench) -> Iterator[Row]:
    if not postgres.programs():
        return
    with ExitStack() as stack:
        cluster = stack.enter_context(postgres.running_cluster(durable=True))
        pair = bench.pair(LARGE)
        moved = [clubs.moved(club, stack.enter_context(cluster.database())) for club in pair]
        cluster.execute("CHECKPOINT")  # Or the server would still be writing out what was moved.
        seconds = list(map(median, in_turns(wall_seconds, [*pair, *moved], REPEATS)))
    sides = list(zip(seconds[2:], seconds[:2], strict=True))
    first, now = (f"{there / here:.1f} ({there:.1f} s against {here:.1f})" for there, here in sides)
    work = "Correcting the oldest round on PostgreSQL, against SQLite"
    yield Row(work, first, now, str(TARGET), sides[1][0] <= TARGET * sides[1][1])


def wall_seconds(club: Club) -> float:
    """Of the whole command, so that PostgreSQL's own work counts."""
    first, *others = club.ask("session", "show", 1)["rounds"][0]["points"]
    return club.run("correct", "--session", 1, "--round", 1, *others, first).wall_seconds
