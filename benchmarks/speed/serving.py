"""The server on loopback: repeated reads, first reads after a write, and a busy night."""

import json
import re
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

import httpx

from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row, in_turns

PHONES, TABLES = 50, 10
API = "/api/v1"
LEAGUE_TABLE = f"{API}/standings?league=1"
MOST_MEGABYTES = 150

# A bare Flask application with one empty route, on the same waitress with the same settings.
_EMPTY = """
import json, flask
from papayoo_league import server
app = flask.Flask("empty")
app.add_url_rule("/", "empty", str)
listener = server.listen("127.0.0.1", 0)
ready = json.dumps({"url": server.url_of(*listener.getsockname())}, indent=2)
server.run(app, listener, lambda: print(ready, flush=True))
"""


class Server(NamedTuple):
    port: int
    pid: int
    token: str

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


@contextmanager
def started(club: Club | None) -> Iterator[Server]:
    command, token = [sys.executable, "-c", _EMPTY], ""
    if club:
        token = club.ask("token", "create", secrets.token_hex(4), "--role", "admin")["token"]
        program = str(club.release.program)
        command = [program, "--db", club.database, "--json", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            url = next(line for line in process.stdout if b'"url"' in line)
            yield Server(int(re.findall(rb":(\d+)", url)[0]), process.pid, token)
        finally:
            process.kill()


class Failed(Exception):
    """The server answered with an error."""


class Client:
    """One connection. It times its requests, and fails on any error."""

    def __init__(self, server: Server, patience: float = 180) -> None:
        self.patience = patience
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=patience)
        self.token = server.token
        self.milliseconds: list[float] = []
        self._credentials: dict[str, str] = {}
        self._etags: dict[str, str] = {}

    def close(self) -> None:
        self.connection.close()

    def get(self, path: str) -> float:
        headers = self._credentials | {"If-None-Match": self._etags.get(path, '""')}
        self._send("GET", path, None, headers)
        return self.milliseconds[-1]

    def sign_in(self) -> None:
        """From now on it reads as an admin, the pages too."""
        with httpx.Client(
            base_url=f"http://127.0.0.1:{self.connection.port}", trust_env=False
        ) as web:
            csrf = re.findall(r'name="csrf" value="([^"]*)"', web.get("/sign-in").text)[0]
            web.post("/sign-in", data={"csrf": csrf, "token": self.token})
            cookie = "; ".join(f"{name}={value}" for name, value in web.cookies.items())
        self._credentials = {"Cookie": cookie, "Authorization": f"Bearer {self.token}"}

    def post(self, path: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return json.loads(self._send("POST", API + path, json.dumps(body), headers))

    def start(self, players: list[int]) -> int:
        return int(self.post("/sessions", {"players": players, "planned_rounds": 200})["id"])

    def record(self, session: int, number: int) -> float:
        scores = [50 + number, 150 - number, 50, 0] if number < 100 else [62, 0, 148, 40]
        self.post(f"/sessions/{session}/rounds", {"number": number, "scores": scores})
        return self.milliseconds[-1]

    def _send(self, method: str, path: str, body: str | None, headers: Mapping[str, str]) -> bytes:
        start = time.perf_counter()
        while True:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
            # A scorer who is told that the club is busy tries again, and has waited all along.
            if b"database_busy" not in content or response.status != 503:
                break
            if time.perf_counter() - start > self.patience:
                raise TimeoutError
        self.milliseconds.append(1000 * (time.perf_counter() - start))
        if response.status not in (200, 201, 304):
            raise Failed(f"{method} {path}: {response.status} {content[:200]!r}")
        self._etags[path] = response.getheader("ETag", '""')
        return content


def requests_a_second(server: Server, path: str, requests: int = 1500) -> float:
    """Full answers, not 304s. The client is a bare socket, so that it hides no difference."""
    request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
    with (
        socket.create_connection(("127.0.0.1", server.port)) as line,
        line.makefile("rb") as reader,
    ):

        def ask() -> None:
            line.sendall(request)
            head = b"".join(iter(reader.readline, b"\r\n"))
            assert head.startswith(b"HTTP/1.1 200"), head
            reader.read(int(re.findall(rb"Content-Length: (\d+)", head)[0]))

        ask()
        start = time.perf_counter()
        for _ in range(requests):
            ask()
        return requests / (time.perf_counter() - start)


def first_after_a_round(client: Client, path: str) -> float:
    """The median wait, in milliseconds, of 7 reads that each follow a round."""
    session, waits = client.start([1, 2, 3, 4]), []
    for number in range(1, 8):
        client.record(session, number)
        waits.append(client.get(path))
    client.post(f"/sessions/{session}/finish", {})
    return median(waits)


class Night(NamedTuple):
    """The waits are in milliseconds."""

    reads: list[float]
    writes: list[float]
    megabytes: float


def busy_night(club: Club, seconds: int) -> Night:
    """Each phone polls every 2 seconds, and each table writes a round every 5."""
    with started(club) as server, ThreadPoolExecutor(PHONES + TABLES) as pool:
        with closing(Client(server)) as client:
            sessions = [client.start(list(range(4 * t + 1, 4 * t + 5))) for t in range(TABLES)]

        def take_part(index: int) -> list[float]:
            session, writes = sessions[index % TABLES], index < TABLES
            pages = [f"/sessions/{session}", f"/sessions/{session}", "/", f"{API}/ratings"]
            period = 5 if writes else 2
            start = time.monotonic() + Random(index).uniform(0, period)
            with closing(Client(server)) as client:
                for turn in range(seconds // period):
                    time.sleep(max(0, start + turn * period - time.monotonic()))
                    if writes:
                        client.record(session, turn + 1)
                    else:
                        client.get(pages[index // TABLES % len(pages)])
                return client.milliseconds

        waits = list(pool.map(take_part, range(TABLES + PHONES)))
        night = Night([*chain(*waits[TABLES:])], [*chain(*waits[:TABLES])], server.peak_megabytes())
    stored = sum(club.ask("session", "finish", session)["rounds_played"] for session in sessions)
    if stored != len(night.writes):
        sys.exit(f"{len(night.writes)} rounds were sent, and {stored} stored.")
    club.ask("verify")
    return night


def _percentile(waits: list[float], percent: int) -> float:
    return quantiles(waits, n=100, method="inclusive")[percent - 1]


def compare_nights(bench: Bench) -> Iterator[Row]:
    first, now = (busy_night(club, bench.seconds) for club in bench.pair(LARGE))
    for kind in ("writes", "reads"):
        was, wait = (_percentile(getattr(night, kind), 99) for night in (first, now))
        work = f"A busy night's p99 for {kind}"
        yield Row(work, f"{was:.0f} ms", f"{wait:.0f} ms", "no more", wait <= was)
    peaks = (f"{first.megabytes:.0f} MB", f"{now.megabytes:.0f} MB", f"{MOST_MEGABYTES} MB")
    yield Row("The server's peak memory on that night", *peaks, now.megabytes <= MOST_MEGABYTES)


def compare_league_tables(bench: Bench) -> Iterator[Row]:
    with ExitStack() as stack:
        servers = [stack.enter_context(started(club)) for club in bench.pair(LARGE)]
        clients = [stack.enter_context(closing(Client(server))) for server in servers]
        for kind, path in {"from the API": LEAGUE_TABLE, "as a page": "/"}.items():
            was, wait = map(median, in_turns(partial(first_after_a_round, path=path), clients, 3))
            work = f"First league table after a round, {kind}"
            yield Row(work, f"{was:.0f} ms", f"{wait:.0f} ms", "no more", wait <= was)


def figures(club: Club, seconds: int) -> dict[str, str]:
    """One column of the server's own table."""
    found = {}
    lists = {"standings": f"{API}/standings", "ratings": f"{API}/ratings", "standings page": "/"}
    others = {"league standings": LEAGUE_TABLE, "player's page": "/players/1"}
    with started(None) as empty, started(club) as server:
        for name, path in lists.items():
            ratios = (
                requests_a_second(server, path) / requests_a_second(empty, "/") for _ in range(5)
            )
            found[f"Unchanged {name}, against an empty route"] = f"{median(ratios):.2f}"
        with closing(Client(server)) as client:
            for name, path in (lists | others).items():
                wait = first_after_a_round(client, path)
                found[f"First {name} after a round, ms"] = f"{wait:.0f}"
    night = busy_night(club, seconds)
    for kind, waits in {"reads": night.reads, "writes": night.writes}.items():
        cuts = (f"{_percentile(waits, percent):.0f}" for percent in (50, 99))
        found[f"Busy night: {kind}, p50 and p99 ms"] = ", ".join(cuts)
    return found | {"Busy night: the server's peak MB": f"{night.megabytes:.0f}"}
