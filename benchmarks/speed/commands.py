"""Commands as whole processes, against the cost of merely importing click and SQLAlchemy."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from statistics import median

from benchmarks.importing import PROGRAM, run
from benchmarks.speed.clubs import Club

REPEATS = 15
BASELINE = (sys.executable, "-c", "import click, sqlalchemy.orm")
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


def rows(small: Club, large: Club) -> Iterator[str]:
    clubs, turn = (small, large), count(50)
    names = {club: [item["name"] for item in club.ask("ratings")["items"][:4]] for club in clubs}

    def on(club: Club, *words: object) -> float:
        return cpu_seconds((PROGRAM, "--db", club.database, *words))

    def record(club: Club) -> float:
        """The dearest kind: it starts and finishes a session, so it prints places and ratings."""
        points = (taken := next(turn), 200 - taken, 50, 0)
        scores = (f"{name}={figure}" for name, figure in zip(names[club], points, strict=True))
        return on(club, "record", "--rounds", 1, *scores)

    work = {
        "`record`": (record, "1.4"),
        "`--help`": (lambda club: on(club, "--help"), "0.35"),
        "`record --help`": (lambda club: on(club, "record", "--help"), "0.35"),
        "shell completion": (lambda _club: cpu_seconds([PROGRAM], COMPLETING), "0.35"),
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
        baselines.append(cpu_seconds(BASELINE))
        for name, club in times:
            times[name, club].append(work[name][0](club))
    baseline = median(baselines)
    yield f"| CPU, in baselines of {1000 * baseline:.0f} ms | Small | Large | At most |"
    yield "|---|--:|--:|--:|"
    for name, (_measure, target) in work.items():
        ratios = (f"{median(times[name, club]) / baseline:.2f}" for club in clubs)
        yield f"| {name} | {' | '.join(ratios)} | {target} |"
    growth = median(times["`record`", large]) / median(times["`record`", small])
    yield f"| `record`, large against small | | {growth:.2f} | 1.1 |"


def correcting_the_oldest_round(club: Club) -> float:
    """Its median wall seconds as a whole process, so that PostgreSQL's own work counts."""
    seconds = []
    for _ in range(3):
        first, *others = club.ask("session", "show", 1)["rounds"][0]["points"]
        correct = ("correct", "--session", 1, "--round", 1, *others, first)
        seconds.append(run(club.database, *correct).wall_seconds)
    return median(seconds)
