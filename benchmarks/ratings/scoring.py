"""Replaying clubs through a system, and scoring what it predicted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import erfc, log, sqrt
from statistics import correlation, fmean, stdev
from typing import NamedTuple

from benchmarks.ratings.clubs import NIGHTS, Club, Session
from benchmarks.ratings.systems import System, ahead
from papayoo_league.rules.rating import Rating

ChanceAhead = Callable[[Rating, Rating, int, int], float]


class Pair(NamedTuple):
    """Two ratings before a session, and whether the first player then finished ahead."""

    player: Rating
    rival: Rating
    players: int
    rounds: int
    outcome: float


@dataclass(frozen=True)
class Replay:
    tables: list[tuple[list[Rating], Session]]  # the ratings before each session
    pairs: list[Pair]
    rank_correlation: float


def replay(system: System, club: Club) -> Replay:
    tables = []
    for session in club.sessions:
        tables.append(([system.rating(p, session.night) for p in session.players], session))
        system.learn(session)
    pairs = [
        Pair(player, rival, len(before), len(session.rounds), ahead(taken, theirs))
        for before, session in tables
        for (player, taken), (rival, theirs) in combinations(
            zip(before, session.totals, strict=True), 2
        )
    ]
    final = [system.rating(player, NIGHTS).value for player in club.final_skills]
    return Replay(tables, pairs, rank_correlation(final, list(club.final_skills.values())))


def fitted_chance(luck: float, crowding: float, settling: float, doubt: float) -> ChanceAhead:
    """A forecast for any system's ratings, which knows the table's size and length as ours does.

    The libraries' own forecasts know neither, and would lose for that reason alone.
    """

    def chance(player: Rating, rival: Rating, players: int, rounds: int) -> float:
        noise = luck**2 * (players / 4) ** crowding * (4 / rounds) ** settling
        variance = 2 * noise + doubt * (player.variance + rival.variance)
        return erfc((rival.value - player.value) / sqrt(2 * variance)) / 2

    return chance


def log_loss(pairs: Sequence[Pair], chance_ahead: ChanceAhead) -> float:
    total = 0.0
    for player, rival, players, rounds, outcome in pairs:
        chance = min(max(chance_ahead(player, rival, players, rounds), 1e-9), 1 - 1e-9)
        total -= outcome * log(chance) + (1 - outcome) * log(1 - chance)
    return total / len(pairs)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, with equal values sharing their mean rank."""
    return correlation(_ranks(first), _ranks(second))


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


class Estimate(NamedTuple):
    mean: float
    error: float


def estimate(by_club: Sequence[float]) -> Estimate:
    """Clubs are independent of each other; the sessions within one are not."""
    return Estimate(fmean(by_club), stdev(by_club) / sqrt(len(by_club)))


def difference(by_club: Sequence[float], baseline: Sequence[float]) -> Estimate:
    return estimate([one - other for one, other in zip(by_club, baseline, strict=True)])
