"""Club records. Guests hold none, and of equal marks the earliest keeps the record."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Double, cast, func, select

from papayoo_league.i18n import N_, _
from papayoo_league.rules.rating import PROVISIONAL_BELOW_ROUNDS
from papayoo_league.rules.table import ROUND_POINTS
from papayoo_league.storage.models import Player, Result
from papayoo_league.storage.transaction import Transaction

# One lucky deal is not a session to remember.
FEWEST_ROUNDS = 3

KINDS = {
    "best_session": N_("Best session (points a round against par)"),
    "worst_session": N_("Worst session (points a round against par)"),
    "highest_rating": N_("Highest established rating"),
    "biggest_gain": N_("Biggest rating gain in a session"),
    "most_wins": N_("Most wins"),
    "most_sessions": N_("Most sessions"),
}


@dataclass(frozen=True)
class Record:
    kind: str
    player_id: int
    name: str
    value: float
    session_id: int | None = None
    date: dt.date | None = None

    @property
    def title(self) -> str:
        return _(KINDS[self.kind])


def show(tx: Transaction) -> list[Record]:
    taken = cast(Result.points + Result.penalty, Double) / Result.rounds
    against_par = taken - cast(ROUND_POINTS, Double) / Result.table_size
    finished = Result.weight_top > 0
    whole = finished & (Result.rounds >= FEWEST_ROUNDS)
    established = Result.rated_rounds >= PROVISIONAL_BELOW_ROUNDS
    wins = func.sum(cast(Result.weight_top, Double) / Result.weight_bottom)
    found = [
        _of_a_session(tx, "best_session", against_par, whole, lowest=True),
        _of_a_session(tx, "worst_session", against_par, whole),
        _of_a_session(tx, "highest_rating", Result.rating + 0, established),
        _of_a_session(tx, "biggest_gain", Result.rating - Result.rating_before, finished),
        _of_a_career(tx, "most_wins", wins, finished & (Result.place == 1)),
        _of_a_career(tx, "most_sessions", func.count(), Result.rounds > 0),
    ]
    return [record for record in found if record]


def _of_a_session(
    tx: Transaction,
    kind: str,
    mark: ColumnElement[Any],
    which: ColumnElement[bool],
    *,
    lowest: bool = False,
) -> Record | None:
    query = select(Player.id, Player.name, mark, Result.session_id, Result.date).join(Result)
    order = mark if lowest else mark.desc(), Result.date, Result.session_id, Player.id
    row = tx.execute(query.where(which, ~Player.guest).order_by(*order).limit(1)).first()
    return Record(kind, *row) if row else None


def _of_a_career(
    tx: Transaction, kind: str, mark: ColumnElement[Any], which: ColumnElement[bool]
) -> Record | None:
    query = select(Player.id, Player.name, mark).join(Result).where(which, ~Player.guest)
    order = mark.desc(), func.max(Result.date), Player.id
    row = tx.execute(query.group_by(Player.id).order_by(*order).limit(1)).first()
    return Record(kind, *row) if row else None
