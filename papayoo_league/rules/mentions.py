"""Finding players' names in free text, however they were spelled."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from papayoo_league.rules.names import name_key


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
