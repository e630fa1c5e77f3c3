"""Reads the wide and seats layouts: a row a round, and a column a player or two a seat."""

from functools import cache
from itertools import zip_longest

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import is_number, quoted, score, some
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.dates import is_date
from papayoo_league.spreadsheets.reading.entries import Marks, sums_of
from papayoo_league.spreadsheets.reading.headers import Header, player_in
from papayoo_league.spreadsheets.reading.readings import is_whole
from papayoo_league.spreadsheets.reading.table_splitting import Score
from papayoo_league.spreadsheets.reading.tables import About, SheetState, Table
from papayoo_league.spreadsheets.reading.words import Role

_Cells = dict[int, int | str]


class WideTable(Table):
    def __init__(self, state: SheetState, header: Header, line: int) -> None:
        super().__init__(state, header, line)
        self._counter_at = header.at.get(Role.COUNTER, header.column(Role.ROUNDS))
        self._sum_at = header.at.get(Role.TOTAL, header.column(Role.POINTS))
        self._player = cache(lambda at: self.name(line, player_in(header.cells[at])))
        self._unread = {*header.named, *header.having(Role.EXTRA)} - {*header.points}
        self._numeric: set[int] = set()  # The columns that have held a number so far.

    def _cells(self, row: list[str]) -> _Cells:
        values = ((at, score(row[at])) for at in self.header.points if row[at])
        return {at: value for at, value in values if value is not None}

    def take_plain(self, line: int, row: list[str]) -> bool:
        if words.round_number(row[self.round_at]) is None or not self.has_plain_date(row):
            return False
        cells = self._cells(row)
        if list(map(type, cells.values())).count(int) < MIN_PLAYERS:
            return False
        self._keep(line, row, cells)
        return True

    def take(self, line: int, row: list[str]) -> bool:
        cells = self._cells(row)
        labels = self.labels(row, before=self.header.points[0])
        numbers = sum(isinstance(value, int) for value in cells.values())
        numbered = words.round_number(row[self.round_at]) is not None
        if any(map(words.says_total, labels)) and self._starts_a_night(line, row):
            row[self.round_at] = ""
            self._keep(line, row, cells)
        elif numbered and not numbers and Role.ANNULLED in map(words.role_of, cells.values()):
            self._keep(line, row, {}, Marks(annulled=True))
        elif any(map(words.says_total, labels)):
            self.add_total(line, [(self._player(at), value) for at, value in cells.items()])
        elif not numbered and any(map(_says_statistic, labels)):
            self.state.ignore_row(line)
        elif numbered or (numbers and (len(cells) > 1 or not labels)):
            self._keep(line, row, cells)  # A round that was never played can still bear the date.
        else:
            return False
        return True

    def _starts_a_night(self, line: int, row: list[str]) -> bool:
        """Whether a total has a date of its own, and so stands alone with no rounds to add up."""
        cell, above = row[self._date_at], self.scores.entries
        if not is_date(cell) or not words.says_total(row[self.round_at]):
            return False
        return not above or self.read_date(cell, line) != above[-1].when.date

    def _keep(self, line: int, row: list[str], cells: _Cells, marks: Marks | None = None) -> None:
        when = self.when(line, row)
        if self.round_at >= 0:
            number = self.number(line, row[self.round_at])
        else:
            number = words.round_number(row[self._counter_at])
        about = About(when, number, marks or self.marks(line, row), self.label_written)
        numbers = {at: value for at, value in cells.items() if isinstance(value, int)}
        self._numeric.update(numbers, (at for at in self._unread if is_number(row[at])))
        if len(numbers) < len(cells) and is_whole(sum(numbers.values())):
            # A column of remarks may have been empty in the rows that chose the reading.
            remarks = set(self.header.empty) - self._numeric
            cells = {at: value for at, value in cells.items() if at not in remarks}
        if cells or about.marks.annulled:
            scores = [(line, self._player(at), value) for at, value in cells.items()]
            self.add_entry(line, about, scores).check_sum(score(row[self._sum_at]))
        else:
            self.state.ignore_row(line)

    def finish(self) -> list[int]:
        scores, header = self.scores, self.header
        flags = (2 * sum(p < 2 for p in e.points) > len(e.points) for e in scores.played)
        is_whole_once = any(is_whole(sum(entry.points)) for entry in scores.played)
        if header.having(Role.PLAYER) and not is_whole_once and all(flags):
            message = _("These rows each name a player, but no column is headed “points”.")
            self.refuse(self.line, Refusal("unknown_layout", message))
            scores.entries.clear()
        unread = sorted(self._numeric & self._unread)
        scores.ignored_numeric = [quoted(header.cells[at]) for at in unread]
        if found := [self._player(at) for at in header.points if header.roles[at] is Role.EXTRA]:
            message = _("Columns were read as players, since the rounds add up with them: {items}.")
            scores.notes.append(message.format(items=some(found)))
        scoring = dict(sums_of(scores.entries))
        guessed = sorted(self._numeric - self._unread - header.stated.keys())
        found = [name for name in map(self._player, guessed) if name not in scoring]
        if found and self.state.overrides.zero_is_absent is None:
            message = _(
                "Columns with nothing but 0 were read as players: {items}. "
                "If one is not a player, head it “Check”."
            )
            scores.notes.append(message.format(items=some(found)))
        return [*header.points, self._counter_at, self._sum_at]


def _says_statistic(label: str) -> bool:
    """Whether a row's label is a statistic. In the round or date column, Max is not a name."""
    return words.says_statistic(label) or label.strip().lower() in words.STATISTICS


class SeatsTable(Table):
    @property
    def _sum_at(self) -> int:
        """Only as stated, since each seat may have a total of its own."""
        at = self.header.column(Role.TOTAL)
        return at if at in self.header.stated else -1

    def take(self, line: int, row: list[str]) -> bool:
        header = self.header
        if not any(is_number(row[at]) for at in header.points):
            return False
        labels = self.labels(row, before=min(*header.names, *header.points))
        if any(words.says_total(label) or words.says_statistic(label) for label in labels):
            self.state.ignore_row(line)
            return True
        scores: list[Score] = []
        seats = zip_longest(header.names, header.points, header.first_names, fillvalue=-1)
        for name_at, points_at, first_at in seats:
            name, cell = f"{row[first_at]} {row[name_at]}".lstrip(" "), row[points_at]
            value = score(cell)
            if name.strip() and (value is not None or score(name) is not None):
                scores.append((line, self.name(line, name), cell if value is None else value))
            elif value is not None:
                message = _("The column “{text}” has points but no name.")
                self.refuse_cell(line, header.cells[name_at], message, "missing_name")
        when, number = self.when(line, row), self.number(line, row[self.round_at])
        if scores:
            about = About(when, number, self.marks(line, row), self.label_written)
            self.add_entry(line, about, scores).check_sum(score(row[self._sum_at]))
        return True

    def finish(self) -> list[int]:
        return [*self.header.names, *self.header.first_names, *self.header.points, self._sum_at]
