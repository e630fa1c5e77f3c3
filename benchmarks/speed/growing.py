"""Work whose cost must not follow the length of the history, or not by much."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from statistics import median

from benchmarks.speed.clubs import LARGE, SMALL, Club
from benchmarks.speed.comparing import Bench, Row, in_turns
from benchmarks.speed.serving import API, Client, Failed, first_after_a_round, started

MOST_MEGABYTES = 200


def _clients(stack: ExitStack, clubs: tuple[Club, Club]) -> list[Client]:
    servers = [stack.enter_context(started(club)) for club in clubs]
    return [stack.enter_context(closing(Client(server))) for server in servers]


def _share(work: str, was: float, now: float, most: float) -> Row:
    return Row(
        work, f"{was:.1f} ms", f"{now:.1f} ms: {now / was:.2f}", str(most), now <= most * was
    )


def compare_rounds(bench: Bench) -> Iterator[Row]:
    def rounds(client: Client) -> float:
        session = client.start([1, 2, 3, 4])
        return median(client.record(session, number) for number in range(1, 9))

    standings = partial(first_after_a_round, path=f"{API}/standings")
    for size in (LARGE, SMALL):
        with ExitStack() as stack:
            clients = _clients(stack, bench.pair(size))
            was, now = map(median, in_turns(rounds, clients, 9))
            yield from [_share("A round through the API", was, now, 0.6)] * (size == LARGE)
            was, now = map(median, in_turns(standings, clients, 5))
            yield _share(f"First all-time standings after a round, {size:,} rounds", was, now, 0.55)


def compare_lists(bench: Bench) -> Iterator[Row]:
    def own_page(client: Client) -> float:
        paths = (f"{API}/sessions?player=1", f"{API}/sessions")
        one, plain = (first_after_a_round(client, path) for path in paths)
        return one / plain

    def missing(client: Client) -> float:
        with suppress(Failed):
            client.get("/report.json")
        return client.milliseconds[-1]

    pair = bench.pair(LARGE)
    for command in ("history", "session list"):
        was, now = (club.run("--json", *command.split(), most=0) for club in pair)
        figures = (f"{one.megabytes:.0f} MB, {one.cpu_seconds:.0f} s" for one in (was, now))
        met = now.megabytes <= MOST_MEGABYTES
        yield Row(f"`{command} --json`", next(figures), next(figures), f"{MOST_MEGABYTES} MB", met)
    with ExitStack() as stack:
        clients = _clients(stack, pair)
        before, times = map(own_page, clients)
        work = "A page of one player's sessions, against an unfiltered page"
        yield Row(work, f"{before:.1f}", f"{times:.1f}", "2", times <= 2)
        before, wait = map(median, in_turns(missing, clients, 3))
        yield Row(
            "The 404 of `/report.json`", f"{before:.0f} ms", f"{wait:.0f} ms", "20 ms", wait <= 20
        )


def compare_publishing(bench: Bench) -> Iterator[Row]:
    def twice(club: Club) -> tuple[float, float]:
        play_a_night(club)  # The history ended long ago, and this moves the latest twelve months.
        site = bench.new_folder() / "site"
        since = ("--from", "2023-08-01")
        first = club.run("publish", site, *since).cpu_seconds
        play_a_night(club)
        return first, club.run("publish", site, *since).cpu_seconds

    for size in (SMALL, LARGE):
        was, now = map(twice, bench.pair(size))
        before, after = (f"{again:.0f} s; {first:.0f} s at first" for first, again in (was, now))
        work = f"`publish` again after a night, {size:,} rounds"
        yield Row(work, before, after, "a tenth", now[1] <= was[1] / 10)


def play_a_night(club: Club, tables: int = 10) -> None:
    with started(club) as server, closing(Client(server)) as client:
        for table in range(tables):
            players = list(range(4 * table + 1, 4 * table + 5))
            session = client.post("/sessions", {"players": players})["id"]
            for number in range(1, 5):
                client.record(session, number)
