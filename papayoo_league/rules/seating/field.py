"""The players of one draw, renumbered from 0, with their past and their constraints."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, permutations

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.seating.model import (
    Constraints,
    Draft,
    Matrix,
    Rotation,
    Tables,
    add_meetings,
    at_short_tables,
    copied,
    passes,
    zeros,
)
from papayoo_league.rules.seating.sizes import check_sizes


class DrawField:
    """A draw's players and tables, numbered from 0 everywhere but in `ids` and `constraints`."""

    def __init__(
        self,
        players: Sequence[int],
        sizes: Sequence[int],
        past: Sequence[Tables],
        constraints: Constraints,
    ) -> None:
        check_sizes(len(players), sizes)
        _check_distinct(players, constraints)
        self.ids = list(players)
        self.count = len(players)
        self.sizes = list(sizes)
        self.uneven = len(set(sizes)) > 1
        self.constraints = constraints
        self._index = index = {player: number for number, player in enumerate(players)}

        self.pinned = {
            index[player]: constraints.pinned[player] - 1
            for player in players
            if player in constraints.pinned
        }
        self.apart: list[set[int]] = [set() for _player in players]
        for one, other in constraints.apart:
            if one in index and other in index:
                self.apart[index[one]].add(index[other])
                self.apart[index[other]].add(index[one])

        tables = [table for rotation in past for table in rotation]
        self.met = self.meetings([tables])
        self.passed = self.passes([tables])
        short = Counter(player for rotation in past for player in at_short_tables(rotation))
        self.short_turns = [short[player] for player in players]

    def after(self, draft: Draft) -> "DrawField":
        """The same field, with this rotation's meetings counted as past."""
        later = copy.copy(self)
        later.met = copied(self.met)
        add_meetings(later.met, draft)
        return later

    def meetings(self, nights: Sequence[Tables]) -> Matrix:
        """How often each pair shares a table of ids. Each night counts twice the one before."""
        return self._tally(nights, lambda table: permutations(table, 2))

    def passes(self, nights: Sequence[Tables]) -> Matrix:
        """How often each player passes to each other, counted like `meetings`."""
        return self._tally(nights, passes)

    def _tally(
        self, nights: Sequence[Tables], pairs: Callable[[Sequence[int]], Iterable[tuple[int, int]]]
    ) -> Matrix:
        counts, index = zeros(self.count), self._index
        for order, night in enumerate(nights):
            for one, other in chain.from_iterable(map(pairs, night)):
                if one in index and other in index:
                    counts[index[one]][index[other]] += 2**order
        return counts

    def from_ids(self, rotation: Tables) -> Draft:
        """The rotation without those who have left the field."""
        return [[self._index[each] for each in table if each in self._index] for table in rotation]

    def to_ids(self, draft: Draft) -> Rotation:
        return tuple(tuple(self.ids[player] for player in table) for table in draft)


def _check_distinct(players: Sequence[int], constraints: Constraints) -> None:
    player, count = Counter(players).most_common(1)[0]
    if count > 1:
        raise Refusal(
            "duplicate_player",
            _("{name} is listed more than once.").format(name=constraints.name(player)),
            player_ids=[player],
        )
