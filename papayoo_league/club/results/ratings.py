"""The club's ratings, and what they expect of a table."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play.sessions import Plan
from papayoo_league.rules.forecast import forecast
from papayoo_league.rules.names import name_key
from papayoo_league.rules.rating import NEWCOMER
from papayoo_league.rules.table import USUAL_ROUNDS, check_table_size
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Player, Result
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class RatingLine:
    rank: int | None
    player_id: int
    name: str
    rating: float
    uncertainty: float
    rounds: int
    provisional: bool
    guest: bool
    active: bool


@dataclass(frozen=True)
class Prediction:
    """A player's forecast: `expected_points` for one round, `expected_total` for the session."""

    player_id: int
    name: str
    rating: float
    provisional: bool
    expected_points: float
    expected_total: float
    win_chance: float


def table(tx: Transaction, last: dt.date | None = None) -> list[RatingLine]:
    """Everyone who has a rating, the strongest first. Guests and the inactive follow, unranked.

    With `last`, the ratings are as they stood after that night.
    """
    ratings = results_table.latest_ratings(tx, Result.date <= (last or dt.date.max))
    players = [row for row in tx.execute(select(Player.__table__)) if row.id in ratings]
    players.sort(key=lambda p: (p.guest or not p.active, -ratings[p.id].value, name_key(p.name)))
    lines: list[RatingLine] = []
    for player in players:
        rating = ratings[player.id]
        rank = lines[-1].rank if lines and lines[-1].rating == rating.value else len(lines) + 1
        lines.append(
            RatingLine(
                rank if player.active and not player.guest else None,
                player.id,
                player.name,
                rating.value,
                rating.uncertainty,
                rating.rounds,
                rating.provisional,
                player.guest,
                player.active,
            )
        )
    return lines


def predict(
    tx: Transaction, players: Sequence[PlayerRef], rounds: int = USUAL_ROUNDS
) -> list[Prediction]:
    """Each player's expected points, and chance of winning, at a table of these players."""
    check_table_size(len(players))
    Plan(rounds=rounds).length(len(players))
    seated = roster.find_all(tx, players)
    known = results_table.latest_ratings(tx)
    ratings = [known.get(player.id, NEWCOMER) for player in seated]
    return [
        Prediction(p.id, p.name, rating.value, rating.provisional, points, points * rounds, win)
        for p, rating, (points, win) in zip(seated, ratings, forecast(ratings, rounds), strict=True)
    ]
