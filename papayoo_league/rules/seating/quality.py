"""How well a schedule mixes its players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from papayoo_league.rules.seating.model import Tables, at_short_tables, passes


@dataclass(frozen=True, order=True)
class Quality:
    """Lower is better, and the fields are in order of priority, so qualities can be compared."""

    repeated_neighbours: Annotated[int, "Passes to a left neighbour for a second time"]
    most_meetings: Annotated[int, "The most times that any pair meets"]
    repeat_meetings: Annotated[int, "Meetings beyond each pair's first"]
    odd_table_spread: Annotated[int, "The most turns at odd-sized tables less the fewest"]


def measure(rotations: Sequence[Tables]) -> Quality:
    tables = [table for rotation in rotations for table in rotation]
    neighbours = Counter(pair for table in tables for pair in passes(table))
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    played = Counter(player for table in tables for player in table)
    short = Counter(player for rotation in rotations for player in at_short_tables(rotation))
    turns = [short[player] for player, count in played.items() if count == len(rotations)]
    return Quality(
        repeated_neighbours=neighbours.total() - len(neighbours),
        most_meetings=max(meetings.values(), default=0),
        repeat_meetings=meetings.total() - len(meetings),
        odd_table_spread=max(turns, default=0) - min(turns, default=0),
    )
