"""Session totals that go on adding up from one session to the next."""

from collections.abc import Sequence

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.table import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS

from .entries import Entry, Scores
from .report import Fault, Place, some

# Sessions do get longer now and then with nobody's total going down, but not time after time.
_ROWS_OF_PROOF = 5
_LONG_SESSION = 8 * ROUND_POINTS
# Taking no points is common over so few rounds, and rare over more.
_SHORT_SESSION = 2 * ROUND_POINTS

Run = list[tuple[Entry, dict[str, int]]]
"""Rows from one fresh start to the next, each with its players' rise."""


def undo_season_totals(scores: Scores) -> None:
    """Turn totals so far into each session's own, or say that they may be totals so far."""
    played = [entry for entry in scores.entries if not entry.is_total]
    if len(played) < 2 or not all(entry.bare for entry in played):
        return
    if scores.stated_running:
        # The latest may come first. The right way up has the fewest fresh starts.
        _keep_rises(scores, min(_runs(played), _runs(played[::-1]), key=len))
        return
    if scores.stated_running is False or any(entry.marks.rounds for entry in played):
        return
    for rows in (played, played[::-1]):
        runs = _runs(rows)
        later = [(entry, rise) for run in runs for entry, rise in run[1:]]
        steps = sum(_is_step(entry, rise) for entry, rise in later)
        unchanged = sum(not any(rise.values()) for _entry, rise in later)
        if 2 * steps <= len(rows) - 1 - unchanged:
            continue
        if any(_is_proof(run, announced=scores.running or scores.summary) for run in runs):
            _keep_rises(scores, runs)
        else:
            message = _(
                "The totals under {place} were read as separate sessions, but may be running "
                "totals. If they are, write “Running totals” in a title above them."
            )
            scores.notes.append(message.format(place=scores.place))
        return


def _runs(rows: Sequence[Entry]) -> list[Run]:
    runs: list[Run] = []
    so_far: dict[str, int] = {}
    for entry in rows:
        totals = dict(zip(entry.names, entry.points, strict=True))
        rise = {name: points - so_far.get(name, 0) for name, points in totals.items()}
        if not runs or (sum(rise.values()) <= 0 and any(rise.values()) and not entry.fault):
            runs.append([])
            so_far, rise = {}, totals
        runs[-1].append((entry, rise))
        so_far.update(totals)
    return runs


def _is_step(entry: Entry, rise: dict[str, int]) -> bool:
    """Whole rounds were added to earlier totals, and nobody went down."""
    total = sum(rise.values())
    return 0 < total < sum(entry.points) and total % ROUND_POINTS == 0 and min(rise.values()) >= 0


def _is_proof(run: Run, *, announced: bool) -> bool:
    rows = 1 + sum(_is_step(entry, rise) for entry, rise in run[1:])
    first, last = sum(run[0][0].points), sum(run[-1][0].points)
    if announced:
        return rows > 2 or (rows == 2 and 2 * last >= 3 * first)
    steady = last == rows * first
    return rows >= _ROWS_OF_PROOF or (rows > 2 and (steady or last > max(_LONG_SESSION, 2 * first)))


def _keep_rises(scores: Scores, runs: list[Run]) -> None:
    scores.notes.append(_("The totals are running totals: each session is the rise from the last."))
    still = [(entry, rise) for run in runs for entry, rise in run if not all(rise.values())]
    fixed_table = 2 * len(still) <= sum(map(len, runs))
    absent, scoreless = [], []
    for run in runs:
        unsure = False
        for entry, rise in run:
            place = Place(scores.place.sheet, entry.line)
            after_fault, unsure = unsure, entry.fault is not None
            if after_fault and not unsure:
                entry.fault = Fault(place, after_faulty_round(), entry.column)
            if entry.fault:
                continue
            seated = _seated(rise, fixed_table=fixed_table)
            entry.names, entry.points = tuple(seated), tuple(seated.values())
            if len(seated) < len(rise):
                absent.append(place)
            elif not all(entry.points):
                scoreless.append(place)
    scores.entries = [entry for entry in scores.entries if entry.names]
    if absent:
        message = _("A player whose running total did not move was taken to be absent: {items}.")
        scores.notes.append(message.format(items=some(absent)))
    if scoreless:
        message = _("A player whose running total did not move was given 0 points: {items}.")
        scores.notes.append(message.format(items=some(scoreless)))


def _seated(rise: dict[str, int], *, fixed_table: bool) -> dict[str, int]:
    """A total that stands still is an absence, unless the table needs it or the game was short."""
    moved = {name: points for name, points in rise.items() if points}
    short = fixed_table and sum(rise.values()) <= _SHORT_SESSION
    if moved and len(rise) <= MAX_PLAYERS and (short or len(moved) < MIN_PLAYERS):
        return rise
    return moved


def after_faulty_round() -> Refusal:
    message = _("These running totals follow a faulty round, so this one is unknown too.")
    return Refusal("after_faulty_round", message)
