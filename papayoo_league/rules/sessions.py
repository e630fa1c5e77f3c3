"""How long a session lasts, how much it weighs, and which night it belongs to."""

import datetime as dt
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from papayoo_league.i18n import pgettext
from papayoo_league.rules.games import Progress

NIGHT_ENDS_AT = dt.timedelta(hours=5)
SHORTEST_ROUND = dt.timedelta(minutes=3)
"""Two people may take this long to count one round, and no other is played as quickly."""
MAX_THRESHOLD = 5000
MAX_PENALTY = 5000


class Status(StrEnum):
    PLANNED = "planned"
    OPEN = "open"
    FINISHED = "finished"
    VOID = "void"

    @property
    def in_words(self) -> str:
        return {
            Status.PLANNED: pgettext("session", "planned"),
            Status.OPEN: pgettext("session", "open"),
            Status.FINISHED: pgettext("session", "finished"),
            Status.VOID: pgettext("session", "void"),
        }[self]


UNFINISHED = (Status.PLANNED, Status.OPEN)


class Length(NamedTuple):
    """A session lasts `rounds` rounds, or else `until` someone at the table has so many points."""

    rounds: int | None
    until: int | None

    @property
    def planned(self) -> int:
        return self.rounds or self.until or 0

    def remaining(self, so_far: Progress, seated: Iterable[int]) -> int:
        """The rounds or points still to go."""
        highest = max((so_far.totals[seat] for seat in seated), default=0)
        return max(0, self.planned - (so_far.dealt if self.rounds else highest))

    def played(self, so_far: Progress) -> int:
        """How much of the planned length was played, whoever has left since."""
        return min(self.planned, so_far.dealt if self.rounds else max(so_far.totals))

    def weight(self, so_far: Progress) -> Fraction:
        return Fraction(self.played(so_far), self.planned)


def night_of(moment: dt.datetime, zone: dt.tzinfo) -> dt.date:
    """The date of the club night. Before 05:00 on the club's clock it is the evening before."""
    return (moment.astimezone(zone).replace(tzinfo=None) - NIGHT_ENDS_AT).date()
