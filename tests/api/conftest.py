import pytest

from papayoo_league.storage.database import Database
from tests.support.api import Api


@pytest.fixture
def api(database):
    """On both engines."""
    return Api(database)


@pytest.fixture
def sqlite_api(cli, clock):
    """For what never reaches the database. It serves the club that `cli` works on."""
    database = Database(cli.db, clock=clock)
    yield Api(database)
    database.close()
