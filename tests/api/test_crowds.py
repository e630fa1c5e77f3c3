"""Whatever is being read, and by however many, a round is stored and a page is shown."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from papayoo_league import server
from papayoo_league.club.people import players
from papayoo_league.club.results import ratings, seasons, standings
from papayoo_league.http import cache
from papayoo_league.http.rate_limits import RateLimits
from papayoo_league.http.site import Site
from papayoo_league.storage import snapshots
from papayoo_league.transfers import exports, verifying
from papayoo_league.web.public import feed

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
        with ThreadPoolExecutor(server.THREADS) as pool:

            def ask(path):
                return pool.submit(api.app.test_client().get, path)

            try:
                answer = ask(path)
                assert reached.wait(PATIENCE)
                yield answer, ask, calls
            finally:
                released.set()

    return holding


@pytest.mark.parametrize(
    ("path", "module", "name"),
    [
        ("/api/v1/rounds.csv", exports, "rounds"),
        ("/report", seasons, "review"),
        ("/feed.atom", feed, "atom"),
    ],
)
def test_a_round_is_stored_while_a_long_answer_is_worked_out(api, club, held, path, module, name):
    club.play(ROUND)
    with held(path, module, name) as (answer, _ask, _calls):
        club.play("Eve=62 Flo=0 Gil=188")
    assert answer.result().status_code == 200
    assert "Flo" not in answer.result().text
    assert "Flo" in api.client.get(path).text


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


@pytest.mark.parametrize("fails", [False, True])
def test_a_page_holds_no_round_up_and_never_mixes_two_states(api, club, watch, monkeypatch, fails):
    monkeypatch.setattr(cache, "_UNLOCKED_SECONDS", PATIENCE)
    club.record(ROUND)
    copies = watch(snapshots, "private_copy")

    def interrupt(tx, _scope):
        if len(calls) < 5:
            club.write(players.rename, 2, f"Ben {len(calls)}", yes=True)
            assert not fails

    calls = watch(standings, "show", interrupt)
    assert api.get("/standings")["items"][0]["name"] == "Ben 4"
    assert not copies


def test_a_page_that_is_always_interrupted_is_answered_in_the_end(api, club, watch):
    club.record(ROUND)
    club.write(players.rename, 2, "Ben 0", yes=True)
    calls = watch(
        standings, "show", lambda *_: club.write(players.rename, 2, f"Ben {len(calls)}", yes=True)
    )
    assert api.get("/standings")["items"][0]["name"] == f"Ben {len(calls) - 1}"


def test_a_slow_answer_does_not_push_out_a_fresher_one(api, club, held, watch):
    club.record(ROUND)
    worked_out = watch(ratings, "table")
    with held("/api/v1/rounds.csv", exports, "rounds"):
        club.record(ROUND, yes=True)
        assert api.get("/ratings", role="reader")["items"][0]["rounds"] == 2
    api.get("/ratings", role="reader")
    assert len(worked_out) == 1


def test_strangers_files_are_written_one_at_a_time_and_a_members_at_once(api, club, held, watch):
    club.record(ROUND)
    api.token("reader")
    written = watch(exports, "sessions")
    with held("/api/v1/rounds.csv", exports, "rounds") as (first, ask, calls):
        same, other = ask("/api/v1/rounds.csv?_junk=1"), ask("/api/v1/sessions.csv")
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
    others = "" if "/api/" in address else "&utm=planted&next=planted&page=planted&key=planted"
    first = api.client.get(f"{address}_=planted{others}")
    assert first.status_code == 200
    assert "planted" not in first.text
    assert worked_out
    worked_out.clear()
    assert api.client.get(f"{address}_other=2").data == api.client.get(address).data == first.data
    assert not worked_out


def test_a_room_of_phones_waits_out_a_slow_answer(api, club, held, watch):
    club.record(ROUND)
    arrived = threading.Semaphore(0)
    with held("/api/v1/standings", standings, "show") as (_first, ask, _calls):
        watch(RateLimits, "read_by_stranger", lambda *_: arrived.release())
        phones = [ask("/api/v1/ratings") for _ in range(50)]
        assert all(arrived.acquire(timeout=PATIENCE) for _ in phones)
    assert [phone.result().status_code for phone in phones] == [200] * 50


def test_strangers_cannot_keep_every_thread_waiting(api, club, held, monkeypatch):
    assert cache.MOST_WAITING < server.THREADS
    monkeypatch.setattr(cache, "MOST_WAITING", 1)
    Site(api.database).attach(api.app)
    club.record(ROUND)
    api.get("/ratings")
    with held("/api/v1/standings", standings, "show") as (first, _ask, _calls):
        assert api.problem("GET", "/players", role=None)["code"] == "too_many_requests"
        assert api.get("/ratings")["items"]
    assert first.result().json["items"]
    assert api.get("/players")["items"]
