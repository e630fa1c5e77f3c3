"""A whole event's schedule for any field, before anyone is named."""

from papayoo_league.club.play.schedules import RotationLine, Seated, Seating, TableLine
from papayoo_league.rules import seating
from papayoo_league.rules.table import USUAL_TABLE_SIZE
from papayoo_league.rules.tournaments import USUAL_ROTATIONS


def numbered_plan(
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
