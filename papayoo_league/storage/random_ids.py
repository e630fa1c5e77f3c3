"""Random names and numbers that no two copies of a club will draw alike."""

import random

source: random.Random = random.SystemRandom()


def uid() -> str:
    return f"{source.getrandbits(64):016x}"


def stamp() -> str:
    return f"{source.getrandbits(40):010x}"
