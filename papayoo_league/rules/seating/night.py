"""A club night's tables, and the order of the seats at a table whose players are settled."""

from collections.abc import Sequence

from papayoo_league.rules.limits import MAX_PLAYERS, check_table_size
from papayoo_league.rules.seating.board import NO_REPEAT, Board, Prices, steep_prices
from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import (
    UNCONSTRAINED,
    Constraints,
    Dice,
    Matrix,
    Rotation,
    Table,
    Tables,
)
from papayoo_league.rules.seating.neighbours import best_order
from papayoo_league.rules.seating.placement import Usher
from papayoo_league.rules.seating.sizes import check_field
from papayoo_league.rules.seating.tabu import looks_for, search

RECENT_NIGHTS = 8


def seat_night(
    players: Sequence[int],
    sizes: Sequence[int],
    *,
    seed: int,
    tonight: Tables = (),
    earlier: Sequence[Tables] = (),
    constraints: Constraints = UNCONSTRAINED,
) -> Rotation:
    """Seat a club night, avoiding pairs who have met tonight, then those who met recently.

    `tonight` holds the tables played so far, and `earlier` the tables of each earlier night,
    oldest night first. The last `RECENT_NIGHTS` count, each twice as much as the one before.
    Left neighbours are avoided in the same way. Table `n` seats `sizes[n - 1]`.
    """
    check_field(len(players))
    field = DrawField(sorted(players), sizes, [tonight], constraints)
    dice = Dice(seed)
    recent = earlier[-RECENT_NIGHTS:]
    met, passed = field.meetings(recent), field.passes(recent)

    # One meeting tonight outweighs all the earlier ones that a swap could touch.
    price = 4 * MAX_PLAYERS * (max(map(max, met)) + len(tonight) + 1)
    prices = Prices(steep_prices(field, 1, price), met, short_turn=int(field.uneven))
    board = Board(field, [Usher(field).seat([], _outweigh(field.met, met), dice)], prices)
    [draft] = search(board, dice, looks_for(field.count, 1), NO_REPEAT).rotations
    passed = _outweigh(field.passed, passed)
    return field.to_ids([best_order(dice.shuffled(table), passed) for table in draft])


def order_table(players: Sequence[int], *, seed: int, past: Sequence[Tables] = ()) -> Table:
    """Seat one table with the fewest left neighbours from `past`. The first player stays first."""
    check_table_size(len(players))
    field = DrawField(players, [len(players)], past, UNCONSTRAINED)
    repeated = [[min(count, 1) for count in row] for row in field.passed]
    table = [0, *Dice(seed).shuffled(range(1, field.count))]
    return field.to_ids([best_order(table, _outweigh(repeated, field.passed))])[0]


def _outweigh(major: Matrix, minor: Matrix) -> Matrix:
    """Prices in which one of `major` counts for more than a whole table of `minor`."""
    if not any(map(any, major)):
        return minor
    weight = MAX_PLAYERS * max(map(max, minor)) + 1
    return [
        [weight * a + b for a, b in zip(*rows, strict=True)]
        for rows in zip(major, minor, strict=True)
    ]
