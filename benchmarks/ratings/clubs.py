"""Simulated clubs: who comes, who sits with whom, and what they score."""

from dataclasses import dataclass
from random import Random

from benchmarks.ratings.play import play_round
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS, USUAL_ROUNDS

NIGHTS = 25
SESSIONS_A_NIGHT = 2
NEWCOMERS_A_NIGHT = 0.3
USUAL_SKILL, SKILL_SPREAD = 0.6, 0.2
BEGINNERS_GAP = 0.25
NIGHTLY_DRIFT = 0.015

TUNING_SEEDS = range(24)
SCORING_SEEDS = range(1000, 1080)
CALIBRATION_SEEDS = range(3000, 3600)


@dataclass(frozen=True)
class Session:
    night: int
    players: list[int]
    rounds: list[tuple[int, ...]]
    totals: list[int]


@dataclass(frozen=True)
class Club:
    newcomers_are_beginners: bool
    sessions: list[Session]
    final_skills: dict[int, float]  # of everyone who played


@dataclass
class _Member:
    number: int
    talent: float
    attendance: float
    still_to_learn: float
    share_of_par: float = 0.0  # summed over the rounds played
    rounds: int = 0

    @property
    def skill(self) -> float:
        return min(1.0, max(0.0, self.talent - self.still_to_learn))

    @property
    def record(self) -> float:
        return self.share_of_par / self.rounds if self.rounds else 1.0


def simulate(seed: int, spread: float = SKILL_SPREAD) -> Club:
    """Four consecutive seeds give the four kinds of club."""
    rng = Random(seed)
    by_strength, beginners = bool(seed & 1), bool(seed & 2)
    members = [_recruit(number, spread, 0.0, rng) for number in range(rng.randint(12, 28))]
    sessions = []
    for night in range(NIGHTS):
        present = [member for member in members if rng.random() < member.attendance]
        if night and rng.random() < NEWCOMERS_A_NIGHT:
            members.append(_recruit(len(members), spread, BEGINNERS_GAP * beginners, rng))
            present.append(members[-1])
        for member in present:
            member.talent += rng.gauss(0, NIGHTLY_DRIFT)
            member.still_to_learn *= 0.9
        for _ in range(SESSIONS_A_NIGHT):
            sessions += [_play(night, table, rng) for table in _seat(present, by_strength, rng)]
    skills = {member.number: member.skill for member in members if member.rounds}
    return Club(beginners, sessions, skills)


def _recruit(number: int, spread: float, still_to_learn: float, rng: Random) -> _Member:
    talent = rng.gauss(USUAL_SKILL, spread)
    return _Member(number, talent, rng.uniform(0.25, 0.95), still_to_learn)


def _seat(present: list[_Member], by_strength: bool, rng: Random) -> list[list[_Member]]:
    waiting = rng.sample(present, len(present))
    if by_strength:
        # By results so far, which is all that a club can see and favours no rating system.
        waiting.sort(key=lambda member: member.record)
    tables = []
    while len(waiting) >= MIN_PLAYERS:
        size = rng.randint(MIN_PLAYERS, MAX_PLAYERS)
        if size == len(waiting) or size <= len(waiting) - MIN_PLAYERS:
            tables.append(rng.sample(waiting[:size], size))
            waiting = waiting[size:]
    return tables


def _play(night: int, table: list[_Member], rng: Random) -> Session:
    (length,) = rng.choices([USUAL_ROUNDS, len(table), rng.randint(1, 6)], [7, 2, 1])
    skills = [member.skill for member in table]
    rounds = [play_round(skills, number % len(table), rng) for number in range(length)]
    totals = [sum(points) for points in zip(*rounds, strict=True)]
    for member, total in zip(table, totals, strict=True):
        member.share_of_par += total * len(table) / ROUND_POINTS
        member.rounds += length
    return Session(night, [member.number for member in table], rounds, totals)
