"""Dates as people write them, and whether the day or the month comes first."""

import datetime as dt
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day_in_words

from .cells import LONGEST_WORDING
from .report import Place, Report, quoted

_MONTH_NAMES = (
    "january janvier jan janv",
    "february fevrier feb fev fevr",
    "march mars mar",
    "april avril apr avr",
    "may mai",
    "june juin jun",
    "july juillet jul juil juill",
    "august aout aug aou",
    "september septembre sep sept",
    "october octobre oct",
    "november novembre nov",
    "december decembre dec",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:er|st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d(?![:h]))"
_FORMS = [
    re.compile(rf"(?<![\d/]){form}(?![\d/]|[-._]\d)", re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/._ ])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"(?P<one>\d\d?) ?(?P<mark>[-/._]) ?(?P<other>\d\d?) ?(?P=mark) ?{_YEAR}",
        r"(?P<one>\d\d) (?P<other>\d\d) (?P<year>\d{4})",
        rf"{_DAY}(?: of)?[-/. ]*{_MONTH}[-/, ]*{_YEAR}",
        rf"\b{_MONTH}[- ]*{_DAY}[-, ]+{_YEAR}",
        r"(?P<year>20\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"{_DAY}(?: of)?[-/. ]*{_MONTH}",
        rf"\b{_MONTH} {_DAY}",
        r"(?P<one>\d\d)[-/](?P<other>\d\d)",
    )
]
_WEEKDAY = r"\b(?:le|lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_TIME = r"(?:t|at |a )?\d\d?[:h][\d:.]* ?(?:[ap]m|z|utc|[-+][\d:]+)?"
_AROUND_A_DATE = re.compile(rf"{_WEEKDAY}|{_TIME}|[\s,.'()-]")
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d*)?", re.ASCII)
_EXCEL_EPOCH = dt.date(1899, 12, 30)


class Written(NamedTuple):
    """A date as the file has it. When `reversible`, day and month may be the other way round."""

    year: int
    month: int
    day: int
    reversible: bool = False


class Found(NamedTuple):
    """The parts of something shaped like a date, and the text around it."""

    parts: dict[str, str]
    rest: str


@lru_cache(maxsize=4096)
def find_date(text: str) -> Found | None:
    plain = unicodedata.normalize("NFKD", text[:LONGEST_WORDING]).lower().replace("–", "-")
    plain = " ".join("".join(c for c in plain if not unicodedata.combining(c)).split())
    for form in _FORMS:
        if match := form.search(plain):
            return Found(match.groupdict(), f"{plain[: match.start()]} {plain[match.end() :]}")
    return None


def is_date(cell: str) -> bool:
    """Whether a cell holds a date and nothing else but a weekday or a time."""
    found = find_date(cell)
    return found is not None and not _AROUND_A_DATE.sub("", found.rest)


def is_serial(cell: str) -> bool:
    return bool(_SERIAL.fullmatch(cell.strip()))


