"""Splits a long layout's rows into card tables when they share a date, session and round."""

from itertools import pairwise

from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.reading.entries import When

# A line, a name, and its points or the text in their place. A plain tuple: there may be a million.
Score = tuple[int, str, int | str]


class Seatings:
    """Remembers who sat together in the night's earlier rounds."""

    def __init__(self) -> None:
        self._when: When | None = None
        self._known: set[frozenset[str]] = set()
        self.inferred: list[int] = []  # Lines where nothing but the sums shows a new table.

    def tables_in(self, scores: list[Score], when: When) -> list[list[Score]]:
        """The rows of each round. In doubt they stay together, for the validator to refuse."""
        if len(scores) < 2 * MIN_PLAYERS:
            return [scores]
        if when != self._when:
            self._when, self._known = when, set()
        parts: list[list[Score]] = []
        for run in [scores] if _is_one_round(scores) else _runs(scores):
            if _is_one_round(run):
                self._known.add(_names(run))
            parts += [run] if _names(run) in self._known else self._by_sums(run, when)
        if len(parts[-1]) < MIN_PLAYERS or _has_doubtful_border(parts):
            return [scores]
        return parts

    def _by_sums(self, run: list[Score], when: When) -> list[list[Score]]:
        parts: list[list[Score]] = [[]]
        total = 0
        for row in run:
            whole = total != 0 and total % ROUND_POINTS == 0 and len(parts[-1]) >= MIN_PLAYERS
            if whole and (row[2] != 0 or row[0] > parts[-1][-1][0] + 1):
                parts.append([])
                total = 0
            parts[-1].append(row)
            total += _points([row])
        # Under one label, rows that could be one table are one table.
        if len(parts[-1]) < MIN_PLAYERS or (len(run) <= MAX_PLAYERS and when.label is not None):
            return [run]
        self.inferred += [part[0][0] for part in parts[1:]]
        return parts


def _runs(scores: list[Score]) -> list[list[Score]]:
    """Cut where a name comes again, or where other rounds' rows come between."""
    runs: list[list[Score]] = [[]]
    seen: set[str] = set()
    for row in scores:
        run = runs[-1]
        if len(run) >= MIN_PLAYERS and (row[1] in seen or row[0] - run[-1][0] > MIN_PLAYERS):
            # The name that comes again need not be the first of its table.
            end = _end_of_whole_rounds(run) if row[0] - run[-1][0] == 1 else len(run)
            runs[-1:] = [run[:end], run[end:]]
            seen = set(_names(runs[-1]))
        runs[-1].append(row)
        seen.add(row[1])
    return runs


def _end_of_whole_rounds(run: list[Score]) -> int:
    ends = range(len(run), max(MIN_PLAYERS, len(run) - MAX_PLAYERS) - 1, -1)
    return next((end for end in ends if _points(run[:end]) % ROUND_POINTS == 0), len(run))


def _has_doubtful_border(parts: list[list[Score]]) -> bool:
    """Someone with 0 on the last row of one table could be the first of the next."""
    seatings = [_names(part) for part in parts]
    for index, (before, after) in enumerate(pairwise(parts)):
        line, _name, points = before[-1]
        neighbours = seatings[max(0, index - 1) : index] + seatings[index + 1 : index + 2]
        if points == 0 and after[0][0] == line + 1 and seatings[index] not in neighbours:
            return True
    return False


def _names(scores: list[Score]) -> frozenset[str]:
    return frozenset(row[1] for row in scores)


def _points(scores: list[Score]) -> int:
    return sum(row[2] for row in scores if isinstance(row[2], int))


def _is_one_round(scores: list[Score]) -> bool:
    return abs(_points(scores)) == ROUND_POINTS
