"""Prints Markdown: the working tree beside release 1.1.0, and then its own further tables.

It needs Linux, a clone with its history, and PostgreSQL's server for the figures that name it.
"""

import argparse
import compileall
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed import (
    clubs,
    commands,
    comparing,
    correcting,
    growing,
    names,
    releases,
    serving,
    strangers,
    survey,
    syncing,
)
from benchmarks.speed.comparing import Bench, Row
from tests.support import postgres

SIZES = {"Small": clubs.SMALL, "Large": clubs.LARGE}

COMPARISONS: dict[str, Callable[[Bench], Iterable[Row]]] = {
    "rounds": growing.compare_rounds,
    "sync": syncing.compare,
    "lists": growing.compare_lists,
    "publish": growing.compare_publishing,
    "strangers": strangers.compare,
    "night": serving.compare_nights,
    "league": serving.compare_league_tables,
    "record": commands.compare,
    "correct": correcting.compare,
    "names": names.compare,
}


def _histories(bench: Bench) -> dict[str, clubs.Club]:
    return {size: bench.club(rounds) for size, rounds in SIZES.items()}


def _server(bench: Bench) -> Iterator[str]:
    with ExitStack() as stack:
        served = {f"{size}, SQLite": club for size, club in _histories(bench).items()}
        if postgres.programs():
            cluster = stack.enter_context(postgres.running_cluster(durable=True))
            for size, club in _histories(bench).items():
                url = stack.enter_context(cluster.database())
                served[f"{size}, PostgreSQL"] = clubs.moved(club, url)
        columns = [serving.figures(club, bench.seconds) for club in served.values()]
    yield f"| | {' | '.join(served)} |\n|---|{'--:|' * len(served)}"
    for row in columns[0]:
        yield f"| {row} | {' | '.join(column[row] for column in columns)} |"


TABLES: dict[str, Callable[[Bench], Iterable[str]]] = {
    "commands": lambda bench: commands.rows(*_histories(bench).values()),
    "survey": lambda bench: survey.rows(
        {"Typed": bench.club(clubs.LARGE), "Imported": bench.club(clubs.LARGE, typed=False)}
    ),
    "server": _server,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="the length of each busy night")
    parser.add_argument("--folder", type=Path, help="keep the histories here, and reuse them")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=["comparison", *COMPARISONS, *TABLES],
        default=["comparison", *TABLES],
        help="the whole comparison, some of its rows, or some of the further tables",
    )
    options = parser.parse_args()
    wanted = {*options.only, *(COMPARISONS if "comparison" in options.only else ())}
    # As installing does. Without it, each command might compile its own source again.
    for package in ("papayoo_league", "cli"):
        compileall.compile_dir(releases.ROOT / package, quiet=1)
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        folder = Path(options.folder or scratch).resolve()
        bench = Bench(folder, Path(scratch).resolve(), options.seconds)
        if compared := [compare for name, compare in COMPARISONS.items() if name in wanted]:
            releases.previous(folder)
            print(comparing.HEADER)
            _print(row for compare in compared for row in compare(bench))
        for name, table in TABLES.items():
            if name in wanted:
                _print(table(bench))


def _print(lines: Iterable[object]) -> None:
    for line in lines:
        print(line, flush=True)
    print()


if __name__ == "__main__":
    main()
