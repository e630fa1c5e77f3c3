"""Finding a name's look-alikes among many, without comparing it with each of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from papayoo_league.rules.names import look_alike, name_key


class NameIndex:
    """It only rules out names that `look_alike` would, and leaves the last word to it.

    A set of names is an integer with a bit for each, so that one step tests them all.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: list[str] = []
        self._by_key: dict[str, int] = defaultdict(int)
        self._by_letters: dict[str, int] = defaultdict(int)
        self._by_numbers: dict[tuple[str, ...], int] = defaultdict(int)
        self._by_place: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.comparisons = 0
        """How many pairs could not be ruled out so far."""
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        key, bit = name_key(name), 1 << len(self._names)
        self._names.append(name)
        self._by_key[key] |= bit
        self._by_letters[_letters(key)] |= bit
        self._by_numbers[_numbers(key)] |= bit
        for place, letter in enumerate(key):
            self._by_place[letter][place] |= bit

    def look_alikes(self, name: str) -> list[str]:
        key = name_key(name)
        # Slips and longer forms, then the same words in another order, then short forms.
        possible = self._nearly_holding(key) | self._by_letters.get(_letters(key), 0)
        for end in range(len(key)):
            possible |= self._by_key.get(key[:end], 0)
        if numbers := _numbers(key):
            possible &= self._by_numbers[numbers] | self._by_numbers[()]
        self.comparisons += possible.bit_count()
        return [known for known in self._named(possible) if look_alike(name, known)]

    def _nearly_holding(self, key: str) -> int:
        """The names with all but two of its letters, each within two places of where it is."""
        lacking_none = lacking_one = lacking_two = (1 << len(self._names)) - 1
        for place, letter in enumerate(key):
            at = self._by_place[letter]
            having = at[place - 2] | at[place - 1] | at[place] | at[place + 1] | at[place + 2]
            lacking_two = lacking_two & having | lacking_one
            lacking_one = lacking_one & having | lacking_none
            lacking_none &= having
        return lacking_two

    def _named(self, bits: int) -> Iterator[str]:
        while bits:
            last = bits.bit_length() - 1
            yield self._names[last]
            bits ^= 1 << last


def _letters(key: str) -> str:
    return "".join(sorted(key))


def _numbers(key: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", key))
