"""The options with which a user states how to read a file of scores."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import islice, product
from string import ascii_uppercase

from papayoo_league.spreadsheets.files.limits import MAX_COLUMNS


class Layout(StrEnum):
    LONG = "long"  # A row for each player and round.
    WIDE = "wide"  # A column for each player.
    PAD = "pad"  # A row for each player, and a column for each round.
    SEATS = "seats"  # A name and points for each seat.


class Meaning(StrEnum):
    """What a column holds."""

    DATE = "date"
    SESSION = "session"
    TABLE = "table"
    ROUND = "round"
    ROUNDS = "rounds"  # How many rounds a session's totals stand for.
    PLAYER = "player"
    FIRST_NAME = "first-name"
    POINTS = "points"
    PLAYER_POINTS = "player-points"  # Of the player whom its heading names.
    ROUND_POINTS = "round-points"  # Of one round, on a pad.
    TOTAL = "total"  # The sheet's own addition, which is checked.
    IGNORE = "ignore"


_WORDS = ("".join(one) for size in (1, 2, 3) for one in product(ascii_uppercase, repeat=size))
LETTERS = tuple(islice(_WORDS, MAX_COLUMNS))
"""Columns as a spreadsheet program names them."""
_POSITIONS = {f"@{letters.lower()}": index for index, letters in enumerate(LETTERS)}


@dataclass(frozen=True)
class Overrides:
    """None leaves a matter to the reader."""

    date: dt.date | None = None
    """For sessions that the file leaves undated. It overrules a lone date in a title."""
    day_first: bool | None = None
    annul_faulty: bool = False
    layout: str | None = None
    columns: Sequence[tuple[str, str]] = ()
    """Pairs of a heading, or `@` and a column's letter, and a `Meaning`. The last one holds."""
    running_totals: bool | None = None
    encoding: str | None = None
    season_totals: bool | None = None
    """The answer to `ambiguous_totals`. Unlike `running_totals`, it is about those tables only."""
    read_columns: str | None = None
    """The answers to `ambiguous_columns`, such as `C,D,E`, with a space between two tables'."""
    zero_is_absent: bool | None = None
    """The answer to `ambiguous_zeros`."""
    year_first: bool | None = None
    """Whether 25-03-14 is in 2025."""
    repeated: str | None = None
    """The answer to `ambiguous_players`: a value of `Repeated`."""

    @cached_property
    def by_position(self) -> dict[int, Meaning]:
        keys = ((heading_key(column), meaning) for column, meaning in self.columns)
        return {_POSITIONS[key]: Meaning(meaning) for key, meaning in keys if key in _POSITIONS}

    @cached_property
    def by_heading(self) -> dict[str, Meaning]:
        keys = ((heading_key(column), meaning) for column, meaning in self.columns)
        return {key: Meaning(meaning) for key, meaning in keys if key not in _POSITIONS}


def heading_key(heading: str) -> str:
    """A heading, whatever its case and spacing."""
    return " ".join(heading.split()).casefold()
