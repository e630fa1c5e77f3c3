"""Syncing one night into a history, against restoring that history."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.importing import run
from benchmarks.speed.clubs import Club
from papayoo_league import writes
from papayoo_league.club.access.policy import Role
from papayoo_league.club.competitions import nights
from papayoo_league.club.play import rounds
from papayoo_league.club.play.entries import Entry
from papayoo_league.confirmations import Answers
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction

REPEATS = 3
PLAYERS = 40


def rows(clubs: dict[str, Club], folder: Path) -> Iterator[str]:
    measured = [_seconds(club, folder) for club in clubs.values()]
    yield f"| CPU, s | {' | '.join(clubs)} |\n|---|{'--:|' * len(clubs)}"
    for work in measured[0]:
        yield f"| {work} | {' | '.join(f'{one[work]:.1f}' for one in measured)} |"


def _seconds(club: Club, folder: Path) -> dict[str, float]:
    other, stick = Club(club.rounds, str(folder / "other.db")), folder / "stick.backup"
    shutil.copy(club.database, other.database)
    _play_a_night(other)
    other.ask("backup", stick)
    work = {"Sync one night": "sync", "Restore the same file": "restore"}
    times: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(REPEATS):
        for name, command in work.items():
            target = shutil.copy(club.database, folder / "target.db")
            times[name].append(run(str(target), "--yes", command, stick).cpu_seconds)
    return {name: median(seconds) for name, seconds in times.items()}


def _play_a_night(club: Club) -> None:
    present = [line["player_id"] for line in club.ask("ratings")["items"][:PLAYERS]]

    def play(tx: Transaction) -> None:
        for table in nights.seat(tx, present).rotations[0].tables:
            for taken in range(50, 54):
                points = [taken, 200 - taken, 50, 0]
                rounds.add(tx, table.session_id or 0, Entry(scores=points))

    with closing(Database(club.database)) as database:
        writes.run(database, play, "benchmark", Role.ADMIN, Answers(yes_to_all=True))
