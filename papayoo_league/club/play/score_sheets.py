"""A session as people see it: seats, rounds, totals, places and rating changes."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from sqlalchemy import bindparam, select

from papayoo_league.club.access import visibility
from papayoo_league.rules import games
from papayoo_league.rules.limits import MIN_PLAYERS, cards_to_pass
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage import bulk
from papayoo_league.storage.models import Result, Round, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class RatingChange:
    """`expected` and `taken` are points a round: their gap is what moved the rating."""

    before: Annotated[float, "The rating before the session", {"decimals": 1}]
    after: Annotated[float, "The rating after its rounds so far", {"decimals": 1}]
    expected: Annotated[
        float, "The points a round that would have left the rating as it was", {"decimals": 1}
    ]
    taken: Annotated[float, "The points a round that were taken", {"decimals": 1}]

    @property
    def change(self) -> Annotated[float, "The difference", {"decimals": 1}]:
        return self.after - self.before


@dataclass(frozen=True)
class SeatLine:
    """`total` includes `penalty`. There is no place for whoever missed rounds, or has none yet."""

    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    total: Annotated[int, "Points in the whole game so far, penalties included"]
    penalty: Annotated[int, "The part of the total that is penalties"]
    place: Annotated[int | None, "Null for whoever missed rounds. Equal totals share one"]
    inferred: Annotated[bool, "Whether a final total was entered as the rest"]
    rating: Annotated[RatingChange | None, "Null if not rated"]
    rounds: Annotated[int, "The rounds that they sat for, annulled ones left out"]
    seated: Annotated[bool, "Whether they are at the table now, or were at the end"]


@dataclass(frozen=True)
class RoundLine:
    """Round `number`, or the totals of the rounds from there to `last`.

    Lists go by the sheet's seats, with None for whoever was not at the table. `inferred` names the
    player who took the rest.
    """

    number: int
    last: int
    is_totals: bool
    dealer: str
    papayoo: str | None
    points: Sequence[int | None] | None
    inferred: str | None
    cards: Sequence[Sequence[str] | None] | None
    tricks: Sequence[Sequence[str]] | None
    sat: Sequence[int]
    """Its own players, clockwise, as positions among the sheet's seats."""

    @property
    def rounds(self) -> int:
        return self.last - self.number + 1

    @property
    def label(self) -> str:
        return str(self.number) if self.last == self.number else f"{self.number}–{self.last}"

    @property
    def annulled(self) -> bool:
        return self.points is None


@dataclass(frozen=True)
class PenaltyLine:
    id: Annotated[int, "The penalty"]
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    points: Annotated[int, "Added to the player's total, outside the 250"]
    reason: Annotated[str, "Why it was given. Empty for a reader with no token"]


