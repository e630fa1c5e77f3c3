"""Whatever is being read, and by however many, a round is stored and a page is shown."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from papayoo_league import server
from papayoo_league.club.people import players
from papayoo_league.club.results import ratings, records, standings
from papayoo_league.club.transfers import exports, verifying
from papayoo_league.storage import glances
from papayoo_league.storage.models import Player

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"
PATIENCE = 30


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    """A writer that has to wait fails."""
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.2")


@pytest.fixture
def watch(monkeypatch):
    """Runs `then` after each call of a function, and gives the list of those calls."""

    def install(module, name, then=lambda *_arguments: None):
        real, calls = getattr(module, name), []

        def watched(*arguments, **options):
            result = real(*arguments, **options)
            calls.append(arguments)
            then(*arguments)
            return result

        monkeypatch.setattr(module, name, watched)
        return calls

    return install


@pytest.fixture
def held(api, watch):
    """A stranger's request, which stands still after calling a function until the block ends."""

    @contextmanager
    def holding(path, module, name):
        reached, released = threading.Event(), threading.Event()
        calls = watch(module, name, lambda *_: (reached.set(), released.wait(PATIENCE)))
        with ThreadPoolExecutor() as pool:

            def ask(path):
                return pool.submit(api.app.test_client().get, f"/api/v1{path}")

            try:
                answer = ask(path)
                assert reached.wait(PATIENCE)
                yield answer, ask, calls
            finally:
                released.set()

    return holding


@pytest.mark.parametrize(
    ("path", "module", "name"),
    [("/rounds.csv", exports, "rounds"), ("/standings", standings, "show")],
)
def test_a_round_is_stored_while_an_answer_is_worked_out(api, club, held, path, module, name):
    club.record(ROUND)
    before = api.send("GET", path, role="reader").text
    with held(path, module, name) as (answer, _ask, _calls):
        club.record(ROUND, yes=True)
    assert answer.result().text == before
    assert api.send("GET", path, role=None).text != before


@pytest.mark.parametrize(
    ("command", "module", "name"),
    [
        ("export rounds", exports, "rounds"),
        ("export sessions", exports, "sessions"),
        ("verify", verifying, "verify"),
    ],
)
@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_round_is_stored_during_a_long_command(cli, club, watch, command, module, name):
    club.record(ROUND)
    calls = watch(module, name, lambda *_: club.record(ROUND, yes=True))
    cli(command)
    assert len(calls) == 1
    assert club.standings()["Ana"].rounds == 2


@pytest.mark.parametrize("engine", ["sqlite"])
def test_an_answer_that_writes_keep_overtaking_is_still_given(api, club, watch):
    club.record(ROUND)

    def interrupt(tx, _scope):
        club.write(players.rename, 2, f"Ben {len(calls)}", yes=True)
        tx.get(Player, 1)

    calls = watch(standings, "show", interrupt)
    assert api.get("/standings")["items"][0]["name"] == f"Ben {len(calls) - 1}"
    assert len(calls) > 1


def test_a_page_waits_for_no_download_and_is_not_pushed_out_by_it(api, club, held, watch):
    club.record(ROUND)
    worked_out = watch(ratings, "table")
    with held("/rounds.csv", exports, "rounds") as (download, ask, _calls):
        club.record(ROUND, yes=True)
        assert ask("/ratings").result(PATIENCE).json["items"][0]["rounds"] == 2
        assert not download.done()
    api.get("/ratings")
    assert len(worked_out) == 1


def test_an_answer_that_proves_long_lets_the_brief_ones_by(api, club, held, monkeypatch):
    club.record(ROUND)
    with monkeypatch.context() as patch, ExitStack() as stack:
        patch.setattr(glances, "WHOLE_SECONDS", 0)
        slow, ask, _calls = stack.enter_context(held("/records", records, "show"))
        patch.undo()
        assert len(ask("/ratings").result(PATIENCE).json["items"]) == 4
        assert not slow.done()
    assert slow.result().json["items"]


def test_strangers_files_are_written_one_at_a_time_and_a_members_at_once(api, club, held, watch):
    club.record(ROUND)
    api.token("reader")
    written = watch(exports, "sessions")
    with held("/rounds.csv", exports, "rounds") as (first, ask, calls):
        same, other = ask("/rounds.csv?junk=1"), ask("/sessions.csv")
        members = api.send("GET", "/sessions.csv", role="reader")
        assert [tx.role for (tx,) in written] == ["reader"]
    assert other.result().data == members.data
    assert same.result().data == first.result().data
    assert len(calls) == 1


@pytest.mark.parametrize(
    "address",
    [
        "/api/v1/standings?limit=1&",
        "/api/v1/standings.csv?",
        "/?",
        "/standings?from=2026-01-01&lang=fr&",
        "/standings.json?",
        "/embed?top=2&",
        "/projector?",
        "/feed.atom?",
    ],
)
@pytest.mark.parametrize("engine", ["sqlite"])
def test_unknown_parameters_share_an_answer_that_repeats_none(api, club, clock, watch, address):
    club.play(ROUND)
    worked_out = watch(standings, "show")
    first = api.client.get(f"{address}utm=planted&next=planted&page=planted&key=planted")
    assert first.status_code == 200
    assert "planted" not in first.text
    assert worked_out
    worked_out.clear()
    assert api.client.get(f"{address}other=2").data == api.client.get(address).data == first.data
    assert not worked_out


# Its reads never end, and each says when it has its thread.
_STUCK = """
import threading, flask
from papayoo_league import server
app = flask.Flask("stuck")
app.add_url_rule("/", "read", lambda: (print(end="1\\n", flush=True), threading.Event().wait()))
app.add_url_rule("/<path:rest>", "score", lambda rest: "done", methods=["GET", "POST"])
listener = server.listen("127.0.0.1", 0)
server.run(app, listener, lambda: print(listener.getsockname()[1], flush=True))
"""


def test_scorers_have_threads_when_readers_have_taken_all_of_theirs():
    with ExitStack() as stack:
        command = [sys.executable, "-c", _STUCK]
        process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(process.kill)
        port = json.loads(process.stdout.readline())

        def send(method, path):
            line = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)))
            line.request(method, path)
            return line

        for _reader in range(server.READING_THREADS + server.SCORING_THREADS):
            send("GET", "/")
        for _thread in range(server.READING_THREADS):
            process.stdout.readline()
        assert send("POST", "/api/v1/sessions/1/rounds").getresponse().read() == b"done"
        for page in ("/table?key=1", "/organiser/sessions/1/score"):
            assert send("GET", page).getresponse().read() == b"done"
