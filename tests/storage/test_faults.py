"""A real process is killed, runs out of room or loses its database, in the middle of its work.

Afterwards the club opens and verifies, and holds each acknowledged round once.
"""

import json
import random
import resource
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import closing

import pytest

from papayoo_league.club import settings
from papayoo_league.club.access import tokens
from papayoo_league.club.play import sessions
from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from papayoo_league.transfers import backups, verifying
from tests.support import postgres
from tests.support.clubs import Club
from tests.support.commands import PROGRAM, PROJECT, Cli, kill_after, process
from tests.support.servers import serving

SHEET = PROJECT / "tests/spreadsheets/samples/long.csv"


def at_version(database, version):
    if database.location.path:
        database.location.path.touch()
    migrating.upgrade(database.engine, database.location, version)


def rounds(club):
    return club.read(verifying.verify).rounds


@pytest.mark.parametrize("statement", ["INSERT INTO rounds", "INSERT INTO results", "UPDATE club"])
def test_a_killed_record_leaves_nothing_of_its_round(club, location, statement):
    club.play("Ana=62 Ben=0 Chloé=188")
    kill_after(statement, location, "record", "Ana=100", "Ben=100", "Zoë=50")
    held = club.read(settings.show)
    assert (rounds(club), held.sessions, held.players) == (1, 1, 3)


# Records round after round, and prints each number once it is acknowledged.
RECORDING = """
import sys
from papayoo_league.club.play import rounds
from papayoo_league.club.play.entries import Entry
from papayoo_league.storage.database import Database

database = Database(sys.argv[1])
for number in range(int(sys.argv[2]), 201):
    with database.writing(role="admin") as tx:
        rounds.add(tx, 1, Entry(scores=[40 + number, 210 - number, 0]), number)
    print(number, flush=True)
"""


def test_kills_at_random_moments_lose_no_acknowledged_round_and_retries_double_none(club, location):
    club.write(sessions.start, ["Ana", "Ben", "Chloé"], sessions.Plan(rounds=200))
    rng, acknowledged = random.Random(9), 0
    for _ in range(5):
        command = [sys.executable, "-c", RECORDING, location, str(acknowledged + 1)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.05))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).split()[-1])
        assert rounds(club) in (acknowledged, acknowledged + 1)
    stored = club.read(sessions.show, 1).rounds
    assert [played.points[0] for played in stored] == list(range(41, 41 + len(stored)))


@pytest.mark.parametrize("version", [None, migrating.VERSIONS[0]], ids=["new", "older"])
def test_processes_that_migrate_at_once_all_get_their_round_in(nowhere, version):
    with closing(Database(nowhere)) as database:
        if version:
            at_version(database, version)
        tables = [(f"Ana {n}=62", f"Ben {n}=0", f"Chloé {n}=188") for n in range(3)]
        writers = [
            subprocess.Popen(
                [PROGRAM, "--db", nowhere, "record", *table], stdout=subprocess.DEVNULL
            )
            for table in tables
        ]
        assert [writer.wait(120) for writer in writers] == [0, 0, 0]
        assert rounds(Club(database)) == 3


def test_a_server_outlives_a_crash_of_postgresql(cluster):
    # A cluster of its own, since other tests are using the shared one.
    with (
        postgres.running_cluster() as own,
        own.club() as url,
        closing(Database(url)) as database,
        serving(url) as server,
    ):
        club = Club(database)
        club.write(sessions.start, ["Ana", "Ben", "Chloé"])
        headers = {
            "Authorization": f"Bearer {club.write(tokens.create, 'App', 'scorer').token}",
            "Content-Type": "application/json",
        }

        def ask(path, body=None):
            request = urllib.request.Request(
                server.api + path, body and json.dumps(body).encode(), headers
            )
            try:
                with urllib.request.urlopen(request, timeout=60) as response:
                    return response.status
            except urllib.error.HTTPError as error:
                with error:
                    return error.code

        def night(number):
            scores = {"number": number, "scores": [62, number, 188 - number]}
            return [ask("/sessions/1/rounds", scores), ask("/standings")]

        assert night(1) == [201, 200]
        own.stop("immediate")
        assert night(2) == [503, 503]
        own.start()
        assert night(2) == [201, 200]
        own.stop()
        own.start()
        assert night(3) == [201, 200]
        assert rounds(club) == 3
        assert "Traceback" not in server.log()


def test_a_killed_import_leaves_nothing_and_can_be_run_again(club, location):
    club.play("Ana=62 Ben=0 Chloé=188")
    kill_after("INSERT INTO results", location, "import", SHEET)
    assert (rounds(club), club.read(settings.show).players) == (1, 3)
    Cli(location)("import", SHEET)
    assert rounds(club) == 17


def test_a_killed_restore_leaves_the_club_as_it_was(club, location, tmp_path):
    club.play("Ana=62 Ben=0 Chloé=188")
    backups.write(club.database, tmp_path / "club.backup")
    club.play("Ana=100 Ben=50 Chloé=100")
    kill_after("INSERT INTO rounds", location, "restore", tmp_path / "club.backup")
    assert rounds(club) == 2
    assert club.play("Ana=10 Ben=40 Chloé=200").id == 3


def test_a_killed_migration_is_done_again_whole(engine, nowhere):
    with closing(Database(nowhere)) as database:
        at_version(database, migrating.VERSIONS[0])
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
    assert '"disk_full"' in with_room(1000, "record", "Ana=100", "Ben=100", "Chloé=50")
    assert '"unwritable_file"' in with_room(len(before) // 2, "backup", file)
    assert (rounds(club), file.read_bytes()) == (1, before)
    assert not list(tmp_path.rglob("*.part"))
