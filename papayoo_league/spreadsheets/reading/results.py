"""What the reader returns: a file's sessions, and notes on how it was read."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from papayoo_league.rules.games import Line, Progress, progress
from papayoo_league.rules.sessions import Length
from papayoo_league.spreadsheets.reading.report import Place

Status = Literal["open", "finished", "void"]


class OptionNames(NamedTuple):
    """How the user gives each option, for the refusals that ask for one."""

    date: str = "--date"
    day_first: str = "--day-first"
    month_first: str = "--month-first"


class Occasion(NamedTuple):
    """What the reader needs to know of the club and of the caller."""

    zone: dt.tzinfo = dt.UTC  # The club's.
    option_names: OptionNames = OptionNames()
    names: Collection[str] = ()  # Its players', and their aliases.


class TournamentTable(NamedTuple):
    tournament: str
    rotation: int
    table: int
    final: bool
    stage: int | None = None
    """In a knockout, how many stages follow."""


class Setup(NamedTuple):
    """How an exported session was set up: its length, and what it was part of."""

    length: Length
    continues: str | None  # In an export of 1.1.0, the label of the part of its game before it.
    drawn: TournamentTable | None


@dataclass(frozen=True, slots=True)
class SheetSession:
    """One session. All of it has passed the validator."""

    date: dt.date
    label: str | None
    sheet: str | None  # None in a text file.
    line: int
    players: tuple[str, ...]
    lines: tuple[Line, ...]
    status: Status = "finished"
    friendly: bool = False
    weight: tuple[int, int] | None = None  # (3, 4) for three rounds played of four planned.
    penalties: tuple[int, ...] | None = None  # In seat order. Only an export has them.
    exported: bool = False  # Then finished, not friendly and no penalty are said, not assumed.
    setup: Setup | None = None
    first_round: int = 1  # As the file numbers it.

    @property
    def progress(self) -> Progress:
        return progress(len(self.players), self.lines)

    @property
    def drawn(self) -> TournamentTable | None:
        return self.setup.drawn if self.setup else None

    @property
    def place(self) -> str:
        return str(Place(self.sheet, self.line))


@dataclass(frozen=True, slots=True)
class Sheet:
    """A file's sessions in its own order, and sentences that say how it was read."""

    sessions: tuple[SheetSession, ...]
    notes: tuple[str, ...]
    guests: Mapping[str, bool]  # Whether each is a guest, for the players of whom an export says.
