"""Seatings with their names, as they are shown."""

import hashlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from papayoo_league.rules.sessions import UNFINISHED, Status

if TYPE_CHECKING:
    from papayoo_league.rules.seating import Quality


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
