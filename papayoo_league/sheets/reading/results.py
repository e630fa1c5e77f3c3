"""What the reader returns: a file's sessions, and notes on how it was read."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["open", "finished", "void"]


class OptionNames(NamedTuple):
    """How the user gives each option, for the refusals that ask for one."""

    date: str = "--date"
    day_first: str = "--day-first"
    month_first: str = "--month-first"


@dataclass(frozen=True, slots=True)
class SheetSession:
    """One session, with either `rounds` or bare `totals`. All of it has passed the validator."""

    date: dt.date
    label: str | None
    sheet: str | None  # None in a text file.
    line: int
    players: tuple[str, ...]
    rounds: tuple[tuple[int, ...] | None, ...]  # Points in seat order; None when annulled.
    totals: tuple[int, ...] | None = None
    totals_rounds: int | None = None  # How many rounds the bare totals stand for.
    status: Status = "finished"
    friendly: bool = False
    weight: tuple[int, int] | None = None  # (3, 4) for three rounds played of four planned.
    penalties: tuple[int, ...] | None = None  # In seat order. Only an export has them.


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file's sessions in its own order, and sentences that say how it was read."""

    sessions: tuple[SheetSession, ...]
    notes: tuple[str, ...]
