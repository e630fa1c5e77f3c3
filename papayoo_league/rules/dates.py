"""The dates that a club's records may have, and ranges of them."""

import datetime as dt

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day

# Wide enough for any club, and narrow enough to catch a slip such as 0226.
FIRST_YEAR = 1900
LAST_YEAR = 2999


def is_in_range(year: int) -> bool:
    return FIRST_YEAR <= year <= LAST_YEAR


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
