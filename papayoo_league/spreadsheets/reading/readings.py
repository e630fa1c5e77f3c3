"""Lists the ways to read a table, and keeps those in which the most rows add up to whole rounds."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import UNSAVED_FORMULA, quoted, score, some
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.reading import words
from papayoo_league.spreadsheets.reading.headers import (
    LEADS,
    Header,
    Rows,
    could_be_name,
    find_leads,
    is_words,
    pad_columns,
    player_in,
)
from papayoo_league.spreadsheets.reading.overrides import LETTERS, Layout, Overrides
from papayoo_league.spreadsheets.reading.report import Place
from papayoo_league.spreadsheets.reading.words import Role, folded

# These keep the list of readings short.
_MOST_CHANGES, _MOST_SUSPECTS, _MOST_APART, _ROWS_COMPARED = 3, 14, 20, 50
_NAMING = (Role.PLAYER, Role.FIRST_NAME)
_MARKED_NUMBER = re.compile(r"\D{0,3}([0-9]{1,4})\D{0,12}")
_SEAT = re.compile(r"(?:(joueur|player|nom|name|j|p)|points|pts|score)(?: j| p)? [1-8]")


def readings(header: Header, above: Rows, sample: Rows, layout: str | None) -> list[Header]:
    """Those that pass, or else the nearest, whose faults will be shown. None if it is no table."""
    find_leads(header, sample[0])
    table = _Table(header, [row for row in sample if not any(map(words.says_total, row))] or sample)
    allowed = {layout} if layout else _layouts_with(Counter(header.stated.values()))
    if Layout.LONG in allowed and header.is_long and header.is_export:
        return [header]
    seats = list(map(_with_first_names, table.as_seats())) if Layout.SEATS in allowed else []
    may_be_pad = Layout.PAD in allowed and not any(map(table.fit, seats))
    if may_be_pad and (pad := table.as_pad(above, sure=len(allowed) == 1)):
        return [pad]
    are_seats = any(2 * _vouched(one) > len(one.names) for one in seats)
    wide = table.as_wide() if Layout.WIDE in allowed and not are_seats else []
    if wide and all(sample[0][at] == sample[0][at].lower() for one in seats for at in one.names):
        seats = []  # They are remarks, more likely than names.
    fits = [(table.fit(one), one) for one in (*seats, *wide)]
    most = max((fit for fit, _one in fits), default=0)
    if Layout.LONG in allowed and header.is_long and 2 * most < len(table.rows):
        has_seats = seats and len(header.having(Role.PLAYER)) >= MIN_PLAYERS
        if not has_seats and (header.at[Role.PLAYER] in table.wordy or not wide):
            return [header]
    best = [one for fit, one in fits if fit == most]
    return best if most else best[:1]


def chosen(found: Sequence[Header], row: Sequence[str], place: Place, said: Overrides) -> Header:
    """The only reading, or the one that the user has picked."""
    answers, choices = (said.read_columns or "").upper().split(), {}
    for one in found:
        key = ",".join(LETTERS[at] for at in sorted([*one.names, *one.points]))
        if len(found) == 1 or key in answers:
            return one
        names = [row[at] for at in one.names] or [one.cells[at] for at in one.points]
        scores = (
            f"{name} {row[at]}" for name, at in zip(names, one.points, strict=True) if row[at]
        )
        choices[" ".join([*answers, key])] = some(map(quoted, scores))
    detail = _("The table on {place} adds up in more than one way. Which scores are right?")
    raise TwoReadings("ambiguous_columns", detail.format(place=place), "read_columns", choices)


def is_whole(total: int) -> bool:
    return total != 0 and total % ROUND_POINTS == 0


def _layouts_with(stated: Counter[Role]) -> set[Layout]:
    if stated[Role.PLAYER_POINTS]:
        return {Layout.WIDE}
    if stated[Role.ROUND_POINTS]:
        return {Layout.PAD}
    if max(stated[Role.PLAYER], stated[Role.POINTS]) > 1:
        return {Layout.SEATS}
    if stated[Role.POINTS] and stated[Role.PLAYER]:
        return {Layout.LONG, Layout.SEATS}
    return set(Layout) - {Layout.WIDE} if stated[Role.PLAYER] else set(Layout)


def _with_first_names(seats: Header) -> Header:
    """Where each seat has a first name beside its surname."""
    stated = [at for at, role in seats.stated.items() if role is Role.FIRST_NAME]
    unnumbered = {at: re.sub("[0-9]", "", seats.cells[at]) for at in seats.having(None)}
    headed = [at for at, heading in unnumbered.items() if words.role_of(heading) is Role.FIRST_NAME]
    found = sorted(stated or [*seats.having(Role.FIRST_NAME), *headed])
    if len(found) != len(seats.names) or not set(found).isdisjoint(seats.names):
        return seats
    beside = dict(zip(sorted(seats.names), found, strict=True))
    return replace(seats, first_names=[beside[at] for at in seats.names])


def _vouched(seats: Header) -> int:
    """How many of the seats have points that are headed as theirs, and not as a player's."""
    return sum(
        seats.roles[at] is Role.POINTS
        or any(map(str.isdigit, seats.cells[at]))
        or _go_together(seats.cells[name], seats.cells[at])
        for name, at in zip(seats.names, seats.points, strict=True)
    )


