"""What the pages need: links that score one table, sign-ins, and the curtain over the standings."""

import datetime as dt

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from papayoo_league.storage.models.base import Base


class TableKey(Base):
    """The secret of a table link. It is kept readable, to be shown again, but lapses in hours."""

    __tablename__ = "table_keys"

    session_id: Mapped[int] = mapped_column(
        ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True
    )
    secret: Mapped[str]
    issued_at: Mapped[dt.datetime]


class SignIn(Base):
    """A browser that acts for a token, or a `one_time` link that lets one in."""

    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    token_id: Mapped[int] = mapped_column(ForeignKey("tokens.id"))
    one_time: Mapped[bool]
    expires_at: Mapped[dt.datetime]


class Curtain(Base):
    """The night on which the standings are hidden."""

    __tablename__ = "curtains"

    night: Mapped[dt.date] = mapped_column(primary_key=True)
