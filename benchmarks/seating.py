"""Quality and CPU time of the seating draws, as Markdown: `python -m benchmarks.seating`.

Exits with status 1 if a draw misses its target for repeats. Swiss results are simulated.
"""

import argparse
import random
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from papayoo_league.rules.seating import (
    MAX_FIELD,
    MAX_ROTATIONS,
    Quality,
    Rotation,
    draw_swiss,
    measure,
    plan_mixed,
    table_sizes,
)

# Players, table size, rotations.
Event = tuple[int, int, int]

# The most repeat meetings allowed. No left neighbour may repeat either.
MIXED_TARGETS: dict[Event, int] = {
    (16, 4, 5): 0,
    (20, 4, 5): 0,
    (25, 5, 6): 0,
    (32, 4, 8): 0,
    (40, 5, 6): 0,
    (24, 4, 6): 1,
    (32, 4, 10): 16,
    # The fewest possible, with fair turns at the table of 3 and no pair meeting three times.
    (11, 4, 4): 17,
    (23, 5, 4): 6,  # The plan with none gives some two turns at a table of 4, and others none.
    (37, 5, 5): 0,
    (100, 5, 8): 0,
    (200, 4, 8): 0,
}
OTHER_FIELDS: list[Event] = [
    (5, 4, 4),
    (7, 4, 6),
    (9, 3, 8),
    (12, 4, 4),
    (12, 4, 11),
    (13, 4, 6),
    (15, 3, 7),
    (19, 4, 5),
    (28, 4, 8),
    (30, 5, 6),
    (36, 6, 4),
    (64, 8, 9),
    (MAX_FIELD, 8, MAX_ROTATIONS),
]
SWISS_TARGETS: dict[Event, int] = {(32, 4, 6): 0, (64, 4, 6): 0}
OTHER_SWISS: list[Event] = [(16, 4, 4), (37, 5, 5)]

# Points between one player's average and the next's, against 50 of luck a session: from a
# lottery to a standing that never moves.
SKILL_GAPS = (0, 3, 10, 1000)
QUALITY_HEADINGS = [
    "players, table size, rotations",
    "target",
    "repeat meetings",
    "most meetings of a pair",
    "repeated left neighbours",
    "spread of odd-table turns",
]


def span(values: Iterable[int]) -> str:
    ordered = sorted(set(values))
    return str(ordered[0]) if len(ordered) == 1 else f"{ordered[0]} to {ordered[-1]}"


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_headings(title: str, extra: Sequence[str]) -> None:
    print(f"\n## {title}\n")
    print_row([*QUALITY_HEADINGS, *extra])
    print_row(["---"] * (len(QUALITY_HEADINGS) + len(extra)))


def report(event: Event, target: int | None, runs: Sequence[Quality], *extra: str) -> bool:
    """Print the event's row, and say whether it met its target."""
    met = target is None or all(
        run.repeat_meetings <= target and not run.repeated_neighbours for run in runs
    )
    print_row(
        [
            ", ".join(map(str, event)),
            "" if target is None else f"{target}{'' if met else ' MISSED'}",
            span(run.repeat_meetings for run in runs),
            span(run.most_meetings for run in runs),
            span(run.repeated_neighbours for run in runs),
            span(run.odd_table_spread for run in runs),
            *extra,
        ]
    )
    return met


def run_mixed(event: Event, seeds: int) -> bool:
    players, size, rotations = event
    runs, seconds = [], []
    for seed in range(seeds):
        start = time.process_time()
        plan = plan_mixed(range(players), table_sizes(players, size), rotations, seed=seed)
        seconds.append(time.process_time() - start)
        runs.append(measure(plan))
    return report(event, MIXED_TARGETS.get(event), runs, f"{max(seconds):.2f}")


def simulate_swiss(event: Event, seed: int) -> Iterator[tuple[list[int], Rotation, float]]:
    """Each rotation, with the standing it was drawn from and the CPU seconds that took."""
    players, size, rotations = event
    luck, gap = random.Random(seed), SKILL_GAPS[seed % len(SKILL_GAPS)]
    points = [0.0] * players
    past: list[Rotation] = []
    for number in range(1, rotations + 1):
        standing = sorted(range(players), key=lambda player: (points[player], luck.random()))
        start = time.process_time()
        rotation = draw_swiss(
            standing, table_sizes(players, size), seed=seed, past=past, last=number == rotations
        )
        yield standing, rotation, time.process_time() - start
        past.append(rotation)
        points = [total + luck.gauss(player * gap, 50) for player, total in enumerate(points)]


def run_swiss(event: Event, seeds: int) -> bool:
    runs, seconds, widths = [], [], []
    for seed in range(seeds):
        past = []
        for standing, rotation, elapsed in simulate_swiss(event, seed):
            past.append(rotation)
            seconds.append(elapsed)
            ranks = [sorted(map(standing.index, table)) for table in rotation]
            widths += [table[-1] - table[0] for table in ranks]
        runs.append(measure(past))
    extra = f"{mean(widths):.1f}", f"{max(seconds):.2f}"
    return report(event, SWISS_TARGETS.get(event), runs, *extra)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="seeds for each field (default 5)")
    seeds = parser.parse_args().seeds
    if seeds < 1:
        parser.error("--seeds must be at least 1")
    print_headings(f"Mixed plans, {seeds} seeds", ["CPU s, slowest plan"])
    met = [run_mixed(event, seeds) for event in [*MIXED_TARGETS, *OTHER_FIELDS]]
    events = seeds * len(SKILL_GAPS)
    print_headings(
        f"Swiss draws, {events} simulated events",
        ["places between a table's best and worst, mean", "CPU s, slowest draw"],
    )
    met += [run_swiss(event, events) for event in [*SWISS_TARGETS, *OTHER_SWISS]]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
