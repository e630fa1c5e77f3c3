"""With no token, a reader gets only results, from the pages, the API and published files."""

import itertools
import re
import shutil
import stat
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.commands import Cli
from tests.support.pages import Visitor
from tests.support.servers import serving

SECRETS = ("Schneider", "Kiki", "Idlemember", "Entrantahead", "Drawnahead", "Moins de 12", "drunk")
NOTED = """
record Schneider=62 Ben=0 Dev=188 --rounds 1
player rename Schneider "Kenza X."
player edit "Kenza X." --alias Kiki
session penalty 1 Ben 20 --reason drunk
player add Idlemember
league create Year
tournament create Cup Ben Dev "Kenza X." --rounds 1
tournament group Cup "Moins de 12 ans" Ben Dev
tournament group Cup Lyon Dev --public
tournament draw Cup
record --table 1 62 0 188
tournament add Cup Entrantahead
tournament create Easter Ben Dev Drawnahead --date 2099-04-01
tournament draw Easter
"""
QUERIES = {
    "players": ["name=schn", "name=kiki", "name=idle"],
    "sessions": ["status=planned", *(f"player={id}" for id in range(1, 7))],
    "standings": ["tournament=1", "tournament=1&group=none", "tournament=2"],
    "predictions": [f"player=1&player={one}&player={id}" for id in range(3, 7) for one in (2, id)],
}


@pytest.fixture
def api(cli):
    for line in NOTED.strip().splitlines():
        cli(f"{line} --yes")
    with closing(Database(cli.db)) as database:
        yield Api(database)


def addresses(app):
    """Every route that takes a GET, with each id that the club has."""
    for rule in app.url_map.iter_rules():
        path = rule.rule.replace("<int:year>-<int:number>-<int:part>", "2099-4-1")
        if "GET" not in rule.methods or "/static/" in path or "/docs" in path:
            continue
        for id, kind in itertools.product("123456", ("csv", "json", "table.csv")):
            address = re.sub(r"<any[^>]*>", kind, re.sub(r"<int[^>]*>", id, path))
            name = address.rpartition("/")[2].partition(".")[0]
            yield from (f"{address}?{query}" for query in ["", *QUERIES.get(name, ())])


def found_in(texts):
    return {(secret, where) for where, text in texts for secret in SECRETS if secret in text}


def crawl(api, **options):
    for address in sorted(set(addresses(api.app))):
        answer = api.client.get(address, **options)
        assert answer.status_code < 500, address
        yield address, answer.data.decode(errors="replace")


def test_no_address_gives_a_planted_secret(api):
    assert found_in(crawl(api)) == set()


def test_a_readers_token_finds_them_all(api):
    headers = {"Authorization": f"Bearer {api.token('reader')}"}
    assert {secret for secret, _where in found_in(crawl(api, headers=headers))} == set(SECRETS)


def test_nor_does_a_published_file(api, cli, tmp_path):
    cli("publish", tmp_path / "site")
    files = [file for file in (tmp_path / "site").rglob("*") if file.is_file()]
    assert found_in((file.name, file.read_text("utf-8")) for file in files) == set()
    assert "Kenza X." in (tmp_path / "site/ratings.html").read_text("utf-8")


def test_nor_does_a_tables_link(api, cli):
    cli("session reopen 1")
    page = Visitor(api.app).get(api.post("/sessions/1/link")["path"])
    assert "20 for Ben" in page.text
    assert "drunk" not in page.html


def test_a_former_name_finds_nobody(api):
    assert api.get("/players?name=schn")["items"] == []
    assert [one["name"] for one in api.get("/players?name=kenza")["items"]] == ["Kenza X."]


def test_a_group_is_shown_once_it_is_made_public(api):
    assert api.get("/tournaments/1")["groups"] == ["Lyon"]
    assert [one["name"] for one in api.get("/standings?tournament=1&group=Lyon")["items"]] == [
        "Dev"
    ]
    api.post("/tournaments/1/groups", {"group": "Lyon", "public": False})
    assert "Lyon" not in api.client.get("/tournaments/1").text


def test_a_future_tournament_says_how_many_have_entered(api):
    assert "3 players have entered" in api.client.get("/tournaments/2").text


def test_search_engines_are_kept_out_until_the_club_asks(api, cli, tmp_path):
    def robots():
        cli("publish", tmp_path / "site")
        sent = {api.client.get(path).headers["X-Robots-Tag"] for path in ("/", "/api/v1/ratings")}
        return sent, 'content="noindex"' in (tmp_path / "site/index.html").read_text("utf-8")

    assert robots() == ({"noindex"}, True)
    cli("club edit --findable")
    assert robots() == ({"all"}, False)
    assert api.client.get("/sign-in").headers["X-Robots-Tag"] == "noindex"


class TestGoingPrivate:
    def is_private(self, cli):
        return cli.json("club show")["private"]

    def test_a_blank_copy_of_a_private_club_is_private(self, cli, tmp_path):
        cli("player add Ana")
        cli("club edit --private")
        website = Cli(tmp_path / "website.db")
        website("token create laptop --role admin")
        website("sync", cli.db)
        assert self.is_private(website)

    def test_it_travels_once_and_going_public_does_not(self, cli, tmp_path):
        cli("player add Ana")
        website = Cli(shutil.copy(cli.db, tmp_path / "website.db"))
        cli("club edit --private")
        website("sync", cli.db)
        assert self.is_private(website)
        website("club edit --public")
        website("sync", cli.db)
        cli("sync", website.db)
        assert (self.is_private(cli), self.is_private(website)) == (True, False)


@pytest.mark.parametrize(("options", "status"), [((), 403), (("--behind-proxy",), 200)])
def test_a_laptop_answers_only_to_its_own_names(cli, options, status):
    with serving(cli.db, *options) as server:

        def asked_as(name):
            with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as line:
                line.request("GET", "/api/v1/players", headers={"Host": name})
                return line.getresponse().status

        assert [asked_as(name) for name in ("localhost:8250", "192.168.1.20", "[::1]")] == [200] * 3
        assert asked_as("rebound.example") == status


def test_only_their_owner_reads_the_database_its_backups_and_its_copies(tmp_path):
    new = Cli(tmp_path / "new.db")
    new("player add Ana")
    new("player add Zoë")
    new("backup", tmp_path / "new.backup")
    made = [Path(new.db), tmp_path / "new.backup", *(tmp_path / "new.db.backups").iterdir()]
    assert [stat.S_IMODE(file.stat().st_mode) for file in made] == [0o600] * 3
