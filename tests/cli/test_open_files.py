"""macOS lets a program open 256 files, and each phone's connection is one."""

import http.client
import resource
from contextlib import ExitStack, closing
from urllib.parse import urlencode, urlsplit

from papayoo_league.server import room_for_connections
from papayoo_league.storage.database import Database
from tests.support.pages import Page, Website
from tests.support.servers import serving


def allowing(soft, hard=None):
    hard = hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def connect(server, lines):
    line = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=20)
    lines.enter_context(closing(line)).connect()
    return line


def ask(line, path, fields=None):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    line.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
    response = line.getresponse()
    return response.status, response.read().decode()


def save_a_round(line, link):
    fields = Page(ask(line, link)[1]).form("Save round 1").fields.to_dict()
    seats = [name for name in fields if name.startswith("points-")]
    ask(line, link, fields | dict(zip(seats, (62, 0, 148, 40), strict=True)))


def a_hall(cli, phones, limit, served):
    """A round is saved while that many stay connected. Returns the server's log."""
    # This process holds the other end of each connection.
    room_for_connections(phones)
    with closing(Database(cli.db)) as database, ExitStack() as lines:
        club = Website(database, None)
        link = club.table()
        server = lines.enter_context(serving(cli.db, preexec_fn=limit))
        hall = [connect(server, lines) for _phone in range(phones)]
        assert {ask(line, "/api/v1/health")[0] for line in hall[:served]} == {200}
        save_a_round(hall[0], link)
        assert club.points() == [[62, 0, 148, 40]]
        return server.log()


def test_three_hundred_phones_are_served_under_the_limit_of_macos(cli):
    assert "open files" not in a_hall(cli, 300, allowing(256), served=300)


def test_under_a_limit_that_cannot_be_raised_phones_wait_and_rounds_are_still_saved(cli):
    log = a_hall(cli, 300, allowing(256, 256), served=150)
    assert "Only 256 open files are allowed" in log
    assert "Traceback" not in log
