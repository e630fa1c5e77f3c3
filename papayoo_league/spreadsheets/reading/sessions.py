"""Groups a sheet's entries into sessions, and settles who sat for each."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.spreadsheets.files.cells import some
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.reading.dates import Written
from papayoo_league.spreadsheets.reading.entries import Entry, Scores, When, sums_of
from papayoo_league.spreadsheets.reading.report import Fault, Place, Report

_LONG_GAME = 3 * ROUND_POINTS  # In a shorter one, it is common to take no points.


@dataclass(slots=True, eq=False)
class Draft:
    """A session that has not been through the validator."""

    scores: Scores  # The table where it starts.
    when: When
    place: Place
    entries: list[Entry] = field(default_factory=list)
    seats: tuple[str, ...] = ()
    date: dt.date = dt.date.min  # An undated session's faults are told too, not one try later.

    @property
    def bare(self) -> bool:
        return self.entries[0].bare


def gather(tables: Iterable[Scores]) -> list[Draft]:
    """Sessions in the order in which they start. Each entry's `opens` is settled on the way."""
    drafts: list[Draft] = []
    by_label: dict[When, Draft] = {}
    by_players: dict[tuple[Written | None, frozenset[str]], Draft] = {}
    current: Draft | None = None
    for scores in tables:
        for entry in scores.entries:
            if entry.is_total:
                if current and current.entries[-1].number is None and len(current.entries) > 1:
                    current = None
                continue
            seating = (entry.when.date, frozenset(entry.names))
            current = _session_of(entry, current, by_players.get(seating), by_label.get(entry.when))
            entry.opens = current is None
            if current is None:
                if seating in by_players:
                    _doubt_label(by_players[seating], entry)
                carried = entry.when in by_label and not entry.label_written
                when = When(entry.when.date, None) if carried else entry.when
                current = Draft(scores, when, entry.place)
                drafts.append(current)
            elif current.when.label is None and entry.label_written:
                current.when = entry.when
            current.entries.append(entry)
            by_players[seating] = current
            if entry.when.label is not None:
                by_label[entry.when] = current
    return drafts


def _session_of(
    entry: Entry, current: Draft | None, same_players: Draft | None, same_label: Draft | None
) -> Draft | None:
    """The session that this entry goes on with, or None if it starts one."""
    if entry.opens is not None or entry.bare:
        return current if entry.opens is False else None
    if entry.setup and same_label:
        # An export's session is read a run at a time, and `exports.joined` then joins them.
        goes_on = not same_label.bare and set(entry.names) == set(same_label.entries[-1].names)
        return same_label if goes_on and entry.number != 1 else None
    if same_players and not same_players.bare and _resumes(entry, same_players, current):
        return same_players
    if same_label and not same_label.bare:
        # One label can serve several tables of a night, each with its own players.
        shared = set(entry.names) & set(same_label.entries[0].names)
        return same_label if entry.number != 1 and (shared or not entry.names) else None
    if current and not current.bare and current.when == entry.when:
        return current if _is_slip(entry, current.entries[-1]) else None
    return None


def _resumes(entry: Entry, draft: Draft, current: Draft | None) -> bool:
    last = draft.entries[-1]
    if entry.when.label != last.when.label:
        # The label may have been left off the first round.
        return last.when.label is None and last.number == 1 and entry.number == 2
    if entry.label_written and entry.when.label is not None:
        return True
    if entry.number is None or last.number is None:
        return draft is current and entry.number != 1
    if draft is not current:
        return entry.number == last.number + 1  # Two tables written down turn about.
    if (draft.entries[0].number or 0) > last.number or len(draft.entries) == 1:
        # Written with the latest round first, a session ends at round 1.
        if entry.number == last.number - 1:
            return True
        if last.number == 1 and len(draft.entries) > 1:
            return False
    # Only 1 starts again. Any other number out of turn is sorted, or reported as repeated.
    return entry.number > min(1, last.number)


def _doubt_label(draft: Draft, entry: Entry) -> None:
    """Round 1 in session “n/a” and round 2 in session 3 are one session, mislabelled."""
    last = draft.entries[-1]
    one, other = last.when.label, entry.when.label
    if not one or not other or one.isdigit() == other.isdigit():
        return
    if last.number is not None and entry.number == last.number + 1:
        message = _("The rounds go on, but the session changes from “{one}” to “{other}”.")
        refusal = Refusal("unclear_session", message.format(one=one, other=other))
        draft.scores.faults.append(Fault(entry.place, refusal))


def _is_slip(entry: Entry, last: Entry) -> bool:
    """Whether the players differ only because a score was left out or put in the wrong column."""
    if entry.number is not None and last.number is not None and entry.number != last.number + 1:
        return False
    if entry.marks.annulled and not entry.names:
        return True
    one, other = set(entry.names), set(last.names)
    short = entry if one < other else last if other < one else None
    return short is not None and sum(short.points) % ROUND_POINTS != 0


def settle_zeros(drafts: Iterable[Draft], absent: bool | None, report: Report) -> None:
    """Whoever has 0 for a whole game played perfectly, or was not there."""
    for draft in drafts:
        if not (draft.scores.lists_everyone or absent) or (draft.bare and draft.entries[0].fault):
            continue
        totals = dict(sums_of(draft.entries))
        idle = [name for name in draft.seats if name not in totals]
        if not idle or len(totals) < MIN_PLAYERS or sum(totals.values()) < _LONG_GAME:
            continue
        if absent is None and len(draft.seats) <= MAX_PLAYERS:
            raise _zeros_question(draft, idle)
        if absent is not False:
            pattern = _("Players with 0 for a whole game were taken to be absent: {items}.")
            report.note_item(pattern, f"{some(idle)} ({draft.place})")
            draft.seats = tuple(name for name in draft.seats if name in totals)
            for entry in draft.entries:
                entry.points = tuple(compress(entry.points, map(totals.__contains__, entry.names)))
                entry.names = tuple(name for name in entry.names if name in totals)


def _zeros_question(draft: Draft, idle: list[str]) -> TwoReadings:
    detail = _("The game on {place} gives {names} 0 from start to finish. What does that mean?")
    choices = {
        "true": _("An absence. The game had {count} players.").format(
            count=len(draft.seats) - len(idle)
        ),
        "false": _("A perfect game, which wins. It had {count} players.").format(
            count=len(draft.seats)
        ),
    }
    detail = detail.format(place=draft.place, names=some(idle))
    return TwoReadings("ambiguous_zeros", detail, "zero_is_absent", choices)
