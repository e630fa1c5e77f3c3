"""Recognises a row of headings and its layout, by its words or by what the user has stated."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.spreadsheets.files.cells import is_number, score
from papayoo_league.spreadsheets.reading.dates import find_date, is_date
from papayoo_league.spreadsheets.reading.overrides import (
    LETTERS,
    Layout,
    Meaning,
    Overrides,
    heading_key,
)
from papayoo_league.spreadsheets.reading.words import (
    Role,
    folded,
    may_be_nickname,
    named_round,
    named_session,
    role_of,
    says_total,
)

LEADS = (Role.DATE, Role.SESSION, Role.TABLE, Role.ROUND, Role.COUNTER)
_PENALTIES = ("penalite", "penalites", "penalty", "penalties", "malus")
_EXPORTS = (
    {"session", "player", "points", "status", "friendly", "penalty", "annulled"},
    {"session", "player", "points", "status", "friendly", "penalty", "place"},
)
_SEAT = re.compile(r"(?:(?:joueur|player|nom|name|j|p)|(points|pts|score))(?: j| p)? [1-8]")
_UNIT = re.compile(r"\s*[(\[]?\b(?:points|pts|score)[)\]]?\s*$|^(?:points|pts|score)\s+", re.I)

Above = Sequence[Sequence[str]]  # The rows of text just above a header.

ROLES = {meaning: Role[meaning.name] for meaning in Meaning if meaning.name in Role.__members__}
"""Each of these meanings is also a word for its role."""
_NEVER_READ = "check"


class PadColumn(NamedTuple):
    at: int
    number: int | None  # None for a column that is a whole session.
    label: str = ""
    date: str = ""


@dataclass
class Header:
    layout: Layout
    cells: list[str]
    at: dict[Role, int]
    named: list[int] = field(default_factory=list)  # Columns that could be players.
    pad: list[PadColumn] = field(default_factory=list)
    seats: list[tuple[int, int]] = field(default_factory=list)
    date_parts: tuple[int, int, int] | None = None  # Day, month and year, which may be -1.
    exported: bool = False  # By `export rounds` or `export sessions`.
    stated: dict[int, Meaning] = field(default_factory=dict)
    written: dict[int, str] = field(default_factory=dict)  # Where `cells` has a stand-in.
    settled: bool = False  # Its layout was stated, or follows from a stated column.

    @property
    def headings(self) -> list[str]:
        """As the file has them."""
        return [self.written.get(index, cell) for index, cell in enumerate(self.cells)]

    def heading(self, index: int) -> str:
        return self.written.get(index, self.cells[index])

    def column(self, role: Role) -> int:
        """The index of a role's column, or -1: tables end every row with a blank cell for that."""
        return self.at.get(role, -1)


def could_be_name(cell: str) -> bool:
    text = cell.strip()
    if not text or text[0] == "#" or role_of(text) or is_number(text):
        return False
    if re.match(r"\d+(e|er|re|ère|ème|st|nd|rd|th)\b", text) or find_date(text):
        return False
    return any(c.isalpha() or ord(c) > 0x2600 for c in text[:100]) and not named_session(text)


def player_in(heading: str) -> str:
    """The player's name in a heading: Ana in `Ana (pts)`."""
    return _UNIT.sub("", heading[:1000]) or heading


def columns_by_role(cells: list[str]) -> dict[Role, int]:
    at: dict[Role, int] = {}
    for index, role in enumerate(map(role_of, cells)):
        if role and role is not Role.EXTRA:
            at.setdefault(role, index)
    # Tour is a round, except beside Manche, where it is a tournament's rotation.
    if pair := _pair(cells, Role.ROUND, ("tour", "ronde")):
        tour, at[Role.ROUND] = pair
        at.setdefault(Role.SESSION, tour)
    # With both Session and Game, a game is a session if it has rounds, and else a round.
    if pair := _pair(cells, Role.SESSION, ("game", "partie", "match", "jeu")):
        game, at[Role.SESSION] = pair
        as_round = Role.TABLE if Role.PLAYER in at else Role.COUNTER
        at[Role.SESSION if Role.ROUND in at else as_round] = game
    if Role.FIRST_NAME in at and Role.PLAYER not in at:
        at[Role.PLAYER] = at.pop(Role.FIRST_NAME)
    penalties = [i for i, cell in enumerate(cells) if cell and folded(cell) in _PENALTIES]
    if penalties and Role.PLAYER in at and at.keys().isdisjoint((Role.POINTS, Role.TOTAL)):
        at[Role.POINTS] = penalties[0]  # With no other points, these are the game's own.
    return at


