"""Finds a list's row of headings, its columns of names, and the lines that name nobody."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from papayoo_league.spreadsheets.name_lists import cells, headings
from papayoo_league.spreadsheets.name_lists.headings import Claim, Heading, Part
from papayoo_league.spreadsheets.name_lists.people import NAMING, Choices, Meaning
from papayoo_league.spreadsheets.name_lists.statuses import by_remark
from papayoo_league.spreadsheets.name_lists.tables import HEADINGS_WITHIN, Row
from papayoo_league.spreadsheets.reading.overrides import LETTERS

NO_HEADINGS = Row(0, [])

# Microsoft Forms begins with these, and then with the address and the name of an account.
_FORM_TIMES = {("start", "time"), ("heure", "de", "debut")}
_ACCOUNT_AFTER = 3
# Alone on a line, these may begin a part of a list as well as head it.
_SECTIONS = {("membres",), ("adherents",), ("members",)}
_POSITIONS = {f"@{letters}": index for index, letters in enumerate(LETTERS)}
_FIRST, _LAST = (Part.FIRST,), (Part.LAST, Part.NAME)
# The ways to make a name out of columns, best first.
_RECIPES = (
    (_FIRST, (Part.LAST,)),
    (_FIRST, (Part.NAME,)),
    ((Part.NAME,), (Part.LAST,)),
    ((Part.WHOLE,),),
    (_FIRST, (Part.PERSON,)),
    ((Part.PERSON,), (Part.LAST,)),
    ((Part.NAME, Part.PERSON),),
    (_FIRST,),
    (_LAST,),
)

_PROSE = re.compile(r"[:!?]| (?:et|and|&|\+) |^(?:les|the|club|association) \S+ \S", re.IGNORECASE)
_NUMBERED = re.compile(r"#[\w-]{0,20}\d[\w-]{0,20}")
_MOST_WORDS = 5
_MOST_SET_APART = 2


class Layout(NamedTuple):
    above: list[Row]
    header: Row
    body: list[Row]

    @property
    def used(self) -> list[int]:
        """The columns that hold anything."""
        rows = (self.header, *self.body)
        return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})

    @property
    def marks(self) -> dict[int, Meaning]:
        return headings.marks(self.header.cells)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.at(column))]


def position(header: Row, typed: str) -> int | None:
    """Of the column that a person named, by its heading or as `@C`."""
    if typed.upper() in _POSITIONS:
        return _POSITIONS[typed.upper()]
    key = cells.words(typed) or typed
    found = [at for at, cell in enumerate(header.cells) if (cells.words(cell) or cell) == key]
    return next((at for at in found if header.cells[at] == typed), found[0] if found else None)


def layout_of(rows: list[Row], choices: Choices) -> Layout:
    start = next((at for at, row in enumerate(rows) if not _is_preamble(row, rows, at)), len(rows))
    at = None if choices.headings is False else _header_index(rows, start, choices)
    if at is None:
        return Layout(rows[:start], NO_HEADINGS, rows[start:])
    return Layout(rows[:at], rows[at], rows[at + 1 :])


def _is_preamble(row: Row, rows: list[Row], at: int) -> bool:
    """A title, or a lone cell above a table."""
    first, *others = row.filled
    if first.startswith("#"):
        return not others or not re.fullmatch(r"#\S*", first)
    if others:
        return len(rows) > at + 2 and cells.is_title(first) and not headings.is_usual(others[0])
    below = rows[at + 1 : at + 4]
    return cells.is_title(first) or any(_looks_like_headings(one, ()) for one in below)


def _header_index(rows: list[Row], start: int, choices: Choices) -> int | None:
    if headings.marks(rows[0].cells):
        return 0
    top = rows[:HEADINGS_WITHIN]
    named = [typed for typed, _meaning in choices.stated if typed.upper() not in _POSITIONS]
    for at, row in enumerate(top if named else ()):
        if all(position(row, typed) is not None for typed in named):
            return at
    ranked = [(rank, -at) for at in range(len(top)) if (rank := _rank(rows, at, start))]
    if ranked:
        return -max(ranked)[1]
    if start < len(rows) and (
        choices.headings or _looks_like_headings(rows[start], rows[start + 1 : HEADINGS_WITHIN])
    ):
        return start
    return None


def _rank(rows: list[Row], at: int, start: int) -> tuple[bool, int] | None:
    """How well a row does as headings. "Participants" may be a title, or a cell of the table."""
    row = rows[at]
    found = [headings.of_name(cell) for cell in row.cells if headings.names_people(cell)]
    if not found or any("@" in cell and not cells.is_text(cell) for cell in row.cells):
        return None
    said = sum(one.part is not Part.PERSON and one.claim > Claim.FALLBACK for one in found if one)
    below = rows[at + 1 : at + 4]
    if len(row.filled) == 1:
        [cell] = row.filled
        if cell.startswith("#") or any(_looks_like_headings(one, ()) for one in below):
            return None
        is_all_on_a_line = len(below) == 1 and sum(map(cells.is_text, below[0].filled)) > 1
        if cells.is_title(cell) and (is_all_on_a_line or cells.words(cell) in _SECTIONS):
            return None
    if not said and at > start and _looks_like_headings(rows[start], ()):
        return None
    return len(row.filled) > 1 and said > 0, said


def _looks_like_headings(row: Row, below: Sequence[Row]) -> bool:
    """By its words, or by being words above a column of figures or addresses."""
    if len(row.filled) == 1:
        heading = headings.of_name(row.filled[0])
        is_alone = not any(headings.of_name(cell) for one in below for cell in one.filled)
        return bool(below) and heading is not None and is_alone
    if any(cells.ADDRESS.search(cell[: cells.LONGEST]) for cell in row.cells):
        return False
    if 2 * sum(map(headings.is_usual, row.filled)) > len(row.filled) or any(
        (heading := headings.of_name(cell)) and heading.part is not Part.PERSON
        for cell in row.filled
    ):
        return True
    return all(map(cells.is_text, row.filled)) and any(
        cell and all(one.at(at) and not cells.is_text(one.at(at)) for one in below)
        for at, cell in enumerate(row.cells if len(below) > 1 else ())
    )


def naming(layout: Layout, stated: dict[int, Meaning]) -> list[int]:
    """The columns whose cells, joined in this order, make a name. None of them, when unsure."""
    given = {meaning: [at for at in stated if stated[at] is meaning] for meaning in NAMING}
    first, whole, last = given.values()
    if whole or (first and last):
        return [*first, *whole, *last]
    found = _candidates(layout, stated)
    if first or last:
        parts = _LAST if first else _FIRST
        other = _best({at: one for at, one in found.items() if one.part in parts}, layout)
        return [*first, *other, *last]
    return [] if _spills_over(layout, stated) else _best(found, layout)


def _spills_over(layout: Layout, stated: dict[int, Meaning]) -> bool:
    """Under a single heading, "Roy, Ana" may be one name, or a name and a club."""
    beside = len(layout.header.cells)
    if len(layout.header.filled) != 1 or beside in stated:
        return False
    halves = [one for one in layout.values(beside) if cells.is_text(one) and not by_remark(one)]
    return len(halves) > 1 and 2 * len(halves) > len(layout.body)


def _candidates(layout: Layout, stated: dict[int, Meaning]) -> dict[int, Heading]:
    header, payers = layout.header.cells, _under_a_payer(layout)
    times = next((at for at, cell in enumerate(header) if cells.words(cell) in _FORM_TIMES), None)
    found = {}
    for at, cell in enumerate(header):
        # It numbers a question that is worded like one of its own columns: Nom1.
        heading = headings.of_name(cell if times is None else cell.rstrip("0123456789"))
        if heading is None or at in stated or at in payers or not layout.values(at):
            continue
        if times is not None and at == times + _ACCOUNT_AFTER and _is_account(layout, at):
            heading = Heading(Part.WHOLE, Claim.FALLBACK)
        found[at] = heading
    wordy = {
        at: one
        for at, one in found.items()
        if one.part is not Part.PERSON or _holds_names(layout.values(at))
    }
    # Players who go by numbers are players too.
    return wordy or found


def _is_account(layout: Layout, at: int) -> bool:
    before = cells.words(layout.header.cells[at - 1])
    return cells.words(layout.header.cells[at]) in (("name",), ("nom",)) and bool(
        {"email", "mail", "messagerie"}.intersection(before)
    )


def _holds_names(values: list[str]) -> bool:
    return 2 * sum(map(cells.is_text, values)) >= len(values)


def _under_a_payer(layout: Layout) -> set[int]:
    """The columns beneath "Payer", where the headings take two rows."""
    upper = layout.above[-1] if layout.above else NO_HEADINGS
    found, span = set(), ""
    for at in range(len(layout.header.cells) if len(upper.filled) > 1 else 0):
        span = upper.at(at) or span
        if headings.PAYERS.intersection(cells.words(span)):
            found.add(at)
    return found


def _best(found: dict[int, Heading], layout: Layout) -> list[int]:
    def having(claim: Claim, parts: Sequence[Part]) -> list[int]:
        """The first such column, and any other of the same heading that differs from it."""
        able = [at for at, one in found.items() if one.claim is claim and one.part in parts]
        same = [at for at in able if _wording(layout, at) == _wording(layout, able[0])]
        return list({tuple(layout.values(at)): at for at in reversed(same)}.values())

    top = max((one.claim for one in found.values()), default=Claim.OTHER)
    has_child = any(one.claim is Claim.CHILD for one in found.values())
    if top <= Claim.DOUBTFUL or (has_child and Claim.CHILD < top < Claim.PARTICIPANT):
        return []
    tried = ([having(top, parts) for parts in recipe] for recipe in _RECIPES)
    picked = next(one for one in tried if all(one))
    if len(picked) == 1 and (part := found[picked[0][0]].part) is not Part.WHOLE:
        # Half a name, perhaps. The other half is a heading that has no twin of this half's kind.
        own, other = (_FIRST, _LAST) if part is Part.FIRST else (_LAST, _FIRST)
        for claim in (Claim.PLAIN, Claim.LIKELY, Claim.DOUBTFUL):
            if (half := having(claim, other)) and not having(claim, own):
                if claim is Claim.DOUBTFUL:
                    return []
                picked.insert(part is Part.FIRST, half)
                break
    if any(len(rivals) > 1 for rivals in picked):
        return []
    return _without_repeats([at for [at] in picked], layout)


def _wording(layout: Layout, at: int) -> tuple[str, ...]:
    return cells.words(layout.header.at(at))


def _without_repeats(columns: list[int], layout: Layout) -> list[int]:
    """Beside a column of first names, "Name" may hold the whole name."""
    for inner, outer in (columns, columns[::-1]) if len(columns) == 2 else ():
        pairs = [(cells.words(row.at(inner)), cells.words(row.at(outer))) for row in layout.body]
        if all(set(part) < set(whole) for part, whole in pairs if part):
            return [outer]
    return columns


def comment_lines(layout: Layout) -> set[int]:
    """The lines that begin with #, unless that is an error, or how the rows are numbered."""
    marked = [row for row in layout.body if row.at(0).startswith("#")]
    numbered = {row.line for row in marked if _NUMBERED.fullmatch(row.at(0)) and row.filled[1:]}
    kept = numbered if 2 * len(numbered) > len(layout.body) else set()
    lines = {row.line for row in marked if not cells.ERROR.fullmatch(row.at(0))}
    return set() if layout.marks else lines - kept


