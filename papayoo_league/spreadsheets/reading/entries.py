"""The `Entry` that every layout is read into: one card table's scores for a round or session."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import ROUND_POINTS
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.spreadsheets.files.cells import (
    SPREADSHEET_ERROR,
    UNSAVED_FORMULA,
    quoted,
    unguarded,
)
from papayoo_league.spreadsheets.reading.dates import Written
from papayoo_league.spreadsheets.reading.report import Fault, Place, Report
from papayoo_league.spreadsheets.reading.results import Setup, SheetSession, Status

EVERYONE = ""  # Stands for a name in a total of all the players.


class Marks(NamedTuple):
    """An export's extra columns: status, friendly, weight, annulled and number of rounds."""

    status: Status = "finished"
    friendly: bool = False
    weight: tuple[int, int] | None = None
    annulled: bool = False
    rounds: int | None = None


class When(NamedTuple):
    date: Written | None
    label: str | None


@dataclass(slots=True)
class Entry:
    sheet: str | None
    line: int
    names: tuple[str, ...]
    points: tuple[int, ...]
    column: str | None  # On a pad.
    when: When
    number: int | None
    marks: Marks
    label_written: bool  # On this very row, not carried down from above.
    is_total: bool  # The sheet's own addition of the entries above, to be checked.
    fault: Fault | None = None  # Then `points` has 0 for whatever could not be read.
    opens: bool | None = None  # Whether it starts a session, where the layout itself tells.
    bare: bool = False  # A whole session's totals.
    penalties: tuple[tuple[str, int], ...] = ()
    setup: Setup | None = None
    earlier: Mapping[str, int] | None = None  # The running totals that `points` is the rise from.

    @property
    def place(self) -> Place:
        return Place(self.sheet, self.line)

    def blame(self, refusal: Refusal) -> None:
        self.fault = self.fault or Fault(self.place, refusal, self.column)

    def check_sum(self, stated: int | str | None) -> None:
        """Blame a round's stated sum. If the scores are off too, the validator says more."""
        if not isinstance(stated, int) or (total := sum(self.points)) % ROUND_POINTS:
            return
        # A column that goes on adding from round to round is no claim about this one.
        adds_on = abs(total) == ROUND_POINTS and stated % ROUND_POINTS == 0
        if abs(stated) != abs(total) and not adds_on:
            message = _("The total says {stated}, but the scores add up to {total}.")
            detail = message.format(stated=stated, total=total)
            self.blame(Refusal("total_mismatch", detail, stated=stated, total=total))


Sums = frozenset[tuple[str, int]]


def sums_of(entries: Iterable[Entry]) -> Sums:
    """Each player's points, in a form to compare."""
    sums: Counter[str] = Counter()
    for entry in entries:
        for name, points in zip(entry.names, entry.points, strict=True):
            sums[name] += points
    return frozenset((name, points) for name, points in sums.items() if points)


@dataclass
class Scores:
    """The entries under one header."""

    place: Place
    numbered: bool  # A column surely numbers the rounds.
    dated: bool  # By its own cells.
    entries: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # Held back: it may not be scores at all.
    borrows_date: bool = False  # From the table above, with no title in between.
    summary: bool = False  # Its sheet or title is called standings, or the like.
    running: bool = False  # Its sheet, title or a heading speaks of running totals.
    stated_running: bool | None = None  # What the user says, which settles it.
    lists_everyone: bool = False  # Whoever was absent has a cell too, which may hold 0.
    scattered: bool = False  # A round's rows may be far apart.
    doubt: Refusal | None = None  # The question to ask, unless the table only repeats others.
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # Headings of columns left unread.
    ignored_numeric: list[str] = field(default_factory=list)  # Those that hold numbers.
    exported: bool = False
    guests: dict[str, bool] = field(default_factory=dict)

    @property
    def played(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_total]


class Names:
    """One spelling for each player of a file."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._known: dict[str, str] = {}
        self._spellings: dict[str, dict[str, None]] = {}
        self._seatings: dict[tuple[str, ...], tuple[str, ...]] = {}

    def read(self, cell: str, sheet: str | None, *, exported: bool) -> str:
        if cell not in self._known:
            name = name_in(cell, sheet, exported=exported)
            spellings = self._spellings.setdefault(name_key(name), {})
            spellings[name] = None
            self._known[cell] = next(iter(spellings))
        return self._known[cell]

    @property
    def written(self) -> Iterable[str]:
        """Every cell that was read as a name."""
        return self._known.keys()

    def shared(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """One shared tuple for these names, however many rounds they play."""
        return self._seatings.setdefault(names, names)

    def respelt(self, sessions: list[SheetSession]) -> tuple[SheetSession, ...]:
        best = self.best_spellings()
        if all(first == chosen for first, chosen in best.items()):
            return tuple(sessions)
        return tuple(replace(s, players=tuple(best[name] for name in s.players)) for s in sessions)

    def best_spellings(self) -> dict[str, str]:
        """From each name as first read to its most careful spelling: Chloé, not CHLOE."""
        best = {}
        for spellings in self._spellings.values():
            chosen = min(spellings, key=_carelessness)
            best[next(iter(spellings))] = chosen
            if len(spellings) > 1:
                pattern = _("Spellings were read as one player: {items}.")
                self._report.note_item(pattern, " = ".join(dict.fromkeys([chosen, *spellings])))
        return best


def _carelessness(name: str) -> tuple[bool, ...]:
    odd_letters = not unicodedata.is_normalized("NFKC", name)
    return (odd_letters, name.isupper() or name.islower(), name.isascii())


def name_in(cell: str, sheet: str | None, *, exported: bool) -> str:
    """The name in a cell. An export has no formulas, so there even #N/A is a name."""
    if cell == UNSAVED_FORMULA:
        raise unsaved_formula()
    if not exported and SPREADSHEET_ERROR.fullmatch(cell.strip()):
        message = _("“{text}” is a spreadsheet's error, not a name.")
        raise Refusal("invalid_name", message.format(text=quoted(cell)))
    return clean_name(unguarded(cell, sheet))


def unreadable_score(name: str, cell: str) -> Refusal:
    if cell == UNSAVED_FORMULA:
        return unsaved_formula()
    if not cell.strip():
        message = _("{name} has no score, and a blank is not read as 0.")
    else:
        message = _("{name} has “{text}”, which is not a whole number of points.")
    return Refusal("unreadable_score", message.format(name=name, text=quoted(cell)), player=name)


def unsaved_formula() -> Refusal:
    message = _(
        "A formula was saved without its result. "
        "Open the workbook in a spreadsheet program and save it again."
    )
    return Refusal("unsaved_formula", message)
