"""Which sessions came from which file."""

import datetime as dt
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json
from papayoo_league.storage.models.club import HistoryEntry


class Import(Base):
    """Who imported which file, and when, is in its history entry, where anonymising reaches."""

    __tablename__ = "imports"
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    history_id: Mapped[int] = mapped_column(ForeignKey("history.id"))
    new_players: Mapped[list[int]] = mapped_column(Json)

    entry: Mapped[HistoryEntry] = relationship(lazy="joined", innerjoin=True)


class ImportedSession(Base):
    """A session as the file had it, so that it is recognised after any later correction."""

    __tablename__ = "imported_sessions"

    session_id: Mapped[int] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"), primary_key=True, index=True)
    date: Mapped[dt.date]
    players: Mapped[list[int]] = mapped_column(Json)
    # Each is the fields of a `rules.games.Line`.
    lines: Mapped[list[list[Any]]] = mapped_column(Json)
    # Where the import only added rounds to the session: what undoing it goes back to.
    grown_from: Mapped[dict[str, Any] | None] = mapped_column(Json)
