"""`sync URL`, and a laptop that keeps its website current. All servers are on loopback."""

import gzip
import io
import random
import shutil
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest
from flask import Flask
from sqlalchemy import event
from werkzeug import Response

from papayoo_league.app import create_app
from papayoo_league.storage.database import Database
from papayoo_league.sync import digests, payloads, syncing, websites
from papayoo_league.sync.websites import link_to
from papayoo_league.web import club_website
from papayoo_league.web.laptop import Laptop
from tests.support import pages
from tests.support.api import Api
from tests.support.clubs import Club, refused
from tests.support.commands import Cli, process
from tests.support.halls import served
from tests.support.servers import serving
from tests.sync.test_files import FIRST, edited, seen


@pytest.fixture
def site(cli, tmp_path):
    """The hosted copy of the club that `cli` works on."""
    cli(FIRST)
    copy = Cli(shutil.copy(cli.db, tmp_path / "site.db"))
    copy.token = copy.json("token create laptop --role admin")["token"]
    return copy


@contextmanager
def hosting(site, meddle=lambda app: app):
    with closing(Database(site.db)) as database, served(meddle(create_app(database))) as url:
        yield url


def test_both_directions_between_sqlite_and_a_real_server_on_either_engine(cli, location, tmp_path):
    laptop, site = Cli(tmp_path / "laptop.db"), Cli(location)
    laptop(FIRST)
    token = site.json("token create laptop --role admin")["token"]
    with serving(location) as server:
        line = f"sync {server.url}/organiser --token {token}"
        assert laptop.json(f"{line} --dry-run")["sent"]["rounds"] == 1
        assert site.json("session list")["items"] == []
        laptop(line)
        site("player rename Dev Devi")
        laptop("record 10 20 30 190")
        done = laptop.json(line)
    assert (done["players"]["changed"], done["sent"]["rounds"], done["conflicts"]) == (1, 1, 0)
    assert seen(site) == seen(laptop)
    assert laptop.json("token list")["items"] == []


def test_a_club_past_the_servers_usual_limit_on_bodies_is_sent(cli, site, monkeypatch):
    noise = random.Random(1).randbytes(10 * 2**20).hex()
    monkeypatch.setattr(digests, "MOST_PARTS", 0)
    edited(cli.db, f"CREATE TABLE ballast AS SELECT x'{noise}' AS noise")
    cli("record 10 20 30 190")
    with serving(site.db) as server:
        assert cli.json(f"sync {server.url} --token {site.token}")["sent"]["rounds"] == 1


def test_a_conflict_is_on_both_and_is_settled_on_either(cli, site, monkeypatch):
    monkeypatch.setenv("PAPAYOO_TOKEN", site.token)
    cli("correct --session 1 --round 1 Ana=52 Ben=10")
    site("correct --session 1 --round 1 Ana=42 Ben=20")
    with hosting(site) as url:
        done = cli.json("sync", url)
        assert (done["conflicts"], done["sent"]["conflicts"]) == (1, 1)
        site("conflict resolve 1 --keep ours")
        done = cli.json("sync", url)
    assert (done["conflicts"], done["sent"]["conflicts"]) == (0, 0)
    assert seen(cli) == seen(site)


def test_only_an_admins_token_of_this_club_syncs(cli, site, tmp_path):
    scorer = site.json("token create tablet --role scorer")["token"]
    stranger = Cli(tmp_path / "stranger.db")
    stranger(FIRST)
    with hosting(site) as url:
        assert cli.problem("sync", url)["code"] == "token_needed"
        assert cli.problem("sync --token wrong", url)["code"] == "invalid_token"
        assert cli.problem(f"sync --token {scorer}", url)["code"] == "forbidden"
        assert cli.problem(f"sync --token {site.token}", f"{url}/x")["code"] == "not_a_website"
        assert stranger.problem(f"sync --token {site.token}", url)["code"] == "other_club"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" scores.example.org/ ", "https://scores.example.org"),
        ("https://example.org/papayoo/organiser/sync?lang=fr", "https://example.org/papayoo"),
        ("http://localhost:8250/api/v1", "http://localhost:8250"),
        ("société.example", "https://société.example"),
        ("http://[::1]:8250", "http://[::1]:8250"),
        ("http://example.org", "insecure_url"),
        ("http://127.0.0.1.example.org", "insecure_url"),
        ("http://localhost@example.org", "invalid_url"),
        ("ftp://example.org", "invalid_url"),
        ("https://example.org:port", "invalid_url"),
    ],
)
def test_a_token_goes_only_to_https_or_to_this_machine(typed, url):
    if "://" in url:
        assert link_to(typed, "secret").url == url
    else:
        with refused(url):
            link_to(typed, "secret")


def test_unless_the_user_insists():
    assert link_to("http://example.org", "secret", insecure=True).url == "http://example.org"


