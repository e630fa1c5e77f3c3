"""The faults found in a file, and the notes on how it was read."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.spreadsheets.files.cells import notes_on, some

MAX_LISTED_FAULTS = 200
_MISSING_POINTS = ("wrong_total", "table_size")


class Place(NamedTuple):
    sheet: str | None
    line: int  # 0 in a file that has no lines. Then `sheet` is a play's date and time.

    def __str__(self) -> str:
        if not self.line:
            return _("play of {sheet}").format(sheet=self.sheet)
        if self.sheet is None:
            return _("line {line}").format(line=self.line)
        return _("line {line} of “{sheet}”").format(line=self.line, sheet=self.sheet)


class Fault(NamedTuple):
    place: Place
    refusal: Refusal
    column: str | None = None  # On a score pad, a round is a column.

    def sentence(self) -> str:
        if not self.place.line:
            plain = in_column = _("Play of {sheet}: {detail}")
        elif self.place.sheet is None:
            plain = _("Line {line}: {detail}")
            in_column = _("Line {line}, column “{column}”: {detail}")
        else:
            plain = _("Sheet “{sheet}”, line {line}: {detail}")
            in_column = _("Sheet “{sheet}”, line {line}, column “{column}”: {detail}")
        detail = " ".join([self.refusal.detail, *self.refusal.hints])
        pattern = in_column if self.column else plain
        return pattern.format(**self.place._asdict(), column=self.column, detail=detail)

    def facts(self) -> dict[str, Any]:
        own = {"column": self.column, "code": self.refusal.code, "detail": self.refusal.detail}
        return self.refusal.facts | self.place._asdict() | own


class Report:
    def __init__(self, *, annul_faulty: bool) -> None:
        self.annul_faulty = annul_faulty
        self.sheets: list[str | None] = []
        self.hidden: list[str] = []  # The note on hidden sheets, if there are any.
        self.ignored_numeric: dict[str, None] = {}  # Headings of columns of numbers left unread.
        self._notes: dict[str, None] = {}
        self._lists: dict[str, dict[object, None]] = {}
        self.faults: list[Fault] = []
        self._forgiven: list[Fault] = []
        self._forgiven_count = 0

    def note(self, sentence: str) -> None:
        self._notes[sentence] = None

    def note_item(self, pattern: str, item: object) -> None:
        """Add to the one note that lists such things, in the `{items}` of its pattern."""
        self._lists.setdefault(pattern, {})[item] = None

    def fault(self, place: Place, code: str, detail: str) -> None:
        """Record a fault that annulling a round would not mend."""
        self.take_over([Fault(place, Refusal(code, detail))])

    def take_over(self, faults: Iterable[Fault]) -> None:
        """Record several such faults. Reading stops once there are more than can be listed."""
        self.faults += faults
        if len(self.faults) > MAX_LISTED_FAULTS:
            self.refuse_if_faulty()

    def add(self, fault: Fault) -> None:
        """Record a fault in the scores. It is passed over if faulty rounds are to be annulled."""
        if not self.annul_faulty:
            self.take_over([fault])
        elif self.listing_faults:
            self._forgiven.append(fault)
        self._forgiven_count += self.annul_faulty

    @property
    def listing_faults(self) -> bool:
        """False once further faults are only passed over, and need no explaining."""
        return self._forgiven_count < MAX_LISTED_FAULTS

    def notes(self) -> tuple[str, ...]:
        notes = [*self._notes, *self.hidden, *notes_on(self._lists)]
        if count := self._forgiven_count:
            summary = ngettext(
                "{count} fault was passed over. A faulty round is annulled, a wrong row of "
                "totals is ignored, and a session that cannot be recorded is left out.",
                "{count} faults were passed over. A faulty round is annulled, a wrong row of "
                "totals is ignored, and a session that cannot be recorded is left out.",
                count,
            )
            notes.append(summary.format(count=count))
            notes += map(Fault.sentence, self._listed(self._forgiven))
        return tuple(notes)

    def _listed(self, faults: list[Fault]) -> list[Fault]:
        rank = {sheet: index for index, sheet in enumerate(self.sheets)}
        faults = sorted(faults, key=lambda f: (rank.get(f.place.sheet, 0), f.place.line))
        return faults[:MAX_LISTED_FAULTS]

    def refuse_if_faulty(self) -> None:
        if not (faults := self._listed(self.faults)):
            return
        detail = ngettext(
            "The file has {count} fault, so nothing was imported.",
            "The file has {count} faults, so nothing was imported.",
            len(faults),
        )
        if more := len(self.faults) > len(faults):
            detail = _(
                "The file has over {count} faults, so reading stopped. Nothing was imported."
            )
        hints = [fault.sentence() for fault in faults]
        if self.ignored_numeric and any(f.refusal.code in _MISSING_POINTS for f in faults):
            hint = _("These columns hold numbers, but were not read as players: {items}.")
            hints.append(hint.format(items=some(self.ignored_numeric)))
        count, listed = len(faults), [fault.facts() for fault in faults]
        detail = detail.format(count=count)
        raise Refusal("faulty_sheet", detail, count=count, more=more, faults=listed, hints=hints)
