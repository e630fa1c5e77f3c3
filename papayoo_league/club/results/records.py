"""Club records. Guests hold none, and of equal marks the earliest keeps the record."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import ColumnElement, Double, cast, func, select, true

from papayoo_league.i18n import N_, _
from papayoo_league.rules.rating import PROVISIONAL_BELOW_ROUNDS
from papayoo_league.rules.scoring import PARTS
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
    kind: Annotated[str, "Which record", {"enum": KINDS}]
    player_id: Annotated[int, "Its holder"]
    name: Annotated[str, "The holder's name"]
    value: Annotated[float, "The mark", {"decimals": 2}]
    session_id: Annotated[int | None, "Where it was set"] = None
    date: Annotated[dt.date | None, "When it was set"] = None

    @property
    def title(self) -> Annotated[str, "The same, in words"]:
        return _(KINDS[self.kind])


def show(tx: Transaction, within: ColumnElement[bool] | None = None) -> list[Record]:
    """Of all time, or among the results `within` a season."""
    within = true() if within is None else within
    over_par = (Result.points + Result.penalty) * PARTS - Result.par
    against_par = cast(over_par, Double) / func.nullif(Result.rounds * PARTS, 0)
    played = within & (Result.rounds > 0)
    finished = played & Result.finished
    long_enough = finished & (Result.rounds >= FEWEST_ROUNDS)
    established = played & (Result.rated_rounds >= PROVISIONAL_BELOW_ROUNDS)
    found = [
        _of_a_game(tx, "best_session", against_par, long_enough, sign=1),
        _of_a_game(tx, "worst_session", against_par, long_enough),
        _of_a_game(tx, "highest_rating", Result.rating + 0, established),
        _of_a_game(tx, "biggest_gain", Result.rating - Result.rating_before, finished),
        _of_a_career(tx, "most_wins", within & Result.win),
        _of_a_career(tx, "most_sessions", played),
    ]
    return [record for record in found if record]


def only_guests_played(tx: Transaction) -> bool:
    played = select(Player.guest).where(select(Result).filter_by(player_id=Player.id).exists())
    return set(tx.scalars(played.distinct())) == {True}


def _of_a_game(
    tx: Transaction, kind: str, mark: ColumnElement[Any], which: ColumnElement[bool], sign: int = -1
) -> Record | None:
    """The lowest of `sign` times the mark."""
    query = select(Player.id, Player.name, mark, Result.session_id, Result.date).join(Result)
    order = sign * mark, Result.date, Result.turn, Player.id
    row = tx.execute(query.where(which, ~Player.guest).order_by(*order).limit(1)).first()
    return Record(kind, *row) if row else None


def _of_a_career(tx: Transaction, kind: str, which: ColumnElement[bool]) -> Record | None:
    """Whoever has the most of these results."""
    query = select(Player.id, Player.name, func.count()).join(Result).where(which, ~Player.guest)
    order = func.count().desc(), func.max(Result.date), Player.id
    row = tx.execute(query.group_by(Player.id).order_by(*order).limit(1)).first()
    return Record(kind, *row) if row else None
