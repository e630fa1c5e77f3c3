"""The limits of a table and of a setting, and what follows from the number of players."""

from collections.abc import Sequence
from enum import StrEnum

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, alternatives
from papayoo_league.rules.names import printable

ROUND_POINTS = 250
MIN_PLAYERS = 3
MAX_PLAYERS = 8
USUAL_ROUNDS = 4
USUAL_TABLE_SIZE = 4
MAX_ROUNDS = 200

_TRICKS = {3: 20, 4: 15, 5: 12, 6: 10, 7: 8, 8: 7}
_PASSED = {3: 5, 4: 5, 5: 4, 6: 3, 7: 3, 8: 3}


def check_table_size(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Refusal(
            "table_size",
            _("A table seats 3 to 8 players, not {count}.").format(count=players),
            players=players,
        )


def tricks_in_round(players: int) -> int:
    """The number of tricks in a round, which is also the cards dealt to each player."""
    return _TRICKS[players]


def cards_to_pass(players: int) -> int:
    return _PASSED[players]


def places(totals: Sequence[int]) -> list[int]:
    """Each total's place. The fewest points wins, and equal totals share a place: 1, 1, 3."""
    ordered = sorted(totals)
    return [ordered.index(total) + 1 for total in totals]


def one_of(choices: type[StrEnum], typed: str) -> str:
    try:
        return choices(typed).value
    except ValueError:
        raise Refusal(
            "invalid_setting",
            _("“{typed}” is not one of {choices}.").format(
                typed=printable(typed[:40]), choices=alternatives(choices)
            ),
        ) from None


def check_range(what: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Refusal(
            "invalid_setting",
            _("{what} must be from {lowest} to {highest}.").format(
                what=what, lowest=lowest, highest=highest
            ),
        )
