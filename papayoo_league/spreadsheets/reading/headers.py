"""What a row of headings says of its columns. What the user states replaces a heading's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import is_number, score
from papayoo_league.spreadsheets.reading.dates import find_date, is_date, is_serial
from papayoo_league.spreadsheets.reading.overrides import LETTERS, Layout, Overrides, heading_key
from papayoo_league.spreadsheets.reading.words import (
    DATE_PARTS,
    Role,
    folded,
    named_round,
    named_session,
    role_of,
    says_total,
)

LEADS = (Role.DATE, Role.SESSION, Role.TABLE, Role.ROUND, Role.COUNTER)
POINTS = (Role.POINTS, Role.TOTAL, Role.RUNNING)
_REPEATABLE = (Role.EXTRA, Role.IGNORE, Role.PLAYER_POINTS, Role.ROUND_POINTS)
_PENALTIES = ("penalite", "penalites", "penalty", "penalties", "malus")
_EXPORT = {"session", "player", "points", "status", "friendly", "penalty"}
_UNIT = re.compile(r"\s*[(\[]?\b(?:points|pts|score)[)\]]?\s*$|^(?:points|pts|score)\s+", re.I)

Rows = Sequence[Sequence[str]]


class PadColumn(NamedTuple):
    at: int
    number: int | None  # None for a column that is a whole session.
    label: str = ""
    date: str = ""


@dataclass
class Header:
    """One way to read the columns of a table."""

    cells: list[str]
    roles: list[Role | None]
    stated: dict[int, Role]
    at: dict[Role, int]
    layout: Layout = Layout.LONG
    names: Sequence[int] = ()  # Of the seats.
    first_names: Sequence[int] = ()  # Of the seats, if each has a column for one.
    points: Sequence[int] = ()  # Of the seats, or of a wide table's players.
    empty: Sequence[int] = ()  # Those of `points` that the first rows leave blank.
    pad: Sequence[PadColumn] = ()
    date_parts: Sequence[int] = ()  # Day, month and year, which may be -1.

    def column(self, role: Role) -> int:
        """The index of a role's column, or -1: tables end every row with a blank cell for that."""
        return self.at.get(role, -1)

    def having(self, *roles: Role | None) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    def give(self, role: Role, index: int) -> None:
        self.at = {other: at for other, at in self.at.items() if at != index} | {role: index}
        self.roles[index] = role

    @property
    def named(self) -> list[int]:
        """The columns whose headings could be players."""
        free = [index for index in self.having(None) if could_be_name(self.cells[index])]
        return sorted([*free, *self.having(Role.PLAYER_POINTS)])

    @property
    def is_long(self) -> bool:
        return Role.PLAYER in self.at and not self.at.keys().isdisjoint(POINTS)

    @property
    def is_export(self) -> bool:
        """Whether `export rounds` or `export sessions` wrote it."""
        said = set(map(folded, self.cells))
        return said >= _EXPORT and not said.isdisjoint(("annulled", "place"))


def could_be_name(cell: str) -> bool:
    return not role_of(cell.strip()) and is_words(cell)


def is_words(cell: str) -> bool:
    """Not a number, a place, a date or a session."""
    text = cell.strip()
    if not text or text[0] == "#" or not isinstance(score(text), str) or is_number(text):
        return len(text) == 1 and text.isalpha()
    if re.match(r"\d+(e|er|re|ère|ème|st|nd|rd|th)\b", text) or find_date(text):
        return False
    return any(c.isalpha() or ord(c) > 0x2600 for c in text[:100]) and not named_session(text)


def player_in(heading: str) -> str:
    """The player's name in a heading: Ana in `Ana (pts)`."""
    return _UNIT.sub("", heading[:1000]) or heading


