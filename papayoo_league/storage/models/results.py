"""The one table that is stored for speed. It can be rebuilt from the sessions."""

import datetime as dt

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from papayoo_league.storage.models.base import Base, Json


class Result(Base):
    """A player's `SeatResult` in a session that counts, and their rating before and after it."""

    __tablename__ = "results"
    # SQLite then keeps the rows in key order, and adds up a player's without sorting.
    __table_args__ = (Index(None, "date", "session_id"), {"sqlite_with_rowid": False})

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    date: Mapped[dt.date] = mapped_column(primary_key=True)
    session_id: Mapped[int] = mapped_column(primary_key=True)
    # How many played in it.
    table_size: Mapped[int]
    finished: Mapped[bool]
    rounds: Mapped[int]
    points: Mapped[int]
    penalty: Mapped[int]
    par: Mapped[int]
    place: Mapped[int | None]
    win: Mapped[bool]
    places_top: Mapped[int]
    places_bottom: Mapped[int]
    standard: Mapped[int] = mapped_column(BigInteger)
    runs: Mapped[list[list[int] | None] | None] = mapped_column(Json)
    rating_before: Mapped[float]
    expected: Mapped[float]
    rating: Mapped[float]
    variance: Mapped[float]
    rated_rounds: Mapped[int]
    turn: Mapped[int] = mapped_column(BigInteger, server_default="0")
