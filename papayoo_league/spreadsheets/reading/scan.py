"""Sorts a sheet's rows into titles, headings and scores, in one pass."""

import re
from collections.abc import Callable

from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import UNSAVED_FORMULA, Rows, is_number, quoted, score
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.dates import find_date, is_date
from papayoo_league.spreadsheets.reading.entries import Scores, When
from papayoo_league.spreadsheets.reading.header_fitting import fit_to_first_row, without_side_table
from papayoo_league.spreadsheets.reading.headers import (
    Above,
    Header,
    could_be_name,
    header_of,
    headings_in,
    stated_header,
)
from papayoo_league.spreadsheets.reading.long import LongTable
from papayoo_league.spreadsheets.reading.overrides import Layout, heading_key
from papayoo_league.spreadsheets.reading.pad import PadTable
from papayoo_league.spreadsheets.reading.report import MAX_LISTED_FAULTS, Place
from papayoo_league.spreadsheets.reading.tables import SheetState, Table
from papayoo_league.spreadsheets.reading.wide import SeatsTable, WideTable
from papayoo_league.spreadsheets.reading.words import Role

_TABLES: dict[Layout, Callable[[SheetState, Header, int], Table]] = {
    Layout.LONG: LongTable,
    Layout.WIDE: WideTable,
    Layout.PAD: PadTable,
    Layout.SEATS: SeatsTable,
}
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])(?![-/][0-9])")
_SEASON = re.compile(r"[0-9]{4} ?[-/–] ?[0-9]{2}")
_TWO_YEARS = re.compile(r"((?:19|20)[0-9]{2}) ?[-/–] ?(?:19|20)?([0-9]{2})(?![0-9])")

_LAST_TITLE_YEAR = 2199  # A title is free text: the 2250 of "7 March, 2250 points" is no year.


