"""Keeping a website current with one new round: what travels, and the CPU of both sides."""

import re
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row
from benchmarks.speed.serving import Client, Server, started

REPEATS = 3
MOST_BYTES = 100_000


def compare(bench: Bench) -> Iterator[Row]:
    was, now = (_measure(laptop, bench) for laptop in bench.pair(LARGE))
    for place in now:
        before, after = (f"{x[place][0] / 1000:,.0f} kB, {x[place][1]:.1f} s" for x in (was, now))
        met = now[place][0] <= MOST_BYTES and now[place][1] <= was[place][1] / 10
        yield Row(f"Syncing a round from {place}", before, after, "100 kB, a tenth", met)


def _measure(laptop: Club, bench: Bench) -> dict[str, tuple[float, float]]:
    """By whole `sync URL` commands. A laptop that is serving spares their start-up."""
    website, found = laptop.copied(bench.new_folder() / "website.db"), {}
    with started(website) as there, started(laptop) as here, _counting(there.port) as (port, sizes):

        def sync() -> tuple[float, float]:
            sizes.clear()
            before = _cpu_seconds(there)
            own = laptop.run("sync", f"http://127.0.0.1:{port}", "--token", there.token)
            return sum(sizes), own.cpu_seconds + _cpu_seconds(there) - before

        for place, server in {"the laptop": here, "the website": there}.items():
            with closing(Client(server)) as client:
                session, runs = client.start([1, 2, 3, 4] if server is here else [5, 6, 7, 8]), []
                for number in range(1, REPEATS + 1):
                    client.record(session, number)
                    runs.append(sync())
            found[place] = median(run[0] for run in runs), median(run[1] for run in runs)
    return found


def _cpu_seconds(server: Server) -> float:
    ticks = re.split(r"\) ", Path(f"/proc/{server.pid}/stat").read_text())[1].split()[11:13]
    return sum(map(int, ticks)) / 100


@contextmanager
def _counting(port: int) -> Iterator[tuple[int, list[int]]]:
    """A relay on loopback, with the sizes of all that passes through it either way."""
    sizes: list[int] = []

    def pipe(source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            while block := source.recv(2**16):
                sizes.append(len(block))
                target.sendall(block)
            target.shutdown(socket.SHUT_WR)

    def accept() -> None:
        with suppress(OSError):
            while True:
                ends = relay.accept()[0], socket.create_connection(("127.0.0.1", port))
                for way in (ends, ends[::-1]):
                    threading.Thread(target=pipe, args=way, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as relay:
        threading.Thread(target=accept, daemon=True).start()
        yield relay.getsockname()[1], sizes
