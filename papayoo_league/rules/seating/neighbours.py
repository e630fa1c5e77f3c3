"""The order of the seats at each table, so that cards go to someone new."""

from collections.abc import Sequence

from papayoo_league.rules.seating.board import Board, Prices
from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import Dice, Draft, Matrix, copied, passes, zeros
from papayoo_league.rules.seating.tabu import Score, search

# Budget for reordering tables, counted in seats tried.
_TO_REORDER = 250_000
# How many repeat meetings the search will accept, on its way, to undo one repeated neighbour.
_WORTH_IN_MEETINGS = 8


def best_order(table: Sequence[int], price: Matrix) -> list[int]:
    """The clockwise order whose passes cost least. The order given wins a tie."""
    return _cheapest_round(table, price)[0]


def _cheapest_round(table: Sequence[int], price: Matrix) -> tuple[list[int], int]:
    """The best order, and how many seats were tried to find it."""
    best, lowest, tried = list(table), sum(price[a][b] for a, b in passes(table)), len(table)
    least = {a: min(price[a][b] for b in table if b != a) for a in table}

    def extend(seated: list[int], waiting: list[int], bound: int) -> None:
        """`bound` counts the passes made, and the cheapest pass of those yet to make theirs."""
        nonlocal best, lowest, tried
        tried += 1
        last = seated[-1]
        for player in waiting or seated[:1]:
            total = bound + price[last][player] - least[last]
            if total >= lowest:
                continue
            if waiting:
                extend([*seated, player], [each for each in waiting if each != player], total)
            else:
                best, lowest = seated, total

    extend(best[:1], best[1:], sum(least.values()))
    return best, tried


def order_seats(
    field: DrawField, rotations: Sequence[Draft], prices: Prices, dice: Dice, looks: int
) -> list[Draft]:
    """Order each table. If neighbours still repeat, move players between tables to stop it."""
    ordered = [[dice.shuffled(table) for table in draft] for draft in rotations]
    tables = [table for draft in ordered for table in draft]
    unavoidable = sum(
        max(0, len(rotations) - _new_neighbours(field, player)) for player in range(field.count)
    )
    effort = min(_TO_REORDER, 40 * looks)
    if _reorder(tables, field.passed, unavoidable, dice, effort) <= unavoidable:
        return ordered
    board = Board(field, ordered, prices)
    unfair, *others = board.score()
    goal = (unfair, unavoidable, *others)
    return search(_Passing(board), dice, looks, goal).rotations


def _new_neighbours(field: DrawField, player: int) -> int:
    return sum(
        not count and other != player and other not in field.apart[player]
        for other, count in enumerate(field.passed[player])
    )


def _reorder(tables: Draft, past: Matrix, goal: int, dice: Dice, effort: int) -> int:
    """Reorder the tables in place, one at a time, and return the repeats that are left.

    A pass that keeps repeating is made dearer and dearer, which breaks deadlocks between tables.
    """
    passed, price, grudge = copied(past), copied(past), zeros(len(past))

    def count(table: list[int], change: int) -> int:
        repeats = 0
        for a, b in passes(table):
            passed[a][b] += change
            repeats += passed[a][b] > (change > 0)
            price[a][b] = passed[a][b] * (1 + grudge[a][b])
        return repeats

    repeats = 0
    for table in tables:
        table[:] = best_order(table, price)
        repeats += count(table, 1)
    fewest, best = repeats, copied(tables)
    while effort > 0 and fewest > goal:
        before = repeats
        for table in dice.shuffled(tables):
            effort -= 1
            if effort > 0 and repeats > goal and any(passed[a][b] > 1 for a, b in passes(table)):
                repeats -= count(table, -1)
                table[:], tried = _cheapest_round(dice.shuffled(table), price)
                repeats += count(table, 1)
                effort -= tried + 2 * len(table)
        if repeats < fewest:
            fewest, best = repeats, copied(tables)
        if repeats >= before:
            for a, b in passes(tables[dice.below(len(tables))]):
                if passed[a][b] > 1:
                    grudge[a][b] += 1
                    price[a][b] += passed[a][b]
    for table, order in zip(tables, best, strict=True):
        table[:] = order
    return fewest


class _Passing:
    """A board that counts repeated left neighbours before meetings. Seats at one table swap too."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.rotations = board.rotations
        self._price = _WORTH_IN_MEETINGS * board.prices.meeting[2]
        self._passed = copied(board.field.passed)
        self._repeats = 0
        for draft in self.rotations:
            for table in draft:
                self._count(table, 1)

    def score(self) -> Score:
        unfair, *others = self._board.score()
        return unfair, self._repeats, *others

    def badly_seated(self, rotation: int) -> list[int]:
        if not self._repeats:
            return self._board.badly_seated(rotation)
        return [
            player
            for table in self.rotations[rotation]
            for a, b in passes(table)
            if self._passed[a][b] > 1
            for player in (a, b)
        ]

    def offers(self, rotation: int, player: int) -> list[tuple[int, int]]:
        passed, draft = self._passed, self.rotations[rotation]
        left = {a: b for table in draft for a, b in passes(table)}
        right = {b: a for a, b in left.items()}

        def taking(seat: int, newcomer: int) -> int:
            before = passed[right[seat]][seat] + passed[seat][left[seat]] - 2
            return passed[right[seat]][newcomer] + passed[newcomer][left[seat]] - before

        def exchanging(a: int, b: int) -> int:
            """For `a` who passes to `b`."""
            before = passed[right[a]][a] + passed[a][b] + passed[b][left[b]] - 3
            return passed[right[a]][b] + passed[b][a] + passed[a][left[b]] - before

        others = [(0, other) for other in self._table(rotation, player) if other != player]
        offers = []
        for change, other in others + self._board.offers(rotation, player):
            if other == left[player]:
                repeats = exchanging(player, other)
            elif other == right[player]:
                repeats = exchanging(other, player)
            else:
                repeats = taking(player, other) + taking(other, player)
            offers.append((change + self._price * repeats, other))
        return offers

    def swap(self, rotation: int, one: int, other: int) -> None:
        here, there = self._table(rotation, one), self._table(rotation, other)
        tables = [here] if here is there else [here, there]
        for table in tables:
            self._count(table, -1)
        self._board.swap(rotation, one, other)
        for table in tables:
            self._count(table, 1)

    def _table(self, rotation: int, player: int) -> list[int]:
        return self.rotations[rotation][self._board.table_of[rotation][player]]

    def _count(self, table: list[int], change: int) -> None:
        for a, b in passes(table):
            self._passed[a][b] += change
            self._repeats += change * (self._passed[a][b] > (change > 0))