def test_no_redirect_is_followed_and_no_proxy_gets_a_plain_request(cli, site, monkeypatch):
    asked = []

    def elsewhere(environ, start_response):
        asked.append(environ["PATH_INFO"])
        return Response("")(environ, start_response)

    with (
        served(elsewhere) as other,
        served(Response(status=307, headers={"Location": other})) as url,
    ):
        monkeypatch.setenv("http_proxy", other)
        monkeypatch.setenv("no_proxy", "")
        assert cli.problem(f"sync --token {site.token}", url)["code"] == "redirected"
    assert asked == []


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (
            lambda body: Response([body[:300]], headers={"Content-Length": len(body)}),
            "website_unreachable",
        ),
        (
            lambda body: Response(iter([b""]), headers={"Content-Length": 999}),
            "website_unreachable",
        ),
        (lambda body: Response(body[:300]), "damaged_backup"),
        (lambda body: Response("<h1>The town hall's wifi</h1>"), "not_a_backup"),
        (lambda body: Response(iter([b""]), headers={"Content-Length": 2**30}), "file_too_large"),
        (lambda body: Response("Bad gateway", 502), "website_unreachable"),
        (lambda body: Response("Slow down", 429), "website_unreachable"),
    ],
)
def test_a_connection_cut_on_the_way_back_changes_nothing_here(cli, site, answer, code):
    def meddle(app):
        def cutting(environ, start_response):
            is_the_copy = environ["PATH_INFO"].endswith(("/copy", "/excerpt"))
            chosen = answer(Response.from_app(app, environ).data) if is_the_copy else app
            return chosen(environ, start_response)

        return cutting

    cli("record 10 20 30 190")
    site("player rename Dev Devi")
    before = seen(cli)
    with hosting(site, meddle) as url:
        problem = cli.problem(f"sync --token {site.token}", url)
    assert (problem["code"], seen(cli)) == (code, before)
    assert "This copy's changes did reach it." in problem["hints"]
    with hosting(site) as url:
        cli(f"sync --token {site.token}", url)
    assert seen(cli) == seen(site)


def test_the_api_takes_a_plain_backup_and_gives_a_copy_with_no_access_in_it(cli, site, tmp_path):
    cli("record 10 20 30 190")
    cli("backup", tmp_path / "stick")
    key = site.json("link --session 1 --url https://example.org")["path"].partition("key=")[2]
    with closing(Database(site.db)) as database:
        api = Api(database)
        sent = {
            "data": (tmp_path / "stick").read_bytes(),
            "content_type": "application/octet-stream",
        }
        assert api.post("/sync", **sent)["rounds"] == 1
        assert api.problem("POST", "/sync", **sent | {"data": b"x"})["code"] == "not_a_backup"
        copy = gzip.decompress(api.send("GET", "/sync/copy").data)
    assert b"[10,20,30,190]" in copy
    assert key.encode() not in copy


def test_a_small_file_that_unpacks_past_the_limit_is_refused(cli, monkeypatch):
    monkeypatch.setattr(syncing, "MAX_BYTES", 2**20)
    packed = io.BytesIO(gzip.compress(bytes(2**22)))
    with refused("file_too_large"), payloads.unpacked(Database(cli.db), packed, "it"):
        pass


def test_a_laptop_keeps_the_website_current_and_scoring_never_waits(
    cli, site, tmp_path, monkeypatch
):
    monkeypatch.setattr(club_website, "SECONDS_BETWEEN_LOOKS", 0.05)
    network, reached, asked = threading.Event(), threading.Event(), []

    def meddle(app):
        def stalling(environ, start_response):
            asked.append(environ["REQUEST_METHOD"])
            if environ["PATH_INFO"].endswith(("/copy", "/excerpt")):
                reached.set()
                network.wait(60)
            return app(environ, start_response)

        return stalling

    def is_behind():
        return Club(database).read(laptop.is_behind)

    def until(condition):
        assert any(condition() or time.sleep(0.05) for _look in range(1200))

    with hosting(site, meddle) as url, closing(Database(cli.db)) as database:
        laptop = club_website.ClubWebsite(Flask("laptop"), database)
        laptop.remember(link_to(url, site.token))
        stop = laptop.keep_current()
        try:
            assert reached.wait(60)
            cli("record 10 20 30 190")
            assert is_behind()
            network.set()
            site("player rename Dev Devi")
            until(lambda: not is_behind() and seen(site) == seen(cli))
            until(lambda: asked[-6:] == ["GET"] * 6)
            site("token revoke laptop")
            until(lambda: laptop.standing.next_try)
        finally:
            stop.set()
            network.set()
    cli("backup", tmp_path / "stick")
    assert site.token.encode() not in (tmp_path / "stick").read_bytes()
    assert (tmp_path / "club.db.website").stat().st_mode & 0o077 == 0


