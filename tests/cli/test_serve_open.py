"""`serve --open` as a process: the set-up, a second start, and large uploads."""

import http.client
import io
import sqlite3
import time
from contextlib import closing

import pytest
import requests

from papayoo_league.club.access import sign_ins
from papayoo_league.storage.database import Database
from tests.support.clubs import Club
from tests.support.pages import Page
from tests.support.servers import NO_BROWSER, serving


def port_of(server):
    return server.url.split("/")[2].partition(":")[2]


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr("webbrowser.open", lambda link: links.append(link) or True)
    return links


def test_a_second_start_opens_the_running_server_signed_in(cli, opened, tmp_path):
    with serving(cli.db, "--prefix", "club") as server:
        again = f"serve --open --prefix club --port {port_of(server)}"
        assert cli.json(again) == {"url": server.url}
        assert requests.get(opened.pop()).url == f"{server.url}/organiser"

        # A copy has the same records and tokens, and is still another club.
        cli("backup", tmp_path / "copy.db")
        assert cli.problem(f"{again} --db", tmp_path / "copy.db")["code"] == "cannot_listen"
        assert cli.problem(f"{again} --db", tmp_path / "new.db")["code"] == "cannot_listen"
    assert not opened
    with closing(Database(tmp_path / "copy.db")) as copy:
        assert not Club(copy).read(sign_ins.unused_invitations)


def test_the_set_up_is_printed_offered_again_and_takes_a_large_backup(cli, tmp_path):
    new = tmp_path / "new.db"
    cli("player add Ana")
    with closing(sqlite3.connect(cli.db)) as line, line:
        line.execute("UPDATE history SET reason = hex(randomblob(8000000))")
    cli("backup", tmp_path / "large.backup")
    large = (tmp_path / "large.backup").read_bytes()

    with serving(new, "--open", env=NO_BROWSER) as server, requests.Session() as owner:
        [link] = server.set_up_links()
        time.sleep(5)  # It opens no browser more often than that.
        again = f"serve --open --port {port_of(server)} --db"
        assert cli.problem(again, tmp_path / "other.db")["code"] == "cannot_listen"
        cli(again, new)
        assert server.set_up_links(2) == [link, link]

        form = Page(owner.get(link).text).form("Restore this backup")
        for cookie in ("", f"papayoo_upload={2**32}-{'0' * 64}"):
            with closing(http.client.HTTPConnection(server.url[7:], timeout=20)) as stranger:
                headers = {"Content-Length": len(large), "Cookie": cookie}
                stranger.request("POST", form.action, headers=headers)
                assert stranger.getresponse().status == 413

        file = {"file": io.BytesIO(large)}
        desk = owner.post(server.url + form.action, form.fields.to_dict(), files=file)
        assert "The backup is restored: 1 player" in desk.text

        owner.cookies.pop(f"papayoo_upload_{server.url.rpartition(':')[2]}")
        form = Page(owner.get(f"{server.url}/organiser/data").text).form("Restore this backup")
        file = {"file": io.BytesIO(large)}
        asked = owner.post(server.url + form.action, form.fields.to_dict(), files=file)
        assert "Replace the club with this backup" in asked.text
