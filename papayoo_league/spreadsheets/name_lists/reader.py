"""Reads the people on a list, with notes on what was left out."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import MAX_NAME_LENGTH, clean_name, name_key, printable
from papayoo_league.spreadsheets.files.cells import notes_on, quoted, some
from papayoo_league.spreadsheets.name_lists import cells, columns, statuses, tables
from papayoo_league.spreadsheets.name_lists.columns import Layout
from papayoo_league.spreadsheets.name_lists.people import (
    ALIAS_SEPARATOR,
    NAMING,
    Choices,
    Meaning,
    Person,
)
from papayoo_league.spreadsheets.name_lists.statuses import Judge, Verdict
from papayoo_league.spreadsheets.name_lists.tables import Row, Table
from papayoo_league.spreadsheets.questions import check_accents
from papayoo_league.spreadsheets.reading.dates import is_date
from papayoo_league.spreadsheets.reading.overrides import LETTERS

_COLUMNS_SHOWN = 100
_AND = re.compile(" (?:et|and) ")


class Column(NamedTuple):
    letter: str
    heading: str
    example: str


@dataclass
class Outline:
    """What was seen of a file, read or not, for a person to choose from."""

    sheets: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)


class NameList(NamedTuple):
    people: list[Person]
    """A name may come twice: see `people.each_once`."""
    notes: list[str]


def read_list(
    data: bytes,
    choices: Choices,
    takes: Collection[Meaning] = (),
    *,
    outline: Outline | None = None,
    known: Iterable[str] = (),
) -> NameList:
    """The people in a file. Besides their names, only the columns that the caller `takes` are kept.

    `outline` is filled in on the way. The accents of the club's `known` names are not questioned.
    """
    outline = outline or Outline()
    found, notes = tables.read(data, choices.encoding)
    outline.sheets = [table.sheet for table in found if table.sheet]
    table = _choose_sheet(found, choices)
    others = [sheet for sheet in outline.sheets if sheet != table.sheet]
    notes += notes_on({_("Sheets were ignored: {items}."): others})
    layout = columns.layout_of(table.rows, choices)
    comments = columns.comment_lines(layout)
    layout = layout._replace(body=[row for row in layout.body if row.line not in comments])
    lines = [row.line for row in table.rows if row.line in comments and row.filled[1:]]
    notes += notes_on({_("Lines that begin with # were passed over: {items}."): lines})
    outline.columns = [
        Column(LETTERS[at], quoted(layout.header.at(at)), quoted(_example(layout, at)))
        for at in layout.used[:_COLUMNS_SHOWN]
    ]
    reading = _Reading(layout, _stated(layout, choices, outline), takes, outline)
    check_accents(data, choices.encoding, reading.name_cells(), known)
    people = reading.people()
    if all(one.cancelled for one in people):
        hints = reading.notes() if layout.body or not layout.header.cells else []
        raise Refusal("unreadable_file", _("This list names nobody."), hints=hints)
    return NameList(people, [*reading.notes(), *notes])


def _choose_sheet(found: list[Table], choices: Choices) -> Table:
    if not found:
        raise Refusal("unreadable_file", _("This list names nobody."))
    if choices.sheet and found[0].sheet:
        able = [one for one in found if name_key(one.sheet or "") == name_key(choices.sheet)]
    else:
        layouts = [(one, columns.layout_of(one.rows, choices)) for one in found]
        able = [one for one, layout in layouts if columns.naming(layout, {})] or found
    if len(able) == 1:
        return able[0]
    sheets = [table.sheet for table in found]
    sentence = _("Say which sheet holds the list: {sheets}.").format(sheets=some(sheets))
    raise Refusal("unknown_sheet", sentence, option="sheet", sheets=sheets)


def _example(layout: Layout, at: int) -> str:
    return next((row.at(at) for row in layout.body if row.at(at)), "")


def _stated(layout: Layout, choices: Choices, outline: Outline) -> dict[int, Meaning]:
    stated, used = {}, layout.used if choices.columns else ()
    for typed, meaning in choices.stated:
        at = columns.position(layout.header, typed)
        if at is None or at not in used:
            sentence = _("This list has no column “{column}”.").format(column=quoted(typed))
            raise _about_columns("unknown_column", sentence, outline)
        stated[at] = meaning
    return stated


def _about_columns(code: str, detail: str, outline: Outline) -> Refusal:
    shown = [
        _("{field}: {detail}").format(field=one.letter, detail=one.heading or one.example)
        for one in outline.columns
    ]
    listed = [
        {"column": f"@{one.letter}", "heading": one.heading, "example": one.example}
        for one in outline.columns
    ]
    return Refusal(code, detail, option="column", hints=shown, headings=listed)


class _Reading:
    """One sheet's rows as people, and what was left out on the way."""

    def __init__(
        self,
        layout: Layout,
        stated: dict[int, Meaning],
        takes: Collection[Meaning],
        outline: Outline,
    ) -> None:
        self._layout, self._outline = layout, outline
        self._keeps_cancelled = Meaning.STATUS in takes
        self._is_export = bool(layout.marks)
        meanings = layout.marks | stated
        self._extras = {meaning: at for at, meaning in meanings.items() if meaning in takes}
        self._naming = columns.naming(layout, meanings)
        self._judges: dict[int, Judge] = {}
        for at in layout.used:
            is_stated = meanings.get(at) is Meaning.STATUS
            judge = statuses.judge_of(layout.header.at(at), stated=is_stated)
            if judge and (is_stated or not (at in meanings or at in self._naming)):
                self._judges[at] = judge
        self._answered = [
            at
            for at, judge in self._judges.items()
            if judge in (statuses.by_answer, statuses.by_stated)
            and {*map(cells.answer, layout.values(at))} - {None}
        ]
        # Where nobody could write a no, a blank is one.
        self._ticked = [
            at
            for at in self._answered
            if cells.TICKS.intersection(layout.values(at))
            and False not in map(cells.answer, layout.values(at))
        ]
        self._unread = {at for at, meaning in meanings.items() if meaning not in NAMING}
        self._read = {*self._naming, *self._extras.values(), *self._answered}
        self._read |= {
            at for at in self._judges if at in stated or statuses.is_status(layout.header.at(at))
        }
        self._verdicts: dict[Verdict, list[str]] = {verdict: [] for verdict in Verdict}
        self._passed_over = [row.line for row in layout.above if not row.at(0).startswith("#")]
        self._nameless: list[int] = []
        self._stray_lines = columns.stray_lines(layout)
        self._strays: list[str] = []
        self._section = ""  # A title such as "Waiting list", whose people are left out.

    def name_cells(self) -> Iterator[str]:
        named = self._naming or self._layout.used
        return (row.at(at) for row in self._layout.body for at in named)

    def people(self) -> list[Person]:
        found = (self._person(row, name) for row, name in self._names())
        return [person for person in found if person]

    def _names(self) -> Iterator[tuple[Row, str]]:
        layout = self._layout
        if self._naming:
            for row in layout.body:
                yield row, " ".join(filter(None, map(row.at, self._naming)))
        elif layout.header.cells and layout.body:
            raise self._unsure()
        elif len(layout.body) == 1 and not self._is_a_record(layout.body[0]):
            self._read.update(layout.used)
            *first, last = layout.body[0].filled
            for cell in [*first, *(_AND.split(last, 1) if first else [last])]:
                yield Row(layout.body[0].line, [cell]), cell
        else:
            yield from ((row, self._only_name(row)) for row in layout.body)

    def _is_a_record(self, row: Row) -> bool:
        return bool(self._unread) or any(cells.ADDRESS.fullmatch(cell) for cell in row.filled)

    def _only_name(self, row: Row) -> str:
        """With no headings, a row may have only one cell that could be a name."""
        able = [at for at, cell in enumerate(row.cells) if cell and not cell.isdecimal()]
        able = [at for at in able if at not in self._unread]
        if len(able) > 1:
            able = [at for at in able if cells.is_text(row.at(at))]
            able = [at for at in able if not statuses.by_remark(row.at(at))]
        if len(able) > 1:
            raise self._unsure()
        self._read.update(able)
        return row.at(able[0]) if able else ""

    def _unsure(self) -> Refusal:
        sentence = _("It is not clear which columns hold the names of those who take part.")
        return _about_columns("unknown_layout", sentence, self._outline)

    def _person(self, row: Row, written: str) -> Person | None:
        if self._begins_a_section(row):
            return None
        if not written:
            if any(cells.is_text(cell) or "@" in cell for cell in row.filled):
                self._nameless.append(row.line)
            return None
        if not self._is_export and self._is_no_person(row, written):
            self._passed_over.append(row.line)
            return None
        name, reason = written, ""
        if not self._is_export and len(written) <= cells.LONGEST:
            name, reason = statuses.beside_name(cells.as_name(written))
        reason = reason or self._section
        verdict, reason = (Verdict.LEFT_OUT, reason) if reason else self._verdict(row)
        if verdict:
            self._verdicts[verdict].append(f"{quoted(name)} ({quoted(reason)})")
        if verdict is Verdict.LEFT_OUT:
            is_kept = self._keeps_cancelled and 0 < len(name) <= MAX_NAME_LENGTH
            return Person(printable(name), row.line, cancelled=True) if is_kept else None
        if row.line in self._stray_lines:
            self._strays.append(_("“{heading}”").format(heading=quoted(name)))
        try:
            return self._checked(row, name)
        except Refusal as refusal:
            detail = _("Line {line}: {detail}").format(line=row.line, detail=refusal.detail)
            raise Refusal(refusal.code, detail, **refusal.facts, line=row.line) from None

    def _begins_a_section(self, row: Row) -> bool:
        """Whether the row is a title such as "Waiting list". Any other title ends its section."""
        cell, *others = row.cells
        if self._is_export or others or statuses.is_status(self._layout.header.at(0)):
            return False
        if statuses.by_remark(cell) and not cell.partition(":")[2]:
            self._section = cell.rstrip(" \xa0:")
            return True
        if cells.is_title(cell):
            self._section = ""
        return False

    def _is_no_person(self, row: Row, written: str) -> bool:
        """A title, a count, a rule, or the headings again."""
        header = self._layout.header
        if header.cells and all(row.at(at) == header.at(at) for at in self._naming):
            return True
        # Under a poll's title come the times of each choice, where the others have their answers.
        is_times = self._answered and all(is_date(row.at(at)) for at in self._answered)
        if is_times or not written.strip("-=_*~.` "):
            return True
        is_alone = sum(map(cells.is_text, row.filled)) <= 1
        return is_alone and cells.is_title(row.filled[0] if written.isdecimal() else written)

    def _verdict(self, row: Row) -> tuple[Verdict | None, str]:
        doubt: tuple[Verdict | None, str] = None, ""
        if not all(map(row.at, self._ticked)):
            return Verdict.LEFT_OUT, _("not ticked")
        if not all(map(row.at, self._answered)):
            doubt = Verdict.DOUBTFUL, _("no answer")
        for at, cell in enumerate(row.cells if len(row.filled) > 1 else ()):
            if cell and at in self._judges and (verdict := self._judges[at](cell)):
                self._read.add(at)
                heading = self._layout.header.at(at)
                reason = cell
                if not cells.is_text(cell):
                    reason = _("{field}: {detail}").format(field=heading[:40], detail=cell)
                if verdict is Verdict.LEFT_OUT:
                    return verdict, reason
                doubt = verdict, reason
        return doubt

    def _checked(self, row: Row, name: str) -> Person:
        parts = [row.at(at) for at in self._naming] or [name]
        if not self._is_export and any(map(cells.ERROR.fullmatch, parts)):
            raise Refusal("invalid_name", _("A formula gives no name. Type the name in its place."))
        if not name:
            raise Refusal("invalid_name", _("An e-mail address stands where a name should be."))
        extra = {meaning: row.at(at) for meaning, at in self._extras.items()}
        aliases = extra.get(Meaning.ALIASES, "").split(ALIAS_SEPARATOR)
        return Person(
            clean_name(name),
            row.line,
            group=clean_name(extra[Meaning.GROUP]) if extra.get(Meaning.GROUP) else "",
            guest=cells.answer(extra.get(Meaning.GUEST, "")) is True,
            active=cells.answer(extra.get(Meaning.ACTIVE, "")) is not False,
            aliases=tuple(clean_name(alias) for alias in aliases if alias.strip()),
            first_names=len(" ".join(parts[:-1]).split()) if parts[-1] else 0,
            is_listed=True,
        )

    def notes(self) -> list[str]:
        header = self._layout.header

        def label(at: int) -> str:
            if heading := quoted(header.at(at)):
                return _("“{heading}”").format(heading=heading)
            return _("column {letter}").format(letter=LETTERS[at])

        ignored = [label(at) for at in self._layout.used if at not in self._read]
        sources = [listing(map(label, self._naming))] if ignored and self._naming else []
        lists: dict[str, Collection[object]] = {
            _("Left out: {items}."): self._verdicts[Verdict.LEFT_OUT],
            _("Kept, but worth checking: {items}."): self._verdicts[Verdict.DOUBTFUL],
            _("Kept, but perhaps not one person’s name: {items}."): self._strays,
            _("Lines with no name were left out: {items}."): self._nameless,
            _("Names were read from {items}."): sources,
            _("Columns were ignored: {items}."): ignored,
            _("Lines that name nobody were passed over: {items}."): self._passed_over,
        }
        return notes_on(lists)
