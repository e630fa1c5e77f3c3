"""Who goes up a division, and who goes down."""

from collections.abc import Sequence
from enum import StrEnum

MOST_DIVISIONS = 20
USUAL_PROMOTIONS = 2


class Going(StrEnum):
    UP = "up"
    DOWN = "down"


def moves(
    ranks: Sequence[int | None], count: int, *, is_top: bool, is_bottom: bool
) -> list[Going | None]:
    """For one division's members, best first, by their ranks in the league. The unranked are last.

    Those who are level across the line all get the better lot.
    """
    found: list[Going | None] = []
    for rank in ranks:
        ahead = ranks.index(rank)
        if rank and ahead < count and not is_top:
            found.append(Going.UP)
        elif ahead >= max(1, len(ranks) - count) and not is_bottom:
            found.append(Going.DOWN)
        else:
            found.append(None)
    return found
