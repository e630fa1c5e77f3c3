"""A player's games, one by one."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.play.score_sheets import RatingChange, rating_change
from papayoo_league.rules.scoring import PARTS
from papayoo_league.storage.models import Result
from papayoo_league.storage.results_table import PLAYED_ORDER
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Outing:
    """One game of one player. There is no place until the end, nor if they missed rounds."""

    session_id: Annotated[int, "The session"]
    date: Annotated[dt.date, "Its night"]
    table_size: Annotated[int, "How many played in it"]
    rounds: Annotated[int, "The rounds that the player sat for"]
    points: Annotated[int, "The player's total, penalties included"]
    place: Annotated[int | None, "Null until it is finished, or if they missed rounds"]
    against_par: Annotated[float, "Points a round above par; below 0 is good", {"decimals": 2}]
    rating: Annotated[RatingChange, "What it did to the rating"]
    finished: bool


def of_player(tx: Transaction, player_id: int) -> list[Outing]:
    """In played order."""
    query = select(Result.__table__).where(Result.player_id == player_id, Result.rounds > 0)
    return [
        Outing(
            row.session_id,
            row.date,
            row.table_size,
            row.rounds,
            row.points + row.penalty,
            row.place if row.finished else None,
            float(Fraction((row.points + row.penalty) * PARTS - row.par, row.rounds * PARTS)),
            rating_change(row),
            row.finished,
        )
        for row in tx.execute(query.order_by(*PLAYED_ORDER))
    ]
