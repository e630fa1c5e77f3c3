"""Who may use the API, and which of their requests were already carried out."""

import datetime as dt
from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json, Moment


class Token(Base):
    """Only a digest of the secret is kept, so a copy of the database opens nothing."""

    __tablename__ = "tokens"
    __table_args__ = (
        CheckConstraint("role IN ('reader', 'scorer', 'admin')", name="role"),
        IDS_ARE_NOT_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    role: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[dt.datetime]
    revoked_at: Mapped[dt.datetime | None] = mapped_column(Moment)


class Receipt(Base):
    """The answer to a request that came with an idempotency key. Key and request are digests."""

    __tablename__ = "receipts"

    token_id: Mapped[int] = mapped_column(ForeignKey("tokens.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    request: Mapped[str]
    at: Mapped[dt.datetime] = mapped_column(index=True)
    answer: Mapped[dict[str, Any] | None] = mapped_column(Json)
