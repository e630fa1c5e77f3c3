"""Reads the long layout: a row for each player and round, in any order."""

from operator import itemgetter

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import is_number, score
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.entries import EVERYONE, Entry, Marks, When
from papayoo_league.spreadsheets.reading.exports import ExportColumns
from papayoo_league.spreadsheets.reading.headers import POINTS, Header
from papayoo_league.spreadsheets.reading.report import Place
from papayoo_league.spreadsheets.reading.table_splitting import Score, Seatings
from papayoo_league.spreadsheets.reading.tables import ABOUT_A_ROUND, About, SheetState, Table
from papayoo_league.spreadsheets.reading.words import Role

# What the rows of one round have in common. The text is their table's number.
_Round = tuple[When, int | None, str, Marks]


class LongTable(Table):
    def __init__(self, state: SheetState, header: Header, line: int) -> None:
        super().__init__(state, header, line)
        self._points_at = next(header.at[role] for role in POINTS if role in header.at)
        # An export has no rows of totals, but it may have a player called Total.
        self._exported = header.at.keys() >= {Role.STATUS, Role.ANNULLED}
        self._status_at = header.column(Role.STATUS) if self.scores.exported else -1
        # A club's own columns of those names could mean anything, so only an export's are read.
        self._more = ExportColumns(self) if self._exported or self.scores.exported else None
        self._rounds: dict[_Round, list[Score]] = {}
        self._last: _Round | None = None
        self._current: list[Score] = []
        self._visits = 0
        self._round_cells = itemgetter(self._table_at, *map(header.column, ABOUT_A_ROUND))
        self._above: tuple[int, object] = (0, None)  # The last plain row's line and round cells.

    def take_plain(self, line: int, row: list[str]) -> bool:
        name, points = row[self._player_at], score(row[self._points_at])
        if not isinstance(points, int) or not name:
            return False
        if not self._is_exported(row) and words.says_total(name):
            return False
        cells = self._round_cells(row)
        if (line - 1, cells) == self._above:
            self._add(line, row, points)
        else:
            number = words.round_number(row[self.round_at])
            if number is None or not self.has_plain_date(row):
                return False
            self._keep(line, row, number, points)
        self._above = (line, cells)
        return True

    def _is_exported(self, row: list[str]) -> bool:
        return self._exported or bool(row[self._status_at])

    def take(self, line: int, row: list[str]) -> bool:
        name, cell = row[self._player_at].strip(), row[self._points_at]
        points = score(cell)
        exported = self._is_exported(row)
        is_unplayed = name and not (cell.strip() or row[self.round_at].strip())
        if (
            is_unplayed
            and self._more
            and self._more.take_penalty(line, row, self.when(line, row), self._name(line, row))
        ):
            return True
        labels = [] if exported else self.labels(row, before=self._player_at)
        if not name and not is_number(cell):
            number = words.round_number(row[self.round_at])
            if not number or any(map(words.says_total, labels)):
                return False
            self._last, self._current = (self.when(line, row), number, "", Marks()), []
            return True
        if not exported and any(map(words.says_total, [*labels, name])):
            whose = EVERYONE
            if name and not words.says_total(name) and not is_number(name):
                whose = self._name(line, row)
            self.add_total(line, [(whose, points)])
        elif any(map(words.says_statistic, labels)):
            self.state.ignore_row(line)
        elif not name:
            if any(filled.strip() for filled in row[: self._points_at]):
                self.refuse_cell(line, cell, _("The score “{text}” has no name."), "missing_name")
            else:
                self.add_total(line, [(EVERYONE, points)])
        elif sum(bool(filled.strip()) for filled in row) == 1 and self._player_at == 0:
            return False
        else:
            number = self.number(line, row[self.round_at])
            absent = points is None and bool(cell.strip()) and not self.marks(line, row).annulled
            self._keep(line, row, number, None if absent else cell if points is None else points)
        return True

    def _name(self, line: int, row: list[str]) -> str:
        name = row[self._player_at]
        if first_name := row[self._first_name_at]:
            name = f"{first_name} {name}"
        return self.name(line, name)

    def _keep(
        self, line: int, row: list[str], number: int | None, points: int | str | None
    ) -> None:
        when, table, last = self.when(line, row), row[self._table_at].strip(), self._last
        if last and when == last[0]:
            number, table = last[1] if number is None else number, table or last[2]
        key = (when, number, table, self.marks(line, row))
        if key != last or not self._current:
            self._last, self._current = key, self._rounds.setdefault(key, [])
            self._visits += 1
        if points is not None:
            self._add(line, row, points)

    def _add(self, line: int, row: list[str], points: int | str) -> None:
        name = self._name(line, row)
        self._current.append((line, name, points))
        if self._more and self._last:
            self._more.take(line, row, self._last[0], name)

    def finish(self) -> list[int]:
        read = self.scores
        rows = sum(map(len, self._rounds.values()))
        scattered = 2 * self._visits > rows
        totals, read.entries = read.entries, []
        by_label = all(when.label and number is None for when, number, *_rest in self._rounds)
        if by_label and not totals:
            # Sessions' totals sorted by player may come back to a session only now and then.
            scattered = scattered or (self._visits > len(self._rounds) and not self._exported)
        self._join_false_tables()
        changed = self._join_changed_games()
        seatings = Seatings()
        for key in list(self._rounds):
            when, number, _table, marks = key
            about = About(when, number, marks, label_written=when.label is not None)
            scores = self._rounds.pop(key)
            whole = scattered or marks.annulled or (when.label is not None and marks.rounds)
            for part in [scores] if whole else seatings.tables_in(scores, when):
                if part:
                    entry = self.add_entry(part[0][0], about, part)
                    if self._more:
                        self._more.complete(entry, part)
                    if when in changed:
                        entry.blame(_players_changed())
        for line in seatings.inferred:
            pattern = _("A new table was taken to start once the points added up: {items}.")
            self.state.report.note_item(pattern, Place(self.state.sheet, line))
        if scattered:
            self._sort_by_session()
            for total in totals:
                self.state.ignore_row(total.line)
        else:
            read.entries = sorted(read.entries + totals, key=lambda entry: entry.line)
        read.scattered = MIN_PLAYERS * (self._visits - 1) > rows
        read.guests = self._more.guests if self._more else {}
        if self._more and self.scores.exported and not self._more.setups:
            read.notes.append(
                _("This export does not tell tournaments, guests or changes of players.")
            )
        more = self._more.used if self._more else ()
        return [self._player_at, self._first_name_at, self._points_at, self._table_at, *more]

    def _join_changed_games(self) -> set[When]:
        """The export of sessions says how many rounds each player had, but not which."""
        first: dict[When, _Round] = {}
        changed = set()
        for key in list(self._rounds) if self.scores.exported and self.round_at < 0 else ():
            if key[0].label and first.setdefault(key[0], key) != key:
                self._rounds[first[key[0]]] += self._rounds.pop(key)
                changed.add(key[0])
        return changed

    def _join_false_tables(self) -> None:
        """A column called Table that cuts most rounds to pieces is about something else."""
        pieces = sum(len(scores) < MIN_PLAYERS for scores in self._rounds.values())
        guessed = self._table_at >= 0 and self._table_at not in self.header.stated
        if guessed and 2 * pieces > len(self._rounds):
            cut, self._rounds = self._rounds, {}
            for (when, number, _table, marks), scores in cut.items():
                self._rounds.setdefault((when, number, "", marks), []).extend(scores)
            for scores in self._rounds.values():
                scores.sort(key=lambda row: row[0])

    def _sort_by_session(self) -> None:
        """Rows sorted by player have lost the order of play. Labels and numbers still hold it."""

        def order(entry: Entry) -> tuple[object, ...]:
            label = entry.when.label or ""
            date = self.state.calendar.date(entry.when.date) if entry.when.date else None
            return (str(date), len(label), label, entry.number or 0, entry.line)

        self.scores.entries.sort(key=order)
        self.state.report.note(
            _("The rows are not in order of play, so sessions were sorted by date and label.")
        )


def _players_changed() -> Refusal:
    message = _("The players of this session changed. Import the export of rounds instead.")
    return Refusal("players_differ", message)
