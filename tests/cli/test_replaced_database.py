"""The club's database is deleted, replaced or emptied under a running `serve`."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from sqlalchemy import event

from papayoo_league.club import settings
from papayoo_league.storage.database import Database
from tests.support.clubs import Club, refused
from tests.support.commands import PROJECT, Cli
from tests.support.servers import serving

RELEASED = PROJECT / "tests/releases/1.0.0/club.db"
ADDRESSES = ("api/v1/health", "api/v1/standings", "", "ratings", "tonight")


def statuses(server):
    """Each address is asked several times at once, to reach every pooled connection."""
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda path: requests.get(f"{server.url}/{path}"), ADDRESSES * 4)
        return {answer.status_code for answer in answers}


def adding(server, token, name):
    headers = {"Authorization": f"Bearer {token}"}
    return requests.post(f"{server.api}/players", json={"name": name}, headers=headers).status_code


def deleted_then_restored(cli, other):
    Path(cli.db).unlink()
    cli("restore", other)


REPLACEMENTS = {
    "deleted, then restored": deleted_then_restored,
    "renamed over": lambda cli, other: other.replace(cli.db),
    "overwritten in place": lambda cli, other: shutil.copyfile(other, cli.db),
}


@pytest.mark.parametrize("how", REPLACEMENTS)
def test_the_server_follows_a_new_file(cli, tmp_path, how):
    old, kept = (cli.json(f"token create {name} --role admin")["token"] for name in "AB")
    # Both files get as many writes, so SQLite's count of changes cannot tell them apart.
    other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
    other("record Inès=62 Omar=0 Zoë=188")
    other("token revoke A")
    cli("record Ana=62 Ben=0 Chloé=188")
    with serving(cli.db) as server:
        assert (adding(server, old, "Dev"), statuses(server)) == (201, {200})
        expected = other.json("standings")["items"]
        REPLACEMENTS[how](cli, Path(other.db))
        assert requests.get(f"{server.api}/standings").json()["items"] == expected
        assert "Omar" in requests.get(f"{server.url}/ratings").text
        assert statuses(server) == {200}
        assert (adding(server, old, "Farid"), adding(server, kept, "Gus")) == (401, 201)
        assert "Traceback" not in server.log()
    assert [one["name"] for one in cli.json("player list")["items"]] == [
        "Gus",
        "Inès",
        "Omar",
        "Zoë",
    ]


LOSSES = {
    "no_database": [Path.unlink, lambda path: path.write_bytes(b"")],
    "not_a_database": [lambda path: path.write_text("date,round\n" * 100)],
    "database_damaged": [lambda path: path.write_bytes(path.read_bytes()[:20_000])],
}


def test_a_lost_file_is_a_503_until_it_is_restored(cli, tmp_path):
    token = cli.json("token create A --role admin")["token"]
    cli("record Ana=62 Ben=0 Chloé=188")
    cli("backup", backup := tmp_path / "club.backup")
    with serving(cli.db) as server:
        for code, losses in LOSSES.items():
            for lose in losses:
                assert (statuses(server), adding(server, token, "Dev")) == ({200}, 201)
                lose(Path(cli.db))
                assert (statuses(server), adding(server, token, "Gus")) == ({503}, 503)
                assert requests.get(f"{server.api}/health").json()["code"] == code
                cli("restore --yes", backup)
        assert requests.get(f"{server.api}/standings").json() == cli.json("standings")
        assert "Traceback" not in server.log()


def test_a_file_of_an_earlier_release_is_migrated_under_the_server(cli, tmp_path):
    token = cli.json("token create A --role admin")["token"]
    expected = Cli(shutil.copy(RELEASED, tmp_path / "released.db"))
    expected("club show")
    with serving(cli.db) as server:
        assert (adding(server, token, "Dev"), statuses(server)) == (201, {200})
        shutil.copyfile(RELEASED, cli.db)
        assert statuses(server) == {200}
        assert requests.get(f"{server.api}/standings").json() == expected.json("standings")
        assert adding(server, token, "Gus") == 401
        assert "Traceback" not in server.log()
    assert len(list(tmp_path.glob("club.db.backups/*migration*"))) == 1


@pytest.mark.parametrize("engine", ["postgresql"])
def test_an_emptied_postgresql_database_is_a_503_until_it_is_restored(location, tmp_path):
    cli = Cli(location)
    cli("record Ana=62 Ben=0 Chloé=188")
    cli("backup", backup := tmp_path / "club.backup")
    with serving(location) as server:
        assert statuses(server) == {200}
        database = Database(location)
        with database.engine.begin() as connection:
            connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        database.close()
        assert statuses(server) == {503}
        assert requests.get(f"{server.api}/health").json()["code"] == "no_database"
        cli("restore", backup)
        assert statuses(server) == {200}
        assert requests.get(f"{server.api}/standings").json() == cli.json("standings")


def test_a_file_replaced_while_it_is_being_opened_is_followed(cli, tmp_path):
    other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
    other("club edit --name Lyon")
    database = Database(cli.db)
    event.listen(database.engine, "connect", lambda *_: Path(other.db).replace(cli.db), once=True)
    assert Club(database).read(settings.show).name == "Lyon"
    database.close()


def test_a_file_emptied_in_the_middle_of_a_request_is_refused(cli):
    database = Database(cli.db)
    with refused("database_damaged"), database.reading() as tx:
        Path(cli.db).write_bytes(b"")
        settings.show(tx)
    database.close()