def header_of(cells: list[str], overrides: Overrides) -> Header:
    cells = cells + [""] * (max(overrides.by_position, default=0) + 1 - len(cells))
    headed = {index: overrides.by_heading.get(heading_key(h)) for index, h in enumerate(cells)}
    said = {at: one for at, one in (headed | overrides.by_position).items() if one}
    keys = [heading_key(column) for column, _meaning in overrides.columns]

    def turn(at: int) -> int:
        return max(
            i
            for i, key in enumerate(keys)
            if key in map(heading_key, (cells[at], f"@{LETTERS[at]}"))
        )

    stated = {at: Role[said[at].name] for at in sorted(said, key=turn)}  # In the order given.
    # Once a column is stated to have a role, no other has it by its heading.
    roles = [Role.IGNORE if role in stated.values() else role for role in map(role_of, cells)]
    header = Header(cells, [stated.get(at, role) for at, role in enumerate(roles)], stated, {})
    at = header.at
    for index, role in enumerate(header.roles):
        if role and role not in _REPEATABLE:
            at.setdefault(role, index)
    # Tour is a round, except beside Manche, where it is a tournament's rotation.
    if pair := _pair(header, Role.ROUND, ("tour", "ronde")):
        tour, at[Role.ROUND] = pair
        at.setdefault(Role.SESSION, tour)
    # With both Session and Game, a game is a session if it has rounds, and else a round.
    if pair := _pair(header, Role.SESSION, ("game", "partie", "match", "jeu")):
        game, at[Role.SESSION] = pair
        as_round = Role.TABLE if Role.PLAYER in at else Role.COUNTER
        at[Role.SESSION if Role.ROUND in at else as_round] = game
    if Role.FIRST_NAME in at and Role.PLAYER not in at:
        at[Role.PLAYER] = at.pop(Role.FIRST_NAME)
    penalties = [index for index in header.having(Role.EXTRA) if folded(cells[index]) in _PENALTIES]
    if penalties and Role.PLAYER in at and at.keys().isdisjoint((Role.POINTS, Role.TOTAL)):
        at[Role.POINTS] = penalties[0]  # With no other points, these are the game's own.
    return header


def _pair(header: Header, role: Role, words: tuple[str, ...]) -> list[int]:
    """The role's two columns, if just one is headed by one of these words: that one is first."""
    both = header.having(role)
    odd = [index for index in both if folded(header.cells[index]) in words]
    return [odd[0], sum(both) - odd[0]] if len(both) == 2 and len(odd) == 1 else []


def find_leads(header: Header, first_row: Sequence[str]) -> None:
    """Know the columns of dates, sessions and rounds by their cells, whatever their headings."""
    headings = [folded(cell) for cell in header.cells]
    free = {
        index: cell
        for index, cell in enumerate(first_row)
        if header.roles[index] in (None, Role.EXTRA, Role.PLAYER, *LEADS)
        if index not in header.stated
    }
    parts = [next((at for at in free if headings[at] in part), -1) for part in DATE_PARTS]
    day = free.get(parts[0], "")
    if Role.DATE not in header.at and parts[1] >= 0 and (day.strip().isdigit() or is_date(day)):
        header.date_parts = parts
        header.roles = [Role.DATE if at in parts else role for at, role in enumerate(header.roles)]
        header.give(Role.DATE, parts[0])
    first_name = min(header.named, default=0)
    for index, cell in free.items():
        nightly = headings[index] in ("jour", "day", "soiree", "night")
        unused = header.roles[index] in (None, Role.COUNTER) or not header.is_long
        unused &= header.roles[index] not in (Role.DATE, Role.SESSION, Role.TABLE, Role.ROUND)
        role = None
        if is_date(cell) or (nightly and is_serial(cell)):
            role = Role.DATE
        elif unused and named_round(cell) == 1:
            role = Role.ROUND
        elif unused and index < first_name and header.roles[index] is not Role.EXTRA:
            role = Role.SESSION if named_session(cell) else None
            role = Role.COUNTER if score(cell) == 1 else role
        if role and role not in header.at:
            header.give(role, index)


