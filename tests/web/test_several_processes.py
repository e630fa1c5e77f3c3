"""Two clubs on one laptop, and one club behind several worker processes."""

import io
import shutil
import sys

import requests

from papayoo_league import server as production
from tests.support.commands import Cli
from tests.support.pages import Page
from tests.support.servers import serving


def press(browser, server, path, button, files=None, **typed):
    page = path if isinstance(path, Page) else Page(browser.get(server.url + path).text)
    form = page.form(button)
    fields = form.fields.to_dict() | form.buttons[button] | typed
    return Page(browser.post(server.url + form.action, fields, files=files).text)


def test_signing_in_to_one_club_does_not_sign_out_of_the_other(cli, tmp_path):
    other, browser = Cli(shutil.copy(cli.db, tmp_path / "other.db")), requests.Session()
    with serving(cli.db) as first, serving(other.db) as second:
        for club, server in ((cli, first), (other, second)):
            token = club.json("token create Odile --role admin")["token"]
            press(browser, server, "/sign-in", "Sign in", token=token)
        for server in (first, second):
            assert browser.get(f"{server.url}/organiser").url.endswith("/organiser")


def test_a_file_that_one_process_received_is_imported_by_another(cli):
    token, browser = cli.json("token create Odile --role admin")["token"], requests.Session()
    file = {"file": ("scores.csv", io.BytesIO(b"Date,Ana,Ben,Dev\n2025-03-07,50,100,100\n"))}
    browser.headers["Host"] = "localhost"
    with serving(cli.db) as first, serving(cli.db) as second:
        press(browser, first, "/sign-in", "Sign in", token=token)
        preview = press(browser, first, "/organiser/import", "Read the file", file)
        press(browser, second, preview, "Import")
    assert cli.json("club show")["rounds"] == 1


def test_behind_a_proxy_an_idle_connection_outlasts_caddys_two_minutes(cli, monkeypatch):
    asked = {}

    def create_server(_app, **options):
        asked.update(options)
        options["sockets"][0].close()
        raise KeyboardInterrupt

    monkeypatch.setattr(production, "create_server", create_server)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _seconds: None)
    cli.run("serve --behind-proxy --port 0")
    assert asked["channel_timeout"] > 120
