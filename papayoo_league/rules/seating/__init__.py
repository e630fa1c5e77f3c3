"""Who sits where: table sizes, tournament draws and club nights.

Players are distinct integers. A `Table` lists them clockwise, each passing to the next, and a
`Rotation` lists the tables, table 1 first. A draw takes the `sizes` that `table_sizes` or
`split_into_tables` gives for the field, and seats everyone.

A tournament's draws aim, in this order, at: shared turns at the short tables; nobody passing to the
same left neighbour twice; the fewest meetings of any one pair; the fewest repeat meetings. They are
searches bounded by steps, so they are good rather than proven best, and the same arguments give the
same seats on any machine.

Refusals: `table_size`, `duplicate_player`, `draw_impossible` (the constraints cannot be met),
`field_too_large` (over `MAX_FIELD` players) and `rotation_count` (not 1 to `MAX_ROTATIONS`).
"""

from papayoo_league.rules.seating.mixed import plan_mixed
from papayoo_league.rules.seating.model import Constraints, Quality, Rotation, Table, measure
from papayoo_league.rules.seating.night import RECENT_NIGHTS, order_table, seat_night
from papayoo_league.rules.seating.sizes import (
    MAX_FIELD,
    MAX_ROTATIONS,
    check_rotations,
    split_into_tables,
    table_sizes,
)
from papayoo_league.rules.seating.swiss import draw_swiss

__all__ = [
    "MAX_FIELD",
    "MAX_ROTATIONS",
    "RECENT_NIGHTS",
    "Constraints",
    "Quality",
    "Rotation",
    "Table",
    "check_rotations",
    "draw_swiss",
    "measure",
    "order_table",
    "plan_mixed",
    "seat_night",
    "split_into_tables",
    "table_sizes",
]
