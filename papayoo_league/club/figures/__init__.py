"""What follows from the rounds: standings, ratings and statistics."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.figures import ratings, records, standings, statistics  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
