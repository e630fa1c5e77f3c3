"""A Swiss draw: those close in the standing sit together, as far as they have not met."""

from collections.abc import Sequence
from itertools import accumulate, islice

from papayoo_league.rules.seating.board import (
    NO_REPEAT,
    Board,
    Prices,
    steep_prices,
    with_fair_turns,
)
from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import (
    UNCONSTRAINED,
    Constraints,
    Dice,
    Draft,
    Rotation,
    Tables,
)
from papayoo_league.rules.seating.neighbours import order_seats
from papayoo_league.rules.seating.placement import Usher
from papayoo_league.rules.seating.sizes import check_rotations
from papayoo_league.rules.seating.tabu import BestSeating, looks_for, search

# Times the size of the field, this weighs short turns against squared distances in the standing.
_SHORT_TURN_PRICE = 10


def draw_swiss(
    standing: Sequence[int],
    sizes: Sequence[int],
    *,
    seed: int,
    past: Sequence[Tables] = (),
    constraints: Constraints = UNCONSTRAINED,
    last: bool = False,
) -> Rotation:
    """Seat players, given best first, with those nearest in the standing whom they have not met.

    Unless this rotation is the `last`, the draw avoids tables that would force a repeat in the
    next. Tables are numbered from the top of the standing down, except those with a pinned player.
    The short tables go where players have had them least, so `sizes` may come out in another
    order. Before any result exists, draw with `plan_mixed`: this would follow the order given.
    """
    check_rotations(len(past) + 1)
    field = DrawField(standing, sizes, past, constraints)
    field.sizes = _share_short_tables(field)
    swiss = _Swiss(field, Dice(seed))
    draft = swiss.draw(look_ahead=not last)
    return field.to_ids(_leaders_first(field, draft))


class _Swiss:
    def __init__(self, field: DrawField, dice: Dice) -> None:
        self.field = field
        self.dice = dice
        self.usher = Usher(field)
        self.looks = looks_for(field.count, 1) if len(field.sizes) > 1 else 0
        ranks = range(field.count)
        self.distance = [[(one - other) ** 2 for other in ranks] for one in ranks]

    def draw(self, *, look_ahead: bool) -> Draft:
        field = self.field
        ranks = iter(range(field.count))
        slices = [list(islice(ranks, size)) for size in field.sizes]
        # Distances get in the way of finding a seating without repeats, so one is found first.
        start = self._unmet(field, [self.usher.seat(slices, self.distance, self.dice)])
        draft = self._closer(field, start.rotations[0])
        if look_ahead and start.score <= NO_REPEAT:
            draft = self._leaving_a_way_on(draft)
        prices = self._prices(field, field.count**2)
        return order_seats(field, [draft], prices, self.dice, self.looks // 2)[0]

    def _leaving_a_way_on(self, draft: Draft) -> Draft:
        """The draft, or another if needed so that a rotation without repeats can follow."""
        after = self.field.after(draft)
        following = self._unmet(after, [self.usher.seat([], after.met, self.dice)])
        if following.score <= NO_REPEAT:
            return draft
        both = self._unmet(self.field, [draft, *following.rotations])
        if both.score > NO_REPEAT:
            return draft
        return self._closer(self.field.after(both.rotations[1]), both.rotations[0])

    def _unmet(self, field: DrawField, drafts: list[Draft]) -> BestSeating:
        board = Board(field, drafts, Prices(steep_prices(field, len(drafts), 1)))
        return search(board, self.dice, self.looks * len(drafts), NO_REPEAT)

    def _closer(self, field: DrawField, draft: Draft) -> Draft:
        """Tables closer in the standing, with no more repeats."""
        # A repeat that is cheap at first lets the search pass through it.
        for price in (2 * field.count, field.count**2 // 2, 2 * field.count**2):
            board = Board(field, [draft], self._prices(field, price))
            [draft] = with_fair_turns(board, self.dice, self.looks // 4, NO_REPEAT).rotations
        return draft

    def _prices(self, field: DrawField, repeat: int) -> Prices:
        short_turn = _SHORT_TURN_PRICE * field.count if field.uneven else 0
        return Prices(steep_prices(field, 1, repeat), self.distance, short_turn, turns_first=True)


def _share_short_tables(field: DrawField) -> list[int]:
    """The sizes, reordered so that short tables fall on the ranks that have had fewest.

    A table with a pinned player keeps its size. Other things equal, short tables come last.
    """
    short, full = min(field.sizes), max(field.sizes)
    if full - short != 1:
        return field.sizes
    turns_above = [0, *accumulate(field.short_turns)]
    pinned = set(field.pinned.values())
    # For each number of players seated so far: the fewest past turns, and the sizes that give it.
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    for number, given in enumerate(field.sizes):
        longer: dict[int, tuple[int, list[int]]] = {}
        for size in [given] if number in pinned else [short, full]:
            for seated, (turns, sizes) in best.items():
                end = seated + size
                if end <= field.count:
                    more = turns_above[end] - turns_above[seated] if size == short else 0
                    if end not in longer or turns + more < longer[end][0]:
                        longer[end] = turns + more, [*sizes, size]
        best = longer
    return best[field.count][1]


def _leaders_first(field: DrawField, draft: Draft) -> Draft:
    pinned = set(field.pinned.values())
    free = [table for number, table in enumerate(draft) if number not in pinned]
    ranked = iter(sorted(free, key=min))
    return [table if number in pinned else next(ranked) for number, table in enumerate(draft)]
