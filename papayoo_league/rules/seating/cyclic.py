"""Schedules in which one or two base rotations give all the others.

The players stand in rings of equal length, and a few stand still. Each rotation is the one before
with every ring turned by one place. That leaves far fewer seats to search, and tight schedules
that a plain search misses come within reach.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from papayoo_league.rules.seating.model import Dice, Draft
from papayoo_league.rules.seating.tabu import Score


class Rings(NamedTuple):
    length: int
    turning: int
    """Players below this number are in a ring."""
    bases: int

    def turned(self, player: int, places: int) -> int:
        if player >= self.turning:
            return player
        return player - player % self.length + (player + places) % self.length

    def unfold(self, bases: Sequence[Draft]) -> list[Draft]:
        return [
            [[self.turned(player, places) for player in table] for table in base]
            for places in range(self.length)
            for base in bases
        ]


def ring_choices(sizes: Sequence[int], rotations: int) -> Iterator[Rings]:
    """The arrangements that give this many rotations, or one to spare."""
    players = sum(sizes)
    for bases in (1, 2):
        for total in (rotations, rotations + 1):
            length = total // bases
            # Two players who stand still at one table would meet every time.
            if total % bases == 0 and 3 <= length <= players and players % length <= len(sizes):
                yield Rings(length, players - players % length, bases)


class Bases:
    """A puzzle over the base rotations. Pairs that turn into one another are of one kind."""

    def __init__(self, sizes: Sequence[int], rings: Rings, dice: Dice) -> None:
        players = sum(sizes)
        self._kind = [[-1] * players for _ in range(players)]
        # What one more pair of each kind would cost, and how much dearer it makes the next.
        self._next: list[int] = []
        self._step: list[int] = []
        for one, other in combinations(range(players), 2):
            if self._kind[one][other] < 0:
                # Some pairs come round again before the rings have turned fully.
                laps = 0
                for places in range(rings.length):
                    a, b = rings.turned(one, places), rings.turned(other, places)
                    self._kind[a][b] = self._kind[b][a] = len(self._step)
                    laps += {a, b} == {one, other}
                self._next.append(laps - 1)
                self._step.append(2 * laps)
        self._total = 0
        self.rotations: list[Draft] = []
        for _ in range(rings.bases):
            queue = iter(dice.shuffled(range(players)))
            self.rotations.append([list(islice(queue, size)) for size in sizes])
            for table in self.rotations[-1]:
                for seat, player in enumerate(table):
                    self._total += self._join(player, table[:seat])

    def score(self) -> Score:
        return (self._total,)

    def badly_seated(self, rotation: int) -> list[int]:
        price, step = self._next, self._step
        players = []
        for table in self.rotations[rotation]:
            for player in table:
                kinds = self._kind[player]
                for other in table:
                    if other != player and price[kinds[other]] > step[kinds[other]]:
                        players.append(player)
                        break
        return players

    def offers(self, rotation: int, player: int) -> list[tuple[int, int]]:
        draft = self.rotations[rotation]
        company = next([p for p in table if p != player] for table in draft if player in table)
        price, step, mine = self._next, self._step, self._kind[player]
        saving = self._leave(player, company)
        offers = []
        for table in draft:
            if player in table:
                continue
            for other in table:
                # Several of the pairs may be of one kind, so play the swap out on a copy.
                trial, theirs, change = price[:], self._kind[other], -saving
                for each in table:
                    if each != other:
                        kind = theirs[each]
                        trial[kind] -= step[kind]
                        change -= trial[kind]
                        kind = mine[each]
                        change += trial[kind]
                        trial[kind] += step[kind]
                for each in company:
                    kind = theirs[each]
                    change += trial[kind]
                    trial[kind] += step[kind]
                offers.append((change, other))
        self._join(player, company)
        return offers

    def swap(self, rotation: int, one: int, other: int) -> None:
        draft = self.rotations[rotation]
        here, there = (next(table for table in draft if each in table) for each in (one, other))
        for table, left, came in ((here, one, other), (there, other, one)):
            table.remove(left)
            self._total += self._join(came, table) - self._leave(left, table)
            table.append(came)

    def _join(self, player: int, company: list[int]) -> int:
        price = 0
        for other in company:
            kind = self._kind[player][other]
            price += self._next[kind]
            self._next[kind] += self._step[kind]
        return price

    def _leave(self, player: int, company: list[int]) -> int:
        saving = 0
        for other in company:
            kind = self._kind[player][other]
            self._next[kind] -= self._step[kind]
            saving += self._next[kind]
        return saving
