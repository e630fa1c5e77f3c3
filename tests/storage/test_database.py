import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from papayoo_league.club.people import players
from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from papayoo_league.storage.location import locate
from papayoo_league.storage.models import Base
from tests.support.clubs import Club, refused
from tests.support.postgres import free_port


def test_the_list_of_versions_is_alembics():
    scripts = ScriptDirectory.from_config(migrating.alembic_config())
    assert tuple(s.revision for s in scripts.walk_revisions())[::-1] == migrating.VERSIONS


def test_the_migrations_build_exactly_the_models(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_only_the_first_create_creates(nowhere):
    with closing(Database(nowhere)) as database:
        assert not database.exists()
        with refused("no_database"), database.reading():
            pass
        assert database.create()
        assert not database.create()
    with closing(Database(nowhere)) as database:
        assert database.exists()


def test_a_block_that_fails_stores_nothing(club):
    def add_then_fail(tx):
        players.add(tx, "Ana")
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        club.write(add_then_fail)
    assert club.read(players.search) == []


def test_a_dry_run_stores_nothing(club):
    with club.database.writing(dry_run=True) as tx:
        assert players.add(tx, "Ana").name == "Ana"
    assert club.read(players.search) == []


def test_the_revision_changes_with_a_write_and_only_then(club):
    first = club.revision()
    club.write(players.search)
    assert club.revision() == first
    club.write(players.add, "Ana")
    assert club.revision() != first


def test_a_second_writer_gives_up_with_a_clear_refusal(club, location, monkeypatch):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    with (
        closing(Database(location)) as other,
        club.database.writing(),
        refused("database_busy"),
        other.writing(),
    ):
        pass


def test_a_newer_version_is_refused_even_by_a_process_that_was_already_running(club, location):
    club.write(players.add, "Ana")
    with club.database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with refused("newer_database"):
        club.write(players.add, "Ben")
    with closing(Database(location)) as fresh, refused("newer_database"):
        fresh.exists()


def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "recipes.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with refused("not_a_database"):
        Database(path).create()
    assert path.read_bytes() == before


def test_a_path_with_url_characters_is_only_a_path(tmp_path):
    path = tmp_path / "club #1 100% ?é.db"
    with closing(Database(path)) as database:
        database.create()
    assert [found.name for found in tmp_path.iterdir()] == [path.name]


def test_an_unreachable_server_is_named_without_its_password():
    url = f"postgresql://club:hunter2@127.0.0.1:{free_port()}/club"
    with refused("database_unreachable") as caught:
        Database(url).exists()
    assert "127.0.0.1" in caught.value.detail
    assert "hunter2" not in caught.value.detail


@pytest.mark.parametrize("where", ["", "mysql://localhost/club", "://", "postgresql://a:b@c:x/d"])
def test_other_urls_are_refused(where):
    with refused("invalid_database"):
        locate(where)


def test_a_commit_that_a_reader_held_up_leaves_no_lock_behind(cli, monkeypatch):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    with closing(Database(cli.db)) as database, closing(sqlite3.connect(cli.db)) as reader:
        club = Club(database)
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM club").fetchall()
        with refused("database_busy"):
            club.record("Ana=62 Ben=0 Dev=188")
        reader.execute("ROLLBACK")
        assert reader.execute("SELECT count(*) FROM rounds").fetchall() == [(0,)]
        assert club.record("Ana=62 Ben=0 Dev=188").rounds_played == 1
