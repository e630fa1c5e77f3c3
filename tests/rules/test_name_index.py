"""The index finds what comparing every pair finds."""

from random import Random

import pytest

from papayoo_league.rules.name_index import NameIndex
from papayoo_league.rules.names import look_alike

WORDS = [
    "Al",
    "Ana",
    "Jean-Luc",
    "Éloïse",
    "Marie L.",
    "Guest",
    "Delacroix",
    "Юлия",
    "李明",
    "1",
    "12",
]


def slipped(name, rng):
    at, letter = rng.randrange(len(name)), rng.choice("aeln1")
    start, rest = name[:at], name[at:]
    ways = [
        start + letter + rest,
        start + letter + rest[1:],
        start + rest[1:],
        start + rest[1::-1] + rest[2:],
        start,
        " ".join(reversed(name.split())),
    ]
    return rng.choice(ways).strip(" -") or name


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_comparing_every_pair(seed):
    rng, names = Random(seed), set()
    for _family in range(25):
        family = [" ".join(rng.sample(WORDS, rng.randint(1, 3)))]
        for _member in range(10):
            family.append(slipped(rng.choice(family), rng))
        names.update(family)
    index, pairs = NameIndex(sorted(names)), 0
    for name in names:
        alike = {other for other in names if look_alike(name, other)}
        assert sorted(index.look_alikes(name)) == sorted(alike), name
        pairs += len(alike)
    assert len(names) < pairs < index.comparisons < len(names) ** 2 / 2


def test_numbered_names_are_ruled_out_without_being_compared():
    index = NameIndex(f"Guest {number}" for number in range(1000))
    index.add("Guest")
    assert (index.look_alikes("Guest 1000"), index.comparisons) == (["Guest"], 1)
