"""Parses written dates and times, and gives the date of the club night that each belongs to."""

import datetime as dt
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day_in_words
from papayoo_league.rules.dates import is_in_range
from papayoo_league.rules.sessions import night_of
from papayoo_league.spreadsheets.files.cells import DASHES, EPOCH, LONGEST_WORDING, quoted
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.reading.overrides import Overrides
from papayoo_league.spreadsheets.reading.report import Place, Report
from papayoo_league.spreadsheets.reading.results import Occasion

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
_TIME = r"(?:t|at |a )?\d\d?[:h][\d:.]* ?(?:[ap]m)?"
_AROUND_A_DATE = re.compile(rf"{_WEEKDAY}|{_TIME}|[\s,.'()-]")
# 1982 to 2091: with no date format to vouch for it, any other number is likelier something else.
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d*)?", re.ASCII)
_WAYS = (True, False)  # Day first, and month first.
_PUBLISHED = 2010  # The game was.
_FAR_MORE = 10
_AUGUST = 8  # It may end a season or start one.
_CLOCK = re.compile(r"(?<![\d:+-])(\d\d?)[:h](\d\d)?(?::(\d\d))?[\d.]* ?([ap]m)?")
_HOURS_EAST = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "edt": -4, "est": -5}
_HOURS_EAST |= {"cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
# Without its T or its seconds, 20:30-01:00 is a whole evening, and no zone.
_ZONED = re.compile(
    r"(?P<clock>(?:t\d\d:\d\d|\d:\d\d(?=:| ?[^- ]))(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?) ?(?=[-+a-z])"
    rf"(?P<name>{'|'.join(_HOURS_EAST)})?(?: ?(?P<sign>[-+])(?P<h>1[0-4]|0?\d):?(?P<m>[0-5]\d)?)?\b"
)


class Written(NamedTuple):
    """A date as the file has it. When `reversible`, day and month may be the other way round."""

    year: int
    month: int
    day: int
    reversible: bool = False
    season: bool = False  # The year is a season's first, and January is in the next.
    shifts: tuple[int, int] = (0, 0)  # Days from the date to its night: day first, month first.

    def read(self, *, day_first: bool = True) -> dt.date:
        swapped = self.reversible and not day_first
        month, day = (self.day, self.month) if swapped else (self.month, self.day)
        date = dt.date(self.year + (self.season and month < _AUGUST), month, day)
        return date + dt.timedelta(days=self.shifts[swapped])

    def may_be(self, other: "Written") -> bool:
        return any(self.read(day_first=way) == other.read(day_first=way) for way in _WAYS)


class Found(NamedTuple):
    """The parts of something shaped like a date, and the text around it."""

    parts: dict[str, str]
    rest: str
    zone: dt.tzinfo | None


@lru_cache(maxsize=4096)
def find_date(text: str) -> Found | None:
    plain = unicodedata.normalize("NFKD", text[:LONGEST_WORDING]).lower().translate(DASHES)
    plain = " ".join("".join(c for c in plain if not unicodedata.combining(c)).split())
    plain, zone = _without_zone(plain)
    for form in _FORMS:
        if match := form.search(plain):
            rest = f"{plain[: match.start()]} {plain[match.end() :]}"
            return Found(match.groupdict(), rest, zone)
    return None


def is_date(cell: str) -> bool:
    """Whether a cell holds a date and nothing else but a weekday or a time."""
    found = find_date(cell)
    return found is not None and not _AROUND_A_DATE.sub("", found.rest)


def is_serial(cell: str) -> bool:
    return bool(_SERIAL.fullmatch(cell.strip()))


def from_parts(day: str, month: str, year: str) -> str:
    """One date from three cells, with the month in words so that the order is beyond doubt."""
    if month.isdecimal() and len(month) < 3 and 1 <= int(month) <= len(_MONTH_NAMES):
        month = _MONTH_NAMES[int(month) - 1].split()[0]
    return f"{day} {month} {year}".strip()


def _without_zone(text: str) -> tuple[str, dt.tzinfo | None]:
    """Lower-case text less the zone after its time, such as `z`, `+01:00` or `gmt+1`."""
    found = _ZONED.search(text)
    if not found or not (found["name"] or found["sign"]):
        return text, None
    offset = dt.timedelta(hours=int(found["h"] or 0), minutes=int(found["m"] or 0))
    named = dt.timedelta(hours=_HOURS_EAST.get(found["name"], 0))
    zone = dt.timezone(named - offset if found["sign"] == "-" else named + offset)
    return text[: found.end("clock")] + text[found.end() :], zone


def _clock_in(text: str) -> dt.timedelta:
    """The time since midnight, or 0 if the text gives none."""
    clock = _CLOCK.search(text)
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
    if clock and clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "pm")
    return dt.timedelta(hours=hour, minutes=minute, seconds=second)


