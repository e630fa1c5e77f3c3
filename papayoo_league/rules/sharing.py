"""Whether scoring cards can be shared out to make given totals."""

from collections.abc import Iterator, Sequence

from papayoo_league.rules.cards import PAPAYOO_POINTS

CARD_POINTS = (PAPAYOO_POINTS, *range(20, 0, -1))

Cards = tuple[int, ...]


def tricks_needed(cards: int, players: int) -> int:
    """A trick holds one card from each player."""
    return -(-cards // players)


def can_share(cards: Sequence[int], totals: Sequence[int], players: int, tricks: int) -> bool:
    """Whether all `cards`, given by their points, can make `totals` within `tricks` tricks."""
    wanted = sorted(total for total in totals if total)
    if sum(wanted) != sum(cards) or len(wanted) > tricks or (wanted and wanted[0] < 0):
        return False
    if not wanted:
        return True
    deck = tuple(sorted(cards, reverse=True))
    # Each scorer's first card costs a trick; after that it takes a trickful to cost another.
    most_tricks = len(wanted) + (len(deck) - len(wanted)) // players
    tight = most_tricks > tricks
    dead_ends: set[tuple[Cards, int]] = set()

    # The smallest totals go first: they have the fewest ways, so they fail soonest.
    def share(seat: int, left: Cards, spare: int) -> bool:
        if seat == len(wanted) - 1:
            return tricks_needed(len(left), players) <= spare
        if (left, spare) in dead_ends or left[0] > wanted[-1]:
            return False
        if tight and _fewest_tricks(left, wanted[seat:], players) > spare:
            return False
        for others in _without_a_pile(left, wanted[seat]):
            taken = tricks_needed(len(left) - len(others), players)
            if share(seat + 1, others, spare - taken):  # noqa: F821
                return True
        dead_ends.add((left, spare))
        return False

    try:
        return share(0, deck, tricks)
    finally:
        del share  # It refers to itself, and a command runs with no collector of such cycles.


def can_make(cards: Sequence[int], totals: Sequence[int]) -> bool:
    """Whether `totals` can all be made from some of `cards`, whatever the tricks."""
    if not totals:
        return True
    deck = tuple(sorted(cards, reverse=True))
    return any(can_make(others, totals[1:]) for others in _without_a_pile(deck, totals[0]))


def _without_a_pile(cards: Cards, total: int, start: int = 0) -> Iterator[Cards]:
    """What is left of `cards`, highest first, after each way of taking `total` out."""
    for index in range(start, len(cards)):
        card = cards[index]
        if card > total:
            continue
        others = cards[:index] + cards[index + 1 :]
        if card == total:
            yield others
        elif sum(cards[index:]) < total:
            return
        else:
            yield from _without_a_pile(others, total - card, index)


def _fewest_tricks(cards: Cards, totals: Sequence[int], players: int) -> int:
    """A lower bound: as if everyone could help themselves to the highest cards."""
    tricks = 0
    for total in totals:
        for start in range(0, len(cards), players):
            tricks += 1
            total -= sum(cards[start : start + players])
            if total <= 0:
                break
    return tricks