def stray_lines(layout: Layout) -> set[int]:
    """The lines of a plain list that may not be one person: a subtitle, a remark or a couple."""
    body = layout.body
    if len(layout.header.filled) > 1 or layout.marks:
        return set()
    lone = [row for row in body if len(row.filled) == 1]
    found = [row for row in lone if _reads_as_prose(cells.as_name(row.filled[0][: cells.LONGEST]))]
    bare = [row for row in lone if not cells.has_bullet(row.filled[0])]
    if 2 * len(bare) < len(body):
        found += bare
    found += _set_apart(body)
    # What follows a title may go on with it.
    if layout.above and not layout.header.cells and len(body) > 2:
        first, *others = (len(" ".join(row.filled).split()) for row in body)
        found += body[:1] if first > max(others) else []
    return {row.line for row in found}


def _reads_as_prose(name: str) -> bool:
    return bool(_PROSE.search(name)) or len(name.split()) > _MOST_WORDS


def _set_apart(body: Sequence[Row]) -> list[Row]:
    """A line or two at either end, which a blank line parts from a longer run of names."""
    cuts = [at for at, (one, after) in enumerate(pairwise(body), 1) if after.line > one.line + 1]
    runs = [body[start:end] for start, end in pairwise([0, *cuts, len(body)])]
    if max(map(len, runs)) <= _MOST_SET_APART:
        return []
    return [row for run in (runs[0], runs[-1]) if len(run) <= _MOST_SET_APART for row in run]
