"""Leagues, tournaments and club nights, and who sits where in them."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.events import (  # noqa: F401
        curtain,
        draws,
        entrants,
        leagues,
        moves,
        nights,
        printouts,
        seatings,
        tournaments,
    )
else:
    __getattr__ = on_first_use(__name__)
