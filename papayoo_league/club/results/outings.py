"""A player's games one by one, with the parts of a split game put back together."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sqlalchemy import ColumnElement, select, tuple_
from sqlalchemy.orm import aliased

from papayoo_league.club.play import games
from papayoo_league.club.play.score_sheets import RatingChange
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.rules.table import par
from papayoo_league.storage.models import Result, Session
from papayoo_league.storage.results_table import PLAYED_ORDER
from papayoo_league.storage.transaction import Transaction

_SEQUELS = aliased(Session)
_PARTS = (
    select(_SEQUELS.id)
    .where(_SEQUELS.continues_id > 0)
    .union(select(_SEQUELS.continues_id).where(_SEQUELS.continues_id > 0))
)
IN_A_SPLIT_GAME = Result.session_id.in_(_PARTS)


@dataclass(frozen=True)
class Outing:
    """One game of one player. `against_par` is per round; there is no place until the end.

    A split game goes by the player's first session in it, and is placed by `against_par`.
    """

    session_id: int
    date: dt.date
    table_size: int
    rounds: int
    points: int
    place: int | None
    over_par: Fraction
    rating: RatingChange
    win: Fraction
    turn: int

    @property
    def against_par(self) -> float:
        return float(self.over_par / self.rounds)


def of_player(tx: Transaction, player_id: int) -> list[Outing]:
    """In played order."""
    whole = _rows(tx, Result.player_id == player_id, ~IN_A_SPLIT_GAME)
    found = [_outing([row], row.place if row.weight_top else None) for row in whole]
    found += [one for player, one in of_split_games(tx, player_id) if player == player_id]
    return sorted(found, key=lambda outing: (outing.date, outing.turn))


def of_split_games(tx: Transaction, with_player: int | None = None) -> list[tuple[int, Outing]]:
    """Everyone's outings in the split games, or in one player's, each with its player's id."""
    if not (game_of := games.split_ids(tx)):
        return []
    which = _in_split_games()
    if with_player is not None:
        own = select(Result.session_id).where(Result.player_id == with_player, IN_A_SPLIT_GAME)
        theirs = {game_of[session] for session in tx.scalars(own)}
        parts = Session.id.in_([part for part, game in game_of.items() if game in theirs])
        which = tuple_(Result.date, Result.session_id).in_(
            select(Session.date, Session.id).where(parts)
        )
    playing = select(Session.id).where(Session.status.in_(UNFINISHED))
    unfinished = {game_of.get(session) for session in tx.scalars(playing)}
    rows: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in _rows(tx, which):
        rows[game_of[row.session_id]][row.player_id].append(row)
    return [
        (player, _outing(own, None if game in unfinished else _place(own, everyone), everyone))
        for game, everyone in rows.items()
        for player, own in everyone.items()
    ]


def repeats(tx: Transaction, *which: ColumnElement[bool]) -> Counter[int]:
    """For each player, how many of these results only continue a game that is counted already."""
    if not (game_of := games.split_ids(tx)):
        return Counter()
    query = select(Result.player_id, Result.session_id).where(_in_split_games(), *which)
    played = [(player, game_of[session]) for player, session in tx.connection().execute(query)]
    return Counter(player for player, _game in played) - Counter(p for p, _game in set(played))


def _in_split_games() -> ColumnElement[bool]:
    """The results' index starts with the date, so the dates are named too."""
    return IN_A_SPLIT_GAME & Result.date.in_(select(Session.date).where(Session.id.in_(_PARTS)))


def _rows(tx: Transaction, *which: ColumnElement[bool]) -> Sequence[Any]:
    query = select(Result.__table__).where(*which)
    return tx.execute(query.order_by(*PLAYED_ORDER)).all()


def _against_par(rows: Sequence[Any]) -> Fraction:
    over = sum(row.points + row.penalty - par(row.table_size, row.rounds) for row in rows)
    return Fraction(over, sum(row.rounds for row in rows))


def _place(own: Sequence[Any], everyone: Mapping[int, Sequence[Any]]) -> int:
    return 1 + sum(_against_par(other) < _against_par(own) for other in everyone.values())


def _outing(
    rows: Sequence[Any], place: int | None, everyone: Mapping[int, Sequence[Any]] | None = None
) -> Outing:
    first, rounds = rows[0], sum(row.rounds for row in rows)
    rating = RatingChange(
        first.rating_before,
        rows[-1].rating,
        max(0.0, sum(row.expected * (row.rounds / rounds) for row in rows)),
        sum(row.points for row in rows) / rounds,
    )
    won = (Fraction(row.weight_top, row.weight_bottom) for row in rows if row.place == 1)
    return Outing(
        first.session_id,
        first.date,
        len(everyone) if everyone else first.table_size,
        rounds,
        sum(row.points + row.penalty for row in rows),
        place,
        _against_par(rows) * rounds,
        rating,
        min(Fraction(1), sum(won, Fraction())),
        first.turn,
    )
