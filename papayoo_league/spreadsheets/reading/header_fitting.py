"""Corrects a guessed header, using the columns beside it and the first row beneath it."""

from collections.abc import Callable, Sequence

from papayoo_league.rules.limits import MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import score
from papayoo_league.spreadsheets.reading.dates import is_date, is_serial
from papayoo_league.spreadsheets.reading.headers import LEADS, Header, could_be_name
from papayoo_league.spreadsheets.reading.overrides import Layout, Meaning
from papayoo_league.spreadsheets.reading.words import (
    DATE_PARTS,
    Role,
    folded,
    named_round,
    named_session,
    role_of,
    says_summary,
)


def without_side_table(header: Header, read: Callable[[list[str]], Header | None]) -> Header:
    """The header less any standings that are kept to its right, beyond an empty column."""
    cells = header.cells
    wanted = [index for index, meaning in header.stated.items() if meaning is not Meaning.IGNORE]
    for gap in range(max([2, *wanted]), len(cells) - 1):
        if cells[gap] or not cells[gap + 1]:
            continue
        side = cells[gap + 1 :]
        if any(role_of(cell) is Role.PLAYER or says_summary(cell) for cell in side):
            if any(role_of(cell) is Role.ROUND or named_round(cell) for cell in side):
                break
            if left := read(header.headings[:gap]):
                left.cells = [*left.cells[:gap], *cells[gap:]]
                left.stated, left.written = header.stated, header.written | left.written
                return left
    return header


def fit_to_first_row(header: Header, row: Sequence[str]) -> None:
    """Settle from the first row of scores what the headings left open."""
    row = [*row, *[""] * (len(header.cells) - len(row))]
    row = ["" if index in header.stated else cell for index, cell in enumerate(row)]
    at = header.at
    settled = header.settled or {Meaning.PLAYER, Meaning.POINTS} & set(header.stated.values())
    if header.layout is Layout.LONG and not settled and _has_a_whole_round(header, row):
        header.layout = Layout.WIDE
    if header.layout is Layout.WIDE:
        for role in (Role.PLAYER, Role.FIRST_NAME):
            at.pop(role, None)
        if Role.POINTS in at and score(row[at[Role.POINTS]]) != ROUND_POINTS:
            del at[Role.POINTS]
    if header.layout is Layout.PAD:
        for role in (Role.ROUND, Role.ROUNDS, Role.COUNTER):
            at.pop(role, None)
        totals = [i for i, cell in enumerate(header.cells) if role_of(cell) is Role.TOTAL]
        if totals:
            at[Role.TOTAL] = totals[-1]
        left = [index for index in range(header.pad[0].at) if could_be_name(row[index])]
        if left and Role.PLAYER not in at:
            free = [index for index in left if role_of(header.cells[index]) is not Role.EXTRA]
            _give(header, Role.PLAYER, (free or left)[-1])
    if Role.DATE not in at:
        _find_date_parts(header, row)
    if Role.DATE not in at:
        _find_dates(header, row)
    if Role.ROUND not in at and header.layout is not Layout.PAD:
        _find_rounds(header, row)


def _has_a_whole_round(header: Header, row: Sequence[str]) -> bool:
    points = [value for index in header.named if isinstance(value := score(row[index]), int)]
    name = row[header.at[Role.PLAYER]].strip()
    if len(points) < MIN_PLAYERS or (name and set(points) <= {0, 1}):
        return False
    return sum(points) % ROUND_POINTS == 0 or not could_be_name(name)


def _find_date_parts(header: Header, row: Sequence[str]) -> None:
    headings = [folded(cell) for cell in header.cells]
    day, month, year = (
        next((index for index, heading in enumerate(headings) if heading in part), -1)
        for part in DATE_PARTS
    )
    if min(day, month) >= 0 and (row[day].strip().isdigit() or is_date(row[day])):
        header.date_parts = (day, month, year)
        header.named = [index for index in header.named if index != year]
        _give(header, Role.DATE, day)


def _find_dates(header: Header, row: Sequence[str]) -> None:
    spoken_for = {at for role, at in header.at.items() if role not in LEADS}
    for index, heading in enumerate(header.cells):
        if index in spoken_for:
            continue
        nightly = folded(heading) in ("jour", "day", "soiree", "night")
        if is_date(row[index]) or (nightly and is_serial(row[index])):
            _give(header, Role.DATE, index)
            return


def _find_rounds(header: Header, row: Sequence[str]) -> None:
    first_player = header.named[0] if header.layout is Layout.WIDE and header.named else 0
    for index, heading in enumerate(header.cells):
        if index in (header.date_parts or ()):
            continue
        if index in header.at.values() and index != header.column(Role.COUNTER):
            continue
        if named_round(row[index]) == 1:
            _give(header, Role.ROUND, index)
            return
        unheaded = index < first_player and role_of(heading) is not Role.EXTRA
        if unheaded and named_session(row[index]) and Role.SESSION not in header.at:
            _give(header, Role.SESSION, index)
        elif unheaded and score(row[index]) == 1:
            header.at.setdefault(Role.COUNTER, index)


def _give(header: Header, role: Role, index: int) -> None:
    for other in [other for other, taken in header.at.items() if taken == index]:
        del header.at[other]
    header.at[role] = index
    header.named = [named for named in header.named if named != index]
