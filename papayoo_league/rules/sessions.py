"""How long a session lasts, how much it weighs, and which night it belongs to."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from papayoo_league.i18n import pgettext
from papayoo_league.rules.table import ROUND_POINTS

NIGHT_ENDS_AT = dt.timedelta(hours=5)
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


class Progress(NamedTuple):
    """A session's rounds and totals so far.

    An annulled round was dealt, but is not counted. Totals are without penalties.
    """

    dealt: int
    counted: int
    totals: list[int]


def progress(
    players: int, rounds: Sequence[Sequence[int] | None], bare_totals: Sequence[int] | None
) -> Progress:
    """Add up a session's rounds, or read the bare totals that stand for them."""
    counted = [bare_totals] if bare_totals else [points for points in rounds if points]
    totals = [sum(column) for column in zip(*counted, strict=True)] or [0] * players
    played = sum(totals) // ROUND_POINTS
    return Progress(played if bare_totals else len(rounds), played, totals)


@dataclass(frozen=True)
class Length:
    """A session lasts `rounds` rounds, or else `until` someone has that many points.

    `whole` is in the same unit. It is larger only when the session plays out what was left of
    another, so that the two weigh no more together than one unbroken session.
    """

    rounds: int | None
    until: int | None
    whole: int

    @property
    def planned(self) -> int:
        return self.rounds or self.until or 0

    def remaining(self, so_far: Progress) -> int:
        """The rounds or points still to go."""
        return max(0, self.planned - (so_far.dealt if self.rounds else max(so_far.totals)))

    def weight(self, so_far: Progress) -> Fraction:
        """The share of the planned length that was played."""
        return Fraction(self.planned - self.remaining(so_far), self.whole)

    def rest(self, so_far: Progress) -> "Length":
        """The length of a session that plays out this one."""
        left = self.remaining(so_far)
        return Length(left, None, self.whole) if self.rounds else Length(None, left, self.whole)


def night_of(moment: dt.datetime, zone: dt.tzinfo) -> dt.date:
    """The date of the club night. Before 05:00 on the club's clock it is the evening before."""
    return (moment.astimezone(zone).replace(tzinfo=None) - NIGHT_ENDS_AT).date()
