"""Random ids and change stamps, which differ between the copies of a club."""

import random

source: random.Random = random.SystemRandom()


def uid() -> str:
    return f"{source.getrandbits(64):016x}"


def stamp() -> str:
    return f"{source.getrandbits(40):010x}"
