"""The tables. Each change to them needs a migration."""

from papayoo_league.storage.models import access, hands, imports, pages
from papayoo_league.storage.models.base import Base
from papayoo_league.storage.models.club import Club, HistoryEntry
from papayoo_league.storage.models.competitions import Competition, Entrant, Rotation, Tournament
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
    "access",
    "hands",
    "imports",
    "pages",
]
