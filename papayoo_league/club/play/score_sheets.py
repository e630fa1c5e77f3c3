"""A session as people see it: seats, rounds, totals, places and rating changes."""

import datetime as dt
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Any

from sqlalchemy import select

from papayoo_league.club.play import games
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.table import cards_to_pass, places
from papayoo_league.storage.models import Result, Round, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class RatingChange:
    """`expected` and `taken` are points a round: their gap is what moved the rating."""

    before: float
    after: float
    expected: float
    taken: float

    @property
    def change(self) -> float:
        return self.after - self.before


@dataclass(frozen=True)
class SeatLine:
    """`total` includes `penalty`. There is no place until a round counts."""

    player_id: int
    name: str
    total: int
    penalty: int
    place: int | None
    inferred: bool
    rating: RatingChange | None


@dataclass(frozen=True)
class RoundLine:
    """Lists are in seat order. `inferred` names the player who took the rest."""

    number: int
    dealer: str
    papayoo: str | None
    points: Sequence[int] | None
    inferred: str | None
    cards: Sequence[Sequence[str] | None] | None
    tricks: Sequence[Sequence[str]] | None

    @property
    def annulled(self) -> bool:
        return self.points is None


@dataclass(frozen=True)
class PenaltyLine:
    id: int
    player_id: int
    name: str
    points: int
    reason: str


@dataclass(frozen=True)
class ScoreSheet:
    id: int
    date: dt.date
    status: Status
    friendly: bool
    planned_rounds: int | None
    until: int | None
    rounds_played: int
    totals_only: bool
    weight: Fraction
    next_dealer: str | None
    cards_to_pass: int
    continues_id: int | None
    tournament_id: int | None
    rotation: int | None
    table: int | None
    seats: tuple[SeatLine, ...]
    rounds: tuple[RoundLine, ...]
    penalties: tuple[PenaltyLine, ...]
    final: bool = False

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def leaders(self) -> list[SeatLine]:
        return [seat for seat in self.seats if seat.place == 1]

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def fingerprint(self) -> str:
        """A short text that differs whenever the sheet would look different."""
        seats = [(seat.player_id, seat.name, seat.total) for seat in self.seats]
        seen = (self.id, self.status, self.planned_rounds, self.until, seats, self.rounds)
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def of(tx: Transaction, session: Session) -> ScoreSheet:
    return of_all(tx, [session])[0]


def of_all(tx: Transaction, sessions: Sequence[Session]) -> list[ScoreSheet]:
    if not sessions:
        return []
    dates = [session.date for session in sessions]
    ids = [session.id for session in sessions]
    query = select(Result.__table__).where(
        Result.date.between(min(dates), max(dates)), Result.session_id.between(min(ids), max(ids))
    )
    changes: dict[int, dict[int, RatingChange]] = defaultdict(dict)
    for row in tx.execute(query):
        changes[row.session_id][row.player_id] = rating_change(row)
    return [_sheet(session, changes[session.id]) for session in sessions]


def rating_change(result: Any) -> RatingChange:
    """From a row of the results table."""
    taken = result.points / result.rounds
    return RatingChange(result.rating_before, result.rating, max(0.0, result.expected), taken)


def _sheet(session: Session, changes: dict[int, RatingChange]) -> ScoreSheet:
    names, so_far, rotation = session.names, session.progress, session.rotation
    name_of = {player.id: player.name for player in session.players}
    penalties = [
        sum(penalty.points for penalty in session.penalties if penalty.player_id == player_id)
        for player_id in name_of
    ]
    totals = [points + extra for points, extra in zip(so_far.totals, penalties, strict=True)]
    return ScoreSheet(
        id=session.id,
        date=session.date,
        status=Status(session.status),
        friendly=session.friendly,
        planned_rounds=session.planned_rounds,
        until=session.until,
        rounds_played=so_far.dealt,
        totals_only=session.bare_totals is not None,
        weight=session.length.weight(so_far),
        next_dealer=names[session.next_dealer] if session.status in UNFINISHED else None,
        cards_to_pass=cards_to_pass(len(names)),
        continues_id=session.continues_id,
        tournament_id=rotation.tournament_id if rotation else None,
        rotation=rotation.number if rotation else None,
        table=session.table_number,
        final=bool(rotation and rotation.final),
        seats=tuple(
            SeatLine(
                player.id,
                player.name,
                totals[seat],
                penalties[seat],
                place if so_far.counted else None,
                seat == session.inferred_seat,
                changes.get(player.id),
            )
            for seat, (player, place) in enumerate(
                zip(session.players, places(totals), strict=True)
            )
        ),
        rounds=tuple(_round_line(played, names) for played in session.rounds),
        penalties=tuple(
            PenaltyLine(p.id, p.player_id, name_of[p.player_id], p.points, p.reason)
            for p in session.penalties
        ),
    )


def _round_line(played: Round, names: Sequence[str]) -> RoundLine:
    inferred = None if played.inferred_seat is None else names[played.inferred_seat]
    return RoundLine(
        played.number,
        names[played.dealer],
        played.die,
        played.points,
        inferred,
        played.piles,
        played.tricks,
    )


@dataclass(frozen=True)
class Earlier:
    """The game before this session: who has come and gone, and everyone's total until then."""

    joined: Sequence[str]
    left: Sequence[str]
    rounds: int
    totals: Sequence[tuple[str, int]]
    whole: Sequence[tuple[str, int]]
    """With this session's points, for those who sat through every part. The lowest comes first."""


def earlier(tx: Transaction, session: Session) -> Earlier | None:
    if not (before := games.earlier(tx, session)):
        return None
    parts = [p for p in games.parts(tx, session) if p.id < session.id and p.status != Status.VOID]
    totals: Counter[str] = Counter()
    *sheets, own = of_all(tx, [*parts, session])
    for sheet in sheets:
        totals.update({seat.name: seat.total for seat in sheet.seats})
    stayed = [seat for seat in own.seats if all(seat.name in one.names for one in sheets)]
    whole = [(seat.name, totals[seat.name] + seat.total) for seat in stayed if seat.place]
    return Earlier(
        [name for name in session.names if name not in before.names],
        [name for name in before.names if name not in session.names],
        sum(part.progress.dealt for part in parts),
        list(totals.items()),
        sorted(whole, key=itemgetter(1)) if sheets and own.status != Status.VOID else [],
    )
