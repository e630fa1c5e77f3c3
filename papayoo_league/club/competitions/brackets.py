"""A knockout as people see it: each stage's tables, with those still to come."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from papayoo_league.club.play import seatings
from papayoo_league.club.results import rotations
from papayoo_league.rules import knockouts
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Rotation, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class BracketSeat:
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    total: Annotated[int | None, "Their points at this table so far, if it has begun"]
    through: Annotated[bool, "Whether they go through, or have won the final"]
    left: Annotated[bool, "Whether they missed some of its rounds, and so have no place"]


@dataclass(frozen=True)
class BracketTable:
    number: Annotated[int, "From 1"]
    size: Annotated[int, "How many it seats"]
    session_id: Annotated[int | None, "Null until it is drawn"] = None
    seats: Annotated[tuple[BracketSeat, ...], "Best first"] = ()


@dataclass(frozen=True)
class BracketStage:
    stage: Annotated[int, "How many stages follow: 0 is the final, 1 the semi-finals"]
    tables: Annotated[tuple[BracketTable, ...], "In order"]
    advance: Annotated[int | None, "How many of each table go through. Null for the final"]
    date: Annotated[dt.date | None, "Null until it is drawn"] = None


def of(tx: Transaction, drawn: Sequence[Rotation]) -> Iterator[BracketStage]:
    """From a tournament's rotations. A final alone makes no bracket."""
    stages = [(one, seatings.tables(tx, one)) for one in drawn if one.knockout]
    stages = [(rotation, tables) for rotation, tables in stages if tables]
    if not stages or stages[0][0].final:
        return
    for at, (rotation, tables) in enumerate(stages, 1):
        following = [session for _one, its in stages[at : at + 1] for session in its.values()]
        through = {player.id for session in following for player in session.took_part}
        lines = tuple(_table(session, rotation, through) for session in tables.values())
        date = max(session.date for session in tables.values())
        yield BracketStage(rotation.stage or 0, lines, rotation.advance, date)
    if advance := rotation.advance:
        to_come = knockouts.stages_after(len(tables), advance, (rotation.terms or {})["table_size"])
        for left, (count, seats) in zip(reversed(range(len(to_come))), to_come, strict=True):
            empty = tuple(BracketTable(n + 1, (seats + n) // count) for n in range(count))
            yield BracketStage(left, empty, advance if left else None)


def _table(session: Session, rotation: Rotation, through: set[int]) -> BracketTable:
    finishes, name_of = rotations.finishes(session), {p.id: p.name for p in session.players}
    if not through and session.status == Status.FINISHED:
        # Until the next stage is drawn, only those who are sure of a seat.
        placed = [(one.place, one.player) for one in finishes if one.place]
        through = set(knockouts.best(placed, rotation.advance or 1, lambda _tied, _seats: ()))
    has_begun = any(one.place for one in finishes)
    seats = (
        BracketSeat(
            x.player, name_of[x.player], x.total, x.player in through, has_begun and not x.place
        )
        for x in finishes
    )
    return BracketTable(session.table_number or 0, len(finishes), session.id, tuple(seats))
