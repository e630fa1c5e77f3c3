"""Seatings with their names, as they are shown, and a numbered schedule for any field."""

from dataclasses import dataclass, replace

from papayoo_league.rules import seating
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.table import USUAL_TABLE_SIZE
from papayoo_league.rules.tournaments import USUAL_ROTATIONS


@dataclass(frozen=True)
class Seated:
    player_id: int | None
    name: str


@dataclass(frozen=True)
class TableLine:
    """Players are clockwise from the first dealer. A table on paper only has no session."""

    number: int
    players: tuple[Seated, ...]
    session_id: int | None = None
    status: Status | None = None
    rounds_played: int = 0

    @property
    def out(self) -> bool:
        """Whether its result is still awaited."""
        return self.status in UNFINISHED


@dataclass(frozen=True)
class RotationLine:
    number: int
    tables: tuple[TableLine, ...]
    final: bool = False


@dataclass(frozen=True)
class Seating:
    rotations: tuple[RotationLine, ...]
    quality: seating.Quality | None = None

    def on_paper(self) -> "Seating":
        """The same seats without their sessions, as a dry run leaves them."""
        return Seating(
            tuple(
                replace(r, tables=tuple(TableLine(t.number, t.players) for t in r.tables))
                for r in self.rotations
            )
        )


def numbered(
    players: int,
    table_size: int = USUAL_TABLE_SIZE,
    rotations: int = USUAL_ROTATIONS,
    seed: int = 1,
) -> Seating:
    """The mixed draw of a whole event, for players numbered from 1 in their order of entry."""
    sizes = seating.table_sizes(players, table_size)
    plan = seating.plan_mixed(range(1, players + 1), sizes, rotations, seed=seed)

    def line(number: int, table: seating.Table) -> TableLine:
        return TableLine(number, tuple(Seated(None, str(player)) for player in table))

    lines = tuple(
        RotationLine(number, tuple(line(*table) for table in enumerate(tables, 1)))
        for number, tables in enumerate(plan, 1)
    )
    return Seating(lines, seating.measure(plan))
