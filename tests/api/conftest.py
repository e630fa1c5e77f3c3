import pytest

from papayoo_league.app import create_app
from papayoo_league.storage.database import Database
from tests.support.api import Api


@pytest.fixture(scope="session")
def application():
    return create_app(Database.in_memory(), language="en")


@pytest.fixture
def api(database, application):
    """On both engines."""
    return Api(database, application)


@pytest.fixture
def sqlite_api(cli, clock, application):
    """For what never reaches the database. It serves the club that `cli` works on."""
    database = Database(cli.db, clock=clock)
    yield Api(database, application)
    database.close()