class Calendar:
    """Reads a file's dates, and learns their order from those that go only one way."""

    def __init__(self, report: Report, day_first: bool | None) -> None:
        self._report = report
        self._asked = day_first
        self._witnesses: dict[bool, tuple[str, Place]] = {}
        self._doubts: dict[Written, tuple[str, Place]] = {}
        self._yearless: list[tuple[Written, Place]] = []
        self._known: dict[tuple[str, int | None], Written] = {}
        self.languages: set[str] = set()
        self.in_cells = False
        self.titles: dict[Written, str] = {}  # The dates that titles gave, and their words.

    def read(self, text: str, place: Place, year: int | None) -> Written | None:
        """The date in `text`, if it has exactly one. `year` serves when it gives none."""
        if (text, year) not in self._known:
            written = self._parsed(text, place, year)
            if written is None:
                return None
            self._known[text, year] = written
        return self._known[text, year]

    def _parsed(self, text: str, place: Place, year: int | None) -> Written | None:
        if serial := _SERIAL.fullmatch(text.strip()):
            date = _EXCEL_EPOCH + dt.timedelta(days=int(serial[1]))
            return Written(date.year, date.month, date.day)
        found = find_date(text)
        if found is None or find_date(found.rest):
            return None
        parts = found.parts
        if "year" in parts:
            year = int(parts["year"])
            if len(parts["year"]) == 2:
                year += 2000 if year < 70 else 1900
                self._report.note(_("Years written in two figures were taken to end the date."))
        if year is None or not 1900 <= year < 2200:
            return None
        if "month" in parts:
            month = _MONTHS.get(parts["month"]) or int(parts["month"])
            written = _existing(year, month, int(parts["day"]))
        else:
            written = self._either_way(year, int(parts["one"]), int(parts["other"]), text, place)
        if written and "year" not in parts:
            self._yearless.append((written, place))
        return written

    def _either_way(
        self, year: int, one: int, other: int, text: str, place: Place
    ) -> Written | None:
        day_first, month_first = _existing(year, other, one), _existing(year, one, other)
        if day_first == month_first:
            return day_first
        if day_first and month_first:
            written = day_first._replace(reversible=True)
            self._doubts.setdefault(written, (quoted(text), place))
            return written
        self._witnesses.setdefault(day_first is not None, (quoted(text), place))
        return day_first or month_first

    @property
    def _day_first(self) -> bool | None:
        if self._asked is not None:
            return self._asked
        if self._witnesses:
            return next(iter(self._witnesses)) if len(self._witnesses) == 1 else None
        return True if self.languages == {"fr"} else None

    def date(self, written: Written) -> dt.date:
        """Final only once the whole file is read, and `settle` has not refused it."""
        if written.reversible and self._day_first is False:
            return dt.date(written.year, written.day, written.month)
        return dt.date(written.year, written.month, written.day)

    def check(self) -> None:
        """Report dates that contradict the option, or the year that a title lent them."""
        if self._asked is not None and list(self._witnesses) == [not self._asked]:
            text, place = self._witnesses[not self._asked]
            option = "--day-first" if self._asked else "--month-first"
            message = _("“{text}” is not a date with {option}. Leave that option out.")
            self._report.fault(place, "date_order", message.format(text=text, option=option))
        latest = dt.date.min
        for written, place in self._yearless:
            self._report.note_item(
                _("Dates without a year took the year of the title above them: {items}."),
                written.year,
            )
            if written.year == latest.year and self.date(written) < latest:
                message = _("This date has no year, and may be in the next one. Write its year.")
                self._report.fault(place, "unreadable_date", message)
            latest = self.date(written)

    def settle(self, used: set[Written]) -> None:
        """Say what decided the order of day and month, or refuse if nothing did."""
        doubt = next((written for written in self._doubts if written in used), None)
        day_first = self._day_first
        if day_first is None:
            if doubt:
                raise self._ambiguous(doubt)
        elif self._asked is not None:
            self._report.note(
                _("Dates were read day first, as asked.")
                if day_first
                else _("Dates were read month first, as asked.")
            )
        elif self._witnesses:
            text, place = self._witnesses[day_first]
            message = (
                _("Dates were read day first, because of “{text}” on {place}.")
                if day_first
                else _("Dates were read month first, because of “{text}” on {place}.")
            )
            self._report.note(message.format(text=text, place=place))
        elif doubt:
            self._report.note(_("Dates were read day first, because the headings are French."))

    def _ambiguous(self, doubt: Written) -> Refusal:
        text, place = self._doubts[doubt]
        message = _(
            "“{text}” on {place} can be {one} or {other}, and the file does not settle which. "
            "Use --day-first or --month-first."
        ).format(
            text=text,
            place=place,
            one=day_in_words(dt.date(doubt.year, doubt.month, doubt.day)),
            other=day_in_words(dt.date(doubt.year, doubt.day, doubt.month)),
        )
        return Refusal("ambiguous_dates", message, text=text, **place._asdict())


def _existing(year: int, month: int, day_of_month: int) -> Written | None:
    try:
        dt.date(year, month, day_of_month)
    except ValueError:
        return None
    return Written(year, month, day_of_month)