def test_it_keeps_trying_while_there_is_no_network(cli, site):
    with hosting(site) as url:
        pass
    with closing(Database(cli.db)) as database:
        laptop = club_website.ClubWebsite(Flask("laptop"), database)
        laptop.remember(link_to(url, site.token))
        laptop.catch_up()
        assert (laptop.standing.failure.code, laptop.standing.next_try) == (
            "website_unreachable",
            None,
        )


def test_the_desk_reads_the_club_in_one_transaction_at_a_time(cli, site):
    """A second would wait for a writer, who waits for the first."""
    with closing(Database(cli.db)) as database:
        app, at_once = create_app(database), []
        Laptop(app, 8250, phones_in=False, has_desk=True)
        laptop = club_website.ClubWebsite(app, database)
        laptop.remember(link_to("https://example.org", site.token))
        admin = pages.Website(database, app).visitor("admin")
        pool = database.engine.pool
        event.listen(database.engine, "checkout", lambda *_: at_once.append(pool.checkedout()))
        for path in ("/organiser", "/organiser/sync"):
            assert "Changes here are waiting to be sent." in admin.get(path).text
    assert max(at_once) == 1


def test_it_says_what_it_is_and_asks_for_an_accented_host_by_its_ascii_name(monkeypatch):
    sent = []

    def answer(_transport, request):
        sent.append((request.headers["Host"], request.headers["User-Agent"].partition("/")[0]))
        raise httpx.ConnectError("A test makes no connection")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    with refused("website_unreachable"):
        websites.Client(link_to("société.example", "secret")).identity()
    assert sent == [("xn--socit-esab.example", "papayoo-league")]


def test_an_empty_website_is_the_same_club_whatever_its_apostrophe(cli, tmp_path):
    cli(FIRST)
    cli("club edit --name", "L'Amicale")
    site = Cli(tmp_path / "site.db")
    site("club edit --name", "L’amicale")
    site("sync", cli.db)
    assert seen(site) == seen(cli)


@contextmanager
def linked(cli, site, before=lambda path: None):
    """A laptop that is up to date, and the requests that it makes from then on."""
    asked = []

    def meddle(app):
        def noting(environ, start_response):
            asked.append(f"{environ['REQUEST_METHOD']} {environ['PATH_INFO'][7:]}")
            before(asked[-1])
            return app(environ, start_response)

        return noting

    with hosting(site, meddle) as url, closing(Database(cli.db)) as database:
        laptop = club_website.ClubWebsite(Flask("laptop"), database)
        laptop.remember(link_to(url, site.token))
        laptop.catch_up()
        asked.clear()
        yield laptop, asked


@pytest.mark.parametrize("scorer", ["laptop", "website"])
def test_a_round_travels_once_as_an_excerpt_and_a_token_not_at_all(cli, site, scorer):
    with linked(cli, site) as (laptop, asked):
        cli("token create tablet --role scorer"), site("timer start 45")
        laptop.catch_up()
        assert (asked, Club(Database(cli.db)).read(laptop.is_behind)) == (["GET /sync"], False)
        (cli if scorer == "laptop" else site)("record 10 20 30 190")
        for _look in range(3):
            laptop.catch_up()
    assert [asked.count(x) for x in ("POST /sync", "GET /sync/excerpt", "GET /sync/copy")] == [
        1,
        1,
        0,
    ]
    assert seen(cli) == seen(site)
    assert not list(Path(site.db).parent.glob("*.backups/*before-sync*"))


def test_a_game_that_the_website_takes_during_the_comparison_is_still_a_conflict(cli, site):
    game, waiting = "record Ana=0 Ben=100 Chloé=150 --rounds 1 --yes", []

    def meanwhile(request):
        if request == "POST /sync" and waiting:
            process(f"--db {site.db} {waiting.pop()}")

    with linked(cli, site, meanwhile) as (laptop, asked):
        cli(game), waiting.append(game)
        laptop.catch_up()
    assert asked.count("POST /sync") == 2
    assert [len(copy.json("conflict list")["items"]) for copy in (cli, site)] == [1, 1]


@pytest.mark.parametrize(
    ("sound", "broken"),
    [
        (b"[10,20,30,190]", b"[10,20,30,191]"),
        (b'"records":[', b'"records":[7,'),
        (b'"seats"', b'"x"'),
    ],
)
def test_an_excerpt_that_breaks_the_rules_changes_nothing(cli, site, sound, broken):
    cli("record 10 20 30 190")
    before = seen(site)
    with closing(Database(cli.db)) as laptop, closing(Database(site.db)) as website:
        api = Api(website)
        parts = Club(laptop).read(digests.of).differing(api.send("GET", "/sync/digests").data)
        excerpt = gzip.decompress(Club(laptop).read(payloads.packed_excerpt, parts))
        sent = {"data": excerpt.replace(sound, broken), "content_type": "application/gzip"}
        assert api.problem("POST", "/sync", **sent)["code"] == "invalid_records"
    assert seen(site) == before
