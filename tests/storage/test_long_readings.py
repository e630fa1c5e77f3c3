"""The readings that hold no writer up, and still see one state of the club."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from sqlalchemy import create_engine, event, select, text

from papayoo_league.club.people import players, roster
from papayoo_league.storage import engines, glances, right_of_way
from papayoo_league.storage.models import Player

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"

on_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    """A writer that has to wait fails."""
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.2")


@pytest.fixture
def three(club):
    club.record("Ana=50 Ben=100 Dev=100")
    return club


def names(tx):
    return sorted(roster.all_names(tx).values())


def test_a_write_commits_during_a_reading_at_length_which_does_not_see_it(three, database):
    with database.reading_at_length() as tx:
        half_read = tx.connection().execute(select(Player.name).order_by(Player.id))
        assert half_read.fetchone() == ("Ana",)
        three.write(players.rename, "Dev", "Zoë")
        assert half_read.all() == [("Ben",), ("Dev",)]
        assert names(tx) == ["Ana", "Ben", "Dev"]
    assert three.read(names) == ["Ana", "Ben", "Zoë"]


@on_sqlite
def test_with_no_room_for_a_copy_the_club_itself_is_read(three, database, monkeypatch):
    def cramped():
        line = sqlite3.connect("")
        line.execute("PRAGMA max_page_count = 2")
        return line

    monkeypatch.setattr(
        engines, "scratch_engine", lambda: create_engine("sqlite://", creator=cramped)
    )
    with database.reading_at_length() as tx:
        assert tx.connection().engine is database.engine
        assert names(tx) == ["Ana", "Ben", "Dev"]


def test_a_write_commits_during_a_glance_which_never_mixes_two_states(three, database, engine):
    with database.glancing() as tx:
        assert names(tx) == ["Ana", "Ben", "Dev"]
        three.write(players.rename, "Dev", "Zoë")
        if engine == "sqlite":
            with pytest.raises(glances.Overtaken):
                names(tx)
        else:
            assert names(tx) == ["Ana", "Ben", "Dev"]
    three.write(players.rename, "Ana", "Anna")


@on_sqlite
def test_a_glance_gives_up_a_long_query_and_leaves_nothing_behind(three, database, monkeypatch):
    monkeypatch.setattr(glances, "QUERY_SECONDS", 0)
    with pytest.raises(glances.TooLong), database.glancing() as tx:  # noqa: PT012
        half_read = tx.connection().execute(select(Player.name))
        half_read.fetchone()
        tx.execute(text(ENDLESS))
    counting = text(ENDLESS.replace("FROM n)", "FROM n WHERE i < 50000)"))
    assert three.read(lambda tx: tx.scalar(counting)) == 50_000
    three.write(players.rename, "Dev", "Zoë")


@on_sqlite
def test_readers_pause_during_a_write_unless_it_is_a_long_one(three, database, monkeypatch):
    def glance():
        with database.glancing() as tx:
            return names(tx)

    with ThreadPoolExecutor() as pool:
        monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 0)
        with database.writing() as tx:
            tx.get(Player, 3).name = "Eva"
            assert pool.submit(glance).result(30) == ["Ana", "Ben", "Dev"]
        monkeypatch.setattr(right_of_way, "LONGEST_SECONDS", 30)
        with database.writing():
            paused = [pool.submit(glance), pool.submit(list, database.right_of_way.giving("row"))]
            assert not wait(paused, timeout=0.1).done
    assert [one.result() for one in paused] == [["Ana", "Ben", "Eva"], ["r", "o", "w"]]


def test_a_round_is_stored_while_a_reader_waits_for_the_clubs_settings(three, database):
    waiting, go_on = threading.Event(), threading.Event()

    def pause(*_query):
        waiting.set()
        go_on.wait()

    def read():
        with database.reading_at_length() as tx:
            event.listen(tx.connection(), "before_cursor_execute", pause)
            return tx.club.id

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read)
        try:
            assert waiting.wait(30)
            pool.submit(three.record, "Ana=0 Ben=0 Dev=250").result(30)
        finally:
            go_on.set()
    assert reader.result() == 1
