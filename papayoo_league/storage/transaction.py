"""The transaction that every use case runs in."""

import datetime as dt
from typing import TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, orm, select
from sqlalchemy.orm.interfaces import ORMOption

from papayoo_league.confirmations import Answers
from papayoo_league.rules.sessions import night_of
from papayoo_league.storage.location import Location
from papayoo_league.storage.models import MAX_ID, Base, Club, Rows, Session

Row = TypeVar("Row", bound=Base)
_CLUB = select(Club)


class Transaction(orm.Session):
    """One database transaction: who is acting, when, and what to tell them afterwards.

    `actor` goes into the history, and `role` is what the access policy judges. None is a stranger.
    """

    def __init__(
        self,
        connection: Connection,
        location: Location,
        now: dt.datetime,
        actor: str = "",
        answers: Answers | None = None,
        role: str | None = None,
    ) -> None:
        super().__init__(connection, expire_on_commit=False)
        self.location = location
        self.now = now
        self.actor = actor
        self.role = role
        self.answers = answers or Answers()
        self.writes = False
        self.notes: list[str] = []
        self.stale_draws: dict[int, bool] = {}
        """Tournaments whose latest draw may no longer fit, and whether a result was changed."""
        self.changed_sessions: dict[int, tuple[Session, Rows]] = {}
        """By id, each with its rows from before its first change."""
        self.forgotten: dict[str, set[str]] = {}
        """The names that were anonymised, by their player's uid, to clear from the copies too."""
        self.recounted = False
        """Whether whole nights were worked out again, as after an import or a sync."""
        self.worth_a_copy = False
        """Whether the newest automatic copy must not be without this change."""
        self.hidden_since: dt.date | None = None
        """The date from which `hidden_results.hide` keeps results from this reading."""
        self._club: Club | None = None

    # Not a `cached_property`: in Python 3.11 all threads share its lock. One that held it while its
    # query waited for a writer would stop that writer, or the reader whom the writer waits for.
    @property
    def club(self) -> Club:
        if self._club is None:
            self._club = self.scalars(_CLUB).one()
        return self._club

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.club.timezone)

    @property
    def tonight(self) -> dt.date:
        return night_of(self.now, self.zone)

    def local(self, moment: dt.datetime) -> dt.datetime:
        """In the club's time zone, to the second."""
        return moment.astimezone(self.zone).replace(microsecond=0)

    def by_id(self, table: type[Row], row_id: int, *options: ORMOption) -> Row | None:
        """Like `get`, but an id too large for the database is simply not there."""
        return self.get(table, row_id, options=options) if 0 < row_id <= MAX_ID else None

    def note(self, sentence: str) -> None:
        """Tell the user something that is not part of the result."""
        if sentence not in self.notes:
            self.notes.append(sentence)