class Scanner:
    def __init__(self, state: SheetState) -> None:
        self._state = state
        self._overrides = state.overrides
        self._guessing = not (state.overrides.layout or state.overrides.columns)
        self._table: Table | None = None
        self._waiting: tuple[Header, int] | None = None  # A header, until numbers confirm it.
        self._above: list[list[str]] = []
        self._summary = self._running = False  # What titles have said of the next table.
        self._titles_before = 0
        self._done: list[Scores] = []

    def scan(self, rows: Rows) -> list[Scores]:
        if self._state.sheet:
            self._title(0, [self._state.sheet])
        for line, row in rows:
            if table := self._table:
                table.fill(row)
                if len(table.scores.faults) > MAX_LISTED_FAULTS and _is_surely_scores(table, row):
                    self._state.report.take_over(table.scores.faults)
                if not self._waiting and table.take_plain(line, row):
                    self._above = []
                    continue
            self._examine(line, row)
        self._close()
        return self._done

    def _examine(self, line: int, row: list[str]) -> None:
        filled = [cell for cell in row if cell.strip()]
        if not filled:
            self._above = []
            if self._table:
                self._table.gap()
            return
        numbers = sum(is_number(cell) or cell == UNSAVED_FORMULA for cell in filled)
        if header := self._header_in(row, filled, numbers):
            self._wait(header, line)
        else:
            # Columns that are stated by their letters need no header.
            by_letter = max(self._overrides.by_position, default=len(row)) < len(row)
            if by_letter and numbers and not (self._table or self._waiting):
                blank = self._read([""] * len(row), self._above)
                self._waiting = (blank, line) if blank else None
            if self._waiting and self._confirms(self._waiting[0], row, numbers):
                self._open(*self._waiting, row)
            elif self._waiting and self._table and numbers and not self._waiting[0].at:
                self._state.ignore_row(self._waiting[1])  # It was a remark after all.
                self._waiting = None
            if self._table and not self._waiting and self._table.take(line, row):
                self._above = []
                return
            self._pass_over(line, filled, numbers)
        self._above = [*self._above[-1:], row]

    def _header_in(self, row: list[str], filled: list[str], numbers: int) -> Header | None:
        counts_up = numbers and "1" in (cell.strip() for cell in filled)
        if len(filled) < 2 or (numbers and not counts_up):
            return None
        headings = headings_in(row, self._above)
        header = header_of(headings, self._above)
        if not self._guessing and (header or self._may_be_header(headings, numbers)):
            guess, header = header, self._read(headings, self._above)
            if guess and guess.at and not header:
                self._close()  # Another kind of table starts, and its rows are not this one's.
        if header is None or header.layout is not Layout.WIDE:
            return header
        first = filled[0]
        roles = {role for role, index in header.at.items() if header.heading(index)}
        if roles & {Role.DATE, Role.ROUND, Role.SESSION, Role.PLAYER}:
            return header
        # Words that do not say what they head: a remark, unless a table's columns are due.
        if self._waiting and self._waiting[0].at.keys() & {Role.DATE, Role.ROUND, Role.PLAYER}:
            return self._inheriting(header, self._waiting[0])
        if self._table and (words.says_statistic(first) or words.says_total(first)):
            return None
        if self._table and self._table.header.layout is Layout.WIDE:
            return self._inheriting(header, self._table.header) or header
        return header

    def _read(self, headings: list[str], above: Above = ()) -> Header | None:
        if self._guessing:
            return header_of(headings, above)
        return stated_header(headings, above, self._overrides)

    def _may_be_header(self, headings: list[str], numbers: int) -> bool:
        """Whether what was stated is about this row, which would not pass for a header alone."""
        if not self._overrides.by_heading.keys().isdisjoint(map(heading_key, headings)):
            return True
        filled = list(filter(None, headings))
        if self._table:
            return filled == list(filter(None, self._table.header.headings))
        waiting = self._waiting[0].headings if self._waiting else []
        return not numbers and len(filled) >= sum(map(bool, waiting))

    @staticmethod
    def _inheriting(header: Header, earlier: Header) -> Header | None:
        """New names written over the same columns keep the date and round columns beside them."""
        if earlier.layout is not Layout.WIDE or set(header.named) & set(earlier.at.values()):
            return None
        header.cells += [""] * (len(earlier.cells) - len(header.cells))
        header.at = earlier.at | header.at
        return header

    def _wait(self, header: Header, line: int) -> None:
        if self._waiting:
            self._state.ignore_row(self._waiting[1])
        self._waiting = (header, line)
        columns = {column.at for column in header.pad}
        corner = [
            cell
            for index, cell in enumerate(header.headings)
            if cell and index not in columns and not could_be_name(cell) and not words.role_of(cell)
        ]
        if self._table:
            self._table.gap()
        self._title(line, corner)

    def _confirms(self, header: Header, row: list[str], numbers: int) -> bool:
        """Whether this is the first row under the header, rather than one more title."""
        if header.layout is Layout.WIDE and self._table and not header.at:
            beneath = [row[index] for index in header.named if index < len(row)]
            return sum(map(is_number, beneath)) >= MIN_PLAYERS and not could_be_name(beneath[0])
        if header.layout is Layout.PAD and not header.at:
            return numbers > 0 and any(map(could_be_name, row[: header.pad[0].at]))
        if header.layout is Layout.WIDE:
            return numbers > 1
        if header.layout is Layout.LONG:
            at = header.at[Role.PLAYER]
            return numbers > 1 or (numbers > 0 and at < len(row) and bool(row[at].strip()))
        return numbers > 0

    def _open(self, header: Header, line: int, first_row: list[str]) -> None:
        state, before = self._state, self._table
        self._close()
        header = without_side_table(header, self._read)
        self._check_not_side_by_side(header, line)
        fit_to_first_row(header, first_row)
        for cell in header.headings:
            if words.role_of(cell) or words.named_round(cell):
                state.calendar.languages |= words.languages_of(cell)
        self._table = _TABLES[header.layout](state, header, line)
        self._table.first_row = list(first_row)
        self._table.fill(first_row)
        scores, sheet = self._table.scores, state.sheet or ""
        scores.running = self._running or any(map(words.says_running, [sheet, *header.cells]))
        scores.stated_running = self._overrides.running_totals
        scores.summary = self._summary or words.says_summary(sheet)
        untitled = before is not None and state.titles == self._titles_before
        scores.borrows_date = untitled and not scores.dated
        self._summary = self._running = False
        self._titles_before, self._waiting, state.remark = state.titles, None, None
        if before and _is_remark(header, before.header, first_row[self._table.round_at]):
            message = _(
                "These words sit where names would. If they are players, repeat the other "
                "headings beside them. If not, move them to a column of their own."
            )
            state.report.fault(Place(state.sheet, line), "unclear_heading", message)

    def _check_not_side_by_side(self, header: Header, line: int) -> None:
        roles = [words.role_of(cell) for cell in header.cells]
        rounds = [cell.lower() for cell in header.cells if words.role_of(cell) is Role.ROUND]
        pads = header.layout is Layout.PAD and any(
            role is Role.PLAYER for role in roles[header.pad[0].at : header.pad[-1].at]
        )
        if pads or len(set(rounds)) < len(rounds):
            message = _("Several tables sit side by side. Put them one below the other.")
            self._state.report.fault(Place(self._state.sheet, line), "side_by_side", message)

    def _close(self) -> None:
        if self._table:
            self._table.close()
            scores = self._table.scores
            if scores.played:
                self._done.append(scores)
            elif scores.numbered and not scores.summary:
                self._state.report.take_over(scores.faults)
            self._table = None

    def _pass_over(self, line: int, filled: list[str], numbers: int) -> None:
        if self._table:
            self._table.gap()
        if not self._title(line, filled) and (self._table or self._waiting or numbers):
            self._state.ignore_row(line)
        elif not self._table and not self._waiting and not find_date(" ".join(filled)):
            self._state.report.note_item(_("Titles were passed over: {items}."), quoted(filled[0]))

    def _title(self, line: int, cells: list[str]) -> bool:
        """Learn the date, session or year of the rows below. False if the title gives none."""
        state, text = self._state, " ".join(cell.strip() for cell in cells)
        self._summary |= words.says_summary(text)
        self._running |= words.says_running(text)
        if not text or words.says_stamp(text):
            return False
        titles, found = state.titles, find_date(text)
        years = set(_YEAR.findall(text))
        if found is None and _SEASON.search(text):
            state.year, state.season = _first_year_of_season(text), True
        elif len(years) == 1:
            state.year, state.season = int(years.pop()), False
        if found and not _SEASON.fullmatch(text) and not find_date(found.rest):
            self._date_title(line, text, cells, int(found.parts.get("year", 0)))
        if number := words.named_session(found.rest if found else text):
            state.label, state.label_written = str(number), True
            state.titles += 1
        return state.titles > titles

    def _date_title(self, line: int, text: str, cells: list[str], year: int) -> None:
        state, place = self._state, Place(self._state.sheet, line)
        table = self._table
        if table and Role.DATE in table.header.at and len(text.split()) > 7:
            return  # A remark that mentions a date, in a table with dates of its own.
        state.remark = None
        if table and table.has_dates and not is_date(text) and not words.named_session(text):
            state.remark = (line, When(state.date, state.label))
        state.date = None
        if year <= _LAST_TITLE_YEAR:
            state.date = state.calendar.read(text, place, state.year, state.season)
        state.label = None
        state.titles += 1
        if state.date:
            state.year, state.season = state.date.year, state.date.season
            state.calendar.titles[state.date] = quoted(text)
        elif table and any(map(is_date, cells)):
            message = _("“{text}” is not a date with a day, a month and a year.")
            state.report.fault(place, "unreadable_date", message.format(text=quoted(text)))


def _is_surely_scores(table: Table, row: list[str]) -> bool:
    """Not a summary, nor a form that is yet to be filled in: nothing will leave it out."""
    points = [score(row[at]) for at in table.header.named or [table.header.column(Role.POINTS)]]
    is_kept = table.round_at >= 0 and not table.scores.summary
    return is_kept and any(type(p) is int and p for p in points)


def _first_year_of_season(title: str) -> int | None:
    years = _TWO_YEARS.search(title)
    return int(years[1]) if years and (int(years[1]) + 1) % 100 == int(years[2]) else None


def _is_remark(header: Header, before: Header, first_round: str) -> bool:
    """Whether a row of bare words was taken for all-new players, and probably is not."""
    if header.layout is not Layout.WIDE or any(map(words.role_of, header.cells)):
        return False
    names = {header.cells[index] for index in header.named}
    rounds_go_on = (words.round_number(first_round) or 1) > 1
    return names.isdisjoint(before.cells) and (rounds_go_on or all(map(str.islower, names)))
