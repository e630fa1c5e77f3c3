"""A knockout: its stages' tables, who goes through, and the ranking by the stage reached.

A final is the knockout of one table.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import cycle
from typing import Any, NamedTuple

from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from papayoo_league.rules.standings import Standing

FINAL, KNOCKOUT = "final", "knockout"
MOST_ADVANCING = MAX_PLAYERS // 2
"""With more, two tables could not come down to one."""
MOST_STAGES = 50
"""Far more than the largest field needs."""

Pick = Callable[[Sequence[int], int], Sequence[int]]
"""Chooses so many of these players, who are level for the last seats."""


class Finish(NamedTuple):
    """How a player did at a stage's table. Whoever left before its end has no place."""

    player: int
    place: int | None
    total: int | None
    against_par: Fraction
    """A round, so that tables of any size and length compare."""


Stage = Sequence[Sequence[Finish]]


def usual_advance(table_size: int) -> int:
    return table_size // 2


def snake(seeds: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Deal the seeds, best first, to and fro. The top seeds get the small tables."""
    room = sorted(sizes)
    tables: list[list[int]] = [[] for _size in room]
    turns = cycle([*range(len(room)), *reversed(range(len(room)))])
    for seed in seeds:
        tables[next(at for at in turns if len(tables[at]) < room[at])].append(seed)
    return tables


def next_stage(tables: int, advance: int, table_size: int) -> tuple[int, int]:
    """Its tables and its seats. It has fewer tables, even if they must then be larger."""
    through = tables * advance
    fewer = max(1, min(-(-through // table_size), tables - 1))
    return fewer, max(through, fewer * table_size, MIN_PLAYERS)


def stages_after(tables: int, advance: int, table_size: int) -> list[tuple[int, int]]:
    """The tables and the seats of each, down to the final."""
    stages = []
    while tables > 1:
        stages.append(next_stage(tables, advance, table_size))
        tables = stages[-1][0]
    return stages


def best(players: Sequence[tuple[Any, int]], seats: int, pick: Pick) -> list[int]:
    """The players with the lowest keys, in order. Each is given after its key."""
    ordered = sorted(players, key=lambda one: one[0])
    if not 0 < seats < len(ordered) or ordered[seats - 1][0] != ordered[seats][0]:
        return [player for _key, player in ordered[:seats]]
    cut = ordered[seats][0]
    clear = [player for key, player in ordered if key < cut]
    return [*clear, *pick([player for key, player in ordered if key == cut], seats - len(clear))]


def going_through(stage: Stage, advance: int, seats: int, pick: Pick) -> list[int]:
    """The first of each table, then the best of the others. They are in order, as seeds."""
    placed = [[one for one in table if one.place] for table in stage]
    result = {one.player: one.against_par for table in placed for one in table}
    first = [
        ((place, result[player]), player)
        for table in placed
        for place, player in enumerate(best([(x.place, x.player) for x in table], advance, pick))
    ]
    through = best(first, seats, pick)
    others = [(its, player) for player, its in result.items() if player not in through]
    return through + best(others, seats - len(through), pick)


def after_stage(table: Sequence[Standing], stage: Stage, advance: int | None) -> list[Standing]:
    """The stage's players lead, by their results there. Everyone else keeps their order.

    Those who end level are placed as they qualified. With no `advance`, it is the final.
    """
    finishes = {one.player: one for seated in stage for one in seated}

    def order(standing: Standing) -> tuple[Any, ...]:
        _player, place, _total, against_par = finishes[standing.tally.player_id]
        by_place = min(place, (advance or MAX_PLAYERS) + 1) if place else MAX_PLAYERS + 1
        return by_place, against_par if place else 0, standing.rank or len(table)

    def decider(standing: Standing) -> str:
        return FINAL if advance is None and finishes[standing.tally.player_id].place else KNOCKOUT

    leading = sorted((s for s in table if s.tally.player_id in finishes), key=order)
    others = [s for s in table if s.tally.player_id not in finishes]
    orders, ranks = [order(s) for s in leading], [s.rank for s in others]
    return [Standing(orders.index(order(s)) + 1, s.tally, decider(s)) for s in leading] + [
        s._replace(rank=s.rank and len(leading) + ranks.index(s.rank) + 1) for s in others
    ]
