"""The time to decide whether totals are possible: typical, and the worst that can be found."""

import random
import time

from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS, tricks_in_round
from papayoo_league.rules.sharing import CARD_POINTS, can_share

SAMPLES = 3000
CLIMBS = 5
STEPS = 400


def milliseconds(totals: list[int]) -> float:
    players = len(totals)
    started = time.process_time()
    can_share(CARD_POINTS, totals, players, tricks_in_round(players))
    return 1000 * (time.process_time() - started)


def random_totals(rng: random.Random, players: int) -> list[int]:
    """Low totals for all but one, since those are the hard cases."""
    ceiling = rng.randint(1, ROUND_POINTS // (players - 1))
    low = [rng.randint(0, ceiling) for _ in range(players - 1)]
    return [*low, ROUND_POINTS - sum(low)]


def climb(rng: random.Random, totals: list[int]) -> tuple[float, list[int]]:
    """Move points between players for as long as that makes the decision slower."""
    worst = milliseconds(totals)
    for _ in range(STEPS):
        giver, taker = rng.sample(range(len(totals)), 2)
        moved = list(totals)
        amount = min(moved[giver], rng.randint(1, 4))
        moved[giver] -= amount
        moved[taker] += amount
        if (cost := milliseconds(moved)) > worst:
            worst, totals = cost, moved
    return min(milliseconds(totals) for _ in range(3)), sorted(totals)


def main() -> None:
    rng = random.Random(1)
    print("| Players | Median ms | Worst ms | Worst totals |\n|---|---|---|---|")
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        samples = [random_totals(rng, players) for _ in range(SAMPLES)]
        timed = sorted((milliseconds(totals), totals) for totals in samples)
        worst, totals = max(climb(rng, start) for _cost, start in timed[-CLIMBS:])
        print(f"| {players} | {timed[SAMPLES // 2][0]:.3f} | {worst:.1f} | {totals} |")


if __name__ == "__main__":
    main()
