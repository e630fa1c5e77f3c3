"""The tables. Each change to them needs a migration.

Sessions, with their seats, rounds and penalties, are the only truth: all results follow from them.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from sqlalchemy import (
    JSON,
    BigInteger,
    CheckConstraint,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Select,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    select,
)
from sqlalchemy.orm import (
    DeclarativeBase,
    Mapped,
    aliased,
    joinedload,
    mapped_column,
    relationship,
    selectinload,
)
from sqlalchemy.orm.interfaces import ORMOption

from papayoo_league.rules import games
from papayoo_league.rules.games import Line, Progress
from papayoo_league.rules.names import list_order
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.sessions import Length, night_of
from papayoo_league.rules.standings import Rules, TieBreak
from papayoo_league.storage import random_ids

MAX_ID = 2**31 - 1
# Without this SQLite hands a deleted row's id to the next row, and old links would lead to it.
IDS_ARE_NOT_REUSED = {"sqlite_autoincrement": True}


class Moment(TypeDecorator[dt.datetime]):
    """A moment, stored in UTC, since SQLite keeps no time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, dialect: Dialect) -> dt.datetime | None:
        return value and value.astimezone(dt.UTC).replace(tzinfo=None)

    def process_result_value(
        self, value: dt.datetime | None, dialect: Dialect
    ) -> dt.datetime | None:
        return value and value.replace(tzinfo=dt.UTC)


Json = JSON(none_as_null=True)
Row = dict[str, Any]
Rows = dict[str, list[Row]]
"""By the name of their table."""


class Base(DeclarativeBase):
    # SQLite alters a table by copying it, which drops any constraint that has no name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: Text, float: Double, dt.datetime: Moment}

    def values(self) -> Row:
        loaded = self.__dict__  # Much quicker than the attributes, which load what is missing.
        names = self.__table__.columns.keys()
        return {name: loaded[name] if name in loaded else getattr(self, name) for name in names}


class Club(Base):
    """One database is one club, so this table has one row. Writers lock it."""

    __tablename__ = "club"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str | None]
    timezone: Mapped[str]
    private: Mapped[bool]
    findable: Mapped[bool] = mapped_column(server_default=false())
    # Drawn afresh by every write, not counted, so that no restored copy can repeat an old value.
    revision: Mapped[int] = mapped_column(BigInteger)
    # As `storage.earlier_nights` writes them.
    changed_from: Mapped[dt.date | None]
    earlier_revision: Mapped[int | None] = mapped_column(BigInteger)
    backup_folder: Mapped[str | None]
    last_backup_at: Mapped[dt.datetime | None] = mapped_column(Moment)
    # All copies of one club have the same.
    uid: Mapped[str] = mapped_column(server_default="")
    # As `club.competitions.curtain` writes it.
    curtain: Mapped[dict[str, Any] | None] = mapped_column(Json)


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
    # How many of the name's words come before the surname, where a list has shown it is not one.
    first_names: Mapped[int | None]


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


class Anonymising(Base):
    """That the player of this `uid` was anonymised. Neither a deletion nor a restore removes it."""

    __tablename__ = "anonymisings"

    uid: Mapped[str] = mapped_column(primary_key=True)
    label: Mapped[str]
    # Hashes of their names, to know them again in an old file or on another copy.
    fingerprints: Mapped[list[str]] = mapped_column(Json)
    # Whether the mentions that were not certainly theirs are cleared too.
    all_mentions: Mapped[bool]


