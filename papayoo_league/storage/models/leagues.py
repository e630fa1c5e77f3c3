"""A league, and which sessions count in it."""

import datetime as dt

from sqlalchemy import ColumnElement, false, select, true
from sqlalchemy.orm import Mapped, QueryableAttribute, aliased, mapped_column

from papayoo_league.storage.models.base import Json
from papayoo_league.storage.models.competitions import Competition, Rotation
from papayoo_league.storage.models.sessions import Session


class League(Competition):
    __tablename__ = "leagues"

    first_day: Mapped[dt.date | None]
    last_day: Mapped[dt.date | None]
    counts_tournaments: Mapped[bool]
    closed: Mapped[bool] = mapped_column(default=False, server_default=false())
    # It outlasts a reopening, so that a correction cannot rank someone who was a guest.
    guests_at_close: Mapped[list[int] | None] = mapped_column(Json)

    def covers(self) -> ColumnElement[bool]:
        """The condition on sessions that selects the league's, void ones included."""
        dated = Session.date.between(self.first_day or dt.date.min, self.last_day or dt.date.max)
        return dated & ~Session.friendly & self.admits(Session.id)

    def admits(self, session_id: QueryableAttribute[int]) -> ColumnElement[bool]:
        """The condition that leaves out tournaments' sessions, unless the league counts them."""
        drawn = aliased(Session)
        in_tournament = select(drawn.id).join(Rotation).where(Rotation.tournament_id.is_not(None))
        return true() if self.counts_tournaments else session_id.not_in(in_tournament)
