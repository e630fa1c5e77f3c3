"""Who shares a table with whom, kept up to date swap by swap so that a swap is cheap to price."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from operator import add

from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import Dice, Draft, Matrix, at_short_tables, copied
from papayoo_league.rules.seating.tabu import FORBIDDEN, BestSeating, Score, search

# The score of a board on which no pair meets again and nothing else has a price.
NO_REPEAT = (0, 1, 0, 0)
_ANY_PRICE = 10**12


@dataclass(frozen=True)
class Prices:
    meeting: Sequence[int]
    """`meeting[n]` is the price of a pair's nth meeting."""
    pair: Matrix | None = None
    """What each meeting of a given pair costs on top of that."""
    short_turn: int = 0
    """Multiplies the square of each player's turns at the short tables."""
    turns_first: bool = False
    """Whether sharing those turns out counts before anything else, as it does for a prize."""


class Board:
    """A puzzle scored by unfair turns, the most meetings of a pair, repeats, and other prices."""

    def __init__(self, field: DrawField, rotations: Sequence[Draft], prices: Prices) -> None:
        self.field = field
        self.prices = prices
        self.rotations = [copied(draft) for draft in rotations]
        self.table_of = [[0] * field.count for _ in rotations]
        self._short = [size < max(field.sizes) for size in field.sizes]
        self._turns = list(field.short_turns)
        self._met = copied(field.met)
        # How many of these rotations' meetings are a pair's first, second, third...
        self._nth_meetings = [0] * len(prices.meeting)
        self._pair_total = 0
        for draft, table_of in zip(self.rotations, self.table_of, strict=True):
            for player in at_short_tables(draft):
                self._turns[player] += 1
            for number, table in enumerate(draft):
                for player in table:
                    table_of[player] = number
                for one, other in combinations(table, 2):
                    self._count(one, other, 1)
        fairest = _fairest_turns(field, len(rotations))
        self._fewest_squares = _squares(fairest)
        self._fair_turns = sum(fairest) // field.count, -(-sum(fairest) // field.count)

        # What one more meeting would cost each pair.
        self._next = [[prices.meeting[count + 1] for count in row] for row in self._met]
        for player, row in enumerate(self._next):
            if prices.pair:
                row[:] = map(add, row, prices.pair[player])
            for other in field.apart[player]:
                row[other] = FORBIDDEN
        # What each player would save by leaving their table, in each rotation.
        self._saving = [[0] * field.count for _ in rotations]
        for draft, saving in zip(self.rotations, self._saving, strict=True):
            for table in draft:
                self._price_table(table, saving)

    def score(self) -> Score:
        nth = self._nth_meetings
        most = len(nth) - 1
        while not nth[most]:
            most -= 1
        if not self.prices.short_turn:
            return 0, most, sum(nth[2:]), self._pair_total
        unfair = _squares(self._turns) - self._fewest_squares
        if self.prices.turns_first:
            return unfair, most, sum(nth[2:]), self._pair_total
        return 0, most, sum(nth[2:]), self._pair_total + self.prices.short_turn * unfair

    def badly_seated(self, rotation: int) -> list[int]:
        saving = self._saving[rotation]
        if self.prices.short_turn:
            low, high = self._fair_turns
            seats = enumerate(zip(self.table_of[rotation], self._turns, strict=True))
            players = [
                player
                for player, (table, turns) in seats
                if saving[player] or (turns > high if self._short[table] else turns < low)
            ]
        else:
            players = [player for player, amount in enumerate(saving) if amount]
        pinned = self.field.pinned
        return [player for player in players if player not in pinned] if pinned else players

    def offers(self, rotation: int, player: int) -> list[tuple[int, int]]:
        pinned = self.field.pinned
        if player in pinned:
            return []
        draft, saving, turns = self.rotations[rotation], self._saving[rotation], self._turns
        home = self.table_of[rotation][player]
        mine = self._next[player]
        company = [self._next[other] for other in draft[home] if other != player]
        coming = list(map(sum, zip(*company, strict=True)))
        offers = []
        for number, table in enumerate(draft):
            if number == home:
                continue
            going = -saving[player]
            for other in table:
                going += mine[other]
            turn = self._short[number] - self._short[home]
            weight = 2 * self.prices.short_turn if turn else 0
            for other in table:
                change = going - mine[other] + coming[other] - saving[other]
                if weight:
                    change += weight * (turn * (turns[player] - turns[other]) + 1)
                offers.append((change, other))
        return [offer for offer in offers if offer[1] not in pinned] if pinned else offers

    def swap(self, rotation: int, one: int, other: int) -> None:
        """Each takes the other's seat."""
        draft, table_of = self.rotations[rotation], self.table_of[rotation]
        here, there = table_of[one], table_of[other]
        seat, other_seat = draft[here].index(one), draft[there].index(other)
        draft[here][seat], draft[there][other_seat] = other, one
        if here == there:
            return
        table_of[one], table_of[other] = there, here
        turn = self._short[there] - self._short[here]
        self._turns[one] += turn
        self._turns[other] -= turn
        for table, left, came in ((draft[here], one, other), (draft[there], other, one)):
            for player in table:
                if player != came:
                    self._meet(player, left, -1)
                    self._meet(player, came, 1)
            self._price_table(table, self._saving[rotation])

    def _count(self, one: int, other: int, change: int) -> None:
        before = self._met[one][other]
        self._met[one][other] = self._met[other][one] = before + change
        self._nth_meetings[before + (change > 0)] += change
        if self.prices.pair:
            self._pair_total += change * self.prices.pair[one][other]

    def _meet(self, one: int, other: int, change: int) -> None:
        """Count one meeting more or less, and reprice the pair wherever else it meets."""
        meeting, before = self.prices.meeting, self._met[one][other]
        self._count(one, other, change)
        self._next[one][other] += meeting[before + change + 1] - meeting[before + 1]
        self._next[other][one] = self._next[one][other]
        if dearer := meeting[before + change] - meeting[before]:
            for table_of, saving in zip(self.table_of, self._saving, strict=True):
                if table_of[one] == table_of[other]:
                    saving[one] += dearer
                    saving[other] += dearer

    def _price_table(self, table: list[int], saving: list[int]) -> None:
        meeting, pair = self.prices.meeting, self.prices.pair
        for player in table:
            met, total = self._met[player], 0
            for other in table:
                total += meeting[met[other]]
            saving[player] = total + (sum(pair[player][other] for other in table) if pair else 0)


