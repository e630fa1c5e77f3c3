"""The server on loopback: repeated reads, first reads after a write, and a busy night."""

import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks.importing import PROGRAM
from benchmarks.speed.clubs import Club

PHONES, TABLES = 50, 10
API = "/api/v1"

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

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


@contextmanager
def started(club: Club | None) -> Iterator[Server]:
    command = [sys.executable, "-c", _EMPTY]
    if club:
        command = [str(PROGRAM), "--db", club.database, "--json", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            url = next(line for line in process.stdout if b'"url"' in line)
            yield Server(int(re.findall(rb":(\d+)", url)[0]), process.pid)
        finally:
            process.terminate()


class Client:
    """One connection. It times its requests, and fails on any error."""

    def __init__(self, server: Server, token: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.token = token
        self.milliseconds: list[float] = []
        self._etags: dict[str, str] = {}

    def close(self) -> None:
        self.connection.close()

    def get(self, path: str) -> float:
        self._send("GET", path, None, {"If-None-Match": self._etags.get(path, '""')})
        return self.milliseconds[-1]

    def post(self, path: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return json.loads(self._send("POST", API + path, json.dumps(body), headers))

    def start(self, players: list[int]) -> int:
        return int(self.post("/sessions", {"players": players, "planned_rounds": 200})["id"])

    def record(self, session: int, number: int) -> None:
        scores = [50 + number, 150 - number, 50, 0] if number < 100 else [62, 0, 148, 40]
        self.post(f"/sessions/{session}/rounds", {"number": number, "scores": scores})

    def _send(self, method: str, path: str, body: str | None, headers: Mapping[str, str]) -> bytes:
        start = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.milliseconds.append(1000 * (time.perf_counter() - start))
        if response.status not in (200, 201, 304):
            raise RuntimeError(f"{method} {path}: {response.status} {content[:200]!r}")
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


def reads(club: Club, token: str) -> dict[str, str]:
    figures = {}
    lists = {"standings": f"{API}/standings", "ratings": f"{API}/ratings", "standings page": "/"}
    with started(None) as empty, started(club) as server, closing(Client(server, token)) as client:
        for name, path in lists.items():
            ratios = (
                requests_a_second(server, path) / requests_a_second(empty, "/") for _ in range(5)
            )
            figures[f"Unchanged {name}, against an empty route"] = f"{median(ratios):.2f}"
        session, number = client.start([1, 2, 3, 4]), 0
        others = {"league standings": f"{API}/standings?league=1", "player's page": "/players/1"}
        for name, path in (lists | others).items():
            waits = []
            for number in range(number + 1, number + 8):  # noqa: B020
                client.record(session, number)
                waits.append(client.get(path))
            figures[f"First {name} after a round, ms"] = f"{median(waits):.0f}"
        client.post(f"/sessions/{session}/finish", {})
    return figures


def busy_night(club: Club, token: str, seconds: int) -> dict[str, str]:
    """Each phone polls every 2 seconds, and each table writes a round every 5."""
    with started(club) as server, ThreadPoolExecutor(PHONES + TABLES) as pool:
        with closing(Client(server, token)) as client:
            sessions = [client.start(list(range(4 * t + 1, 4 * t + 5))) for t in range(TABLES)]

        def take_part(index: int) -> list[float]:
            session, writes = sessions[index % TABLES], index < TABLES
            pages = [f"/sessions/{session}", f"/sessions/{session}", "/", f"{API}/ratings"]
            period = 5 if writes else 2
            start = time.monotonic() + Random(index).uniform(0, period)
            with closing(Client(server, token)) as client:
                for turn in range(seconds // period):
                    time.sleep(max(0, start + turn * period - time.monotonic()))
                    if writes:
                        client.record(session, turn + 1)
                    else:
                        client.get(pages[index // TABLES % len(pages)])
                return client.milliseconds

        waits = list(pool.map(take_part, range(TABLES + PHONES)))
        megabytes = server.peak_megabytes()
    stored = sum(club.ask("session", "finish", session)["rounds_played"] for session in sessions)
    club.ask("verify")
    sent = sum(map(len, waits[:TABLES]))
    return {
        "Busy night: reads, p50 and p99 ms": _percentiles(waits[TABLES:]),
        "Busy night: writes, p50 and p99 ms": _percentiles(waits[:TABLES]),
        "Busy night: rounds stored, of those sent": f"{stored} of {sent}",
        "Busy night: the server's peak MB": f"{megabytes:.0f}",
    }


def _percentiles(waits: list[list[float]]) -> str:
    cuts = quantiles([wait for own in waits for wait in own], n=100, method="inclusive")
    return f"{cuts[49]:.0f}, {cuts[98]:.0f}"
