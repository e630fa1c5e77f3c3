"""Tabu search, behind every draw: swap two players, and do not move them again for a while."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from papayoo_league.rules.seating.model import Dice, Draft, copied

Score = tuple[int, ...]

# The price of seating together two players who must be kept apart. No sum of others comes near.
FORBIDDEN = 10**30

# The work of one full search, counted in swaps priced.
_EFFORT = 700_000
_LOOKS_A_STEP = 12
_LONGEST_REST = 4


class BestSeating(NamedTuple):
    score: Score
    rotations: list[Draft]


class Puzzle(Protocol):
    """Rotations under search. Prices steer the search, and the score picks what is kept."""

    rotations: list[Draft]

    def score(self) -> Score: ...

    def badly_seated(self, rotation: int) -> list[int]:
        """The players worth moving."""

    def offers(self, rotation: int, player: int) -> list[tuple[int, int]]:
        """The change in price for each swap open to the player, and whom it is with."""

    def swap(self, rotation: int, one: int, other: int) -> None: ...


def looks_for(players: int, rotations: int) -> int:
    """The budget of a full search. A small event has few seatings to try, and gets less."""
    return min(_EFFORT // (players + 20), 6 * (players * rotations) ** 2)


def search(puzzle: Puzzle, dice: Dice, looks: int, goal: Score) -> BestSeating:
    """The best seating met before reaching `goal`, or looking at `looks` players' offers."""
    best_score, best = puzzle.score(), [copied(draft) for draft in puzzle.rotations]
    players = sum(map(len, best[0]))
    resting_until = [[0] * players for _ in best]
    changed: set[int] = set()
    above_lowest = step = 0
    while looks > 0 and best_score > goal:
        step += 1
        cheapest = FORBIDDEN // 2
        swaps: list[tuple[int, int, int]] = []
        seats = list(_seats_to_look_at(puzzle, dice))
        if not seats:
            break
        looks -= len(seats) + 2  # the swap itself is work too
        for rotation, player in seats:
            until = resting_until[rotation]
            rested = until[player] < step
            for change, other in puzzle.offers(rotation, player):
                # A resting player may still move to reach a lower price than any so far.
                if change <= cheapest and (
                    (rested and until[other] < step) or above_lowest + change < 0
                ):
                    if change < cheapest:
                        cheapest, swaps = change, []
                    swaps.append((rotation, player, other))
        if not swaps:
            continue
        rotation, player, other = swaps[dice.below(len(swaps))]
        puzzle.swap(rotation, player, other)
        above_lowest = max(0, above_lowest + cheapest)
        for moved in (player, other):
            resting_until[rotation][moved] = step + 1 + dice.below(_LONGEST_REST)
        changed.add(rotation)
        if (score := puzzle.score()) < best_score:
            best_score = score
            for rotation in changed:
                best[rotation] = copied(puzzle.rotations[rotation])
            changed.clear()
    return BestSeating(best_score, best)


def _seats_to_look_at(puzzle: Puzzle, dice: Dice) -> Iterator[tuple[int, int]]:
    wanted = _LOOKS_A_STEP
    for rotation in dice.shuffled(range(len(puzzle.rotations))):
        players = puzzle.badly_seated(rotation)
        if len(players) > wanted:
            players = dice.sample(players, wanted)
        for player in players:
            yield rotation, player
        wanted -= len(players)
        if not wanted:
            return
