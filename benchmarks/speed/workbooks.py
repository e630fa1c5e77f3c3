"""The small history as a workbook, against the same rows as CSV."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.speed.clubs import SMALL, Club
from benchmarks.speed.comparing import Bench, Row, in_turns

REPEATS = 5
TARGETS = {"Exporting": 6, "Importing": 1.2}


def compare(bench: Bench) -> Iterator[Row]:
    turns = in_turns(partial(_ratios, bench), bench.pair(SMALL), REPEATS)
    for work, target in TARGETS.items():
        first, now = (median(ratios[work] for ratios in its) for its in turns)
        title = f"{work} the small history as XLSX, against CSV"
        yield Row(title, f"{first:.2f}", f"{now:.2f}", str(target), now <= target)


def _ratios(bench: Bench, club: Club) -> dict[str, float]:
    folder = bench.new_folder()
    files = [folder / "rounds.xlsx", folder / "rounds.csv"]
    runs = {
        "Exporting": [club.run("export", "rounds", "-o", file) for file in files],
        "Importing": [replace(club, database=f"{file}.db").run("import", file) for file in files],
    }
    return {work: xlsx.cpu_seconds / csv.cpu_seconds for work, (xlsx, csv) in runs.items()}
