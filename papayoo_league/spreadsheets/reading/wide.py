"""Reads the wide and seats layouts: a row a round, and a column a player or two a seat."""

from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import is_number, quoted, score
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.columns import (
    Cells,
    columns_that_add_up,
    columns_to_ignore,
    is_whole,
)
from papayoo_league.spreadsheets.reading.dates import is_date
from papayoo_league.spreadsheets.reading.entries import Marks
from papayoo_league.spreadsheets.reading.headers import Header, player_in
from papayoo_league.spreadsheets.reading.report import some
from papayoo_league.spreadsheets.reading.table_splitting import Score
from papayoo_league.spreadsheets.reading.tables import About, SheetState, Table
from papayoo_league.spreadsheets.reading.words import Role

_NO_CELLS = Cells((), ())


class _Row(NamedTuple):
    line: int
    about: About
    cells: Cells
    spare: Cells  # Under headings that are probably not players.
    stated_sum: int | str | None = None


class WideTable(Table):
    def __init__(self, state: SheetState, header: Header, line: int) -> None:
        super().__init__(state, header, line)
        self._rows: list[_Row] = []
        self._named = header.named
        taken = {*header.at.values(), *(header.date_parts or ())}
        self._spare = [
            index
            for index, heading in enumerate(header.cells)
            if index not in taken and words.role_of(heading) is Role.EXTRA
        ]
        self._counter_at = header.at.get(Role.COUNTER, header.column(Role.ROUNDS))
        self._sum_at = header.at.get(Role.TOTAL, header.column(Role.POINTS))
        self._columns: dict[tuple[int, ...], tuple[int, ...]] = {}

    def _cells(self, row: list[str], among: list[int]) -> Cells:
        if not (columns := tuple([index for index in among if row[index]])):
            return _NO_CELLS
        values = [score(row[index]) for index in columns]
        if None in values:
            columns = tuple(c for c, v in zip(columns, values, strict=True) if v is not None)
        columns = self._columns.setdefault(columns, columns)
        return Cells(columns, tuple([value for value in values if value is not None]))

    def take_plain(self, line: int, row: list[str]) -> bool:
        if words.round_number(row[self.round_at]) is None or not self.has_plain_date(row):
            return False
        cells = self._cells(row, self._named)
        if list(map(type, cells.values)).count(int) < MIN_PLAYERS:
            return False
        self._keep(line, row, cells)
        return True

    def take(self, line: int, row: list[str]) -> bool:
        cells = self._cells(row, self._named)
        labels = self.labels(row, before=self._named[0] if self._named else 0)
        numbers = sum(isinstance(value, int) for value in cells.values)
        numbered = words.round_number(row[self.round_at]) is not None
        if any(map(words.says_total, labels)) and self._starts_a_night(line, row):
            row[self.round_at] = ""
            self._keep(line, row, cells)
        elif numbered and not numbers and Role.ANNULLED in map(words.role_of, cells.values):
            self._keep(line, row, _NO_CELLS, Marks(annulled=True))
        elif any(map(words.says_total, labels)):
            about, spare = About(self._when, is_total=True), self._cells(row, self._spare)
            self._rows.append(_Row(line, about, cells, spare))
        elif not numbered and any(map(_says_statistic, labels)):
            self.state.ignore_row(line)
        elif numbers > 1 or (numbered and cells.values) or (numbers and not labels):
            self._keep(line, row, cells)
        elif numbered:
            self.when(line, row)  # A round that was ruled but never played can still bear the date.
            if self.marks(line, row).annulled:
                self._keep(line, row, cells)
            else:
                self.state.ignore_row(line)
        else:
            return False
        return True

    def _starts_a_night(self, line: int, row: list[str]) -> bool:
        """Whether a total has a date of its own, and so stands alone with no rounds to add up."""
        cell = row[self._date_at]
        if not is_date(cell) or not words.says_total(row[self.round_at]):
            return False
        date = self.read_date(cell, line)
        return not self._rows or date != self._rows[-1].about.when.date

    def _keep(self, line: int, row: list[str], cells: Cells, marks: Marks | None = None) -> None:
        when = self.when(line, row)
        if self.round_at >= 0:
            number = self.number(line, row[self.round_at])
        else:
            number = words.round_number(row[self._counter_at])
        said = self.marks(line, row)
        spare, stated = self._cells(row, self._spare), score(row[self._sum_at])
        about = About(when, number, marks or said, self.label_written)
        self._rows.append(_Row(line, about, cells, spare, stated))

    def finish(self) -> set[int]:
        played = [row.cells for row in self._rows if not row.about.is_total]
        ignored = columns_to_ignore(played, self.header.cells) - self.header.stated.keys()
        nicknames = self._take_nicknames(ignored)
        ignored = (ignored | set(self._spare)) - nicknames
        filled = sorted({c for columns in self._columns for c in columns} - ignored)
        players = {c: self.name(self.line, player_in(self.header.heading(c))) for c in filled}
        numeric, scoring, beyond_1 = self._numeric_columns()
        if 2 * len(beyond_1) < len(numeric) and self._is_a_row_for_each_player(played):
            message = _("These rows each name a player, but no column is headed “points”.")
            self.refuse(self.line, Refusal("unknown_layout", message))
            self._rows.clear()
        self._rows.reverse()
        while self._rows:
            row = self._rows.pop()
            cells = zip(*row.cells, strict=True)
            own = [(row.line, players[c], value) for c, value in cells if c in players]
            if row.about.is_total:
                self.add_total(row.line, [(name, value) for _line, name, value in own])
            elif own or row.about.marks.annulled:
                self.add_entry(row.line, row.about, own).check_sum(row.stated_sum)
        scores = self.scores
        scores.ignored_numeric = [quoted(self.header.heading(c)) for c in sorted(numeric & ignored)]
        if found := [players[column] for column in sorted(nicknames)]:
            message = _("Columns were read as players, since the rounds add up with them: {items}.")
            scores.notes.append(message.format(items=some(found)))
        noughts = numeric - scoring - self.header.stated.keys()
        if found := [name for c, name in players.items() if c in noughts]:
            message = _(
                "Columns with nothing but 0 were read as players: {items}. "
                "If one is not a player, head it “Check”."
            )
            scores.notes.append(message.format(items=some(found)))
        return {*self._named, *nicknames, self._counter_at, self._sum_at} - ignored

    def _take_nicknames(self, ignored: set[int]) -> set[int]:
        """Move among the players the columns that the rounds need, whatever their headings."""
        candidates = [c for c in self._spare if words.may_be_nickname(self.header.cells[c])]
        played = [(row.cells, row.spare) for row in self._rows if not row.about.is_total]
        found = columns_that_add_up(played, ignored, candidates) if candidates else set()
        for index, row in enumerate(self._rows if found else ()):
            moved = [cell for cell in zip(*row.spare, strict=True) if cell[0] in found]
            if cells := sorted([*zip(*row.cells, strict=True), *moved]):
                self._rows[index] = row._replace(cells=Cells(*zip(*cells, strict=True)))
        return found

    def _is_a_row_for_each_player(self, played: list[Cells]) -> bool:
        sums = (sum(cells.numbers().values()) for cells in played)
        has_names = Role.PLAYER in map(words.role_of, self.header.cells)
        return has_names and not self.header.settled and not any(map(is_whole, sums))

    def _numeric_columns(self) -> list[set[int]]:
        """The columns that hold a number, one other than 0, and one other than 0 and 1."""
        parts = (part for row in self._rows for part in (row.cells, row.spare) if part.columns)
        cells = {cell for part in parts for cell in part.numbers().items()}
        return [{c for c, value in cells if value not in dull} for dull in ((), (0,), (0, 1))]


def _says_statistic(label: str) -> bool:
    """Whether a row's label is a statistic. In the round or date column, Max is not a name."""
    return words.says_statistic(label) or label.strip().lower() in words.STATISTICS


class SeatsTable(Table):
    def take(self, line: int, row: list[str]) -> bool:
        if not any(is_number(row[points_at]) for _name_at, points_at in self.header.seats):
            return False
        labels = self.labels(row, before=min(self.header.seats[0]))
        if any(words.says_total(label) or words.says_statistic(label) for label in labels):
            self.state.ignore_row(line)
            return True
        scores: list[Score] = []
        for name_at, points_at in self.header.seats:
            name, cell = row[name_at], row[points_at]
            value = score(cell)
            if name.strip() and (value is not None or score(name) is not None):
                scores.append((line, self.name(line, name), cell if value is None else value))
            elif value is not None:
                message = _("The column “{text}” has points but no name.")
                self.refuse_cell(line, self.header.heading(name_at), message, "missing_name")
        when, number = self.when(line, row), self.number(line, row[self.round_at])
        if scores:
            about = About(when, number, self.marks(line, row), self.label_written)
            self.add_entry(line, about, scores)
        return True

    def finish(self) -> list[int]:
        return [index for seat in self.header.seats for index in seat]
