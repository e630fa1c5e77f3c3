"""What a table's scores stand for: rounds, running totals or whole sessions, and their sign."""

from itertools import groupby, pairwise

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.table import ROUND_POINTS

from .entries import Entry, Scores, sums_of
from .report import Report
from .season_totals import undo_season_totals

_MORE_THAN_A_ROUND = 1.5 * ROUND_POINTS  # Further off than a miscount.


def drop_unplayed(scores: Scores, report: Report) -> bool:
    """Leave out rounds filled in beforehand with 0 for all. False if nothing else was played."""
    kept, opens = [], False
    for entry in scores.entries:
        if any(entry.points) or entry.is_total or entry.fault or entry.marks.annulled:
            if opens and entry.opens is False:
                entry.opens = True
            kept.append(entry)
            opens = False
        else:
            opens = opens or bool(entry.opens)
            note_unplayed(entry, report)
    scores.entries = kept
    return bool(scores.played)


def note_unplayed(entry: Entry, report: Report) -> None:
    pattern = _("Rounds in which nobody took a point were taken as not played: {items}.")
    report.note_item(pattern, f"{entry.place} ({entry.column})" if entry.column else entry.place)


def interpret(scores: Scores, season_totals: bool | None) -> None:
    """Make points positive, and tell final totals and unlabelled total rows from rounds."""
    played = scores.played
    if 2 * sum(sum(entry.points) < 0 for entry in played) > sum(any(e.points) for e in played):
        scores.notes.append(_("The scores are written as negatives, and were read as points."))
        for entry in played:
            if (points := max(entry.points, default=0)) > 0:
                name = entry.names[entry.points.index(points)]
                message = _("{name} has {points}, where the other scores are written as negatives.")
                detail = message.format(name=name, points=points)
                entry.blame(Refusal("invalid_score", detail, player=name))
            entry.points = tuple([-points for points in entry.points])
    _find_unlabelled_totals(scores)
    played = scores.played
    if not scores.numbered:
        _interpret_unnumbered(played, scores.stated_running)
        played[0].opens = True if played[0].number is None else played[0].opens
        undo_season_totals(scores, season_totals)
        return
    for entry in played:
        if entry.number is None and not entry.marks.annulled:
            entry.bare = entry.marks.rounds is not None or _is_several_rounds(entry)
        elif entry.setup and entry.marks.rounds:
            entry.bare = True


def _is_several_rounds(entry: Entry) -> bool:
    total = sum(entry.points)
    return total > ROUND_POINTS and total % ROUND_POINTS == 0


def _table_of(entry: Entry) -> tuple[object, ...]:
    return (entry.when, frozenset(entry.names))


def _find_unlabelled_totals(scores: Scores) -> None:
    """A row with no number that adds up the rounds above it is their total, right or wrong."""
    rounds = 0
    previous: Entry | None = None
    for entry in scores.entries:
        total = sum(entry.points)
        if entry.is_total:
            rounds = 0
        elif entry.number is None and entry.marks.rounds is None and total > _MORE_THAN_A_ROUND:
            if previous and _table_of(entry) == _table_of(previous):
                after_numbers = scores.numbered and previous.number is not None
                entry.is_total = after_numbers or round(total / ROUND_POINTS) == rounds
            rounds = 0
        else:
            goes_on = previous and entry.number is None and _table_of(previous) == _table_of(entry)
            rounds = rounds + 1 if goes_on else 1
            previous = entry
    *above, last = scores.played
    if len(above) > 1 and last.number is None and last.marks.rounds is None:
        last.is_total = last.when == above[-1].when and sums_of([last]) == sums_of(above)


def _interpret_unnumbered(played: list[Entry], running: bool | None) -> None:
    large = sum(sum(entry.points) > _MORE_THAN_A_ROUND for entry in played)
    if not large:
        return
    runs = [list(run) for _table, run in groupby(played, _table_of)]
    steps = sum(map(_rising_steps, runs))
    if (2 * steps > large) if running is None else (running and steps):
        for entry in played:
            entry.number = max(1, round(sum(entry.points) / ROUND_POINTS))
        return
    for run in runs:
        for entry in run:
            if 2 * large >= len(played) or (len(run) == 1 and _is_several_rounds(entry)):
                entry.bare, entry.number = True, None


def _rising_steps(run: list[Entry]) -> int:
    """How many rows look like running totals: from 250, each 250 more, with nobody going down."""
    if sum(run[0].points) > _MORE_THAN_A_ROUND:
        return 0
    return sum(
        sum(after.points) - sum(before.points) == ROUND_POINTS
        and all(old <= new for old, new in zip(before.points, after.points, strict=True))
        for before, after in pairwise(run)
    )
