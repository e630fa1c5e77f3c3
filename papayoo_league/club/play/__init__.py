"""Sessions and their rounds: recording them, and putting them right."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.play import (  # noqa: F401
        corrections,
        entries,
        live,
        penalties,
        recording,
        rounds,
        seats,
        sessions,
    )
else:
    __getattr__ = on_first_use(__name__)