def header_of(cells: list[str], above: Above, layout: Layout | None = None) -> Header | None:
    """The header that these headings make, in `layout` or else in the first that fits."""
    at = columns_by_role(cells)
    allowed = {layout} if layout else set(Layout)
    if Layout.PAD in allowed and (pad := pad_columns(cells, at, above)):
        return Header(Layout.PAD, cells, at, pad=pad)
    if any(is_number(cell) for cell in cells):
        return None
    if Layout.SEATS in allowed and (seats := _seats(cells)):
        return Header(Layout.SEATS, cells, at, seats=seats)
    named = [index for index, cell in enumerate(cells) if could_be_name(cell)]
    has_points = at.keys() & {Role.POINTS, Role.TOTAL, Role.RUNNING}
    if Layout.LONG in allowed and Role.PLAYER in at and has_points:
        if any(columns.issubset(map(folded, cells)) for columns in _EXPORTS):
            return Header(Layout.LONG, cells, at, exported=True)
        return Header(Layout.LONG, cells, at, named)
    count = len({cells[index] for index in named})
    if count == MIN_PLAYERS - 1 and Role.ROUND in at and Role.PLAYER not in at:
        count += any(map(may_be_nickname, cells[named[0] - 1 :]))
    if Layout.WIDE in allowed and count >= MIN_PLAYERS:
        return Header(Layout.WIDE, cells, at, named)
    return None


def headings_in(row: Sequence[str], above: Above) -> list[str]:
    """A row as headings, joined to the row above if one has cells merged over the other."""
    cells = [cell.strip() for cell in row]
    upper = [cell.strip() for cell in above[-1]] if above else []
    if not upper or any(map(is_date, upper)):
        return cells
    width = max(len(cells), len(upper))
    cells, upper = (row + [""] * (width - len(row)) for row in (cells, upper))
    names_above = sum(role_of(cell) is Role.POINTS for cell in cells) >= MIN_PLAYERS and not any(
        role_of(cell) is Role.PLAYER for cell in cells
    )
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


def _pair(cells: list[str], role: Role, words: tuple[str, ...]) -> list[int]:
    """The role's two columns, if just one is headed by one of these words: that one is first."""
    both = [index for index, cell in enumerate(cells) if role_of(cell) is role]
    odd = [index for index in both if folded(cells[index]) in words]
    return [odd[0], sum(both) - odd[0]] if len(both) == 2 and len(odd) == 1 else []


def pad_columns(cells: list[str], at: dict[Role, int], above: Above) -> list[PadColumn]:
    numeric = [index for index, cell in enumerate(cells) if is_number(cell)]
    if numeric:
        columns = _bare_numbers(cells, numeric)
    else:
        columns = (
            [PadColumn(i, n) for i, cell in enumerate(cells) if (n := named_round(cell))]
            or [PadColumn(i, None, str(n)) for i, c in enumerate(cells) if (n := named_session(c))]
            or [PadColumn(i, None, date=cell) for i, cell in enumerate(cells) if is_date(cell)]
        )
    if len(columns) < 2:
        beside_player = columns and at.get(Role.PLAYER, len(cells)) < columns[0].at
        if not beside_player or Role.POINTS in at:
            return []
    for upper in above:
        columns = _grouped(columns, upper)
    return columns


def _bare_numbers(cells: list[str], numeric: list[int]) -> list[PadColumn]:
    """1, 2, 3, 4 are headings only beside the right word: after Rang, they are places."""
    numbers = [number for index in numeric if isinstance(number := score(cells[index]), int)]
    counting = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
    if not counting or len(numbers) < len(numeric) or numeric[0] == 0:
        return []
    if any(map(could_be_name, cells[numeric[0] : numeric[-1]])):
        return []
    before = [cell for cell in cells[: numeric[0]] if cell]
    words = set(map(role_of, before)) & {Role.PLAYER, Role.ROUND, Role.ROUNDS, Role.SESSION}
    # With no such word, 1 and 2 could be the session and round of a row yet to be played.
    if not words and not (3 in numbers and all(is_date(c) or named_session(c) for c in before)):
        return []
    if words == {Role.SESSION}:
        return [PadColumn(index, None, cells[index]) for index in numeric]
    return [PadColumn(index, number) for index, number in zip(numeric, numbers, strict=True)]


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


