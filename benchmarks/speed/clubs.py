"""The simulated clubs that the speed is measured on."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.importing import history, run

LAST_SEASON = ("--from", "2023-08-01")


@dataclass(frozen=True)
class Club:
    rounds: int
    database: str

    def ask(self, *words: object) -> Any:
        return json.loads(run(self.database, "--json", *words).output)


def build(rounds: int, folder: Path) -> Club:
    """Ten years of nights, with a player for every 200 rounds, and a league of the last year."""
    club, sheet = Club(rounds, str(folder / f"{rounds}.db")), folder / f"{rounds}.csv"
    if not Path(club.database).exists():
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(history(rounds))
        club.ask("import", sheet)
        club.ask("league", "create", "Season", *LAST_SEASON, "--best", 20, "--tie-break", "wins")
    return club


def moved(club: Club, url: str) -> Club:
    """The same club, on PostgreSQL."""
    backup = f"{club.database}.backup"
    club.ask("backup", backup)
    there = Club(club.rounds, url)
    there.ask("restore", backup)
    return there
