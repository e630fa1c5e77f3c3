"""A mixed draw: all the rotations planned together, so that players meet as many others as can be.

Several starts are each improved by search: the earlier plan, a finite-field design, a greedy
seating and cyclic designs. The best goes on to share out the short tables and order the seats.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from math import comb

from papayoo_league.rules.seating.board import Board, Prices, meeting_counts, with_fair_turns
from papayoo_league.rules.seating.cyclic import Bases, ring_choices
from papayoo_league.rules.seating.designs import line_design
from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import (
    UNCONSTRAINED,
    Constraints,
    Dice,
    Draft,
    Rotation,
    Tables,
    add_meetings,
    copied,
    zeros,
)
from papayoo_league.rules.seating.neighbours import order_seats
from papayoo_league.rules.seating.placement import Usher
from papayoo_league.rules.seating.sizes import check_field, check_rotations
from papayoo_league.rules.seating.tabu import BestSeating, Score, looks_for, search

# Beyond this many players, a plain search gains more from the same effort.
_MAX_CYCLIC_FIELD = 100
_REPEAT_PRICE = 6
_SHORT_TURN_PRICE = 4
_CASTING_TRIES = 3000


def plan_mixed(
    players: Sequence[int],
    sizes: Sequence[int],
    rotations: int,
    *,
    seed: int,
    past: Sequence[Tables] = (),
    constraints: Constraints = UNCONSTRAINED,
    previous: Sequence[Tables] = (),
) -> tuple[Rotation, ...]:
    """The next `rotations` rotations, after those in `past`, whose players may have been others.

    Table `n` seats `sizes[n - 1]`, and the order of `players` does not matter. When planning
    again, give the unplayed rotations of the old plan as `previous`: a tight plan is much easier
    to mend than to find anew. Their seats and table numbers are not kept.
    """
    check_field(len(players))
    check_rotations(rotations)
    check_rotations(len(past) + rotations)
    field = DrawField(sorted(players), sizes, past, constraints)
    planner = _Planner(field, rotations, Dice(seed))
    drafts = planner.plan([field.from_ids(rotation) for rotation in previous[:rotations]])
    return tuple(field.to_ids(draft) for draft in drafts)


class _Planner:
    def __init__(self, field: DrawField, rotations: int, dice: Dice) -> None:
        self.field = field
        self.rotations = rotations
        self.dice = dice
        self.usher = Usher(field)
        self.goal = _fewest_meetings(field, rotations)
        self.looks = looks_for(field.count, rotations)

    def plan(self, previous: list[Draft]) -> list[Draft]:
        if len(self.field.sizes) == 1:
            drafts = self._seat([])
            return order_seats(self.field, drafts, self._prices(0), self.dice, self.looks // 4)
        results = []
        for result in self._attempts(previous):
            results.append(result)
            if result.score <= self.goal:
                break
        best = min(results, key=lambda result: result.score)
        if (most := best.score[1]) > self.goal[1]:
            # Some pair has to meet that often, so others may too if it saves repeats.
            best = self._improve(best.rotations, self.looks // 3, tolerated=most)
        prices = self._prices(best.score[1])
        if self.field.uneven:
            prices = replace(prices, short_turn=_SHORT_TURN_PRICE, turns_first=True)
            board = Board(self.field, best.rotations, prices)
            best = with_fair_turns(board, self.dice, self.looks, best.score)
        return order_seats(self.field, best.rotations, prices, self.dice, self.looks)

    def _attempts(self, previous: list[Draft]) -> Iterator[BestSeating]:
        field, looks = self.field, self.looks
        if previous:
            yield self._improve(self._seat(previous), looks // 3)
        # Designs take no account of who has met already.
        fresh = not any(map(any, field.met))
        lines = line_design(field.sizes, self.rotations) if fresh else []
        # With short tables, lines give some players no turn at them, so a search goes first.
        if lines and not self.field.uneven:
            yield self._improve(self._seat(self._cast(lines)), looks // 4)
        yield self._improve(self._seat([]), looks)
        if lines and self.field.uneven:
            yield self._improve(self._seat(self._cast(lines)), looks // 4)
        if fresh and field.count <= _MAX_CYCLIC_FIELD:
            choices = list(ring_choices(field.sizes, self.rotations))
            for rings in choices:
                bases = Bases(field.sizes, rings, self.dice)
                found = search(bases, self.dice, looks // len(choices), (0,))
                design = rings.unfold(found.rotations)[: self.rotations]
                yield self._improve(self._seat(self._cast(design)), looks // 16)

    def _improve(self, drafts: list[Draft], looks: int, tolerated: int = 0) -> BestSeating:
        board = Board(self.field, drafts, self._prices(tolerated or self.goal[1]))
        return search(board, self.dice, looks, self.goal)

    def _prices(self, tolerated: int) -> Prices:
        """Repeats cost the same up to a pair's `tolerated` meetings, then more and more."""
        counts = meeting_counts(self.field, self.rotations)[2:]
        repeats = [_REPEAT_PRICE * (1 + 2 * max(0, nth - max(2, tolerated))) for nth in counts]
        return Prices([0, 0, *repeats])

    def _seat(self, wishes: list[Draft]) -> list[Draft]:
        """Valid rotations that follow the wishes as far as they go, then are greedy."""
        met = copied(self.field.met)
        drafts = []
        for wish in wishes + [[]] * (self.rotations - len(wishes)):
            drafts.append(self.usher.seat(wish, met, self.dice))
            add_meetings(met, drafts[-1])
        return drafts

    def _cast(self, design: list[Draft]) -> list[Draft]:
        """Give each player a part in the design, keeping apart those who cannot share a table."""
        field = self.field
        meets = zeros(field.count)
        for draft in design:
            add_meetings(meets, draft)
        part = self.dice.shuffled(range(field.count))
        avoids = [set(others) for others in field.apart]
        for one, other in permutations(field.pinned, 2):
            if field.pinned[one] != field.pinned[other]:
                avoids[one].add(other)

        def clashes(*players: int) -> int:
            return sum(meets[part[one]][part[other]] for one in players for other in avoids[one])

        constrained = [player for player in range(field.count) if avoids[player]]
        for _ in range(_CASTING_TRIES if constrained else 0):
            one, other = constrained[self.dice.below(len(constrained))], self.dice.below(len(part))
            before = clashes(one, other)
            part[one], part[other] = part[other], part[one]
            if clashes(one, other) > before:
                part[one], part[other] = part[other], part[one]
        player_in = {role: player for player, role in enumerate(part)}
        return [[[player_in[role] for role in table] for table in draft] for draft in design]


def _fewest_meetings(field: DrawField, rotations: int) -> Score:
    """The score if every meeting could go to a pair that has met least. None can be better."""
    meetings = rotations * sum(comb(size, 2) for size in field.sizes)
    pairs = Counter(
        field.met[one][other]
        for one, other in combinations(range(field.count), 2)
        if other not in field.apart[one]
    )
    most = 1
    while sum(count * max(0, most - met) for met, count in pairs.items()) < meetings:
        most += 1
    return 0, most, max(0, meetings - pairs[0]), 0
