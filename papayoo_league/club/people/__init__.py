"""Players: their names, duplicates and anonymity."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.people import anonymising, merges, players  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
