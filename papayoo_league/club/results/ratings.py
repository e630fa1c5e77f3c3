"""The club's ratings, and what they expect of a table."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play.sessions import Plan
from papayoo_league.rules.forecast import forecast
from papayoo_league.rules.limits import USUAL_ROUNDS, check_table_size
from papayoo_league.rules.names import name_key
from papayoo_league.rules.rating import NEWCOMER
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Player, Result
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class RatingLine:
    rank: Annotated[int | None, "Null for guests and inactive players"]
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    rating: Annotated[float, "A newcomer starts at 1500", {"decimals": 1}]
    uncertainty: Annotated[float, "One standard deviation", {"decimals": 1}]
    rounds: Annotated[int, "Rounds rated"]
    provisional: Annotated[bool, "True below 40 rounds"]
    guest: Annotated[bool, "Whether the player is a guest"]
    active: Annotated[bool, "False for someone who no longer comes"]


@dataclass(frozen=True)
class Prediction:
    """A player's forecast: `expected_points` for one round, `expected_total` for the session."""

    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    rating: Annotated[float, "The rating that the prediction rests on", {"decimals": 1}]
    provisional: Annotated[bool, "Whether that rating is provisional"]
    expected_points: Annotated[float, "Points expected in one round", {"decimals": 2}]
    expected_total: Annotated[float, "Points expected in the whole session", {"decimals": 1}]
    win_chance: Annotated[float, "The chance of winning the session, from 0 to 1", {"decimals": 4}]


def table(tx: Transaction, last: dt.date | None = None) -> list[RatingLine]:
    """Everyone who has a rating, the strongest first, and provisional ratings after the others.

    Guests and the inactive follow, unranked. With `last`, it is as it stood after that night.
    """
    ratings = results_table.latest_ratings(tx, Result.date <= (last or dt.date.max))
    players = [row for row in tx.execute(select(Player.__table__)) if row.id in ratings]
    order = {p: (rating.provisional, -rating.value) for p, rating in ratings.items()}
    players.sort(key=lambda p: (p.guest or not p.active, order[p.id], name_key(p.name)))
    lines: list[RatingLine] = []
    for player in players:
        rating = ratings[player.id]
        rank = (
            lines[-1].rank
            if lines and order[lines[-1].player_id] == order[player.id]
            else len(lines) + 1
        )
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
