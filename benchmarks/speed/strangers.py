"""A round's wait while strangers ask for the dearest things that anyone may, without a pause."""

import datetime as dt
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address
from itertools import count
from multiprocessing.connection import Connection
from statistics import median
from typing import NamedTuple

from benchmarks.importing import FIRST_NIGHT
from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row
from benchmarks.speed.serving import API, Client, Server, started

STRANGERS = 8
PAUSE_SECONDS, PATIENCE_SECONDS = 0.5, 40
MOST_TIMES_IDLE = 10

Asking = Callable[[int, int], tuple[str, str]]
"""From a stranger's number and a request's, to where it comes from and what it asks for."""


def _with_junk(stranger: int, turn: int) -> tuple[str, str]:
    paths = (f"{API}/rounds.csv", f"{API}/sessions.csv", "/", "/ratings", "/players/1")
    return f"127.0.0.{2 + stranger}", f"{paths[stranger % len(paths)]}?junk={turn}"


def _never_the_same(stranger: int, turn: int) -> tuple[str, str]:
    """Neither a cache nor a limit for each address can help."""
    day = FIRST_NIGHT - dt.timedelta(turn)
    dated = (f"{API}/rounds.csv", f"{API}/sessions.csv", f"{API}/standings", "/report")
    paths = (*(f"{path}?from={day}" for path in dated), f"/players/{turn % 500 + 1}")
    return str(IPv4Address("127.1.0.1") + turn), paths[stranger % len(paths)]


class _Waits(NamedTuple):
    idle: float
    loaded: list[float]
    statuses: Counter[int]
    megabytes: float

    @property
    def times_idle(self) -> float:
        return median(self.loaded) / self.idle

    def __str__(self) -> str:
        answered, longest = self.statuses[200], max(self.loaded)
        worst = "given up at" if longest == 1000 * PATIENCE_SECONDS else "up to"
        return (
            f"{self.times_idle:.1f} times {self.idle:.0f} ms, {worst} {longest:,.0f} ms; "
            f"{answered:,} answered, {self.statuses.total() - answered:,} refused; "
            f"{self.megabytes:.0f} MB"
        )


def compare(bench: Bench) -> Iterator[Row]:
    kinds = {"junk parameters": _with_junk, "new dates and addresses": _never_the_same}
    for kind, asking in kinds.items():
        first, now = (_measure(club, asking, bench.seconds / 2) for club in bench.pair(LARGE))
        work = f"A round's wait among {STRANGERS} strangers with {kind}"
        met = now.times_idle <= MOST_TIMES_IDLE
        yield Row(work, str(first), str(now), f"{MOST_TIMES_IDLE} times", met)


def _measure(club: Club, asking: Asking, seconds: float) -> _Waits:
    with started(club) as server, closing(Client(server, PATIENCE_SECONDS)) as client:

        def rounds_for(seconds: float) -> list[float]:
            waits: list[float] = []
            end = time.monotonic() + seconds
            session = sessions.pop()
            try:
                while time.monotonic() < end:
                    time.sleep(PAUSE_SECONDS)
                    waits.append(client.record(session, len(waits) + 1))
            except TimeoutError:
                waits.append(1000 * PATIENCE_SECONDS)
            return waits

        sessions = [client.start([1, 2, 3, 4]), client.start([5, 6, 7, 8])]
        idle = median(rounds_for(10 * PAUSE_SECONDS))
        with _strangers(server, asking) as statuses:
            time.sleep(2 * PAUSE_SECONDS)
            loaded = rounds_for(seconds)
        return _Waits(idle, loaded, statuses, server.peak_megabytes())


@contextmanager
def _strangers(server: Server, asking: Asking) -> Iterator[Counter[int]]:
    """They have a process of their own, so as not to hold up the client that is timed."""
    statuses: Counter[int] = Counter()
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_crowd, args=(server.port, asking, theirs))
    process.start()
    try:
        yield statuses
        ours.send("stop")
        statuses.update(ours.recv())
    finally:
        process.kill()
        process.join()


def _crowd(port: int, asking: Asking, parent: Connection) -> None:
    statuses: list[int] = []
    turns = count()

    def keep_asking(stranger: int) -> None:
        # Each keeps to one kind of request, or all would soon be queueing for the slowest.
        while True:
            source, path = asking(stranger, next(turns))
            with closing(HTTPConnection("127.0.0.1", port, source_address=(source, 0))) as line:
                try:
                    line.request("GET", path)
                    response = line.getresponse()
                    while response.read(2**20):
                        pass
                    statuses.append(response.status)
                except (OSError, HTTPException):
                    statuses.append(0)

    ThreadPoolExecutor(STRANGERS).map(keep_asking, range(STRANGERS))
    parent.recv()
    parent.send(statuses.copy())
