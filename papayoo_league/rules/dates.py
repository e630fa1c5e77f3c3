"""The dates that a club's records may have, as people type them, and ranges of them."""

import datetime as dt
import re
from collections.abc import Collection
from enum import StrEnum

from papayoo_league.errors import Refusal
from papayoo_league.i18n import LANGUAGES, N_, _, day, language, month_name, using_language
from papayoo_league.rules.names import name_key

# Wide enough for any club, and narrow enough to catch a slip such as 0226.
FIRST_YEAR = 1900
LAST_YEAR = 2999


class Weekday(StrEnum):
    MON = "mon"
    TUE = "tue"
    WED = "wed"
    THU = "thu"
    FRI = "fri"
    SAT = "sat"
    SUN = "sun"

    @classmethod
    def of(cls, date: dt.date) -> "Weekday":
        return list(cls)[date.weekday()]

    @classmethod
    def read(cls, typed: str) -> str:
        """From its name or the start of it, in English or French. Anything else stays as it is."""
        for code in LANGUAGES if len(typed) >= 3 else ():
            with using_language(code):
                if found := [one for one in cls if one.in_words.lower().startswith(typed.lower())]:
                    return found[0]
        return typed

    @property
    def in_words(self) -> str:
        return _(_WEEKDAYS[list(Weekday).index(self)])


_WEEKDAYS = (
    *(N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday")),
    *(N_("Friday"), N_("Saturday"), N_("Sunday")),
)


def falls_on(date: dt.date, weekdays: Collection[str] | None) -> bool:
    """With no weekdays, any will do."""
    return not weekdays or Weekday.of(date) in weekdays


def count_days(first: dt.date, last: dt.date, weekdays: Collection[str]) -> int:
    """How many dates of this range fall on these weekdays."""
    week = (first + dt.timedelta(days) for days in range(7))
    return sum(max(0, (last - one).days // 7 + 1) for one in week if falls_on(one, weekdays))


def is_in_range(year: int) -> bool:
    return FIRST_YEAR <= year <= LAST_YEAR


def read_typed(typed: str) -> dt.date | None:
    """A date with its year first, or as the current language prints it, in digits or in words.

    English takes no 07/03/2026, which is March to some of its readers and July to others.
    """
    text = " ".join(typed.split())
    if found := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text, re.ASCII):
        return _date(*map(int, found.groups()))
    if found := re.fullmatch(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})", text, re.ASCII):
        return _date(*map(int, reversed(found.groups()))) if language() == "fr" else None
    if found := re.fullmatch(r"(\d\d?)(?:er)? (\D{3,12}) (\d{4})", text, re.ASCII):
        months = {name_key(month_name(dt.date(2000, n, 1))): n for n in range(1, 13)}
        return _date(int(found[3]), months.get(name_key(found[2]), 0), int(found[1]))
    return None


def _date(year: int, month: int, day_of_month: int) -> dt.date | None:
    try:
        return dt.date(year, month, day_of_month) if is_in_range(year) else None
    except ValueError:
        return None


def how_to_type(example: str = "") -> str:
    sentence = _("Give a date from {first} to {last}, written as in {example}.")
    return sentence.format(
        first=FIRST_YEAR, last=LAST_YEAR, example=example or day(dt.date(2026, 3, 14))
    )


def check_dates(first: dt.date | None, last: dt.date | None) -> None:
    if first and last and last < first:
        raise Refusal(
            "invalid_dates",
            _("The dates are the wrong way round: {first} is after {last}.").format(
                first=day(first), last=day(last)
            ),
        )


def night_or_range(
    date: dt.date | None, first: dt.date | None, last: dt.date | None
) -> tuple[dt.date | None, dt.date | None]:
    if date and (first or last):
        raise Refusal("invalid_scope", _("Give one date or a range of dates, not both."))
    return first or date, last or date


def period(first: dt.date | None, last: dt.date | None) -> str:
    """A range of dates in words. Either end may be open."""
    if first and last:
        pattern = _("Night of {first}") if first == last else _("From {first} to {last}")
        return pattern.format(first=day(first), last=day(last))
    if first:
        return _("Since {date}").format(date=day(first))
    return _("Up to {date}").format(date=day(last)) if last else _("All time")
