"""What was recorded at the tables: the only truth, from which all results follow."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import BigInteger, CheckConstraint, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship, selectinload
from sqlalchemy.orm.interfaces import ORMOption

from papayoo_league.rules import games
from papayoo_league.rules.games import Line, Progress
from papayoo_league.rules.sessions import Length
from papayoo_league.storage.models.base import IDS_ARE_NOT_REUSED, Base, Json, Moment, Rows
from papayoo_league.storage.models.competitions import Rotation
from papayoo_league.storage.models.players import Player


class Seat(Base):
    """A player's column on a sheet. `position` is the number that `rules.games` knows it by."""

    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("player_id", "session_id"),)

    session_id: Mapped[int] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Round(Base):
    """A line of a sheet: round `number`, or the totals of several rounds from there.

    `seats` are those who sat for it, clockwise. The other lists are in that order, and `dealer`
    and `inferred_seat` count along it from 0. An annulled round has no points.
    """

    __tablename__ = "rounds"

    session_id: Mapped[int] = mapped_column(ForeignKey("sessions.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    seats: Mapped[list[int]] = mapped_column(Json)
    totals_of: Mapped[int | None]
    dealer: Mapped[int]
    points: Mapped[list[int] | None] = mapped_column(Json)
    die: Mapped[str | None]
    piles: Mapped[list[list[str] | None] | None] = mapped_column(Json)
    tricks: Mapped[list[list[str]] | None] = mapped_column(Json)
    inferred_seat: Mapped[int | None]
    recorded_at: Mapped[dt.datetime | None] = mapped_column(Moment)

    @property
    def line(self) -> Line:
        return Line(self.seats, self.points, self.totals_of)

    @property
    def last(self) -> int:
        """The number of the last round that it stands for."""
        return self.number + self.line.rounds - 1


class Penalty(Base):
    __tablename__ = "penalties"
    __table_args__ = IDS_ARE_NOT_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    session_id: Mapped[int] = mapped_column(ForeignKey("sessions.id"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    points: Mapped[int]
    reason: Mapped[str]


class Session(Base):
    __tablename__ = "sessions"
    __table_args__ = (
        CheckConstraint("status IN ('planned', 'open', 'finished', 'void')", name="status"),
        CheckConstraint("(planned_rounds IS NULL) <> (until IS NULL)", name="one_length"),
        IDS_ARE_NOT_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[dt.date] = mapped_column(index=True)
    status: Mapped[str]
    friendly: Mapped[bool] = mapped_column(default=False)
    planned_rounds: Mapped[int | None]
    until: Mapped[int | None]
    # The seats of those who are at the table now, clockwise.
    seated: Mapped[list[int]] = mapped_column(Json)
    # It counts along `seated`, until there is a line.
    first_dealer: Mapped[int] = mapped_column(default=0)
    # Its status before the end of its tournament or league cut it short.
    cut_short_from: Mapped[str | None]
    rotation_id: Mapped[int | None] = mapped_column(ForeignKey("rotations.id"), index=True)
    table_number: Mapped[int | None]
    # Both are empty for an imported session: nobody is sitting at it.
    started_at: Mapped[dt.datetime | None] = mapped_column(Moment)
    touched_at: Mapped[dt.datetime | None] = mapped_column(Moment, index=True)
    # Sessions were played in the order of their dates, and then of their turns.
    turn: Mapped[int] = mapped_column(BigInteger, index=True, server_default="0")

    seats: Mapped[list[Seat]] = relationship(order_by=Seat.position, cascade="all, delete-orphan")
    lines: Mapped[list[Round]] = relationship(order_by=Round.number, cascade="all, delete-orphan")
    penalties: Mapped[list[Penalty]] = relationship(
        order_by=Penalty.id, cascade="all, delete-orphan"
    )
    rotation: Mapped[Rotation | None] = relationship()

    @classmethod
    def with_seats(cls) -> list[ORMOption]:
        """Query options that load many sessions' seats at once."""
        return [selectinload(cls.seats)]

    @classmethod
    def in_full(cls) -> list[ORMOption]:
        """Query options that load all that many score sheets need at once."""
        return [selectinload(part) for part in (cls.seats, cls.lines, cls.penalties, cls.rotation)]

    @classmethod
    def at_once(cls) -> list[Any]:
        """Query options that load one session whole, in the same query."""
        return [
            # For an inner join within the outer one, SQLite would go through every seat.
            joinedload(cls.seats).joinedload(Seat.player, innerjoin=False),
            joinedload(cls.lines),
            joinedload(cls.penalties),
            joinedload(cls.rotation).joinedload(Rotation.tournament),
        ]

    def rows(self) -> Rows:
        """Its own row and those of its sheet, as they are now."""
        tables: dict[str, Sequence[Base]] = {
            "sessions": [self],
            "seats": self.seats,
            "rounds": self.lines,
            "penalties": self.penalties,
        }
        return {name: [row.values() for row in rows] for name, rows in tables.items()}

    @property
    def players(self) -> list[Player]:
        """Everyone on the sheet, by seat."""
        return [seat.player for seat in self.seats]

    def players_in(self, seats: Iterable[int]) -> list[Player]:
        return [self.seats[seat].player for seat in seats]

    @property
    def at_table(self) -> list[Player]:
        return self.players_in(self.seated)

    @property
    def took_part(self) -> list[Player]:
        """All but those who have only a penalty on the sheet."""
        return self.players_in(sorted(set(self.seated).union(*(one.seats for one in self.lines))))

    @property
    def names(self) -> list[str]:
        """Of those who are at the table."""
        return [player.name for player in self.at_table]

    @property
    def penalty_points(self) -> list[int]:
        """By seat."""
        return [
            sum(penalty.points for penalty in self.penalties if penalty.player_id == player.id)
            for player in self.players
        ]

    @property
    def clockwise(self) -> list[int]:
        return games.clockwise(len(self.seats), self.seated, [one.line for one in self.lines])

    @property
    def length(self) -> Length:
        return Length(self.planned_rounds, self.until)

    @length.setter
    def length(self, length: Length) -> None:
        self.planned_rounds, self.until = length

    @property
    def progress(self) -> Progress:
        return games.progress(len(self.seats), [one.line for one in self.lines])

    @property
    def dealt(self) -> int:
        return self.lines[-1].last if self.lines else 0

    @property
    def remaining(self) -> int:
        """The rounds, or the points, still to go."""
        return self.length.remaining(self.progress, self.seated)

    @property
    def ends_with_totals(self) -> bool:
        return bool(self.lines and self.lines[-1].totals_of)

    @property
    def players_changed(self) -> bool:
        """Whether someone has left or joined since the last line."""
        return bool(self.lines) and self.lines[-1].seats != self.seated

    def round(self, number: int) -> Round | None:
        """That round, unless it is not there or is part of a line of totals."""
        return next((one for one in self.lines if one.number == number and not one.totals_of), None)

    def dealer_among(self, seats: Sequence[int]) -> int:
        """Which of these seats deals the next round, counting along them."""
        if not self.lines:
            return games.next_dealer(self.seated, self.first_dealer, seats)
        last = self.lines[-1]
        return games.next_dealer(last.seats, last.dealer + last.line.rounds, seats)

    def played_since(self, moment: dt.datetime) -> bool:
        """Whether the last line was entered at or after `moment`."""
        entered = self.lines[-1].recorded_at if self.lines else None
        return entered is not None and entered >= moment
