"""One player's statistics: games, rating over time, form, best and worst, and head-to-head."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from papayoo_league.club import lookup
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import players, roster
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import entries
from papayoo_league.club.play.score_sheets import RatingChange, rating_change
from papayoo_league.club.results import members
from papayoo_league.club.results.members import PlayersLeague
from papayoo_league.rules.rating import Rating
from papayoo_league.rules.scoring import PARTS, lead
from papayoo_league.storage.models import League, Result, Round, Seat
from papayoo_league.storage.results_table import PLAYED_ORDER
from papayoo_league.storage.transaction import Transaction

FORM_SESSIONS = 5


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


def _outings_of(tx: Transaction, player_id: int) -> list[Outing]:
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


@dataclass(frozen=True)
class Rivalry:
    """How the finished games with one opponent ended, over the rounds that they shared."""

    player_id: Annotated[int, "The opponent"]
    name: Annotated[str, "The opponent's name"]
    ahead: Annotated[int, "Those ended with fewer points than the opponent"]
    level: Annotated[int, "Those ended level"]
    behind: Annotated[int, "Those ended with more points"]

    @property
    def sessions(self) -> Annotated[int, "Finished sessions in which they shared rounds"]:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Share:
    """`count` rounds out of the `known` ones, for which the records can tell."""

    count: Annotated[int, "The rounds in which it happened"]
    known: Annotated[int, "The rounds for which the records can tell"]

    @property
    def share(self) -> Annotated[float | None, "From 0 to 1", {"decimals": 4}]:
        return self.count / self.known if self.known else None


@dataclass(frozen=True)
class Profile:
    player: PlayerCard
    rating: Rating | None
    sessions: int
    wins: int
    rounds: int
    points: int
    against_par: Fraction | None
    zeros: Share
    papayoos: Share
    best_session: Outing | None
    worst_session: Outing | None
    outings: tuple[Outing, ...]
    form: tuple[Outing, ...]
    head_to_head: tuple[Rivalry, ...]
    league: PlayersLeague | None


def profile(tx: Transaction, ref: PlayerRef, league: Ref | None = None) -> Profile:
    """With their side of that league, or else of the current one."""
    player = roster.get(tx, ref)
    season = lookup.current_league(tx) if league is None else lookup.competition(tx, League, league)
    own = select(Result.rating, Result.variance).where(Result.player_id == player.id)
    latest = tx.execute(own.order_by(Result.date.desc(), Result.turn.desc()).limit(1)).first()
    outings = tuple(_outings_of(tx, player.id))
    finished = [one for one in outings if one.finished]
    sums = select(
        func.count().filter(Result.win),
        func.coalesce(func.sum(Result.points + Result.penalty), 0),
        func.coalesce(func.sum(Result.par), 0),
    )
    wins, points, par = tx.execute(sums.where(Result.player_id == player.id)).one()
    rounds = sum(one.rounds for one in outings)
    zeros, papayoos = _round_shares(tx, player.id)
    return Profile(
        player=players.card(tx, player),
        rating=Rating(latest.rating, latest.variance, rounds) if latest and rounds else None,
        sessions=len(outings),
        wins=wins,
        rounds=rounds,
        points=points,
        against_par=Fraction(points * PARTS - par, rounds * PARTS) if rounds else None,
        zeros=zeros,
        papayoos=papayoos,
        best_session=min(finished, key=lambda one: one.against_par, default=None),
        worst_session=max(finished, key=lambda one: one.against_par, default=None),
        outings=outings,
        form=outings[-FORM_SESSIONS:],
        head_to_head=_head_to_head(tx, player.id),
        league=members.of(tx, season, player.id) if season else None,
    )


def _round_shares(tx: Transaction, player_id: int) -> tuple[Share, Share]:
    """Rounds at zero, and Papayoos taken. Totals tell neither; only cards tell the second."""
    query = (
        select(Seat.position, Round.seats, Round.points, Round.die, Round.piles)
        .select_from(Result)
        .join(Seat, (Seat.player_id == Result.player_id) & (Seat.session_id == Result.session_id))
        .join(Round, Round.session_id == Result.session_id)
        .where(Result.player_id == player_id, Round.totals_of.is_(None))
    )
    zeros, papayoos = [], []
    for position, seats, points, die, piles in tx.connection().execute(query):
        if not (points and position in seats):
            continue
        seat = seats.index(position)
        zeros.append(points[seat] == 0)
        if piles and (taker := entries.papayoo_seat(points, die, piles)) is not None:
            papayoos.append(taker == seat)
    return Share(sum(zeros), len(zeros)), Share(sum(papayoos), len(papayoos))


def _head_to_head(tx: Transaction, player_id: int) -> tuple[Rivalry, ...]:
    other, taken = aliased(Result), Result.points + Result.penalty
    query = (
        select(other.player_id, taken, Result.runs, other.points + other.penalty, other.runs)
        .select_from(Result)
        .join(other, (other.date == Result.date) & (other.session_id == Result.session_id))
        .where(Result.player_id == player_id, other.player_id != player_id, Result.finished)
    )
    endings: Counter[tuple[int, int]] = Counter()
    for opponent, points, runs, their_points, their_runs in tx.connection().execute(query):
        if (ahead := lead(points, runs, their_points, their_runs)) is not None:
            endings[opponent, (ahead > 0) - (ahead < 0)] += 1
    names = roster.all_names(tx)
    rivalries = [
        Rivalry(p, names[p], endings[p, 1], endings[p, 0], endings[p, -1])
        for p in {opponent for opponent, _ending in endings}
    ]
    return tuple(sorted(rivalries, key=lambda rivalry: (-rivalry.sessions, rivalry.name)))
