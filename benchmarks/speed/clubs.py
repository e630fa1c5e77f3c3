"""The simulated clubs that the speed is measured on."""

import csv
import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.importing import Run, history, run
from benchmarks.speed import releases
from benchmarks.speed.releases import NOW, Release
from benchmarks.speed.typed import as_if_typed

SMALL, LARGE = 12_000, 120_000
LAST_SEASON = ("--from", "2023-08-01")


@dataclass(frozen=True)
class Club:
    """A database, and the release whose program is run on it."""

    rounds: int
    database: str
    release: Release = NOW

    def run(self, *words: object, most: int = -1) -> Run:
        return run(self.database, *words, program=self.release.program, most=most)

    def ask(self, *words: object) -> Any:
        return json.loads(self.run("--json", *words).output)

    def copied(self, path: Path) -> "Club":
        return replace(self, database=str(shutil.copy(self.database, path)))


def sheet(rounds: int, folder: Path) -> Path:
    """Ten years of nights as CSV, with a player for every 200 rounds."""
    path = folder / f"{rounds}.csv"
    if not path.exists():
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(history(rounds))
    return path


def build(rounds: int, folder: Path, release: Release = NOW, *, typed: bool = True) -> Club:
    """That sheet, `typed` in or imported under release 1.1.0, and a league of the last year.

    The working tree upgrades a copy, as it would a real club.
    """
    name = f"{'typed' if typed else 'imported'}-{rounds}.db"
    previous = releases.previous(folder)
    old = Club(rounds, str(folder / previous.name / name), previous)
    if not Path(old.database).exists():
        old.ask("import", sheet(rounds, folder))
        if typed:
            as_if_typed(old.database)
        old.ask("league", "create", "Season", *LAST_SEASON, "--best", 20, "--tie-break", "wins")
    new = Club(rounds, str(folder / name))
    if release == NOW and not Path(new.database).exists():
        shutil.copy(old.database, new.database)
        new.ask("verify")
    return new if release == NOW else old


def moved(club: Club, url: str) -> Club:
    """The same club, on PostgreSQL."""
    backup = f"{club.database}.backup"
    club.ask("backup", backup)
    there = replace(club, database=url)
    there.ask("restore", backup)
    return there
