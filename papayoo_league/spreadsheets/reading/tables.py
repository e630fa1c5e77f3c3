"""The base class of the layouts, which reads the columns of date, session, round and status."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.spreadsheets.files.cells import (
    SPREADSHEET_ERROR,
    UNSAVED_FORMULA,
    is_number,
    quoted,
    score,
    unguarded,
)
from papayoo_league.spreadsheets.reading import entries, words
from papayoo_league.spreadsheets.reading.dates import (
    Calendar,
    Written,
    find_date,
    from_parts,
    is_date,
    is_serial,
)
from papayoo_league.spreadsheets.reading.entries import Entry, Marks, Names, Scores, When
from papayoo_league.spreadsheets.reading.headers import Header
from papayoo_league.spreadsheets.reading.outline import Outline
from papayoo_league.spreadsheets.reading.overrides import (
    LETTERS,
    Layout,
    Meaning,
    Overrides,
    heading_key,
)
from papayoo_league.spreadsheets.reading.report import MAX_LISTED_FAULTS, Fault, Place, Report
from papayoo_league.spreadsheets.reading.table_splitting import Score
from papayoo_league.spreadsheets.reading.words import Role, folded

_MARKS = (Role.STATUS, Role.FRIENDLY, Role.WEIGHT, Role.ANNULLED, Role.ROUNDS)
ABOUT_A_ROUND = (Role.DATE, Role.SESSION, Role.ROUND, *_MARKS)
_LAYOUTS = {
    Layout.LONG: N_("The scores have a row for each player and round."),
    Layout.WIDE: N_("The scores have a column for each player."),
    Layout.PAD: N_("The scores are on a pad, with a row for each player."),
    Layout.SEATS: N_("The scores have a name and points for each seat."),
}
_WEIGHT = re.compile(r"([0-9]{1,4}) (?:of|sur) ([0-9]{1,4})")
_ANY_DATE = Written(1900, 1, 1)  # Lets a file that will be refused be read on.
_DITTO = ("", '"', "''", "〃", "idem", "ditto", "-")


class About(NamedTuple):
    """What a row says beside its scores, in the order of an entry's fields."""

    when: When
    number: int | None = None
    marks: Marks = Marks()
    label_written: bool = False
    is_total: bool = False


@dataclass
class SheetState:
    """One sheet being read, and what its titles and earlier rows have said."""

    sheet: str | None
    report: Report
    calendar: Calendar
    names: Names
    overrides: Overrides
    outline: Outline
    date: Written | None = None
    year: int | None = None
    season: bool = False  # Then `year` is the first of its two.
    label: str | None = None
    label_written: bool = False
    titles: int = 0  # Counts those that gave a date or a session, so that tables notice one.
    remark: tuple[int, When] | None = None  # A title that may be a remark, and what it replaced.

    def ignore_row(self, line: int) -> None:
        pattern = _("Rows that hold no scores were ignored: {items}.")
        self.report.note_item(pattern, Place(self.sheet, line))


