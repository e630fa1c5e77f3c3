"""Seatings: who sits at which table, in a club night's or a tournament's rotations."""

import datetime as dt
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from sqlalchemy import select

from papayoo_league.club.access import visibility
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import (
    changes,
    live,
    odd_dates,
    penalties,
    sessions,
    table_numbers,
    timer,
)
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict, NotFound
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.standings import PODIUM
from papayoo_league.storage.models import (
    Penalty,
    Player,
    Rotation,
    Seat,
    Session,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction

if TYPE_CHECKING:
    from papayoo_league.rules.seating import Quality

TRIES = 8
"""How many seeds are tried for a different draw. A small field may have only one."""


@dataclass(frozen=True)
class Seated:
    player_id: Annotated[int | None, "Null in a numbered plan"]
    name: Annotated[str, "The player's name, or their number in a plan"]


@dataclass(frozen=True)
class TableLine:
    """Players are clockwise from the first dealer. A table on paper only has no session."""

    number: Annotated[int, "From 1"]
    players: Annotated[tuple[Seated, ...], "Clockwise"]
    session_id: Annotated[int | None, "Null in a plan or a dry run"] = None
    status: Annotated[Status | None, "Its session's"] = None
    rounds_played: Annotated[int, "In that session"] = 0

    @property
    def out(self) -> bool:
        """Whether its result is still awaited."""
        return self.status in UNFINISHED


@dataclass(frozen=True)
class RotationLine:
    number: Annotated[int, "From 1, within the tournament or the night"]
    tables: Annotated[tuple[TableLine, ...], "In order"]
    final: Annotated[bool, "Whether this is the final table"] = False
    stage: Annotated[
        int | None, "In a knockout, how many stages follow: 0 is the final, 1 the semi-finals"
    ] = None
    of_a_night: bool = False

    @property
    def knockout(self) -> bool:
        return self.stage is not None

    @property
    def unplayed(self) -> bool:
        return not any(table.rounds_played for table in self.tables)

    @property
    def fingerprint(self) -> str:
        """A short text that differs for any other rotation, or for other seats in this one."""
        seats = [(t.session_id, [one.player_id for one in t.players]) for t in self.tables]
        return hashlib.sha256(repr(seats).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Seating:
    rotations: tuple[RotationLine, ...]
    quality: "Quality | None" = None

    def on_paper(self) -> "Seating":
        """The same seats without their sessions, as a dry run leaves them."""
        return Seating(
            tuple(
                replace(r, tables=tuple(TableLine(t.number, t.players) for t in r.tables))
                for r in self.rotations
            )
        )


def latest(tx: Transaction) -> Seating:
    """The latest seating, of a club night or of a tournament."""
    return of(tx, latest_rotation(tx))


def at_table(seated: Mapping[int, Session], table: int) -> Session:
    if table not in seated:
        raise NotFound(
            "not_found", _("The latest seating has no table {table}.").format(table=table)
        )
    return seated[table]


def latest_rotation(tx: Transaction) -> Rotation:
    rotation = table_numbers.current_rotation(tx)
    if rotation is None:
        raise NotFound("not_found", _("Nobody has been seated yet."))
    return rotation


def of(tx: Transaction, rotation: Rotation) -> Seating:
    return Seating((line(tx, rotation),))


def line(tx: Transaction, rotation: Rotation) -> RotationLine:
    lines = tuple(
        TableLine(
            number,
            tuple(Seated(player.id, player.name) for player in session.at_table),
            session.id,
            Status(session.status),
            session.dealt,
        )
        for number, session in tables(tx, rotation).items()
    )
    of_a_night = rotation.tournament_id is None
    return RotationLine(rotation.number, lines, rotation.final, rotation.stage, of_a_night)


def sessions_of(tx: Transaction, rotation: Rotation) -> Sequence[Session]:
    query = select(Session).filter_by(rotation_id=rotation.id).where(visibility.sessions(tx))
    return tx.scalars(
        query.order_by(Session.table_number, Session.id).options(*Session.in_full())
    ).all()


def tables(tx: Transaction, rotation: Rotation) -> dict[int, Session]:
    """Each table's session: one that stands, where a sync or an import left a void one too."""
    found: dict[int, Session] = {}
    for session in sessions_of(tx, rotation):
        if (number := session.table_number) and (
            number not in found or session.status != Status.VOID
        ):
            found[number] = session
    return found


def standing(tx: Transaction, rotation: Rotation) -> dict[int, Session]:
    """Like `tables`, without the void ones."""
    return {n: one for n, one in tables(tx, rotation).items() if one.status != Status.VOID}


def start(
    tx: Transaction,
    rotation: Rotation,
    seats: Sequence[Sequence[Player]],
    plan: Plan,
) -> Seating:
    """Store a rotation with a session for each table, or give an unplayed one these seats.

    A table whose players are the same keeps its session, and so its link and printed QR code.
    """
    if rotation.tournament is None or rotation.date == tx.tonight:
        odd_dates.confirm(tx, rotation.date)
    # The clock was the last tables', unless some of them are still playing.
    is_next = rotation not in tx and rotation.date <= tx.tonight
    (timer.stop if is_next and not live.sessions(tx, rotation.date) else timer.clear_if_over)(tx)
    # A podium that was revealed whole makes way on the projector for the new tables.
    if tx.club.curtain and tx.club.curtain["revealed"] == PODIUM:
        tx.club.curtain = None
    if rotation.date <= tx.tonight:
        table_numbers.make_way(tx, len(seats))
    tx.add(rotation)
    tx.flush()
    plan, old = replace(plan, date=rotation.date), sessions_of(tx, rotation)
    by_players = {frozenset(one.at_table): one for one in old if one.status != Status.VOID}
    seated = []
    for number, players in enumerate(seats, 1):
        fresh = sessions.new(tx, players, plan)
        if session := by_players.get(frozenset(players)):
            _keep(tx, session, fresh, number)
        else:
            fresh.rotation, fresh.table_number = rotation, number
            fresh.status = Status.OPEN if rotation.tournament is None else Status.PLANNED
        seated.append(session or fresh)
    dropped = [session for session in old if session not in seated]
    given = [penalties.copy_of(penalty) for session in dropped for penalty in session.penalties]
    for session in reversed(dropped):
        changes.remove(tx, session)
    changes.add(tx, *(session for session in seated if session not in old))
    for penalty in given:
        _hand_on(tx, penalty, seated)
    seating = of(tx, rotation)
    if busy := still_playing(tx, seating, rotation.date):
        tx.note(busy)
    return seating


def _keep(tx: Transaction, session: Session, like: Session, number: int) -> None:
    with changes.changing(tx, session, Action.START, "seats_changed"):
        session.length, session.friendly, session.date = like.length, like.friendly, like.date
        session.table_number, session.first_dealer = number, 0
        changes.seat(tx, session, like.at_table)


def _hand_on(tx: Transaction, penalty: Penalty, seated: Sequence[Session]) -> None:
    """To its player's new table. If they have none, it goes on the first table's sheet."""
    player = tx.get_one(Player, penalty.player_id)
    session = next((one for one in seated if player in one.at_table), seated[0])
    with changes.changing(tx, session, Action.START, "penalty_given"):
        session.penalties.append(penalty)
        if player not in session.players:
            session.seats.append(Seat(position=len(session.seats), player=player))


def is_seated_as(tx: Transaction, rotation: Rotation, seats: Sequence[Sequence[Player]]) -> bool:
    now = [session.at_table for session in standing(tx, rotation).values()]
    return now == [list(players) for players in seats]


def note_same_seats(tx: Transaction) -> None:
    tx.note(_("Nothing that the draw depends on has changed, so it gives the same seats."))


def still_playing(tx: Transaction, seating: Seating, date: dt.date) -> str | None:
    """A sentence on those of its players who are at another live table, if any are."""
    own = {table.session_id: table.players for table in seating.rotations[0].tables}
    playing = {p.id for s in live.sessions(tx, date) if s.id not in own for p in s.at_table}
    busy = [one.name for table in own.values() for one in table if one.player_id in playing]
    sentence = ngettext("{names} is still at a table.", "{names} are still at a table.", len(busy))
    return sentence.format(names=listing(busy)) if busy else None


def cancel(tx: Transaction, rotation: Rotation) -> None:
    """Remove a rotation in which nothing was played yet, with any penalties on its sheets."""
    check_unplayed(tx, rotation)
    for session in reversed(sessions_of(tx, rotation)):
        changes.remove(tx, session)
    tx.delete(rotation)
    tx.flush()


def check_no_penalty(tx: Transaction, rotation: Rotation) -> None:
    """A penalty is on a sheet, and taking a seating back would leave it none."""
    for session in sessions_of(tx, rotation):
        for penalty in session.penalties:
            sentence = _("{name} has a penalty in session {id}, which would be lost.")
            raise Conflict(
                "has_penalty",
                sentence.format(name=tx.get_one(Player, penalty.player_id).name, id=session.id),
                session_id=session.id,
                hints=[_("Draw the seats again, which keeps it, or cancel the penalty first.")],
            )


def check_unplayed(tx: Transaction, rotation: Rotation) -> None:
    if started := [s.table_number for s in sessions_of(tx, rotation) if s.lines]:
        raise Conflict(
            "table_started",
            ngettext(
                "Table {tables} has already played, so this seating stands.",
                "Tables {tables} have already played, so this seating stands.",
                len(set(started)),
            ).format(tables=listing(dict.fromkeys(started))),
        )


def rotations_of(tx: Transaction, tournament: Tournament) -> Sequence[Rotation]:
    query = select(Rotation).filter_by(tournament_id=tournament.id)
    return tx.scalars(query.order_by(Rotation.number)).all()
