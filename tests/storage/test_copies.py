import shutil
import sqlite3
from contextlib import closing

import pytest

from papayoo_league.club import settings
from papayoo_league.club.people import players
from papayoo_league.club.settings import ClubChanges
from papayoo_league.storage import auto_backups, migrating
from papayoo_league.storage.database import Database
from tests.support.clubs import refused
from tests.support.commands import process

pytestmark = pytest.mark.parametrize("engine", ["sqlite"])


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "club.db.backups"


def ask(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchone()[0]


def players_in(folder):
    return [ask(file, "SELECT count(*) FROM players") for file in sorted(folder.glob("*"))]


def test_each_night_is_copied_once_as_it_was_before_its_first_write(club, clock, folder):
    club.write(players.add, "Ana")
    clock.wait(hours=8)  # 04:00 is still the same night.
    club.write(players.add, "Ben")
    clock.wait(hours=2)
    club.write(players.add, "Chloé")
    assert players_in(folder) == [0, 2]


def test_a_read_a_dry_run_and_a_refusal_make_no_copy(club, folder):
    club.write(players.search)
    with club.database.writing(dry_run=True) as tx:
        players.add(tx, "Ana")
    with refused("wrong_total"):
        club.record("Ana=1 Ben=2 Chloé=3")
    assert not folder.exists()


def test_a_write_larger_than_the_cache_is_copied_without_waiting_for_itself(
    club, folder, monkeypatch
):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    with club.database.writing() as tx:
        tx.club.name = "x" * 5_000_000
    assert (tx.notes, players_in(folder)) == ([], [0])


def test_only_the_last_few_are_kept_and_other_files_are_left(club, clock, folder):
    folder.mkdir()
    (own := folder / "club-before-night-mine.db").touch()
    for night in range(auto_backups.KEPT["night"] + 2):
        club.write(players.add, f"Guest {night}")
        clock.wait(days=1)
    own.unlink()
    assert players_in(folder) == list(range(2, auto_backups.KEPT["night"] + 2))


def test_a_folder_that_has_gone_warns_once_and_stops_nothing(club, clock, folder, tmp_path, caplog):
    (stick := tmp_path / "stick").mkdir()
    club.write(settings.edit, ClubChanges(backup_folder=str(stick)))
    assert players_in(stick) == [0, 0]
    shutil.rmtree(stick)
    clock.wait(days=1)
    club.write(players.add, "Ana")
    club.write(players.add, "Ben")
    assert caplog.text.count(str(stick)) == 1
    assert (players_in(folder), stick.exists()) == ([0], False)


def test_scoring_goes_on_when_no_copy_can_be_made(club, folder):
    folder.touch()
    assert "No automatic copy" in process("player add Ana").stderr
    assert len(club.read(players.search)) == 1


def test_a_database_is_copied_before_it_is_migrated_or_is_not_migrated(engine, tmp_path, folder):
    version = "SELECT version_num FROM alembic_version"
    (path := tmp_path / "club.db").touch()
    with closing(Database(path)) as database:
        migrating.upgrade(database.engine, database.location, migrating.VERSIONS[0])
        folder.touch()
        with refused("copy_failed"), database.reading():
            pass
        folder.unlink()
        with database.reading():
            pass
    [copy] = folder.iterdir()
    assert (ask(copy, version), ask(path, version)) == (
        migrating.VERSIONS[0],
        migrating.VERSIONS[-1],
    )
