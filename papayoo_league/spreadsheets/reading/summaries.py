"""Finds the tables and sessions that only repeat what the file holds elsewhere."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.reading.entries import Entry, Scores, Sums, sums_of
from papayoo_league.spreadsheets.reading.report import Fault, Report
from papayoo_league.spreadsheets.reading.sessions import Draft

# So many rows that all miss a multiple of 250 are not miscounts.
_ROWS_OF_SOMETHING_ELSE = 4
_LARGEST_MISCOUNT = 40  # The Papayoo, forgotten or counted twice.


def without_summaries(tables: list[Scores], report: Report) -> list[Scores]:
    """Leave out standings, averages and lists of members, when scores stand beside them."""
    real = [table for table in tables if not _is_summary(table)] or tables
    dated = any(table.played[0].when.date for table in real)
    with_rounds = {table.place.sheet for table in real if _has_rounds(table)}
    kept = [table for table in real if not _is_undated_totals(table, dated, with_rounds)] or real
    staying = {table.place for table in kept}
    for table in tables:
        if table.place not in staying:
            pattern = _("Tables of standings or of other figures were ignored: {items}.")
            report.note_item(pattern, table.place)
    return kept


def _has_rounds(table: Scores) -> bool:
    return any(sum(entry.points) == ROUND_POINTS and not entry.bare for entry in table.played)


def _is_summary(table: Scores) -> bool:
    if (table.numbered and not table.summary) or _has_rounds(table):
        return False
    played = table.played
    if table.summary and not table.dated:
        return True
    if table.dated and any(sum(entry.points) % ROUND_POINTS == 0 for entry in played):
        return False
    if table.summary or not any(MIN_PLAYERS <= len(e.names) <= MAX_PLAYERS for e in played):
        return True
    if table.dated and 2 * sum(map(_is_miscount, played)) > len(played):
        return False
    return len(played) >= _ROWS_OF_SOMETHING_ELSE and all(
        sum(entry.points) % ROUND_POINTS for entry in played
    )


def _is_miscount(entry: Entry) -> bool:
    total = sum(entry.points)
    nearest = max(1, round(total / ROUND_POINTS)) * ROUND_POINTS
    return abs(total - nearest) <= _LARGEST_MISCOUNT


def _is_undated_totals(table: Scores, others_dated: bool, with_rounds: set[str | None]) -> bool:
    if table.numbered or table.dated or _has_rounds(table):
        return False
    played = table.played
    if played[0].when.date is None and others_dated:
        return True
    return table.borrows_date and table.place.sheet in with_rounds and played[0].bare


def without_repeats(drafts: list[Draft], report: Report) -> list[Draft]:
    """Leave out copies on another sheet, and totals that add up rounds given in another table."""
    if len({draft.scores.place for draft in drafts}) < 2:
        return drafts
    nights: dict[dt.date, list[Draft]] = defaultdict(list)
    for draft in drafts:
        nights[draft.date].append(draft)
    repeats = {draft for night in nights.values() for draft in _repeats_in(night)}
    for night in nights.values():
        _note_shared_rounds([draft for draft in night if draft not in repeats], report)
    return _without(drafts, repeats, report)


def _without(drafts: list[Draft], repeats: set[Draft], report: Report) -> list[Draft]:
    for draft in drafts:
        if draft in repeats:
            pattern = _("Scores that the file also gives elsewhere were counted once: {items}.")
            report.note_item(pattern, draft.place)
    return [draft for draft in drafts if draft not in repeats]


def _repeats_in(night: Sequence[Draft]) -> Iterable[Draft]:
    in_rounds = [draft for draft in night if not draft.bare]
    if len(in_rounds) == len(night) and len({draft.place.sheet for draft in night}) == 1:
        return
    first: dict[Sums, Draft] = {}
    kept = []
    lengths = {len(draft.entries) for draft in in_rounds}
    for draft in sorted(in_rounds, key=lambda draft: -len(draft.entries)):
        if first.setdefault(_sums([draft]), draft).place.sheet != draft.place.sheet:
            yield draft
        else:
            kept.append(draft)
            for length in lengths:  # An older copy stops short.
                first.setdefault(sums_of(draft.entries[:length]), draft)
    if kept:
        first.setdefault(_sums(kept), kept[0])
    alike = {(frozenset(draft.seats), len(draft.entries)): draft for draft in kept}
    for draft in night:
        if not draft.bare:
            continue
        sums, entry = _sums([draft]), draft.entries[0]
        twin = alike.get((frozenset(draft.seats), round(sum(entry.points) / ROUND_POINTS)))
        if first.setdefault(sums, draft).scores is not draft.scores:
            yield draft
        elif twin and twin.scores is not draft.scores:
            message = _(
                "These totals have the date and the players of the session on {place}, "
                "but not its points. Correct one of them."
            )
            refusal = Refusal("total_mismatch", message.format(place=twin.place))
            entry.fault = Fault(draft.place, refusal, entry.column)


def _note_shared_rounds(night: Sequence[Draft], report: Report) -> None:
    """A copy that was corrected on one sheet only cannot be told from another session."""
    if len({draft.place.sheet for draft in night}) < 2:
        return
    sheets: dict[Sums, str | None] = {}
    for draft in night:
        for sums in filter(None, (sums_of([entry]) for entry in draft.entries)):
            if sheets.setdefault(sums, draft.place.sheet) != draft.place.sheet:
                pattern = _(
                    "Sessions that share a round with one on another sheet were counted too. "
                    "Remove any that is an old copy: {items}."
                )
                report.note_item(pattern, draft.place)


def without_standings(drafts: list[Draft], report: Report) -> list[Draft]:
    """Leave out totals that add up the sessions until their date, or from it, or from the start."""
    # An export says how many rounds its totals stand for, and holds nothing but sessions.
    alone = all(draft.scores is drafts[0].scores for draft in drafts)
    if alone and drafts and drafts[0].scores.stated_running is not None:
        return drafts
    doubtful = [d for d in drafts if d.bare and not (alone and d.entries[0].marks.rounds)]
    if not doubtful:
        return drafts
    date, place = attrgetter("date"), attrgetter("date", "place.line")
    played = sorted((draft for draft in drafts if not draft.bare), key=place)
    longest = max((len(draft.entries) for draft in played), default=None)
    repeats = set()
    # The smallest first, so that a month's totals are gone before the season's are tried.
    for draft in sorted(doubtful, key=lambda draft: sum(draft.entries[0].points)):
        position = bisect_right(played, place(draft), key=place)
        spans = (
            range(bisect_right(played, draft.date, key=date) - 1, -1, -1),
            range(position - 1, -1, -1),
            range(bisect_left(played, draft.date, key=date), len(played)),
            range(len(played)),
        )
        if any(_adds_up(draft, (played[index] for index in span)) for span in spans):
            repeats.add(draft)
            continue
        played.insert(position, draft)
        if longest and not alone and sum(draft.entries[0].points) >= 2 * longest * ROUND_POINTS:
            pattern = _(
                "Totals of far more rounds than the other sessions were read as sessions. "
                "Remove any that are standings: {items}."
            )
            report.note_item(pattern, draft.place)
    return _without(drafts, repeats, report)


def _adds_up(totals: Draft, sessions: Iterable[Draft]) -> bool:
    """Whether the first few sessions make exactly these totals."""
    left = dict(_sums([totals]))
    for count, session in enumerate(sessions, 1):
        for name, points in _sums([session]):
            left[name] = left.get(name, 0) - points
            if left[name] < 0:
                return False
        if not any(left.values()):
            # The same totals twice are two sessions, unless a title calls them standings.
            return count > 1 or (totals.scores.summary and session.scores is not totals.scores)
    return False


def _sums(drafts: Iterable[Draft]) -> Sums:
    return sums_of(entry for draft in drafts for entry in draft.entries)
