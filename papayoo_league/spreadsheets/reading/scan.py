"""Sorts a sheet's rows into titles, headings and scores, in one pass."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import UNSAVED_FORMULA, Rows, is_number, quoted, score
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.dates import find_date, is_date
from papayoo_league.spreadsheets.reading.entries import Scores, When
from papayoo_league.spreadsheets.reading.headers import (
    Header,
    could_be_name,
    headed_columns,
    header_of,
    headings_in,
    pad_columns,
)
from papayoo_league.spreadsheets.reading.long import LongTable
from papayoo_league.spreadsheets.reading.overrides import Layout, Overrides, heading_key
from papayoo_league.spreadsheets.reading.pad import PadTable
from papayoo_league.spreadsheets.reading.readings import chosen, readings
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
_SAMPLE_CELLS = 100_000  # A thousand rows, unless they are very wide.
_SURE = (Role.DATE, Role.ROUND, Role.SESSION, Role.PLAYER)


class _Held(NamedTuple):
    """A row that may be headings, and the rows beneath it, which will tell."""

    line: int
    header: Header
    above: list[list[str]]
    rows: list[tuple[int, list[str]]]
    is_sure: bool  # It is more than a few words, which could be a remark.


class Scanner:
    def __init__(self, state: SheetState) -> None:
        self._state = state
        self._overrides = state.overrides
        self._table: Table | None = None
        self._held: _Held | None = None
        self._last: Header | None = None  # The latest that was sure.
        self._remarks: set[int] = set()
        self._above: list[list[str]] = []
        self._summary = self._running = False  # What titles have said of the next table.
        self._titles_before = 0
        self._done: list[Scores] = []

    def scan(self, rows: Rows) -> list[Scores]:
        if self._state.sheet:
            self._title(1, [self._state.sheet])
        for (line, row), (_line, below) in pairwise(chain(rows, [(0, [])])):
            if not self._held and self._take_plain(line, row):
                self._above = []
                continue
            if held := self._headings(line, row, below):
                self._release()
                self._held, self._last = held, held.header if held.is_sure else self._last
            elif self._held:
                self._held.rows.append((line, row))
                if len(self._held.rows) * max(len(row), 100) >= _SAMPLE_CELLS:
                    self._release()
            elif self._overrides.by_position and not self._table and _has_scores(row):
                # Columns that are stated by their letters need no headings.
                blank = header_of([""] * len(row), self._overrides)
                self._held = _Held(line, blank, self._above, [(line, row)], is_sure=True)
            else:
                self._take(line, row)
            is_text = any(map(str.strip, row)) and (held or not _has_scores(row))
            self._above = [*self._above[-1:], row] if is_text else []
        self._release()
        self._close()
        return self._done

    def _headings(self, line: int, row: list[str], below: list[str]) -> _Held | None:
        filled = [cell.strip() for cell in row if cell.strip()]
        has_numbers = _has_scores(filled)
        if len(filled) < 2 or (has_numbers and "1" not in filled):
            return None
        header = header_of(headings_in(row, self._above), self._overrides)
        held = _Held(line, header, self._above, [], is_sure=True)
        if has_numbers:
            return held if headed_columns(header) and pad_columns(header, []) else None
        guess = header_of(header.cells, Overrides()) if header.stated else header
        if self._is_expected(filled) or guess.is_long or pad_columns(guess, []):
            return held
        names = len({header.cells[at] for at in guess.named})
        names += Role.ROUND in header.at and any(map(words.may_be_nickname, filled))
        may_be_seats = not self._last and len(filled) >= 2 * MIN_PLAYERS
        if names < MIN_PLAYERS and not may_be_seats:
            return None
        if guess.having(*_SURE) or not self._last:
            return held._replace(is_sure=bool(guess.having(*_SURE)) or _has_scores(below))
        if words.says_statistic(filled[0]) or words.says_total(filled[0]):
            return None
        if renamed := _renamed(self._last, header, below):
            return held._replace(header=header_of(renamed, self._overrides), is_sure=False)
        self._remarks.add(line)
        return None

    def _is_expected(self, filled: list[str]) -> bool:
        """Whether these words repeat the last headings, or are those that the user speaks of."""
        last, said = [*filter(None, self._last.cells)] if self._last else [], self._overrides
        if filled == last or not said.by_heading.keys().isdisjoint(map(heading_key, filled)):
            return True
        begun = self._table or (self._held and any(_has_scores(r) for _at, r in self._held.rows))
        return bool(said.layout or said.by_position) and not begun and len(filled) >= len(last)

    def _release(self) -> None:
        """Start a table at the held headings, if the rows beneath them have a reading."""
        if not (held := self._held):
            return
        self._held, cells = None, held.header.cells
        if self._table:
            self._table.gap()
        rounds = {column.at for column in pad_columns(held.header, held.above)}
        corner = [cell for at, cell in enumerate(cells) if cell and at not in rounds]
        self._title(held.line, [c for c in corner if not could_be_name(c) and not words.role_of(c)])
        scored = [at for at, (_line, row) in enumerate(held.rows) if _has_scores(row, beside=1)]
        sample = [(held.rows[at][1] + [""] * len(cells))[: len(cells)] for at in scored]
        header = self._reading(held, sample) if sample else None
        if header is None:
            self._state.ignore_row(held.line)
            if held.is_sure and sample:
                self._close()  # Another kind of table starts, and its rows are not this one's.
        for at, (line, row) in enumerate(held.rows):
            if header and at < scored[0]:
                self._pass_over(line, row)
                continue
            if header and at == scored[0]:
                self._open(header, held, sample[0])
            if not self._take_plain(line, row):
                self._take(line, row)

    def _reading(self, held: _Held, sample: list[list[str]]) -> Header | None:
        overrides, layout = self._overrides, self._overrides.layout
        for header in (_without_side_table(held.header), held.header):
            if header and (found := readings(header, held.above, sample, layout)):
                return chosen(found, sample[0], Place(self._state.sheet, held.line), overrides)
        return None

    def _take_plain(self, line: int, row: list[str]) -> bool:
        if not (table := self._table):
            return False
        table.fill(row)
        if len(table.scores.faults) > MAX_LISTED_FAULTS and _is_surely_scores(table, row):
            self._state.report.take_over(table.scores.faults)
        return table.take_plain(line, row)

    def _take(self, line: int, row: list[str]) -> None:
        if line in self._remarks:
            self._state.ignore_row(line)
        elif not (self._table and any(map(str.strip, row)) and self._table.take(line, row)):
            self._pass_over(line, row)

    def _open(self, header: Header, held: _Held, first_row: list[str]) -> None:
        state, before, place = self._state, self._table, Place(self._state.sheet, held.line)
        self._close()
        if _is_side_by_side(header):
            message = _("Several tables sit side by side. Put them one below the other.")
            state.report.fault(place, "side_by_side", message)
        for cell in header.cells:
            if words.role_of(cell) or words.named_round(cell):
                state.calendar.languages |= words.languages_of(cell)
        self._table = _TABLES[header.layout](state, header, held.line)
        self._table.first_row = first_row
        scores, sheet = self._table.scores, state.sheet or ""
        scores.running = self._running or any(map(words.says_running, [sheet, *header.cells]))
        scores.stated_running = self._overrides.running_totals
        scores.summary = self._summary or words.says_summary(sheet)
        untitled = before is not None and state.titles == self._titles_before
        scores.borrows_date = untitled and not scores.dated
        self._summary = self._running = False
        self._titles_before, state.remark = state.titles, None
        if before and not held.is_sure and _is_remark(header, before.header, first_row):
            message = _(
                "These words sit where names would. If they are players, repeat the other "
                "headings beside them. If not, move them to a column of their own."
            )
            state.report.fault(place, "unclear_heading", message)

    def _close(self) -> None:
        if self._table:
            self._table.close()
            scores = self._table.scores
            if scores.played:
                self._done.append(scores)
            elif scores.numbered and not scores.summary:
                self._state.report.take_over(scores.faults)
            self._table = None

    def _pass_over(self, line: int, row: list[str]) -> None:
        if self._table:
            self._table.gap()
        if not (filled := [cell for cell in row if cell.strip()]):
            return
        if not self._title(line, filled) and (self._table or self._last or _has_scores(row)):
            self._state.ignore_row(line)
        elif not self._table and not self._last and not find_date(" ".join(filled)):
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
    points = [score(row[at]) for at in table.header.points or [table.header.column(Role.POINTS)]]
    is_kept = table.round_at >= 0 and not table.scores.summary
    return is_kept and any(type(p) is int and p for p in points)


def _first_year_of_season(title: str) -> int | None:
    years = _TWO_YEARS.search(title)
    return int(years[1]) if years and (int(years[1]) + 1) % 100 == int(years[2]) else None


def _has_scores(row: list[str], beside: int = 0) -> bool:
    """Whether it has a number, and so many other cells."""
    has_number = UNSAVED_FORMULA in row or any(map(is_number, row))
    return has_number and sum(bool(cell.strip()) for cell in row) > beside


def _renamed(last: Header, names: Header, below: list[str]) -> list[str] | None:
    """The headings that bare names make, if scores lie beneath. Else they are a remark."""
    beneath = [below[at] for at in names.named if at < len(below)]
    is_beside = not last.is_long and set(last.at.values()).isdisjoint(names.named)
    if sum(map(is_number, beneath)) < MIN_PLAYERS and (_has_scores(below, 1) or not is_beside):
        return None
    # Written over the same columns, they keep the date and round columns beside them.
    cells = names.cells + [""] * (len(last.cells) - len(names.cells))
    for at in last.at.values() if is_beside else ():
        cells[at] = cells[at] or last.cells[at]
    return cells


def _without_side_table(header: Header) -> Header | None:
    """The header less any standings that are kept to its right, beyond an empty column."""
    cells = header.cells
    wanted = [at for at, role in header.stated.items() if role is not Role.IGNORE]
    for gap in range(max([2, *wanted]), len(cells) - 1):
        side = cells[gap + 1 :] if cells[gap + 1] and not cells[gap] else []
        if any(words.role_of(cell) is Role.ROUND or words.named_round(cell) for cell in side):
            break
        if any(words.role_of(cell) is Role.PLAYER or words.says_summary(cell) for cell in side):
            roles = [*header.roles[:gap], *[Role.IGNORE] * (len(cells) - gap)]
            return replace(
                header, roles=roles, at={r: at for r, at in header.at.items() if at < gap}
            )
    return None


def _is_side_by_side(header: Header) -> bool:
    rounds = [header.cells[at].lower() for at in header.having(Role.ROUND)]
    among_rounds = header.roles[header.pad[0].at : header.pad[-1].at] if header.pad else []
    return Role.PLAYER in among_rounds or len(set(rounds)) < len(rounds)


def _is_remark(header: Header, before: Header, first_row: list[str]) -> bool:
    """Whether a row of bare words was taken for all-new players, and probably is not."""
    names = {header.cells[at] for at in header.points}
    number = words.round_number([*first_row, ""][header.column(Role.ROUND)])
    return names.isdisjoint(before.cells) and ((number or 1) > 1 or all(map(str.islower, names)))
