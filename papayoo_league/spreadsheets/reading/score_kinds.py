"""Decides whether a table's scores are rounds, running totals or final totals, and their sign."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import notes_on, some
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.reading.entries import Entry, Scores, sums_of
from papayoo_league.spreadsheets.reading.report import Report

_MORE_THAN_A_ROUND = 1.5 * ROUND_POINTS  # Further off than a miscount.

# Sessions do get longer now and then with nobody's total going down, but not time after time.
_ROWS_OF_PROOF = 5
_ROWS_OF_STANDINGS = 3
# Taking no points is common over so few rounds, and rare over more.
_SHORT_SESSION = 2 * ROUND_POINTS

Run = list[tuple[Entry, dict[str, int]]]
"""Rows from one fresh start to the next, each with its players' rise."""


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


def undo_season_totals(scores: Scores, answer: bool | None) -> None:
    """Turn totals so far into each session's own. Where the evidence is thin, leave a question.

    They look like longer sessions, so the evidence is that they keep rising with nobody going down.
    A title that says so, or a `rounds` column with each session's length, counts for more.
    """
    played = scores.played
    if len(played) < 2 or not all(entry.bare for entry in played):
        return
    # The latest may come first. The right way up has the fewest fresh starts.
    ways = _runs(played), _runs(played[::-1])
    if scores.stated_running:
        _keep_rises(scores, min(ways, key=len))
    if scores.stated_running is not None or any(entry.marks.rounds for entry in played):
        return
    rising = next(filter(_mostly_rises, ways), None)
    runs = rising or next(filter(_only_rises, ways), None)
    if runs is None:
        return
    rows = 1 + max(len(_steps(run)) for run in runs)
    is_plain = scores.running or rows >= (_ROWS_OF_STANDINGS if scores.summary else _ROWS_OF_PROOF)
    if not (rising and is_plain):
        scores.stated_running = answer
        scores.doubt = _question(runs) if answer is None else None
    if answer or (rising and is_plain):
        _keep_rises(scores, runs)


def _mostly_rises(runs: list[Run]) -> bool:
    changed = sum(any(rise.values()) for run in runs for _entry, rise in run[1:]) + len(runs) - 1
    return 2 * sum(len(_steps(run)) for run in runs) > changed


def _only_rises(runs: list[Run]) -> bool:
    """Whether some rows add to earlier totals, and none says otherwise: the rest are newcomers."""
    falls = any(min(rise.values()) < 0 for _entry, rise in runs[0])
    return len(runs) == 1 and not falls and bool(_steps(runs[0]))


def _question(runs: list[Run]) -> TwoReadings:
    entry, rise = next(step for run in runs for step in _steps(run))
    detail = _("Do the totals on {place} include the earlier sessions?").format(place=entry.place)
    readings = {
        "true": (_("Yes. That session alone gave {scores}."), rise.values()),
        "false": (_("No. That session gave {scores}."), entry.points),
    }
    choices = {
        answer: words.format(scores=some(map("{} {}".format, entry.names, points)))
        for answer, (words, points) in readings.items()
    }
    return TwoReadings("ambiguous_totals", detail, "season_totals", choices)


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


def _steps(run: Run) -> Run:
    """The rows where whole rounds were added to earlier totals, and nobody went down."""
    return [
        (entry, rise)
        for entry, rise in run[1:]
        if 0 < (total := sum(rise.values())) < sum(entry.points)
        if total % ROUND_POINTS == 0 and min(rise.values()) >= 0
    ]


def _keep_rises(scores: Scores, runs: list[Run]) -> None:
    scores.notes.append(_("The totals are running totals: each session is the rise from the last."))
    still = [(entry, rise) for run in runs for entry, rise in run if not all(rise.values())]
    fixed_table = 2 * len(still) <= sum(map(len, runs))
    absent, scoreless = [], []
    for run in runs:
        blame_after_faults([entry for entry, _rise in run])
        for entry, rise in run:
            if entry.fault:
                continue
            seated = _seated(rise, fixed_table=fixed_table)
            entry.earlier = {n: p - rise[n] for n, p in zip(entry.names, entry.points, strict=True)}
            entry.names, entry.points = tuple(seated), tuple(seated.values())
            if len(seated) < len(rise):
                absent.append(entry.place)
            elif not all(entry.points):
                scoreless.append(entry.place)
    scores.entries = [entry for entry in scores.entries if entry.names]
    lists = {
        _("A player whose running total did not move was taken to be absent: {items}."): absent,
        _("A player whose running total did not move was given 0 points: {items}."): scoreless,
    }
    scores.notes += notes_on(lists)


def _seated(rise: dict[str, int], *, fixed_table: bool) -> dict[str, int]:
    """A total that stands still is an absence, unless the table needs it or the game was short."""
    moved = {name: points for name, points in rise.items() if points}
    short = fixed_table and sum(rise.values()) <= _SHORT_SESSION
    if moved and len(rise) <= MAX_PLAYERS and (short or len(moved) < MIN_PLAYERS):
        return rise
    return moved


def blame_after_faults(running_totals: Sequence[Entry]) -> None:
    message = _("These running totals follow a faulty round, so this one is unknown too.")
    unknown = [entry for before, entry in pairwise(running_totals) if before.fault]
    for entry in unknown:
        entry.blame(Refusal("after_faulty_round", message))
