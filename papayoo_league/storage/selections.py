"""Which sessions a table counts."""

import datetime as dt
from typing import NamedTuple

from sqlalchemy import ColumnElement, extract, true
from sqlalchemy.orm import QueryableAttribute

from papayoo_league.rules.dates import Weekday
from papayoo_league.storage.models import League, Result, Session


class Selection(NamedTuple):
    first: dt.date | None = None
    last: dt.date | None = None
    tournaments: bool = True
    weekdays: tuple[str, ...] = ()

    @classmethod
    def of(cls, league: League, until: dt.date | None = None) -> "Selection":
        last = min(filter(None, (league.last_day, until)), default=None)
        return cls(league.first_day, last, league.counts_tournaments, tuple(league.weekdays or ()))

    @property
    def results(self) -> ColumnElement[bool]:
        return self._condition(Result.date, Result.session_id)

    @property
    def sessions(self) -> ColumnElement[bool]:
        """Void ones included."""
        return self._condition(Session.date, Session.id) & ~Session.friendly

    def _condition(
        self, date: QueryableAttribute[dt.date], session_id: QueryableAttribute[int]
    ) -> ColumnElement[bool]:
        # With no condition at all, SQLite reads the table straight through instead of by date.
        condition: ColumnElement[bool] = true()
        if self.first or self.last:
            condition &= date.between(self.first or dt.date.min, self.last or dt.date.max)
        if self.weekdays:
            from_sunday = [(list(Weekday).index(Weekday(one)) + 1) % 7 for one in self.weekdays]
            condition &= extract("dow", date).in_(from_sunday)
        if not self.tournaments:
            condition &= session_id.not_in(Session.of_tournaments())
        return condition
