"""What phones have sent, and what could not simply be stored."""

import datetime as dt
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json


class SentHand(Base):
    """The receipt for a hand. It outlives its round, so that a resend cannot undo an undo."""

    __tablename__ = "hands"

    session_id: Mapped[int] = mapped_column(
        ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True
    )
    uid: Mapped[str] = mapped_column(primary_key=True)
    phone: Mapped[str]
    played_at: Mapped[dt.datetime]
    # The round that it became, or was found to be. A hand that is in conflict has none.
    number: Mapped[int | None]
    points: Mapped[list[int]] = mapped_column(Json)


class StoredConflict(Base):
    """Another version of something in the records. It is open until one is `kept`."""

    __tablename__ = "conflicts"
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    at: Mapped[dt.datetime]
    session_id: Mapped[int | None] = mapped_column(ForeignKey("sessions.id", ondelete="SET NULL"))
    details: Mapped[dict[str, Any]] = mapped_column(Json)
    kept: Mapped[str | None]