class Table(ABC):
    """Reads the rows under one header into entries. Each layout has a subclass."""

    def __init__(self, state: SheetState, header: Header, line: int) -> None:
        self.state = state
        self.header = header
        self.line = line
        self.first_row: list[str] = []
        self._width = len(header.cells)
        self._date_at = header.column(Role.DATE)
        self._session_at = header.column(Role.SESSION)
        self.round_at = header.column(Role.ROUND)
        self._player_at = header.column(Role.PLAYER)
        self._first_name_at = header.column(Role.FIRST_NAME)
        self._table_at = header.column(Role.TABLE)
        numbered = header.pad[0].number is not None if header.pad else self.round_at >= 0
        dated = self._date_at >= 0 or any(column.date for column in header.pad)
        self.scores = Scores(Place(state.sheet, line), numbered, dated, exported=header.is_export)
        is_grid = header.layout is Layout.PAD and not numbered
        self.scores.lists_everyone = is_grid or header.layout is Layout.WIDE
        self.scores.notes.append(_(_LAYOUTS[header.layout]))
        self._mark_cells = itemgetter(*map(header.column, _MARKS))
        self._marks: dict[tuple[str, ...], Marks] = {}
        self._seen: tuple[str, str, int] | None = None
        self._when = When(None, None)
        self.label_written = False
        self.has_dates = False  # In its own cells, so far.
        self._month = self._year = ""

    def take_plain(self, line: int, row: list[str]) -> bool:
        """Take the row if it is plainly scores. This is the path that long files follow."""
        return False

    @abstractmethod
    def take(self, line: int, row: list[str]) -> bool:
        """Take a row that is no header, unless it has nothing to do with the table."""

    @abstractmethod
    def finish(self) -> Iterable[int]:
        """Complete `scores`, and give the columns that were read for names and points."""

    def gap(self) -> None:  # noqa: B027
        """Called after a blank row or a title."""

    def fill(self, row: list[str]) -> None:
        """Make every column addressable, and column -1 blank."""
        if len(row) < self._width:
            row.extend([""] * (self._width - len(row)))
        row.append("")
        if not self.header.date_parts:
            return
        # The whole date goes in the day's cell. A blank month or year is the one above.
        day, month, year = self.header.date_parts
        if row[day].strip().isdigit() or is_date(row[day]):
            self._month = row[month].strip() or self._month
            self._year = row[year].strip() or self._year
        if row[day].strip().isdigit() and not is_serial(row[day]):
            row[day] = from_parts(row[day].strip(), self._month, self._year)

    def has_plain_date(self, row: list[str]) -> bool:
        cell, label = row[self._date_at], row[self._session_at]
        if label and not label.isdigit() and words.says_total(label):
            return False
        return not cell or (self._seen is not None and cell == self._seen[0]) or is_date(cell)

    def when(self, line: int, row: list[str]) -> When:
        """A row's date and session. Left blank, each is the one above."""
        state = self.state
        seen = (row[self._date_at], row[self._session_at], state.titles)
        if seen == self._seen:
            self.label_written = self.label_written and bool(seen[1])
            return self._when
        self._seen = seen
        date_cell, label = seen[0].strip(), seen[1].strip()
        remark, state.remark = state.remark, None
        if date_cell.lower() in _DITTO:
            if remark and (words.round_number(row[self.round_at]) or 1) > 1:
                self.state.ignore_row(remark[0])  # The rounds go on, so its date was not theirs.
                state.date, state.label = remark[1]
        else:
            self.has_dates = True
            date = self.read_date(date_cell, line)
            if date != state.date and not state.label_written:
                state.label = None
            state.date = date
        if label.lower() not in _DITTO:
            state.label, state.label_written = self._label(label, line), True
        self.label_written, state.label_written = state.label_written, False
        self._when = When(state.date, state.label)
        return self._when

    def read_date(self, cell: str, line: int) -> Written:
        state, place = self.state, Place(self.state.sheet, line)
        state.calendar.in_cells = True
        found = find_date(cell)
        sure = is_serial(cell) or is_date(cell) or (found is not None and "year" in found.parts)
        if sure and (date := state.calendar.read(cell, place, state.year, state.season)):
            same_night = state.date and date.shifts != state.date.shifts and date.may_be(state.date)
            return state.date if state.date and same_night else date
        message = _("“{text}” is not a date with a day, a month and a year.")
        self.refuse_cell(line, cell, message, "unreadable_date")
        return state.date or _ANY_DATE

    def _label(self, cell: str, line: int) -> str:
        if cell == UNSAVED_FORMULA or SPREADSHEET_ERROR.fullmatch(cell):
            self.refuse_cell(line, cell, _("“{text}” does not name a session."))
        if isinstance(value := score(cell), int):
            return str(value)
        return quoted(unguarded(cell, self.state.sheet))

    def number(self, line: int, cell: str) -> int | None:
        number = words.round_number(cell)
        if number is None and cell.strip() not in _DITTO:
            self.refuse_cell(line, cell, _("“{text}” is not a round's number."), "unreadable_round")
        return number

    def marks(self, line: int, row: list[str]) -> Marks:
        cells = self._mark_cells(row)
        if cells in self._marks:
            return self._marks[cells]
        status, friendly, weight, annulled, rounds = cells
        if folded(status) not in words.STATUSES:
            pattern = _("Sessions with these statuses were read as finished: {items}.")
            self.state.report.note_item(pattern, quoted(status))
        share = None
        if parts := _WEIGHT.fullmatch(folded(weight)):
            share = (int(parts[1]), int(parts[2]))
        if weight.strip() and not (share and 0 <= share[0] <= share[1] > 0):
            message = _("“{text}” is not a share of the planned rounds, such as “3 of 4”.")
            self.refuse_cell(line, weight, message)
        count = score(rounds)
        self._marks[cells] = Marks(
            status=words.STATUSES.get(folded(status), "finished"),
            friendly=self.is_yes(line, friendly, Role.FRIENDLY),
            weight=share,
            annulled=self.is_yes(line, annulled, Role.ANNULLED),
            rounds=count if isinstance(count, int) and count > 0 else None,
        )
        return self._marks[cells]

    def is_yes(self, line: int, cell: str, role: Role | None = None) -> bool:
        if folded(cell) in words.YES or (role and words.role_of(cell) is role):
            return True
        if score(cell) is not None and folded(cell) not in words.NO:
            self.refuse_cell(line, cell, _("“{text}” is neither yes nor no."))
        return False

    def refuse_cell(self, line: int, cell: str, why: str, code: str = "unreadable_cell") -> None:
        refusal = Refusal(code, why.format(text=quoted(cell)))
        self.refuse(line, entries.unsaved_formula() if cell == UNSAVED_FORMULA else refusal)

    def refuse(self, line: int, refusal: Refusal, column: str | None = None) -> None:
        if len(self.scores.faults) <= MAX_LISTED_FAULTS:
            self.scores.faults.append(Fault(Place(self.state.sheet, line), refusal, column))

    def name(self, line: int, cell: str) -> str:
        try:
            return self.state.names.read(cell, self.state.sheet, exported=self.scores.exported)
        except Refusal as refusal:
            self.refuse(line, refusal)
            return quoted(cell)

    def labels(self, row: list[str], before: int) -> list[str]:
        """The words that may say what kind of row this is. A remark's column has no say."""
        leads = [self._date_at, self._session_at, self.round_at, self.header.column(Role.COUNTER)]
        if row[self.round_at].strip() == "" and row[self._date_at].strip() == "":
            leads += range(before)
        elif row[self.round_at].strip() == "":
            leads += [i for i in range(before) if not self.header.cells[i]]
        return [row[i] for i in leads if row[i].strip() and not is_number(row[i])]

    def add_entry(
        self, line: int, about: About, scores: Sequence[Score], column: str | None = None
    ) -> Entry:
        """One table's scores. One that could not be read counts 0, and is the entry's fault."""
        _lines, names, values = zip(*scores, strict=True) if scores else ((), (), ())
        names = self.state.names.shared(names)
        entry = Entry(self.state.sheet, line, names, values, column, *about)
        if str in map(type, values):
            entry.points = tuple(value if isinstance(value, int) else 0 for value in values)
            line, name, text = next(one for one in scores if isinstance(one[2], str))
            refusal = entries.unreadable_score(name, str(text))
            entry.fault = Fault(Place(entry.sheet, line), refusal, column)
        self.scores.entries.append(entry)
        return entry

    def add_total(self, line: int, stated: Iterable[tuple[str, int | str | None]]) -> None:
        """Keep a total to check. One that is blank or unreadable claims nothing."""
        if known := [(line, name, value) for name, value in stated if isinstance(value, int)]:
            self.add_entry(line, About(self._when, is_total=True), known)
        else:
            self.state.ignore_row(line)

    def close(self) -> None:
        """Finish, and say what each column was taken for: as stated, or the file is refused."""
        header, headings = self.header, self.header.cells
        read = {*self.finish(), *map(header.column, ABOUT_A_ROUND), *header.date_parts}
        self.scores.ignored = [quoted(h) for i, h in enumerate(headings) if h and i not in read]
        meanings = self._meanings(read)
        self.state.outline.add_table(header.layout, headings, self.first_row, meanings)
        for index, stated in header.stated.items():
            self.state.outline.matched.add(heading_key(headings[index]))
            if meanings[index] is not Meaning[stated.name]:
                message = _(
                    "This column cannot be read as you said: the layout has no use for it, "
                    "or another column has that meaning."
                )
                refusal = Refusal("unusable_column", f"{message} {_(_LAYOUTS[header.layout])}")
                self.refuse(self.line, refusal, quoted(headings[index]) or LETTERS[index])

    def _meanings(self, read: set[int]) -> dict[int, Meaning | None]:
        """What each column was taken for. None is for a status and the like."""
        header = self.header
        found = {at: Meaning.__members__.get(role.name) for role, at in header.at.items()}
        found |= {column.at: Meaning.ROUND_POINTS for column in header.pad}
        found |= dict.fromkeys(header.names, Meaning.PLAYER)
        found |= dict.fromkeys(header.first_names, Meaning.FIRST_NAME)
        points = Meaning.POINTS if header.names else Meaning.PLAYER_POINTS
        found |= dict.fromkeys(header.points, points)
        return {i: found.get(i) if i in read else Meaning.IGNORE for i in range(self._width)}
