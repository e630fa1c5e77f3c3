"""Finds the tables and sessions that only repeat what the file holds elsewhere."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from papayoo_league.i18n import _
from papayoo_league.rules.table import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS

from .entries import Entry, Scores
from .report import Place, Report
from .sessions import Draft

_Sums = frozenset[tuple[str, int]]
# So many rows that all miss a multiple of 250 are not miscounts.
_ROWS_OF_SOMETHING_ELSE = 4


def without_summaries(tables: list[Scores], report: Report) -> list[Scores]:
    """Leave out standings, averages and lists of members, when scores stand beside them."""
    real = [table for table in tables if not _is_summary(table)]
    if not real:
        return tables
    dated = any(_played(table)[0].when.date for table in real)
    kept = []
    for table in real:
        if not dated or _has_rounds(table) or _played(table)[0].when.date:
            kept.append(table)
    kept = kept or real
    staying = {id(table) for table in kept}
    for table in tables:
        if id(table) not in staying:
            pattern = _("Tables of standings or of other figures were ignored: {items}.")
            report.note_item(pattern, table.place)
    return kept


def _played(table: Scores) -> list[Entry]:
    return [entry for entry in table.entries if not entry.is_total]


def _has_rounds(table: Scores) -> bool:
    return any(sum(entry.points) == ROUND_POINTS and not entry.bare for entry in _played(table))


def _is_summary(table: Scores) -> bool:
    if table.numbered and not table.summary:
        return False
    if _has_rounds(table):
        return False
    played = _played(table)
    seated = [entry for entry in played if MIN_PLAYERS <= len(entry.names) <= MAX_PLAYERS]
    if table.summary or not seated:
        return True
    return len(played) >= _ROWS_OF_SOMETHING_ELSE and all(
        sum(entry.points) % ROUND_POINTS for entry in played
    )


def without_repeats(
    drafts: list[Draft], date_of: Callable[[Draft], dt.date | None], report: Report
) -> list[Draft]:
    """Leave out copies on another sheet, and totals that add up rounds given in another table."""
    if len({draft.scores.place for draft in drafts}) < 2:
        return drafts
    nights: dict[dt.date | None, list[Draft]] = defaultdict(list)
    for draft in drafts:
        nights[date_of(draft)].append(draft)
    whole = _sums(draft for draft in drafts if not draft.bare)
    repeats: set[int] = set()
    for night in nights.values():
        repeats.update(id(draft) for draft in _repeats_in(night, whole))
    for draft in drafts:
        if id(draft) in repeats:
            pattern = _("Scores that the file also gives elsewhere were counted once: {items}.")
            report.note_item(pattern, Place(draft.scores.place.sheet, draft.line))
    return [draft for draft in drafts if id(draft) not in repeats]


def _repeats_in(night: Sequence[Draft], whole: _Sums) -> Iterable[Draft]:
    in_rounds = [draft for draft in night if not draft.bare]
    any_bare = len(in_rounds) < len(night)
    if not any_bare and len({draft.scores.place.sheet for draft in night}) == 1:
        return
    first: dict[_Sums, Place] = {}
    kept = []
    for draft in in_rounds:
        if first.setdefault(_sums([draft]), draft.scores.place).sheet != draft.scores.place.sheet:
            yield draft
        else:
            kept.append(draft)
    if kept:
        first.setdefault(_sums(kept), kept[0].scores.place)
    for draft in night:
        if draft.bare:
            sums = _sums([draft])
            if sums == whole or first.setdefault(sums, draft.scores.place) != draft.scores.place:
                yield draft


def _sums(drafts: Iterable[Draft]) -> _Sums:
    sums: Counter[str] = Counter()
    for draft in drafts:
        for entry in draft.entries:
            for name, points in zip(entry.names, entry.points, strict=True):
                sums[name] += points
    return frozenset((name, points) for name, points in sums.items() if points)
