import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event

from papayoo_league.presentation import history_words
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import HistoryEntry
from tests.support import postgres
from tests.support.clubs import Clock, Club
from tests.support.commands import Cli

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # What is imported by now stays, and searching it for garbage took a tenth of the tests' time.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PAPAYOO_TESTS_MAY_SKIP") == "no":
        report.outcome = "failed"
    return report


@event.listens_for(HistoryEntry.action, "set")
def _has_words(_entry, action, *_rest):
    """Whatever any test logs, the history must be able to say."""
    assert action in history_words.ACTIONS


class _CompiledSql(dict):
    """SQLAlchemy keeps compiled statements for one engine, and each test opens its own."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


_COMPILED = _CompiledSql()


@event.listens_for(Engine, "engine_connect")
def _compile_once(connection):
    connection.execution_options(compiled_cache=_COMPILED)


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test may reach the club, or depend on the language, of whoever runs it."""
    monkeypatch.setenv("PAPAYOO_DB", str(tmp_path / "club.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PAPAYOO_LANG", "en")


@pytest.fixture(scope="session")
def cluster():
    """A throw-away PostgreSQL cluster on loopback."""
    if postgres.programs() is None:
        pytest.skip("PostgreSQL's server programs (initdb, pg_ctl) are not installed")
    with postgres.running_cluster() as started:
        yield started


@pytest.fixture(scope="session")
def empty_club_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    database = Database(path)
    database.create()
    with database.writing() as tx:
        tx.club.timezone = "Europe/Paris"
    database.close()
    return path


@pytest.fixture(params=["sqlite", "postgresql"])
def engine(request):
    """Tests that use this, or `location`, `database` or `club`, run on both engines."""
    return request.param


@pytest.fixture
def nowhere(engine, request, tmp_path):
    """A path or URL where there is no club yet."""
    if engine == "sqlite":
        yield str(tmp_path / "club.db")
    else:
        with request.getfixturevalue("cluster").database() as url:
            yield url


@pytest.fixture
def location(engine, request, tmp_path, empty_club_file):
    """The path or URL of an empty club in Paris, made by the migrations."""
    if engine == "sqlite":
        yield str(shutil.copy(empty_club_file, tmp_path / "club.db"))
    else:
        with request.getfixturevalue("cluster").club() as url:
            yield url


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(location, clock):
    opened = Database(location, clock=clock)
    yield opened
    opened.close()


@pytest.fixture
def club(database):
    return Club(database)


@pytest.fixture
def cli(tmp_path, empty_club_file):
    """The command, on an empty SQLite club."""
    return Cli(shutil.copy(empty_club_file, tmp_path / "club.db"))
