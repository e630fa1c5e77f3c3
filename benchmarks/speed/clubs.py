"""The simulated clubs that the speed is measured on."""

import csv
import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks.importing import Run, history, run
from benchmarks.speed.releases import NOW, Release

SMALL, LARGE = 12_000, 120_000
LAST_SEASON = ("--from", "2023-08-01")


@dataclass(frozen=True)
class Club:
    """A database, and the release whose program is run on it."""

    rounds: int
    database: str
    release: Release = NOW

    def run(self, *words: object) -> Run:
        return run(self.database, *words, program=self.release.program)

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


def build(rounds: int, folder: Path, release: Release = NOW) -> Club:
    """That sheet as `release` imports it, and a league of the last year."""
    home = folder if release == NOW else folder / release.name
    club = Club(rounds, str(home / f"{rounds}.db"), release)
    if not Path(club.database).exists():
        club.ask("import", sheet(rounds, folder))
        club.ask("league", "create", "Season", *LAST_SEASON, "--best", 20, "--tie-break", "wins")
    return club


def moved(club: Club, url: str) -> Club:
    """The same club, on PostgreSQL."""
    backup = f"{club.database}.backup"
    club.ask("backup", backup)
    there = replace(club, database=url)
    there.ask("restore", backup)
    return there
