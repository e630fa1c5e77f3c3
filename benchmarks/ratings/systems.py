"""The rating systems compared, behind one interface."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import trueskill
from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull

from benchmarks.ratings.clubs import Session
from papayoo_league.rules.limits import ROUND_POINTS, places
from papayoo_league.rules.rating import DRIFT_PER_ROUND, NEWCOMER, Rating, rate

Settings = dict[str, float]


class System(Protocol):
    def rating(self, player: int, night: int) -> Rating: ...

    def learn(self, session: Session) -> None: ...


class Ours:
    def __init__(self) -> None:
        self.ratings: dict[int, Rating] = {}

    def rating(self, player: int, night: int) -> Rating:
        return self.ratings.get(player, NEWCOMER)

    def learn(self, session: Session) -> None:
        before = [self.rating(player, session.night) for player in session.players]
        changes = rate(before, session.totals, len(session.rounds))
        for player, change in zip(session.players, changes, strict=True):
            self.ratings[player] = change.after


@dataclass
class Variant:
    """Our formula with other constants, another start, or the points reshaped first."""

    uncertainty: float
    drift: float
    late_start_gap: float = 0.0
    reshape: Callable[[Session], list[int]] = lambda session: session.totals

    def __post_init__(self) -> None:
        self.ratings: dict[int, Rating] = {}

    def rating(self, player: int, night: int) -> Rating:
        # Lowering the founders too would only shift the whole scale.
        start = NEWCOMER.value - (self.late_start_gap if night else 0.0)
        return self.ratings.get(player) or Rating(start, self.uncertainty**2)

    def learn(self, session: Session) -> None:
        rounds = len(session.rounds)
        before = [self.rating(player, session.night) for player in session.players]
        changes = rate(before, self.reshape(session), rounds)
        for player, (after, _) in zip(session.players, changes, strict=True):
            variance = after.variance + (self.drift - DRIFT_PER_ROUND) * rounds
            self.ratings[player] = after._replace(variance=variance)


def _root_shares(points: Sequence[int]) -> list[float]:
    roots: list[float] = [taken**0.5 for taken in points]
    return [ROUND_POINTS * root / sum(roots) for root in roots]


def root_of_rounds(session: Session) -> list[int]:
    return [round(sum(seat)) for seat in zip(*map(_root_shares, session.rounds), strict=True)]


def root_of_totals(session: Session) -> list[int]:
    return [round(share * len(session.rounds)) for share in _root_shares(session.totals)]


def _results(session: Session, by_round: bool) -> Sequence[Sequence[int]]:
    return session.rounds if by_round else [session.totals]


class Elo:
    """Every pair at the table is one game."""

    def __init__(self, k: float, by_round: bool = False) -> None:
        self.k, self.by_round = k, by_round
        self.values: dict[int, float] = defaultdict(float)

    def rating(self, player: int, night: int) -> Rating:
        return Rating(self.values[player], 0.0)

    def learn(self, session: Session) -> None:
        for points in _results(session, self.by_round):
            seats = list(zip([self.values[p] for p in session.players], points, strict=True))
            for player, (value, taken) in zip(session.players, seats, strict=True):
                surprise = sum(
                    ahead(taken, theirs) - 1 / (1 + 10 ** ((rival - value) / 400))
                    for rival, theirs in seats
                )
                self.values[player] += self.k * surprise / (len(seats) - 1)


def ahead(taken: int, theirs: int) -> float:
    return 0.5 if taken == theirs else float(taken < theirs)


class _Library:
    """TrueSkill and OpenSkill are called alike: teams of one, and their places."""

    def __init__(self, model: Any, newcomer: Callable[[], Any], by_round: bool) -> None:
        self.model, self.by_round = model, by_round
        self.ratings: dict[int, Any] = defaultdict(newcomer)

    def rating(self, player: int, night: int) -> Rating:
        # The mean, which predicts better than the cautious figure meant for leaderboards.
        return Rating(self.ratings[player].mu, self.ratings[player].sigma ** 2)

    def learn(self, session: Session) -> None:
        for points in _results(session, self.by_round):
            teams = [[self.ratings[player]] for player in session.players]
            rated = self.model.rate(teams, ranks=places(list(points)))
            for player, (rating,) in zip(session.players, rated, strict=True):
                self.ratings[player] = rating


def true_skill(beta: float, tau: float, draws: float, by_round: bool = False) -> System:
    model = trueskill.TrueSkill(beta=beta, tau=tau, draw_probability=draws)
    return _Library(model, model.create_rating, by_round)


def open_skill(kind: Any, beta: float, tau: float, by_round: bool = False) -> System:
    model = kind(beta=beta, tau=tau)
    return _Library(model, model.rating, by_round)


@dataclass(frozen=True)
class Entrant:
    make: Callable[..., System]
    first_guess: Settings  # Tuning starts here, and moves each of these.


_LIBRARY = {"beta": 16.0, "tau": 0.5}
_CONSTANTS = {"uncertainty": 100.0, "drift": 5.0}
_LOWER = {**_CONSTANTS, "late_start_gap": 40.0}

RIVALS = {
    "Elo, by session": Entrant(Elo, {"k": 32.0}),
    "TrueSkill, by session": Entrant(partial(true_skill, draws=0.01), _LIBRARY),
    "OpenSkill Plackett-Luce, by session": Entrant(partial(open_skill, PlackettLuce), _LIBRARY),
    "OpenSkill Bradley-Terry, by session": Entrant(partial(open_skill, BradleyTerryFull), _LIBRARY),
    "OpenSkill Thurstone-Mosteller, by session": Entrant(
        partial(open_skill, ThurstoneMostellerFull), _LIBRARY
    ),
    "Elo, by round": Entrant(partial(Elo, by_round=True), {"k": 16.0}),
    "TrueSkill, by round": Entrant(
        partial(true_skill, draws=0.15, by_round=True), {"beta": 32.0, "tau": 0.25}
    ),
    "OpenSkill Bradley-Terry, by round": Entrant(
        partial(open_skill, BradleyTerryFull, by_round=True), {"beta": 32.0, "tau": 0.25}
    ),
}
VARIANTS = {
    "Constants retuned": Entrant(Variant, _CONSTANTS),
    "Square root of each round": Entrant(partial(Variant, reshape=root_of_rounds), _CONSTANTS),
    "Square root of the totals": Entrant(partial(Variant, reshape=root_of_totals), _CONSTANTS),
    "Lower start for latecomers": Entrant(Variant, _LOWER),
    "Square root of each round, lower start": Entrant(
        partial(Variant, reshape=root_of_rounds), _LOWER
    ),
}
