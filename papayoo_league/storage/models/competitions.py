"""What leagues and tournaments share, tournaments, and the rotations of any seating."""

import datetime as dt
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from papayoo_league.rules.names import list_order
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import Rules, TieBreak
from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json
from papayoo_league.storage.models.players import Player


class Competition(Base):
    """A name and scoring rules."""

    __abstract__ = True
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    name: Mapped[str] = mapped_column(sort_order=-1)
    key: Mapped[str] = mapped_column(unique=True)
    scoring: Mapped[str]
    best: Mapped[int | None]
    min_sessions: Mapped[int]
    tie_breaks: Mapped[list[str]] = mapped_column(Json)
    # Its standings when it ended, as `club.results.final_tables` writes them.
    final_table: Mapped[list[dict[str, Any]] | None] = mapped_column(Json)

    @property
    def rules(self) -> Rules:
        tie_breaks = tuple(map(TieBreak, self.tie_breaks))
        return Rules(Scoring(self.scoring), self.best, self.min_sessions, tie_breaks)


class Entrant(Base):
    __tablename__ = "entrants"
    __table_args__ = (UniqueConstraint("tournament_id", "player_id"), IDS_ARE_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    withdrawn: Mapped[bool] = mapped_column(default=False)
    checked_in: Mapped[bool] = mapped_column(default=False, server_default=false())
    disqualified: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Where they were withdrawn on leaving a table: that table's session.
    gone_before: Mapped[int | None]
    groups: Mapped[list[str] | None] = mapped_column(Json)
    pinned_table: Mapped[int | None]
    # Entrants' ids, not players', here and in the plan: a merge then leaves both as they are.
    apart_from: Mapped[list[int]] = mapped_column(Json, default=list)
    # The ids of sessions that were voided because this entrant did not come.
    stood_up: Mapped[list[int]] = mapped_column(Json, default=list)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)

    @property
    def in_play(self) -> bool:
        """Whether they are still in the tournament."""
        return not (self.withdrawn or self.disqualified)


class Tournament(Competition):
    __tablename__ = "tournaments"

    date: Mapped[dt.date | None]
    rotations: Mapped[int]
    rounds: Mapped[int]
    table_size: Mapped[int]
    draw: Mapped[str]
    seed: Mapped[int] = mapped_column(BigInteger)
    missed: Mapped[str]
    finished: Mapped[bool] = mapped_column(default=False)
    # The groups whose members are never drawn to one table.
    groups_apart: Mapped[list[str] | None] = mapped_column(Json)
    plan: Mapped[list[list[list[int]]] | None] = mapped_column(Json)

    entrants: Mapped[list[Entrant]] = relationship(
        order_by=Entrant.id, cascade="all, delete-orphan"
    )

    @property
    def groups(self) -> list[str]:
        return sorted(
            {group for one in self.entrants for group in one.groups or ()}, key=list_order
        )

    @property
    def checks_in(self) -> bool:
        return any(entrant.checked_in for entrant in self.entrants)

    @property
    def field(self) -> list[Entrant]:
        """Whom the next draw seats. Once anyone has checked in, only those who have."""
        everyone = not self.checks_in
        return [one for one in self.entrants if one.in_play and (everyone or one.checked_in)]


class Rotation(Base):
    """One seating of everyone present. A club night's has no tournament."""

    __tablename__ = "rotations"
    __table_args__ = (UniqueConstraint("tournament_id", "number"), IDS_ARE_NOT_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[int | None] = mapped_column(ForeignKey("tournaments.id"))
    number: Mapped[int]
    date: Mapped[dt.date]
    final: Mapped[bool] = mapped_column(default=False)
    # What was asked for, such as a table size, so that drawing it again asks for the same.
    terms: Mapped[dict[str, Any] | None] = mapped_column(Json)

    tournament: Mapped[Tournament | None] = relationship()