class Competition(Base):
    """A name, scoring rules, and groups of players."""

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
    groups_public: Mapped[list[str] | None] = mapped_column(Json)
    # The groups that are not teams.
    categories: Mapped[list[str] | None] = mapped_column(Json)
    team_score: Mapped[str] = mapped_column(server_default="sum")
    team_best: Mapped[int | None]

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
    # They were checked in by entering, which does not begin the check-in for the others.
    walked_in: Mapped[bool | None]
    disqualified: Mapped[bool] = mapped_column(default=False, server_default=false())
    # Where they were withdrawn on leaving a table: that table's session.
    gone_before: Mapped[int | None]
    groups: Mapped[list[str] | None] = mapped_column(Json)
    pinned_table: Mapped[int | None]
    # Entrants' ids, not players', here and in the plan: a merge then leaves both as they are.
    apart_from: Mapped[list[int]] = mapped_column(Json, default=list)
    # The ids of sessions that were voided or ended early, for want of this entrant.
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
    # The groups whose members are spread over the tables.
    groups_apart: Mapped[list[str] | None] = mapped_column(Json)
    plan: Mapped[list[list[list[int]]] | None] = mapped_column(Json)

    entrants: Mapped[list[Entrant]] = relationship(
        order_by=Entrant.id, cascade="all, delete-orphan"
    )

    @property
    def groups(self) -> list[str]:
        names = {group for one in self.entrants for group in one.groups or ()}
        return sorted(names, key=list_order)

    @property
    def checks_in(self) -> bool:
        return any(entrant.checked_in and not entrant.walked_in for entrant in self.entrants)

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

    @property
    def stage(self) -> int | None:
        """In a knockout, how many stages follow this one: 0 for the final, 1 for semi-finals."""
        return 0 if self.final else (self.terms or {}).get("stage")

    @property
    def knockout(self) -> bool:
        return self.stage is not None

    @property
    def advance(self) -> int | None:
        """How many of each table go through."""
        return None if self.final else (self.terms or {}).get("advance")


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
    def of_tournaments(cls) -> Select[Any]:
        """The query for the ids of tournaments' tables."""
        drawn = aliased(cls)
        return select(drawn.id).join(Rotation).where(Rotation.tournament_id.is_not(None))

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

    def was_drawn_in_time(self, zone: ZoneInfo) -> bool:
        """A table that was drawn after its date is an old sheet, being typed up."""
        return self.started_at is not None and night_of(self.started_at, zone) <= self.date

    def played_since(self, moment: dt.datetime) -> bool:
        """Whether the last line was entered at or after `moment`."""
        entered = self.lines[-1].recorded_at if self.lines else None
        return entered is not None and entered >= moment


class League(Competition):
    __tablename__ = "leagues"

    first_day: Mapped[dt.date | None]
    last_day: Mapped[dt.date | None]
    counts_tournaments: Mapped[bool]
    closed: Mapped[bool] = mapped_column(default=False, server_default=false())
    # It outlasts a reopening, so that a correction cannot rank someone who was a guest.
    guests_at_close: Mapped[list[int] | None] = mapped_column(Json)
    weekdays: Mapped[list[str] | None] = mapped_column(Json)
    min_nights: Mapped[int | None]
    scale: Mapped[list[int] | None] = mapped_column(Json)
    presence: Mapped[int | None]
    best_nights: Mapped[int | None]
    # Each is a `group` and its `players`, any of whom may have been merged or deleted since.
    members: Mapped[list[dict[str, Any]] | None] = mapped_column(Json)
    divisions: Mapped[list[str] | None] = mapped_column(Json)
    promotions: Mapped[int] = mapped_column(server_default="2")

    @property
    def rules(self) -> Rules:
        """Each scoring's own settings are kept, and wait, while the league has another."""
        rules = replace(super().rules, min_nights=self.min_nights or 0)
        if rules.scoring is not Scoring.CHALLENGE:
            return rules
        return replace(
            rules,
            best=None,
            tie_breaks=tuple(dict.fromkeys((*rules.tie_breaks, TieBreak.PAR))),
            scale=tuple(self.scale or ()),
            presence=self.presence or 0,
            best_nights=self.best_nights,
        )

    @property
    def groups(self) -> list[str]:
        """Its divisions come first, from the top."""
        names = sorted((one["group"] for one in self.members or ()), key=list_order)
        return list(dict.fromkeys([*(self.divisions or ()), *names]))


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


class Timer(Base):
    """The room's clock, on the night that it was started. While paused, `ends_at` waits."""

    __tablename__ = "timers"

    night: Mapped[dt.date] = mapped_column(primary_key=True)
    ends_at: Mapped[dt.datetime]
    paused_at: Mapped[dt.datetime | None] = mapped_column(Moment)


class Stamps(Base):
    """The `uid` of a player, a session or the like, and its id here. It outlives their row."""

    __tablename__ = "stamps"
    __table_args__ = (UniqueConstraint("kind", "row_id"), {"sqlite_with_rowid": False})

    uid: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    row_id: Mapped[int]
    # JSON, compared as text: for each field, a random stamp for each change that it has had.
    # It is null for a record that this copy has only heard of.
    stamps: Mapped[str | None]
