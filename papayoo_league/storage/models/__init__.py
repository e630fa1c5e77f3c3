"""The tables. Each change to them needs a migration."""

from importlib import import_module

from sqlalchemy import Table

from papayoo_league.storage.models import imports
from papayoo_league.storage.models.base import Base
from papayoo_league.storage.models.club import Club, HistoryEntry
from papayoo_league.storage.models.competitions import (
    Competition,
    Entrant,
    Rotation,
    Tournament,
)
from papayoo_league.storage.models.leagues import League
from papayoo_league.storage.models.players import Merge, Player, PlayerName
from papayoo_league.storage.models.results import Result
from papayoo_league.storage.models.sessions import Penalty, Round, Seat, Session
from papayoo_league.storage.models.stamps import Stamps

__all__ = [
    "Base",
    "Club",
    "Competition",
    "Entrant",
    "HistoryEntry",
    "League",
    "Merge",
    "Penalty",
    "Player",
    "PlayerName",
    "Result",
    "Rotation",
    "Round",
    "Seat",
    "Session",
    "Stamps",
    "Tournament",
    "all_tables",
    "imports",
]

# Mapping a table takes as long as several queries, and most commands use none of these.
_IMPORTED_WHERE_USED = ("access", "hands", "pages")


def all_tables() -> list[Table]:
    """Every table, each after those that it refers to. `Base.metadata` may not have all yet."""
    for module in _IMPORTED_WHERE_USED:
        import_module(f"{__name__}.{module}")
    return Base.metadata.sorted_tables
