"""What the pages need: links that score one table, sign-ins, the curtain and the clock."""

import datetime as dt

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from papayoo_league.storage.models.base import Base, Moment
from papayoo_league.storage.models.sessions import Session


class TableKey(Base):
    """The key of a table link. It is kept readable, to be shown again, but lapses in hours."""

    __tablename__ = "table_keys"

    session_id: Mapped[int] = mapped_column(
        ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True
    )
    secret: Mapped[str] = mapped_column(index=True)
    issued_at: Mapped[dt.datetime]

    session: Mapped[Session] = relationship()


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
    # How many of the podium's places are shown, from the third up.
    revealed: Mapped[int] = mapped_column(default=0, server_default="0")


class Timer(Base):
    """The room's clock, on the night that it was started. While paused, `ends_at` waits."""

    __tablename__ = "timers"

    night: Mapped[dt.date] = mapped_column(primary_key=True)
    ends_at: Mapped[dt.datetime]
    paused_at: Mapped[dt.datetime | None] = mapped_column(Moment)
