"""A round takes a fixed, small number of SQL statements, whatever else the club holds."""

from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.pages import Website


@pytest.fixture
def api(cli):
    """Table 1 has played a round, and so has table 2, after it. Two leagues are closed."""
    for year in (2020, 2021):
        cli(f"league create Y{year} --from {year}-01-01 --to {year}-12-31 --yes")
        cli(f"league close Y{year}")
    cli("record Ana=62 Ben=0 Chloé=148 Dev=40")
    cli("record Eve=62 Farid=0 Gus=188")
    with closing(Database(cli.db)) as database:
        yield Api(database)


@contextmanager
def counting(database):
    run = []
    event.listen(database.engine, "before_cursor_execute", lambda *sent: run.append(sent[2]))
    yield run


def test_by_the_api(api):
    api.token("admin")
    with counting(api.database) as run:
        api.post("/sessions/1/rounds", {"scores": [100, 50, 60, 40], "number": 2}, status=201)
    assert 0 < len(run) <= 20


def test_from_a_phone_with_the_page_that_answers_it(api):
    phone = Website(api.database, api.app).visitor()
    form = phone.get(api.post("/sessions/1/link")["path"]).forms[0]
    seats = [name for name in form.fields if name.startswith("points-")]
    hand = form.fields.to_dict() | dict(zip(seats, ("100", "50", "60", "40"), strict=True))
    with counting(api.database) as run:
        receipt = phone.client.post(form.action, data=hand | {"hand": "1", "another": "on"})
    assert receipt.json["outcome"] == "stored"
    assert 0 < len(run) <= 30
