"""Players, and the names that they go by."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json


class Player(Base):
    __tablename__ = "players"
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    guest: Mapped[bool] = mapped_column(default=False)
    active: Mapped[bool] = mapped_column(default=True)
    anonymised: Mapped[bool] = mapped_column(default=False)
    # The ids of older players with a like name, whom an organiser has said to be other people.
    distinct_from: Mapped[list[int] | None] = mapped_column(Json)


class PlayerName(Base):
    """A player's name or alias. A duplicate that was merged away has none left."""

    __tablename__ = "player_names"

    key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Merge(Base):
    """What a merge moved to the kept player, so that it can be moved back."""

    __tablename__ = "merges"

    duplicate_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    kept_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    moved: Mapped[dict[str, Any]] = mapped_column(Json)
