"""PostgreSQL as hosting companies offer it: pooled, far away, and with defaults of their own."""

import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from papayoo_league.club.people import players
from papayoo_league.server import THREADS
from papayoo_league.storage import engines, postgresql
from papayoo_league.storage.database import Database, current_revision
from papayoo_league.transfers import verifying
from tests.support import poolers
from tests.support.clubs import Club, refused
from tests.support.commands import PROJECT, Cli
from tests.support.laptops import until
from tests.support.servers import serving

WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"


@pytest.fixture
def engine():
    return "postgresql"


@pytest.fixture(scope="module")
def pooled(cluster):
    """Turns a database's URL into the one that goes through PgBouncer."""
    if poolers.PGBOUNCER is None:
        pytest.skip("PgBouncer is not installed")
    with poolers.pgbouncer(cluster) as port:
        yield lambda url: url.replace(f":{cluster.port}/", f":{port}/")


@pytest.fixture
def relay(cluster, location):
    with closing(poolers.Relay(cluster.port)) as started:
        started.url = location.replace(f":{cluster.port}/", f":{started.port}/")
        yield started


def test_a_club_is_created_scored_imported_and_restored_through_pgbouncer(
    pooled, nowhere, tmp_path
):
    cli = Cli(pooled(nowhere))
    cli("import", PROJECT / "tests/spreadsheets/samples/long.csv")
    cli("backup", tmp_path / "club.backup")
    cli("restore --yes", tmp_path / "club.backup")

    def table(number):
        with closing(Database(cli.db)) as database:
            for _session in range(4):
                Club(database).play(f"Xavier{number}=62 Yann{number}=0 Zoë{number}=188")
                assert current_revision(database) is not None

    with ThreadPoolExecutor() as tables:
        list(tables.map(table, ["Una", "Bis", "Ter"]))
    with closing(Database(cli.db)) as database:
        assert Club(database).read(verifying.verify).rounds == 16 + 12


@pytest.mark.parametrize(("query", "prepares"), [("", True), ("?pgbouncer=true", False)])
def test_with_no_pooler_statements_are_prepared_unless_the_url_names_one(location, query, prepares):
    with closing(Database(location + query)) as database:
        for _poll in range(10):
            prepared = database.poll("SELECT count(*) FROM pg_prepared_statements")
    assert prepared == (int(prepares),)


def test_settings_follow_a_writer_through_pgbouncer_and_stay_with_nobody_else(
    pooled, location, monkeypatch
):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    url = pooled(location)
    with closing(Database(url)) as one, closing(Database(url)) as other:
        with one.writing(), refused("database_busy"), other.writing():
            pass
        with psycopg.connect(url) as first, psycopg.connect(url) as second:
            for stranger in (first, second):
                assert stranger.execute("SHOW lock_timeout").fetchone() == ("0",)


@pytest.mark.parametrize(
    ("query", "code", "named"),
    [
        ("schema=public", "invalid_database", "schema"),
        ("port=five", "invalid_database", "five"),
        ("connect_timeout=soon", "database_unreachable", "soon"),
        ("sslmode=please", "database_unreachable", "please"),
    ],
)
def test_an_option_that_postgresql_does_not_take_is_named(location, query, code, named):
    with refused(code) as caught:
        Database(f"{location}?{query}").exists()
    assert named in caught.value.detail


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_a_writer_that_waited_sees_the_one_before_whatever_the_default(cluster, location, level):
    name = location.rpartition("/")[2]
    cluster.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = '{level}'")
    with closing(Database(location)) as database, ThreadPoolExecutor() as threads:
        with database.writing() as tx:
            players.add(tx, "Ana")
            second = threads.submit(Club(database).write, players.add, "Ben")
            while not (second.done() or tx.connection().exec_driver_sql(WAITING).scalar()):
                time.sleep(0.01)
        second.result()
        assert [one.name for one in Club(database).read(players.search)] == ["Ana", "Ben"]


def test_pages_are_served_after_the_connections_go_silent(club, relay):
    with serving(relay.url) as server, ThreadPoolExecutor(10) as phones:

        def standings(_phone):
            with urllib.request.urlopen(f"{server.url}/standings", timeout=25) as page:
                return page.read().decode()

        standings(0)
        relay.silence()
        club.play("Ana=62 Ben=0 Chloé=188")
        assert all("Chloé" in page for page in phones.map(standings, range(10)))
        assert "Traceback" not in server.log()


def test_a_writer_that_goes_silent_gives_up_and_the_club_is_unlocked(club, relay, monkeypatch):
    with closing(Database(relay.url)) as far:
        assert far.exists()
        monkeypatch.setattr(postgresql, "IDLE_SECONDS", 2)
        with refused("database_unreachable") as caught, far.writing() as tx:
            relay.silence()
            tx.connection().connection.dbapi_connection.patience = 0.1
            players.add(tx, "Ana")
        assert "stopped answering" in caught.value.detail
    club.write(players.add, "Ben")
    assert [one.name for one in club.read(players.search)] == ["Ben"]


def test_a_crowd_fits_a_small_plan_and_is_read_to_while_writers_wait(cluster, club, location):
    club.play("Ana=62 Ben=0 Chloé=188")
    # A superuser is held to no limit.
    cluster.execute("CREATE ROLE small_plan LOGIN CONNECTION LIMIT 20 IN ROLE club")

    def read(_phone):
        current_revision(small)
        with small.reading() as tx:
            tx.connection().exec_driver_sql("SELECT pg_sleep(0.1)")
            return len(players.search(tx))

    with (
        closing(Database(location.replace("//club@", "//small_plan@"))) as small,
        ThreadPoolExecutor(2 * THREADS) as threads,
    ):
        with club.database.writing() as tx:
            writers = [
                threads.submit(Club(small).write, players.add, f"Guest {number}", yes=True)
                for number in range(THREADS)
            ]
            until(lambda: tx.connection().exec_driver_sql(WAITING).scalar())
            assert set(threads.map(read, range(THREADS))) == {3}
        for writer in writers:
            writer.result()
    assert len(club.read(players.search)) == 3 + THREADS


def test_a_writer_in_a_long_queue_is_told_that_the_club_is_busy(club, location, monkeypatch):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.2")

    def add(number):
        with refused("database_busy"):
            Club(other).write(players.add, f"Guest {number}")

    with closing(Database(location)) as other:
        with club.database.writing(), ThreadPoolExecutor(20) as threads:
            list(threads.map(add, range(20)))
        Club(other).write(players.add, "Ana")
    assert [one.name for one in club.read(players.search)] == ["Ana"]


def test_time_in_the_queue_comes_off_a_writers_wait_for_the_lock(database, monkeypatch):
    monkeypatch.setattr(engines, "MOST_WRITERS", 1)
    asked = threading.Event()

    def allowed_milliseconds():
        asked.set()
        with one_at_a_time.writing() as tx:
            setting = "SELECT setting::int FROM pg_settings WHERE name = 'lock_timeout'"
            return tx.connection().exec_driver_sql(setting).scalar()

    with closing(Database(database.location)) as one_at_a_time, ThreadPoolExecutor() as threads:
        with one_at_a_time.writing():
            queued = threads.submit(allowed_milliseconds)
            asked.wait()
            time.sleep(1)
        assert 0 < queued.result() < 1000 * engines.BUSY_SECONDS - 100
