"""A round's wait while strangers ask for the dearest things that anyone may, without a pause."""

import datetime as dt
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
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
MOST_TIMES_IDLE = 5

Addresses = Callable[[int], list[str]]


def _with_junk(turn: int) -> list[str]:
    paths = (f"{API}/rounds.csv", f"{API}/sessions.csv", "/", "/ratings", "/players/1")
    return [f"{path}?junk={turn}" for path in paths]


def _never_the_same(turn: int) -> list[str]:
    """Every parameter is valid, so no cache can help."""
    day = FIRST_NIGHT - dt.timedelta(turn)
    dated = (f"{API}/{name}?from={day}" for name in ("rounds.csv", "sessions.csv", "standings"))
    return [*dated, f"/report?from={day}", f"/players/{turn % 500 + 1}"]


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
    kinds = {"junk parameters": _with_junk, "valid parameters that keep changing": _never_the_same}
    for kind, addresses in kinds.items():
        first, now = (_measure(club, addresses, bench.seconds / 2) for club in bench.pair(LARGE))
        work = f"A round's wait among {STRANGERS} strangers with {kind}"
        met = now.times_idle <= MOST_TIMES_IDLE
        yield Row(work, str(first), str(now), f"{MOST_TIMES_IDLE} times", met)


def _measure(club: Club, addresses: Addresses, seconds: float) -> _Waits:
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
        with _strangers(server, addresses) as statuses:
            time.sleep(2 * PAUSE_SECONDS)
            loaded = rounds_for(seconds)
        return _Waits(idle, loaded, statuses, server.peak_megabytes())


@contextmanager
def _strangers(server: Server, addresses: Addresses) -> Iterator[Counter[int]]:
    """They have a process of their own, so as not to hold up the client that is timed."""
    statuses: Counter[int] = Counter()
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_crowd, args=(server.port, addresses, theirs))
    process.start()
    try:
        yield statuses
        ours.send("stop")
        statuses.update(ours.recv())
    finally:
        process.kill()
        process.join()


def _crowd(port: int, addresses: Addresses, parent: Connection) -> None:
    statuses: list[int] = []
    turns = count()

    def keep_asking(index: int) -> None:
        line = HTTPConnection("127.0.0.1", port, source_address=(f"127.0.0.{2 + index}", 0))
        # Each keeps to one kind, or all would soon be queueing for the slowest.
        while True:
            paths = addresses(next(turns))
            try:
                line.request("GET", paths[index % len(paths)])
                response = line.getresponse()
                while response.read(2**20):
                    pass
                statuses.append(response.status)
            except (OSError, HTTPException):
                line.close()
                statuses.append(0)

    ThreadPoolExecutor(STRANGERS).map(keep_asking, range(STRANGERS))
    parent.recv()
    parent.send(statuses.copy())
