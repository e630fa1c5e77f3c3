"""A real process is killed, or runs out of room, in the middle of its work."""

import resource
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from papayoo_league.club import backups, settings, verifying
from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from tests.support.clubs import Club
from tests.support.commands import PROJECT, Cli, process

SHEET = PROJECT / "tests/sheets/samples/long.csv"

# The real command, which kills itself once the database has run a statement that starts so.
DYING = """
import os, signal, sys
from sqlalchemy import Engine, event
from papayoo_cli.main import main

start = sys.argv.pop(1)

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if statement.lstrip().startswith(start):
        os.kill(os.getpid(), signal.SIGKILL)

main()
"""


def kill_after(statement, location, *words):
    command = [sys.executable, "-c", DYING, statement, "--db", location, "--yes", *map(str, words)]
    assert subprocess.run(command, capture_output=True).returncode == -signal.SIGKILL


def rounds(club):
    return club.read(verifying.verify).rounds


def test_a_killed_import_leaves_nothing_and_can_be_run_again(club, location):
    club.play("Ana=62 Ben=0 Chloé=188")
    kill_after('INSERT INTO "results"', location, "import", SHEET)
    assert (rounds(club), club.read(settings.show).players) == (1, 3)
    Cli(location)("import", SHEET)
    assert rounds(club) == 17


def test_a_killed_restore_leaves_the_club_as_it_was(club, location, tmp_path):
    club.play("Ana=62 Ben=0 Chloé=188")
    backups.write(club.database, tmp_path / "club.backup")
    club.play("Ana=100 Ben=50 Chloé=100")
    kill_after('INSERT INTO "rounds"', location, "restore", tmp_path / "club.backup")
    assert rounds(club) == 2
    assert club.play("Ana=10 Ben=40 Chloé=200").id == 3


def test_a_killed_migration_is_done_again_whole(engine, nowhere):
    with closing(Database(nowhere)) as database:
        if database.location.path:
            database.location.path.touch()
        migrating.upgrade(database.engine, database.location, migrating.VERSIONS[0])
        kill_after("CREATE TABLE imported_sessions", nowhere, "standings")
        Cli(nowhere)("import", SHEET)
        assert rounds(Club(database)) == 16


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_full_disk_spoils_neither_the_club_nor_the_last_backup(club, location, tmp_path):
    club.play("Ana=62 Ben=0 Chloé=188")
    backups.write(club.database, file := tmp_path / "club.backup")
    before = file.read_bytes()
    (sheet := tmp_path / "long.csv").write_text(
        "date,round,Ana,Ben,Chloé\n" + "2025-03-07,1,62,10,178\n" * 1000, encoding="utf-8"
    )

    def with_room(room, *words):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        done = process("--json --db", location, *words, preexec_fn=limit)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stdout

    assert '"disk_full"' in with_room(len(before), "import", sheet)
    assert '"unwritable_file"' in with_room(len(before) // 2, "backup", file)
    assert (rounds(club), file.read_bytes()) == (1, before)
    assert not list(tmp_path.rglob("*.part"))