def _squares(turns: Sequence[int]) -> int:
    """The more evenly the turns are shared, the lower."""
    return sum(count * count for count in turns)


def _fairest_turns(field: DrawField, rotations: int) -> list[int]:
    """Each player's turns, if the short tables always went to those who have had them least."""
    seats = sum(size for size in field.sizes if size < max(field.sizes))
    turns = field.short_turns
    for _ in range(rotations):
        turns = [count + (rank < seats) for rank, count in enumerate(sorted(turns))]
    return turns


def with_fair_turns(board: Board, dice: Dice, looks: int, goal: Score) -> BestSeating:
    """Search at the board's prices. If the turns are still unfair, then at any price."""
    best, unfair = search(board, dice, looks, goal), None
    dear = replace(board.prices, short_turn=_ANY_PRICE)
    # A large field takes several searches. Pins can leave turns that no search will level.
    while best.score[0] not in (0, unfair):
        unfair = best.score[0]
        best = search(Board(board.field, best.rotations, dear), dice, looks, goal)
    return best


def steep_prices(field: DrawField, rotations: int, repeat: int) -> list[int]:
    """A pair's second meeting costs `repeat`, its third four times that, and so on."""
    return [repeat * max(0, nth - 1) ** 2 for nth in meeting_counts(field, rotations)]


def meeting_counts(field: DrawField, rotations: int) -> range:
    """Every count that `Prices.meeting` must cover."""
    return range(max(map(max, field.met)) + rotations + 2)
