"""What a table's figures stand for: rounds, running totals or whole sessions, and their sign."""

from itertools import groupby, pairwise

from papayoo_league.i18n import _
from papayoo_league.rules.table import ROUND_POINTS

from .entries import Entry, Scores


def interpret(scores: Scores) -> None:
    """Make points positive, and tell bare totals and unlabelled total rows from rounds."""
    played = [entry for entry in scores.entries if not entry.is_total]
    if 2 * sum(sum(entry.points) < 0 for entry in played) > sum(any(e.points) for e in played):
        scores.notes.append(_("The scores are written as negatives, and were read as points."))
        for entry in played:
            entry.points = tuple([-points for points in entry.points])
    _find_unlabelled_totals(scores)
    played = [entry for entry in scores.entries if not entry.is_total]
    if not scores.numbered:
        _interpret_unnumbered(played)
        played[0].opens = True if played[0].number is None else played[0].opens
        return
    for entry in played:
        if entry.number is None and not entry.marks.annulled:
            entry.bare = entry.marks.rounds is not None or _is_several_rounds(entry)


def _is_several_rounds(entry: Entry) -> bool:
    total = sum(entry.points)
    return total > ROUND_POINTS and total % ROUND_POINTS == 0


def _table_of(entry: Entry) -> tuple[object, ...]:
    return (entry.when, frozenset(entry.names))


def _find_unlabelled_totals(scores: Scores) -> None:
    """A row with no number that adds up the rounds above it is their total, right or wrong."""
    rounds = every = 0
    previous: Entry | None = None
    for entry in scores.entries:
        total = sum(entry.points)
        if entry.is_total:
            rounds = 0
        elif entry.number is None and entry.marks.rounds is None and total > 1.5 * ROUND_POINTS:
            same_night = previous is not None and entry.when == previous.when
            counts = (rounds, every) if same_night else ()
            entry.is_total = round(total / ROUND_POINTS) in counts
            if scores.numbered and previous and previous.number and same_night:
                entry.is_total = entry.is_total or _table_of(entry) == _table_of(previous)
            rounds = 0
        else:
            goes_on = previous and previous.names == entry.names and entry.number != 1
            rounds, every = rounds + 1 if goes_on else 1, every + 1
            previous = entry


def _interpret_unnumbered(played: list[Entry]) -> None:
    large = sum(sum(entry.points) > 1.5 * ROUND_POINTS for entry in played)
    if not large:
        return
    runs = [list(run) for _table, run in groupby(played, _table_of)]
    if 2 * sum(map(_rising_steps, runs)) > large:
        for entry in played:
            entry.number = max(1, round(sum(entry.points) / ROUND_POINTS))
        return
    for run in runs:
        for entry in run:
            if 2 * large >= len(played) or (len(run) == 1 and _is_several_rounds(entry)):
                entry.bare, entry.number = True, None


def _rising_steps(run: list[Entry]) -> int:
    """How many rows look like running totals: from 250, each 250 more, with nobody going down."""
    if sum(run[0].points) > 1.5 * ROUND_POINTS:
        return 0
    return sum(
        sum(after.points) - sum(before.points) == ROUND_POINTS
        and all(old <= new for old, new in zip(before.points, after.points, strict=True))
        for before, after in pairwise(run)
    )
