"""Commands as whole processes, against the cost of merely importing click and SQLAlchemy."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from operator import truediv
from statistics import median

from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row, in_turns
from benchmarks.speed.releases import NOW, Release

REPEATS, COMPARED_REPEATS = 15, 25
RECORD_TARGET = 1.4
# By the length of the game. Finishing prints places and ratings, and renews the night's copy.
RECORDS = {"`record` in mid-game": 50, "`record` that finishes the night": 1}
COMPLETING = {
    "_PAPAYOO_LEAGUE_COMPLETE": "bash_complete",
    "COMP_WORDS": "papayoo-league session re",
    "COMP_CWORD": "2",
}


def cpu_seconds(command: Sequence[object], env: Mapping[str, str] | None = None) -> float:
    quiet = subprocess.DEVNULL
    words = list(map(str, command))
    process = subprocess.Popen(words, stdout=quiet, stderr=quiet, env={**os.environ, **(env or {})})
    _pid, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{' '.join(words)} failed")
    return usage.ru_utime + usage.ru_stime


def on(club: Club, *words: object) -> float:
    return cpu_seconds((club.release.program, "--db", club.database, *words))


def baseline(release: Release) -> float:
    return cpu_seconds((release.python, "-c", "import click, sqlalchemy.orm"))


def recorder(club: Club, rounds: int) -> Callable[..., float]:
    names, turn = [item["name"] for item in club.ask("ratings")["items"][:4]], count(50)

    def record() -> float:
        points = (taken := next(turn), 200 - taken, 50, 0)
        scores = (f"{name}={figure}" for name, figure in zip(names, points, strict=True))
        is_first = rounds == 1 or taken == 50
        return on(club, "record", *(("--rounds", rounds) if is_first else ()), *scores)

    return record


def compare(bench: Bench) -> Iterator[Row]:
    for name, rounds in RECORDS.items():
        work: list[Callable[[], float]] = []
        for club in bench.pair(LARGE):
            work += recorder(club, rounds), partial(baseline, club.release)
        seconds = in_turns(lambda measure: measure(), work, COMPARED_REPEATS)
        # Each against the baseline that followed it, since a shared machine's speed drifts.
        first, now = (median(map(truediv, *seconds[n : n + 2])) for n in (0, 2))
        title = f"{name}, against the bare imports"
        yield Row(title, f"{first:.2f}", f"{now:.2f}", str(RECORD_TARGET), now <= RECORD_TARGET)


def rows(small: Club, large: Club) -> Iterator[str]:
    clubs = (small, large)
    recorders = {club: recorder(club, 50) for club in clubs}
    work: dict[str, tuple[Callable[[Club], float], str]] = {
        "`record`": (lambda club: recorders[club](), str(RECORD_TARGET)),
        "`--help`": (lambda club: on(club, "--help"), "0.35"),
        "shell completion": (lambda _club: cpu_seconds([NOW.program], COMPLETING), ""),
        "`standings`": (lambda club: on(club, "standings"), "1.6, 2"),
        "`standings --league`": (
            lambda club: on(club, "standings", "--league", "Season"),
            "1.6, 2",
        ),
        "`export standings`": (lambda club: on(club, "export", "standings"), "1.6, 2"),
    }
    # Everything takes turns, so that a busy moment weighs on all alike.
    baselines, times = [], {(name, club): list[float]() for name in work for club in clubs}
    for _ in range(REPEATS):
        baselines.append(baseline(NOW))
        for name, club in times:
            times[name, club].append(work[name][0](club))
    unit = median(baselines)
    yield f"| CPU, in baselines of {1000 * unit:.0f} ms | Small | Large | At most |"
    yield "|---|--:|--:|--:|"
    for name, (_measure, target) in work.items():
        ratios = (f"{median(times[name, club]) / unit:.2f}" for club in clubs)
        yield f"| {name} | {' | '.join(ratios)} | {target} |"
    growth = median(times["`record`", large]) / median(times["`record`", small])
    yield f"| `record`, large against small | | {growth:.2f} | 1.1 |"