class Nights:
    """Programs write no time as 00:00, so that is a time only among others that have a zone."""

    def __init__(self, zone: dt.tzinfo, report: Report) -> None:
        self._zone, self._report = zone, report
        self.zoned = False  # The file has a time with a zone, other than 00:00.
        self.skipped_midnight = False

    def shift(self, date: dt.date, time: dt.timedelta, zone: dt.tzinfo | None) -> int:
        """The days from a date to the night that this time on it belongs to."""
        if time.days:
            return 0
        if not time and not (zone and self.zoned):
            self.skipped_midnight |= zone is not None
            return 0
        if zone:
            self.zoned = True
            message = _("Times with a zone were put into the club's, {zone}.")
            self._report.note(message.format(zone=self._zone))
        moment = dt.datetime.combine(date, dt.time(), zone or self._zone) + time
        night = night_of(moment, self._zone)
        if night < moment.astimezone(self._zone).date():
            self._report.note(_("Times before 05:00 were counted with the evening before."))
        return (night - date).days


class Calendar:
    """Reads a file's dates, and learns their order from those that go only one way."""

    def __init__(self, report: Report, overrides: Overrides, occasion: Occasion) -> None:
        self.option_names = occasion.option_names
        self.nights = Nights(occasion.zone, report)
        self._report = report
        self._asked, self._year_first = overrides.day_first, overrides.year_first
        # For each date with a year in two figures, what it would be with the year first.
        self._reversed: dict[str, tuple[Written | None, Place]] = {}
        self._witnesses: dict[bool, tuple[str, Place]] = {}
        self._doubts: dict[Written, tuple[str, Place]] = {}
        self._yearless: list[tuple[Written, Place]] = []
        self._known: dict[tuple[str, int | None, bool], Written] = {}
        self._by_night: dict[dt.date, Written] = {}
        self.languages: set[str] = set()
        self.in_cells = False
        self.titles: dict[Written, str] = {}  # The dates that titles gave, and their words.

    def read(self, text: str, place: Place, year: int | None, season: bool) -> Written | None:
        """The date in `text`, if it has exactly one. `year` serves when it gives none."""
        if (text, year, season) not in self._known:
            written = self._parsed(text, place, year, season)
            if written is None:
                return None
            written = self._as_night(written, text)
            if (found := find_date(text)) and _has_short_year(found.parts):
                self._reversed[text] = (_year_first(found.parts), place)
            if not is_in_range(written.read().year):
                return None
            if written.reversible:
                self._doubts.setdefault(written, (quoted(text), place))
            self._known[text, year, season] = written
        return self._known[text, year, season]

    def _as_night(self, written: Written, text: str) -> Written:
        if found := find_date(text):
            time, zone = _clock_in(found.rest), found.zone
        else:
            time, zone = dt.timedelta(days=float(text.replace(",", ".")) % 1), None
        one, other = (self.nights.shift(written.read(day_first=way), time, zone) for way in _WAYS)
        night = written._replace(shifts=(one, other))
        if night.reversible or night.season:
            return night
        return self._by_night.setdefault(night.read(), night)

    def _parsed(self, text: str, place: Place, year: int | None, season: bool) -> Written | None:
        if serial := _SERIAL.fullmatch(text.strip()):
            date = EPOCH + dt.timedelta(days=int(serial[1]))
            return Written(date.year, date.month, date.day)
        found = find_date(text)
        if found is None or find_date(found.rest):
            return None
        parts = found.parts
        if self._year_first and _has_short_year(parts):
            return _year_first(parts)
        if "year" in parts:
            year, season = int(parts["year"]), False
            if len(parts["year"]) == 2:
                year += 2000 if year < 70 else 1900
                self._report.note(_("Years written in two figures were taken to end the date."))
        if year is None or not is_in_range(year):
            return None
        if "month" in parts:
            month = _MONTHS.get(parts["month"]) or int(parts["month"])
            written = _existing(year, month, int(parts["day"]), season)
        else:
            one, other = int(parts["one"]), int(parts["other"])
            day_first = _existing(year, other, one, season)
            month_first = _existing(year, one, other, season)
            written = day_first or month_first
            if day_first and month_first:
                written = day_first._replace(reversible=one != other)
            elif written:
                self._witnesses.setdefault(day_first is not None, (quoted(text), place))
        if written and "year" not in parts:
            self._yearless.append((written, place))
        return written

    @property
    def _day_first(self) -> bool | None:
        if self._asked is not None:
            return self._asked
        if self._witnesses:
            return next(iter(self._witnesses)) if len(self._witnesses) == 1 else None
        return True if self.languages == {"fr"} else None

    def date(self, written: Written) -> dt.date:
        """The calendar date. Final only once the file is read, and `settle` has not refused it."""
        return written.read(day_first=self._day_first is not False)

    def check(self) -> None:
        """Report dates that contradict the option, or the year that a title lent them."""
        if self._asked is not None and list(self._witnesses) == [not self._asked]:
            text, place = self._witnesses[not self._asked]
            option = self.option_names.day_first if self._asked else self.option_names.month_first
            message = _("“{text}” is not a date with {option}. Leave that option out.")
            self._report.fault(place, "date_order", message.format(text=text, option=option))
        latest = dt.date.min
        for written, place in self._yearless:
            self._report.note_item(
                _("Dates without a year took the year of the title above them: {items}."),
                self.date(written).year,
            )
            if written.season:
                unsure = self.date(written).month == _AUGUST
            else:
                unsure = written.year == latest.year and self.date(written) < latest
            if unsure:
                message = _("This date has no year, and may be in the next one. Write its year.")
                self._report.fault(place, "unreadable_date", message)
            latest = self.date(written)

    def settle(self, used: set[Written | None]) -> None:
        """Say what decided the order of day and month, or refuse if nothing did."""
        for written, title in self.titles.items():
            if written in used:
                self._report.note_item(_("Dates were taken from titles: {items}."), title)
        self._check_years(used)
        doubt = next((written for written in self._doubts if written in used), None)
        day_first = self._day_first
        if day_first is None and doubt:
            text, place = self._doubts[doubt]
            message = _(
                "“{text}” on {place} can be {one} or {other}, and the file does not settle which. "
                "Use {day_first} or {month_first}."
            ).format(
                text=text,
                place=place,
                one=day_in_words(doubt.read()),
                other=day_in_words(doubt.read(day_first=False)),
                day_first=self.option_names.day_first,
                month_first=self.option_names.month_first,
            )
            raise Refusal("ambiguous_dates", message, text=text, **place._asdict())
        if day_first is None or self._asked is not None:
            return
        if self._witnesses:
            text, place = self._witnesses[day_first]
            message = (
                _("Dates were read day first, because of “{text}” on {place}.")
                if day_first
                else _("Dates were read month first, because of “{text}” on {place}.")
            )
            self._report.note(message.format(text=text, place=place))
        elif doubt:
            self._report.note(_("Dates were read day first, because the headings are French."))

    def _check_years(self, used: set[Written | None]) -> None:
        """Ask if the dates could begin with their years, without lying much further apart."""
        last = {text: self.date(one) for (text, *_rest), one in self._known.items() if one in used}
        short = [text for text in last if text in self._reversed]
        first = last | {text: one.read() for text in short if (one := self._reversed[text][0])}
        if not short or self._year_first is not None or first == last:
            return
        years = range(_PUBLISHED, dt.datetime.now(dt.UTC).year + 2)
        if not all(self._reversed[text][0] and first[text].year in years for text in short):
            return
        text = next(text for text in short if first[text] != last[text])
        span, other_span = (max(dates.values()) - min(dates.values()) for dates in (last, first))
        is_french = self.languages == {"fr"} and "-" not in text and first[text] < last[text]
        is_usual = is_french or self._asked is not None
        if other_span > _FAR_MORE * span or (is_usual and other_span >= span):
            return
        detail = _("Which day is “{text}”, on {place}?")
        detail = detail.format(text=quoted(text), place=self._reversed[text][1])
        choices = {"true": day_in_words(first[text]), "false": day_in_words(last[text])}
        raise TwoReadings("ambiguous_years", detail, "year_first", choices)


def _has_short_year(parts: dict[str, str]) -> bool:
    return "one" in parts and len(parts.get("year", "")) == 2


def _year_first(parts: dict[str, str]) -> Written | None:
    """Whoever writes the year first gives the month its two figures too."""
    year, month, day = (parts[name] for name in ("one", "other", "year"))
    return (
        _existing(2000 + int(year), int(month), int(day), False) if len(year + month) == 4 else None
    )


def _existing(year: int, month: int, day_of_month: int, season: bool) -> Written | None:
    try:
        dt.date(year + (season and month < _AUGUST), month, day_of_month)
    except ValueError:
        return None
    return Written(year, month, day_of_month, season=season)
