"""Many names at once, against one round. Each request holds the club's lock while it runs."""

from collections.abc import Iterator
from contextlib import closing
from random import Random
from statistics import median

from benchmarks.importing import similar_names
from benchmarks.speed import serving
from benchmarks.speed.clubs import LARGE, Club
from benchmarks.speed.comparing import Bench, Row, in_turns

MEMBERS, NEWCOMERS = 1_000, 500
MOST_ROUNDS = 30
REPEATS, ROUNDS = 3, 21


def compare(bench: Bench) -> Iterator[Row]:
    def on_a_copy(club: Club) -> float:
        return _seating_in_rounds(club.copied(bench.new_folder() / "club.db"))

    first, now = map(median, in_turns(on_a_copy, bench.pair(LARGE), REPEATS))
    work = f"Seating {NEWCOMERS} new, similar names in a club of {MEMBERS:,}, in rounds' time"
    yield Row(work, f"{first:.0f}", f"{now:.0f}", str(MOST_ROUNDS), now <= MOST_ROUNDS)


def _seating_in_rounds(club: Club) -> float:
    members = {player["name"]: player["id"] for player in club.ask("player", "list")["items"]}
    unknown = sorted(similar_names(MEMBERS + NEWCOMERS, Random(2)) - members.keys())
    Random(2).shuffle(unknown)
    club.ask("player", "add", *unknown[NEWCOMERS:][: MEMBERS - len(members)])
    with serving.started(club) as server, closing(serving.Client(server)) as client:
        session = client.start(list(members.values())[:4])
        rounds = [client.record(session, number) for number in range(1, ROUNDS + 1)]
        client.post("/seatings", {"players": unknown[:NEWCOMERS], "confirm": True})
        return client.milliseconds[-1] / median(rounds)
