"""A player's games, one by one."""

import datetime as dt
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import select

from papayoo_league.club.play.score_sheets import RatingChange, rating_change
from papayoo_league.rules.scoring import PARTS
from papayoo_league.storage.models import Result
from papayoo_league.storage.results_table import PLAYED_ORDER
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Outing:
    """One game of one player. There is no place until the end, nor if they missed rounds."""

    session_id: int
    date: dt.date
    table_size: int
    rounds: int
    points: int
    place: int | None
    against_par: float
    """Points a round."""
    rating: RatingChange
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
