"""Finding names: a name's look-alikes among many, and players' names in free text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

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


def without_names(
    names: Iterable[str], stand_in: str, keep: Iterable[str] = ()
) -> Callable[[str], str]:
    """A function that replaces `names` in a text.

    The longest name wins, so with "Marie L." in `keep`, removing "Marie" leaves her alone.
    """
    kept = {name_key(name) for name in keep}
    removed = {name_key(name) for name in names} - kept
    starts = {key[:length] for key in removed | kept for length in range(1, len(key) + 1)}

    def longest_name(text: str, start: int) -> tuple[int, str]:
        found = (start + 1, "")
        for end in range(start + 1, len(text) + 1):
            key = name_key(text[start:end])
            if key not in starts:
                break
            if (key in removed or key in kept) and key != found[1] and _is_break(text, end):
                found = (end, key)
        return found

    @cache
    def scrub(text: str) -> str:
        pieces, start = [], 0
        while start < len(text):
            end, key = longest_name(text, start) if _is_break(text, start) else (start + 1, "")
            pieces.append(stand_in if key in removed else text[start:end])
            start = end
        return "".join(pieces)

    return scrub


def _is_break(text: str, index: int) -> bool:
    """Whether a word may end before `index`. Chinese and Japanese put no spaces between words."""
    if index in (0, len(text)):
        return True
    pair = text[index - 1 : index + 1]
    within_word = pair.isalpha() or pair.isdigit()
    return not within_word or any(unicodedata.east_asian_width(c) == "W" for c in pair)
