"""Time and memory of moving a club's history, as Markdown: `python -m benchmarks.importing`.

Each figure is of the whole command, as its own process, on a simulated history. Exits with
status 1 if an import misses its target, or if a result is wrong. It needs Linux or macOS.
"""

import argparse
import csv
import datetime as dt
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.ratings.play import play_round

PROGRAM = Path(sys.executable).with_name("papayoo-league")
ROUNDS_A_SESSION = 4
ROUNDS_A_PLAYER = 200
FIRST_NIGHT, NIGHTS = dt.date(2015, 1, 2), 500
IMPORT_SECONDS, IMPORT_MEGABYTES = 20, 400

_FIRST_NAMES = "Ana Benoît Chloé Dev Éloïse Farid Gaëlle Hugo Inès Jean-Luc Karim Léa".split()  # noqa: SIM905
_SYLLABLES = "ba cor del fon gui lam mer nau pic ros tan vil".split()  # noqa: SIM905
_DEALS = 1_000  # For each table size. Playing every round afresh would take minutes.


class Run(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    output: bytes


def similar_names(count: int, rng: Random) -> set[str]:
    """Of a dozen first names and a dozen syllables, so that many look alike."""
    names: set[str] = set()
    while len(names) < count:
        names.add(f"{rng.choice(_FIRST_NAMES)} {''.join(rng.sample(_SYLLABLES, 3)).title()}")
    return names


def history(rounds: int, seed: int = 1) -> Iterator[tuple[object, ...]]:
    """Ten years of weekly nights, in the layout of `export rounds`."""
    rng = Random(seed)
    members = sorted(similar_names(max(8, rounds // ROUNDS_A_PLAYER), rng))
    deals = {n: [play_round([0.5] * n, 0, rng) for _ in range(_DEALS)] for n in (3, 4, 5, 6)}
    sessions = rounds // ROUNDS_A_SESSION
    yield ("date", "session", "round", "player", "points")
    for session in range(sessions):
        date = FIRST_NIGHT + dt.timedelta(weeks=session * NIGHTS // sessions)
        table = rng.sample(members, rng.choice(list(deals)))
        for number in range(1, ROUNDS_A_SESSION + 1):
            points = rng.sample(rng.choice(deals[len(table)]), len(table))
            yield from (
                (date, session + 1, number, *seat) for seat in zip(table, points, strict=True)
            )


def run(database: str, *words: object, program: Path = PROGRAM, most: int = -1) -> Run:
    """A child's peak memory starts at this process's, so read at `most` some of a long output."""
    command = [str(program), "--db", database, "--yes", *map(str, words)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as notes:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=notes)
        _pid, status, usage = os.wait4(process.pid, 0)
        process.returncode, wall = status, time.perf_counter() - start
        output.seek(0)
        notes.seek(0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{notes.read().decode()}")
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(usage.ru_utime + usage.ru_stime, wall, peak, output.read(most))


def measure(rounds: int, folder: Path, database: str, *, workbooks: bool) -> bool:
    def row(work: str, *words: object, database: str = database) -> Run:
        done = run(database, *words)
        figures = f"{done.cpu_seconds:.1f} | {done.wall_seconds:.1f} | {done.megabytes:.0f}"
        print(f"| {rounds:,} | {work} | {figures} |", flush=True)
        return done

    def document(done: Run) -> Any:
        return json.loads(done.output)

    sheet, backup = folder / "history.csv", folder / "club.backup"
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(history(rounds))
    first = row("import", "import", sheet, "--json")
    again = row("import again", "import", sheet, "--json")
    night = run(database, "session", "list", "--date", FIRST_NIGHT, "--json")
    oldest_id = document(night)["items"][0]["id"]
    oldest = document(run(database, "session", "show", oldest_id, "--json"))["rounds"][0]["points"]
    row(
        "correct the oldest round",
        "correct",
        "--session",
        oldest_id,
        "--round",
        1,
        *oldest[1:],
        oldest[0],
    )
    row("verify", "verify")
    row("export rounds as CSV", "export", "rounds", "-o", folder / "rounds.csv")
    if workbooks:
        row("export rounds as XLSX", "export", "rounds", "-o", folder / "rounds.xlsx")
        row("import that XLSX", "import", folder / "rounds.xlsx", database=str(folder / "other.db"))
    row("backup", "backup", backup)
    row("restore", "restore", backup)
    row("undo the import", "import", "--undo", document(first)["id"])
    right = (document(first)["rounds"], document(again)["rounds"]) == (rounds, 0)
    return right and first.cpu_seconds < IMPORT_SECONDS and first.megabytes < IMPORT_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, nargs="+", default=[12_000, 120_000])
    parser.add_argument("--workbooks", action="store_true", help="time XLSX too")
    parser.add_argument("--db", metavar="URL", help="an empty PostgreSQL database, to be filled")
    options = parser.parse_args()
    print("| Rounds | Work | CPU s | Wall s | Peak MB |\n|--:|---|--:|--:|--:|")
    met = []
    for rounds in options.rounds:
        with tempfile.TemporaryDirectory() as name:
            database = options.db or str(Path(name) / "club.db")
            whole = rounds - rounds % ROUNDS_A_SESSION
            met.append(measure(whole, Path(name), database, workbooks=options.workbooks))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