def _go_together(seat: str, points: str) -> bool:
    """As "Nord" does with "Points Nord" or "Pts N", and "Loser" with "Losing score"."""
    starts = tuple(word.removesuffix("ing") for word in folded(points).split() if word != "ing")
    return any(one.startswith(starts) for one in folded(seat).split())


def _adds_up(points: Collection[int]) -> bool:
    """A figure that equals all the others together is their total, and no player's."""
    total = sum(points)
    has_total = len(points) > MIN_PLAYERS and is_whole(total // 2) and total // 2 in points
    return len(points) >= MIN_PLAYERS and is_whole(total) and not has_total


class _Table:
    """A header with its first rows, and what kind of cell each column mostly holds."""

    def __init__(self, header: Header, rows: Rows) -> None:
        self.header, self.rows = header, rows
        self.numeric: list[int] = []
        self.wordy: list[int] = []
        for at, cells in enumerate(zip(*rows, strict=True)):
            kinds = Counter(type(score(cell)) for cell in cells if cell)
            if header.roles[at] not in (*LEADS, Role.IGNORE) and (kinds[int] or kinds[str]):
                (self.wordy if kinds[str] > kinds[int] else self.numeric).append(at)

    def fit(self, reading: Header) -> int:
        return sum(_adds_up(self._numbers(row, reading.points).values()) for row in self.rows)

    @staticmethod
    def _numbers(row: Sequence[str], columns: Sequence[int]) -> dict[int, int]:
        """A marked score such as 91* counts here, so that it is the cell that gets the blame."""
        found = {}
        for at in columns:
            if isinstance(value := score(row[at]), int):
                found[at] = value
            elif value and (marked := _MARKED_NUMBER.fullmatch(value)):
                found[at] = int(marked[1])
        return found

    def as_pad(self, above: Rows, *, sure: bool) -> Header | None:
        header = replace(self.header, layout=Layout.PAD, roles=self.header.roles.copy())
        if not (pad := pad_columns(header, above)):
            # With headings that say nothing, a column of rounds is one that adds up.
            after = header.at.get(Role.PLAYER, min(self.wordy, default=0))
            rounds = [at for at in header.having(None) if at > after and header.cells[at]]
            sums = [sum(self._numbers(row, [at]).get(at, 0) for row in self.rows) for at in rounds]
            if not sure and (header.is_long or len(sums) < 2 or set(sums) != {ROUND_POINTS}):
                return None
            for at in rounds:
                header.roles[at] = Role.ROUND_POINTS
            if not (pad := pad_columns(header, above)):
                return None
        unused = (Role.ROUND, Role.ROUNDS, Role.COUNTER)
        header.pad, header.at = pad, {r: at for r, at in header.at.items() if r not in unused}
        if totals := header.having(Role.TOTAL):
            header.at[Role.TOTAL] = totals[-1]
        left = [at for at in range(pad[0].at) if could_be_name(self.rows[0][at])]
        left = [at for at in left if at not in header.stated]
        if left and Role.PLAYER not in header.at:
            plain = [at for at in left if header.roles[at] is not Role.EXTRA]
            header.give(Role.PLAYER, (plain or left)[-1])
        return header if self.header.at or left else None

    def as_seats(self) -> list[Header]:
        """As the headings pair them, or else with each seat's points equally far from its names."""
        header = replace(self.header, layout=Layout.SEATS)
        names, points = header.having(Role.PLAYER), header.having(Role.POINTS)
        needed = {at for at in (*names, *points) if at in header.stated}
        for at in header.having(None):
            if (seat := _SEAT.fullmatch(folded(header.cells[at]))) and not needed:
                (names if seat[1] else points).append(at)
        if len(names) == len(points) >= MIN_PLAYERS:
            in_order = [[at for at in header.stated if at in own] for own in (names, points)]
            if needed == {*names, *points} and in_order != [names, points]:
                return [replace(header, names=in_order[0], points=in_order[1])]
            return [self._paired(header, sorted(names), sorted(points))]
        able = [at for at in self.wordy if at in needed or words.may_be_seat(header.cells[at])]
        found = []
        for apart in range(-_MOST_APART, _MOST_APART) if len(able) >= MIN_PLAYERS else ():
            run = [at for at in able if at + apart in self.numeric]
            for names in (run, run[1:], run[:-1]) if len(run) <= 2 * MAX_PLAYERS else ():
                seats = self._paired(header, names, [at + apart for at in names])
                if needed <= {*names, *seats.points} and self._names_players(seats):
                    found.append(seats)
        # One row that adds up may be chance, so it weighs no more than the headings do.
        unknown = {at for at in able if header.roles[at] is None}
        merits = [(self.fit(one) + (unknown <= {*one.names}), _vouched(one)) for one in found]
        best = [one for one, merit in zip(found, merits, strict=True) if merit == max(merits)]
        return [one for one in best if not any({*one.names} < {*other.names} for other in best)]

    @staticmethod
    def _paired(header: Header, names: list[int], points: list[int]) -> Header:
        """In the order of the columns, unless the headings pair them otherwise."""
        own = [[p for p in points if _go_together(header.cells[n], header.cells[p])] for n in names]
        by_heading = [at for columns in own for at in columns]
        is_paired = all(own) and sorted(by_heading) == points
        return replace(header, names=names, points=by_heading if is_paired else points)

    def _names_players(self, seats: Header) -> bool:
        """Whether some row has a name for each score, and none of them heads a column of scores."""
        headings = {folded(player_in(seats.cells[at])) for at in self.numeric}
        for row in self.rows[:_ROWS_COMPARED]:
            pairs = zip(seats.names, seats.points, strict=True)
            names = [row[name] for name, at in pairs if score(row[at]) is not None]
            different = {folded(name) for name in names if is_words(name)}
            if len(different) >= MIN_PLAYERS and all(names) and different.isdisjoint(headings):
                return True
        return False

    def as_wide(self) -> list[Header]:
        """The columns headed by names, with the fewest changes that mend the most rows."""
        header = replace(self.header, layout=Layout.WIDE)
        named = [at for at in header.named if not words.says_check(header.cells[at])]
        players = {at for at in named if at not in self.wordy}
        players.update(header.having(Role.PLAYER_POINTS))
        spare = [at for at in header.having(Role.EXTRA) if words.may_be_nickname(header.cells[at])]
        able, spoilt, sound = sorted({*named, *players, *spare}), [], Counter[int]()
        for row in self.rows:
            numbers = self._numbers(row, able)
            own = [value for at, value in numbers.items() if at in players]
            numbers |= {at: -sum(own) % ROUND_POINTS for at in named if row[at] == UNSAVED_FORMULA}
            if _adds_up(own):
                sound.update(at for at, value in numbers.items() if value)
            else:
                spoilt.append(numbers)
        counts = Counter(at for row in spoilt for at, value in row.items() if value)
        suspects = [at for at, count in counts.most_common() if 10 * sound[at] <= count]
        suspects = [at for at in suspects if at not in header.stated][:_MOST_SUSPECTS]
        best, most = [players], 0
        for size in range(1, _MOST_CHANGES + 1):
            for changes in map(set, combinations(suspects, size)):
                mended = _rows_mended(players, changes, spoilt[:_ROWS_COMPARED])
                if mended > most:
                    best, most = [players ^ changes], mended
                elif mended == most > 0 and len(best[0] ^ players) == size:
                    best.append(players ^ changes)
        # Max and Min are names, unless the rounds add up as well without them.
        statistics = {at for at in players if folded(header.cells[at]) in words.STATISTICS}
        best = [one for one in best if not one & statistics] or best
        if len({*header.named, *best[0]}) < MIN_PLAYERS:
            return []
        return [self._wide(header, one) for one in best if one]

    def _wide(self, header: Header, players: set[int]) -> Header:
        at = {role: index for role, index in header.at.items() if role not in _NAMING}
        if Role.POINTS in at and score(self.rows[0][at[Role.POINTS]]) != ROUND_POINTS:
            del at[Role.POINTS]
        empty = [*players.difference(self.numeric, self.wordy, header.stated)]
        return replace(header, at=at, points=sorted(players), empty=empty)


def _rows_mended(players: set[int], changes: set[int], spoilt: list[dict[int, int]]) -> int:
    """0 unless they are most of the rows touched. One row alone may be a player's miscount."""
    touched, changed = [row for row in spoilt if any(map(row.get, changes))], players ^ changes
    mended = sum(_adds_up([v for at, v in row.items() if at in changed]) for row in touched)
    return mended if mended > bool(changes & players) and 3 * mended >= 2 * len(touched) else 0