@dataclass(frozen=True)
class ScoreSheet:
    id: int
    date: dt.date
    status: Status
    friendly: bool
    planned_rounds: int | None
    until: int | None
    rounds_played: int
    weight: Fraction
    next_dealer: str | None
    cards_to_pass: int
    tournament_id: int | None
    rotation: int | None
    table: int | None
    seats: tuple[SeatLine, ...]
    lines: tuple[RoundLine, ...]
    penalties: tuple[PenaltyLine, ...]
    tournament: str | None = None
    stage: int | None = None
    hidden: bool = False
    """Whether the curtain has taken its rounds and penalties off it."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def at_table(self) -> list[SeatLine]:
        return [seat for seat in self.seats if seat.seated]

    def seats_in(self, line: RoundLine) -> list[SeatLine]:
        return [self.seats[position] for position in line.sat]

    @property
    def rounds(self) -> tuple[RoundLine, ...]:
        return tuple(line for line in self.lines if not line.is_totals)

    @property
    def totals(self) -> tuple[RoundLine, ...]:
        return tuple(line for line in self.lines if line.is_totals)

    @property
    def totals_only(self) -> bool:
        return bool(self.lines) and not self.rounds

    @property
    def players_changed(self) -> bool:
        """Whether someone has left or joined since the last line."""
        return bool(self.lines) and self.seats_in(self.lines[-1]) != self.at_table

    @property
    def by_place(self) -> list[SeatLine]:
        return sorted(self.seats, key=lambda seat: (seat.place is None, seat.total))

    @property
    def leaders(self) -> list[SeatLine]:
        """While the game goes on, someone who has just left is out of the running."""
        placed = [seat for seat in self.seats if seat.place]
        running = [seat for seat in placed if seat.seated or not self.unfinished] or placed
        return [seat for seat in running if seat.total == min(one.total for one in running)]

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def fingerprint(self) -> str:
        """A short text that differs whenever the sheet would look different."""
        seats = [(seat.player_id, seat.name, seat.total, seat.seated) for seat in self.seats]
        seen = (self.id, self.status, self.planned_rounds, self.until, seats, self.lines)
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


# The results' key begins with the date.
_RATED = select(Result.__table__).where(
    Result.date.in_(bindparam("dates", expanding=True)),
    Result.session_id.in_(bindparam("ids", expanding=True)),
    Result.rounds > 0,
)


def of(tx: Transaction, session: Session) -> ScoreSheet:
    return of_all(tx, [session])[0]


def of_all(tx: Transaction, sessions: Sequence[Session]) -> list[ScoreSheet]:
    """Without those that the reader may not see."""
    sessions = [session for session in sessions if visibility.sees(tx, session)]
    changes: dict[int, dict[int, RatingChange]] = defaultdict(dict)
    tx.flush()
    for some in bulk.in_batches(sessions):
        theirs = {"dates": list({one.date for one in some}), "ids": [one.id for one in some]}
        for row in tx.connection().execute(_RATED, theirs):
            changes[row.session_id][row.player_id] = rating_change(row)
    return [_sheet(tx, session, changes[session.id]) for session in sessions]


def rating_change(result: Any) -> RatingChange:
    """From a row of the results table."""
    taken = result.points / result.rounds
    return RatingChange(result.rating_before, result.rating, max(0.0, result.expected), taken)


def _sheet(tx: Transaction, session: Session, changes: dict[int, RatingChange]) -> ScoreSheet:
    players, so_far, rotation = session.players, session.progress, session.rotation
    name_of = {player.id: player.name for player in players}
    penalties = session.penalty_points
    order, places = session.clockwise, games.places(so_far, penalties)
    lines = tuple(_round_line(session, played, order) for played in session.lines)
    inferred = {line.inferred for line in lines if line.is_totals}
    told = visibility.sees_all(tx)
    is_out = session.status in UNFINISHED
    return ScoreSheet(
        id=session.id,
        date=session.date,
        status=Status(session.status),
        friendly=session.friendly,
        planned_rounds=session.planned_rounds,
        until=session.until,
        rounds_played=so_far.dealt,
        weight=session.length.weight(so_far),
        next_dealer=session.names[session.dealer_among(session.seated)] if is_out else None,
        cards_to_pass=cards_to_pass(max(MIN_PLAYERS, len(session.seated))),
        tournament_id=rotation.tournament_id if rotation else None,
        rotation=rotation.number if rotation else None,
        table=session.table_number,
        tournament=rotation.tournament.name if rotation and rotation.tournament else None,
        stage=rotation.stage if rotation else None,
        hidden=session.date >= (tx.hidden_since or dt.date.max),
        seats=tuple(
            SeatLine(
                players[seat].id,
                players[seat].name,
                so_far.totals[seat] + penalties[seat],
                penalties[seat],
                places[seat],
                players[seat].name in inferred,
                changes.get(players[seat].id),
                so_far.rounds[seat],
                seat in session.seated,
            )
            for seat in order
        ),
        lines=lines,
        penalties=tuple(
            PenaltyLine(p.id, p.player_id, name_of[p.player_id], p.points, p.reason if told else "")
            for p in session.penalties
        ),
    )


def _round_line(session: Session, played: Round, order: Sequence[int]) -> RoundLine:
    names = [player.name for player in session.players_in(played.seats)]
    return RoundLine(
        played.number,
        played.last,
        bool(played.totals_of),
        names[played.dealer],
        played.die,
        played.points and games.spread(played.points, played.seats, order),
        None if played.inferred_seat is None else names[played.inferred_seat],
        played.piles and games.spread(played.piles, played.seats, order),
        played.tricks,
        [order.index(seat) for seat in played.seats],
    )
