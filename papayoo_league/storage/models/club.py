"""The club's settings, and the history of its records."""

import datetime as dt
from typing import Any

from sqlalchemy import BigInteger, CheckConstraint
from sqlalchemy.orm import Mapped, mapped_column

from papayoo_league.storage import random_ids
from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json, Moment


class Club(Base):
    """One database is one club, so this table has one row. Writers lock it."""

    __tablename__ = "club"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str | None]
    timezone: Mapped[str]
    private: Mapped[bool]
    # Drawn afresh by every write, not counted, so that no restored copy can repeat an old value.
    revision: Mapped[int] = mapped_column(BigInteger)
    backup_folder: Mapped[str | None]
    last_backup_at: Mapped[dt.datetime | None] = mapped_column(Moment)
    # All copies of one club have the same.
    uid: Mapped[str] = mapped_column(server_default="")


class HistoryEntry(Base):
    """One change. Players appear by id, so that renaming and anonymising reach the past."""

    __tablename__ = "history"
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[dt.datetime]
    actor: Mapped[str]
    action: Mapped[str]
    # No foreign key: the entry outlives a session that an undone import or draw removes.
    session_id: Mapped[int | None] = mapped_column(index=True)
    before: Mapped[dict[str, Any] | None] = mapped_column(Json)
    after: Mapped[dict[str, Any] | None] = mapped_column(Json)
    reason: Mapped[str | None]
    uid: Mapped[str] = mapped_column(default=random_ids.uid, server_default="")