def _seats(cells: list[str]) -> list[tuple[int, int]]:
    names, points = [], []
    for index, cell in enumerate(cells):
        seat, role = _SEAT.fullmatch(folded(cell)), role_of(cell)
        if role is Role.POINTS or (seat and seat[1]):
            points.append(index)
        elif role is Role.PLAYER or seat:
            names.append(index)
    if len(names) < MIN_PLAYERS or len(names) != len(points):
        return []
    return list(zip(names, points, strict=True))


def stated_header(headings: list[str], above: Above, overrides: Overrides) -> Header | None:
    """The header under a stated layout or stated columns, or None if these headings make none.

    A stated column's heading is replaced by a word that can only have that meaning.
    """
    headings = headings + [""] * (max(overrides.by_position, default=0) + 1 - len(headings))
    named = {index: overrides.by_heading.get(heading_key(h)) for index, h in enumerate(headings)}
    stated = {index: one for index, one in named.items() if one} | overrides.by_position
    layout = Layout(overrides.layout) if overrides.layout else _implied(stated)
    cells = [_heading(index, stated.get(index), cell) for index, cell in enumerate(headings)]
    header = header_of(cells, above, layout)
    cells = _unrivalled(cells, stated)
    if layout is Layout.PAD or (header.layout is Layout.PAD if header else layout is None):
        header = _pad(headings, cells, stated, above, sure=bool(layout or header))
    elif header and header.layout is not Layout.SEATS:
        header = header_of(cells, above, header.layout)
    if header:
        header.stated, header.settled = stated, layout is not None
        header.written = {i: cell for i, cell in enumerate(headings) if cell != header.cells[i]}
    return header


def _implied(stated: dict[int, Meaning]) -> Layout | None:
    """The only layout that has such columns."""
    count = Counter(stated.values())
    if count[Meaning.PLAYER_POINTS]:
        return Layout.WIDE
    if count[Meaning.ROUND_POINTS]:
        return Layout.PAD
    if count[Meaning.PLAYER] and count[Meaning.POINTS]:
        return Layout.SEATS if count[Meaning.PLAYER] >= MIN_PLAYERS else Layout.LONG
    return None


def _heading(index: int, meaning: Meaning | None, written: str) -> str:
    if meaning is Meaning.PLAYER_POINTS:
        return f"Someone{LETTERS[index % len(LETTERS)]}"
    if meaning in ROLES:
        return str(meaning)
    return _NEVER_READ if meaning else written


def _unrivalled(cells: list[str], stated: dict[int, Meaning]) -> list[str]:
    """Once a column is stated to have a role, no other has it by its heading."""
    taken = {ROLES[meaning] for meaning in stated.values() if meaning in ROLES}
    return [
        _NEVER_READ if index not in stated and role_of(cell) in taken else cell
        for index, cell in enumerate(cells)
    ]


def _pad(
    headings: list[str], cells: list[str], stated: dict[int, Meaning], above: Above, *, sure: bool
) -> Header | None:
    """If it is `sure` to be a pad, one that names no round has a round in each column."""
    at = columns_by_role(cells)
    # Rounds headed 1, 2, 3 are only known as such together, those to be ignored included.
    whole = [cells[i] if stated.get(i) in ROLES else cell for i, cell in enumerate(headings)]
    found = {column.at: column for column in pad_columns(whole, at, above)}
    wanted = {index for index, meaning in stated.items() if meaning is Meaning.ROUND_POINTS}
    if any(is_number(cell) for index, cell in enumerate(cells) if index not in found):
        return None
    if sure and not found and not wanted:
        beyond = range(at.get(Role.PLAYER, 0) + 1, len(cells))
        wanted = {index for index in beyond if cells[index] and not role_of(cells[index])}
    sessions = any(column.number is None for column in found.values())
    columns: list[PadColumn] = []
    for index in sorted(wanted | (found.keys() - stated.keys())):
        if index in found:
            columns.append(found[index])
        elif sessions:
            columns.append(PadColumn(index, None, headings[index] or LETTERS[index]))
        else:
            before = columns[-1] if columns else PadColumn(index, 0)
            columns.append(before._replace(at=index, number=(before.number or 0) + 1))
    return Header(Layout.PAD, cells, at, pad=columns) if columns else None
