"""Tune the rivals and the variants for log-loss, on clubs that are never scored.

`python -m benchmarks.ratings.tune` rewrites tuned.json. Run it after changing the simulation.
"""

import json
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from statistics import pstdev
from typing import TypedDict

from benchmarks.ratings.clubs import TUNING_SEEDS, Club, simulate
from benchmarks.ratings.scoring import fitted_chance, log_loss, replay
from benchmarks.ratings.systems import RIVALS, VARIANTS, Entrant, Settings

TUNED = Path(__file__).with_name("tuned.json")
WORTHWHILE_GAIN = 1e-5


class Tuned(TypedDict):
    rating: Settings
    forecast: Settings


def minimise(
    loss: Callable[[Settings], float], best: Settings, factors: Sequence[float]
) -> tuple[float, Settings]:
    """Multiply or divide one setting at a time, by ever finer factors, while that helps."""
    known: dict[tuple[float, ...], float] = {}

    def measure(settings: Settings) -> float:
        key = tuple(round(value, 6) for value in settings.values())
        if key not in known:
            known[key] = loss(settings)
        return known[key]

    for factor in factors:
        improving = True
        while improving:
            improving = False
            for name, step in product(best, [factor, 1 / factor]):
                trial = {**best, name: best[name] * step}
                if measure(trial) < measure(best) - WORTHWHILE_GAIN:
                    best, improving = trial, True
    return measure(best), best


def tune(entrant: Entrant, clubs: Sequence[Club]) -> Tuned:
    def fit_forecast(rating: Settings) -> tuple[float, Settings]:
        pairs = [pair for club in clubs for pair in replay(entrant.make(**rating), club).pairs]
        spread = pstdev(pair.player.value - pair.rival.value for pair in pairs)
        guess = {"luck": 1.5 * spread, "crowding": 1.0, "settling": 1.0, "doubt": 1.0}
        return minimise(lambda s: log_loss(pairs, fitted_chance(**s)), guess, [1.6, 1.2, 1.05])

    _, rating = minimise(lambda s: fit_forecast(s)[0], entrant.first_guess, [2.0, 2**0.5])
    return Tuned(rating=_rounded(rating), forecast=_rounded(fit_forecast(rating)[1]))


def _rounded(settings: Settings) -> Settings:
    return {name: round(value, 3) for name, value in settings.items()}


def main() -> None:
    clubs = [simulate(seed) for seed in TUNING_SEEDS]
    tuned = {}
    for name, entrant in (RIVALS | VARIANTS).items():
        tuned[name] = tune(entrant, clubs)
        print(name, tuned[name], flush=True)
    TUNED.write_text(json.dumps(tuned, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
