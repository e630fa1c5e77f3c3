"""A long reading holds no writer up, and still sees one state of the club."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import create_engine, event, select

from papayoo_league.club.people import players, roster
from papayoo_league.storage import engines
from papayoo_league.storage.models import Player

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
