"""The CPU time that replaying a long history takes, ours against OpenSkill's."""

from collections.abc import Sequence
from itertools import cycle, islice
from time import process_time

from openskill.models import PlackettLuce

from benchmarks.ratings.clubs import Session
from papayoo_league.rules.limits import places
from papayoo_league.rules.rating import NEWCOMER, rate

SESSIONS = 30_000
REPEATS = 3


def seconds(sample: Sequence[Session]) -> tuple[float, float]:
    """Ours and OpenSkill's, each the best of a few turns. The inputs are made off the clock."""
    history = list(islice(cycle(sample), SESSIONS))
    members = 1 + max(max(session.players) for session in sample)
    turns = [(_ours(history, members), _open_skill(history, members)) for _ in range(REPEATS)]
    return min(ours for ours, _ in turns), min(theirs for _, theirs in turns)


def _ours(history: Sequence[Session], members: int) -> float:
    ratings = [NEWCOMER] * members
    results = [(session.players, session.totals, len(session.rounds)) for session in history]
    start = process_time()
    for players, totals, rounds in results:
        changes = rate([ratings[player] for player in players], totals, rounds)
        for player, change in zip(players, changes, strict=True):
            ratings[player] = change.after
    return process_time() - start


def _open_skill(history: Sequence[Session], members: int) -> float:
    model = PlackettLuce()
    teams = [[model.rating()] for _ in range(members)]
    results = [(session.players, list(map(float, places(session.totals)))) for session in history]
    start = process_time()
    for players, ranks in results:
        rated = model.rate([teams[player] for player in players], ranks=ranks)
        for player, team in zip(players, rated, strict=True):
            teams[player] = team
    return process_time() - start