def headings_in(row: Sequence[str], above: Rows) -> list[str]:
    """A row as headings, joined to the row above if one has cells merged over the other."""
    cells = [cell.strip() for cell in row]
    upper = [cell.strip() for cell in above[-1]] if above else []
    if not upper or any(map(is_date, upper)):
        return cells
    width = max(len(cells), len(upper))
    cells, upper = (row + [""] * (width - len(row)) for row in (cells, upper))
    roles = list(map(role_of, cells))
    names_above = roles.count(Role.POINTS) >= MIN_PLAYERS and Role.PLAYER not in roles
    joined, group = [], ""
    for low, high in zip(cells, upper, strict=True):
        group = high or group
        if not low:
            kept = names_above or role_of(high) in (*LEADS, Role.TOTAL, Role.PLAYER)
            joined.append(high if kept and any(upper[1:]) else "")
        elif names_above and could_be_name(group) and role_of(low) is Role.POINTS:
            joined.append(group)
        elif names_above and could_be_name(group) and says_total(low):
            joined.append(f"{low} {group}")
        elif says_total(group) and could_be_name(low) and low in joined:
            joined.append(f"{group} {low}")
        else:
            joined.append(low if role_of(low) or not names_above else high)
    return joined


def pad_columns(header: Header, above: Rows) -> list[PadColumn]:
    """Those that are headed as rounds, sessions or dates, or stated to be rounds."""
    cells, columns = header.cells, headed_columns(header)
    if len(columns) == 1 and not header.having(Role.ROUND_POINTS):
        beside_player = header.at.get(Role.PLAYER, len(cells)) < columns[0].at
        columns = columns if beside_player and Role.POINTS not in header.at else []
    for upper in above:
        columns = _grouped(columns, upper)
    found = {column.at: column for column in columns}
    are_sessions = any(column.number is None for column in columns)
    columns = []
    for at in sorted({*header.having(Role.ROUND_POINTS), *(found.keys() - header.stated.keys())}):
        before = columns[-1] if columns else PadColumn(at, 0)
        if at in found:
            columns.append(found[at])
        elif are_sessions:
            columns.append(PadColumn(at, None, cells[at] or LETTERS[at]))
        else:
            columns.append(before._replace(at=at, number=(before.number or 0) + 1))
    return columns


def headed_columns(header: Header) -> list[PadColumn]:
    cells = header.cells
    numeric = [index for index, cell in enumerate(cells) if is_number(cell)]
    if not numeric:
        return (
            [PadColumn(i, n) for i, cell in enumerate(cells) if (n := named_round(cell))]
            or [PadColumn(i, None, str(n)) for i, c in enumerate(cells) if (n := named_session(c))]
            or [PadColumn(i, None, date=cell) for i, cell in enumerate(cells) if is_date(cell)]
        )
    numbers = [number for index in numeric if isinstance(number := score(cells[index]), int)]
    counting = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
    has_names = any(map(could_be_name, cells[numeric[0] : numeric[-1]]))
    if not counting or len(numbers) < len(numeric) or numeric[0] == 0 or has_names:
        return []
    # 1, 2, 3, 4 are headings only beside the right word: after Rang, they are places.
    before = [cell for cell in cells[: numeric[0]] if cell]
    words = set(header.roles[: numeric[0]]) & {Role.PLAYER, Role.ROUND, Role.ROUNDS, Role.SESSION}
    # With no such word, 1 and 2 could be the session and round of a row yet to be played.
    if not words and not (3 in numbers and all(is_date(c) or named_session(c) for c in before)):
        return []
    if words == {Role.SESSION}:
        return [PadColumn(index, None, cells[index]) for index in numeric]
    return list(map(PadColumn, numeric, numbers))


def _grouped(columns: list[PadColumn], upper: Sequence[str]) -> list[PadColumn]:
    """Dates or sessions written above a pad's columns, each over the first of its own."""
    tops = [upper[c.at].strip() if c.at < len(upper) else "" for c in columns]
    dated = sum(find_date(top) is not None for top in tops) > 1
    if not dated and sum(named_session(top) is not None for top in tops) < 2:
        return columns
    grouped, top = [], ""
    for column, own in zip(columns, tops, strict=True):
        top = own or top
        label = "" if dated else str(named_session(top) or "")
        date = top if dated else column.date
        grouped.append(column._replace(date=date, label=label or column.label))
    return grouped
