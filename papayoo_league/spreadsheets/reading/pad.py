"""Reads the pad layout: a row for each player, and a column for each round or session."""

from operator import add
from typing import NamedTuple

from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import UNSAVED_FORMULA, is_number, quoted, score
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.entries import Marks, When
from papayoo_league.spreadsheets.reading.headers import Header, PadColumn
from papayoo_league.spreadsheets.reading.tables import About, SheetState, Table
from papayoo_league.spreadsheets.reading.words import Role


class _Player(NamedTuple):
    line: int
    name: str
    row: list[str]
    points: list[int]  # In each of the pad's columns, with 0 for what is not a number.


class PadTable(Table):
    def __init__(self, state: SheetState, header: Header, line: int) -> None:
        super().__init__(state, header, line)
        points_at = header.column(Role.POINTS)
        says_points = header.roles[points_at] is Role.POINTS  # Not Penalties.
        self._total_at = header.at.get(Role.TOTAL, points_at if says_points else -1)
        self._block: dict[str, _Player] = {}
        self._spare: list[_Player] = []  # Rows named like a statistic, which may be players.
        self._sums = [0] * len(header.pad)
        self._about: tuple[When, str, Marks] = (When(None, None), "", Marks())

    def take(self, line: int, row: list[str]) -> bool:
        cells = [row[column.at] for column in self.header.pad]
        points = [value if isinstance(value := score(cell), int) else 0 for cell in cells]
        name = row[self._player_at].strip()
        labels = [name, *self.labels(row, before=self.header.pad[0].at)]
        if any(map(words.says_total, labels)):
            self._close(row)
        elif words.may_be_nickname(name):
            self._spare.append(_Player(line, name, row, points))
        elif words.says_statistic(name) or (not name and any(map(words.says_statistic, labels))):
            self.state.ignore_row(line)
        elif not any(map(is_number, cells)) and (not name or UNSAVED_FORMULA not in cells):
            return False
        elif name:
            self._seat(line, row, points)
        elif all(score(c) in (None, total) for c, total in zip(cells, self._sums, strict=True)):
            self._close()
        else:
            self.refuse_cell(line, "", _("These scores have no name."), "missing_name")
        return True

    def _seat(self, line: int, row: list[str], points: list[int]) -> None:
        name = self.name(line, f"{row[self._first_name_at]} {row[self._player_at]}".strip())
        when, table = self.when(line, row), row[self._table_at].strip() or self._about[1]
        added_to = [total for total, taken in zip(self._sums, points, strict=True) if taken]
        full = self.scores.numbered and any(added_to) and all(added_to) and self._is_full()
        if full or name in self._block or (when, table) != self._about[:2]:
            self._close()
        if not self._block:
            self._about = (when, table, self.marks(line, row))
        self._block[name] = _Player(line, name, row, points)
        self._sums = list(map(add, self._sums, points))

    def _whole_columns(self) -> float:
        """The share of the columns so far that already make whole rounds."""
        sums = [total for total in self._sums if total]
        if len(self._block) < MIN_PLAYERS or not sums:
            return 0
        return sum(total % ROUND_POINTS == 0 for total in sums) / len(sums)

    def _is_full(self) -> bool:
        """Whether every round so far has exactly its points, so that the next row is a new pad."""
        sums = [abs(total) for total in self._sums if total]
        running = [ROUND_POINTS * rounds for rounds in range(1, len(sums) + 1)]
        return len(self._block) >= MIN_PLAYERS and sums in (running, [ROUND_POINTS] * len(sums))

    def gap(self) -> None:
        if self._whole_columns() >= 0.5:
            self._close()

    def _close(self, total_row: list[str] | None = None) -> None:
        players = self._players()
        self._block, self._sums = {}, [0] * len(self._sums)
        previous: PadColumn | None = None
        for column in self.header.pad:
            cells = ((p.line, p.name, score(p.row[column.at])) for p in players)
            if not (present := [(line, name, v) for line, name, v in cells if v is not None]):
                continue
            when, _table, marks = self._about
            if column.date:
                when = When(self.read_date(column.date, self.line), None)
            about = About(when._replace(label=column.label or when.label), column.number, marks)
            heading = quoted(self.header.cells[column.at])
            entry = self.add_entry(players[0].line, about, present, heading)
            if column.number is not None:
                entry.opens = previous is None or column.number == 1 or column[2:] != previous[2:]
                if previous and not entry.opens:
                    entry.opens = self._table_changes(players, previous, column)
            entry.check_sum(score(total_row[column.at]) if total_row else None)
            previous = column
        for line, name, row, _points in players if self._total_at >= 0 else ():
            self.add_total(line, [(name, score(row[self._total_at]))])

    def _players(self) -> list[_Player]:
        """The block's players, with a row named like a statistic if the rounds need it."""
        players = list(self._block.values())
        if not players:
            return []
        waiting, self._spare = self._spare, []
        needed = self._whole_columns() < 1
        for spare in waiting:
            sums = list(map(add, self._sums, spare.points))
            if needed and any(sums) and not any(total % ROUND_POINTS for total in sums):
                players.append(spare._replace(name=self.name(spare.line, spare.name)))
                needed = False
            elif spare.line > max(player.line for player in players):
                self._spare.append(spare)  # It may be the first row of the next pad.
            else:
                self.state.ignore_row(spare.line)
        return sorted(players)

    def _table_changes(self, players: list[_Player], before: PadColumn, column: PadColumn) -> bool:
        """Whether dashes show that someone came or left. One between scores may stand for 0."""
        changed = False
        for player in players:
            if (score(player.row[before.at]) is None) == (score(player.row[column.at]) is None):
                continue
            leaves = score(player.row[column.at]) is None
            away = [
                player.row[other.at]
                for other in self.header.pad
                if other[2:] == column[2:] and (other.at >= column.at) == leaves
            ]
            dash = player.row[column.at if leaves else before.at].strip()
            if not dash or any(score(cell) is not None for cell in away):
                return False
            changed = True
        return changed and all(
            abs(sum(v for p in players if isinstance(v := score(p.row[at]), int))) == ROUND_POINTS
            for at in (before.at, column.at)
        )

    def finish(self) -> list[int]:
        self._close()
        for spare in self._spare:
            self.state.ignore_row(spare.line)
        used = [self._player_at, self._first_name_at, self._table_at, self._total_at]
        return used + [column.at for column in self.header.pad]
