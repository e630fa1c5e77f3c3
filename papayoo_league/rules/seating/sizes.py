"""How many tables a field needs, and how large an event may be."""

from collections.abc import Sequence

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, check_table_size

MAX_FIELD = 500
MAX_ROTATIONS = 50


def table_sizes(players: int, table_size: int) -> tuple[int, ...]:
    """The fewest tables of at most `table_size`, largest first: 11 at 4 gives 4, 4, 3.

    Where that would leave a table under three, there is one table fewer: 5 at 4 gives 5.
    """
    check_table_size(table_size)
    check_field(players)
    return _even_sizes(players, min(-(-players // table_size), players // MIN_PLAYERS))


def split_into_tables(players: int, tables: int) -> tuple[int, ...]:
    """The sizes of exactly `tables` tables, largest first and differing by one at most."""
    check_field(players)
    fewest, most = -(-players // MAX_PLAYERS), players // MIN_PLAYERS
    if fewest <= tables <= most:
        return _even_sizes(players, tables)
    if fewest == most:
        detail = ngettext(
            "A table seats 3 to 8, so {players} players need {most} table, not {tables}.",
            "A table seats 3 to 8, so {players} players need {most} tables, not {tables}.",
            most,
        )
    else:
        detail = _(
            "A table seats 3 to 8, so {players} players need {fewest} to {most} tables,"
            " not {tables}."
        )
    facts = {"players": players, "tables": tables, "fewest": fewest, "most": most}
    raise Refusal("table_size", detail.format(**facts), **facts)


def _even_sizes(players: int, tables: int) -> tuple[int, ...]:
    size, larger = divmod(players, tables)
    return (size + 1,) * larger + (size,) * (tables - larger)


def check_field(players: int) -> None:
    if players < MIN_PLAYERS:
        raise Refusal(
            "table_size",
            _("It takes at least 3 players to fill a table, not {count}.").format(count=players),
            players=players,
        )
    if players > MAX_FIELD:
        raise Refusal(
            "field_too_large",
            _("At most {limit} players can be seated at once, not {count}.").format(
                limit=MAX_FIELD, count=players
            ),
            players=players,
            limit=MAX_FIELD,
        )


def check_rotations(rotations: int) -> None:
    if not 1 <= rotations <= MAX_ROTATIONS:
        raise Refusal(
            "rotation_count",
            _("A tournament has 1 to {limit} rotations, not {count}.").format(
                limit=MAX_ROTATIONS, count=rotations
            ),
            rotations=rotations,
            limit=MAX_ROTATIONS,
        )


def check_sizes(players: int, sizes: Sequence[int]) -> None:
    check_field(players)
    for size in sizes:
        check_table_size(size)
    if sum(sizes) != players:
        raise Refusal(
            "table_size",
            _("There are {players} players, but the seats at the tables add up to {seats}.").format(
                players=players, seats=sum(sizes)
            ),
            players=players,
            seats=sum(sizes),
        )
