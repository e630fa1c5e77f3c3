"""Which of a file's sessions the club already has.

Sessions are told by their date, players and points, never by the file that they came in. A stored
session answers for one session of the file at most, so two identical sessions stay two. It answers
both as it stands and as any import read it, so that correcting it does not make it new again.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby, repeat
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from sqlalchemy import select

from papayoo_league.rules.games import Line
from papayoo_league.rules.sessions import Status
from papayoo_league.spreadsheets.reading.report import Place
from papayoo_league.spreadsheets.reading.results import SheetSession
from papayoo_league.storage import plain_sessions
from papayoo_league.storage.models import ImportedSession, Merge, Player, Session
from papayoo_league.storage.plain_sessions import PlainSession
from papayoo_league.storage.transaction import Transaction

# Stands for a name that the club does not know, and for an anonymised player, who may have had it.
SOMEONE = 0
_ANNULLED, _AWAY = -1, -2
# Nobody plays so many sessions in a night. It keeps a file with one date for all from taking hours.
_CANDIDATES_A_PLAYER = 30


class _Scores(NamedTuple):
    """Each player and their column of points, a figure a line, whatever the seating."""

    date: dt.date
    columns: tuple[tuple[int, tuple[int, ...]], ...]
    has_totals: bool

    @property
    def length(self) -> int:
        return len(self.columns[0][1])

    def up_to(self, length: int) -> "_Scores":
        columns = ((who, own[:length]) for who, own in self.columns)
        return self._replace(columns=tuple(one for one in columns if max(one[1]) > _AWAY))

    def as_totals(self) -> "_Scores":
        totals = ((who, (sum(p for p in own if p > 0),)) for who, own in self.columns)
        return _Scores(self.date, tuple(sorted(totals)), has_totals=True)


_Version = tuple[int, _Scores]
"""A stored session's id, and its scores at some time."""


@dataclass(frozen=True)
class Likeness:
    """A session of the file, and the stored session that it resembles."""

    sheet: Annotated[str | None, "The workbook's sheet, or the BG Stats play"]
    line: Annotated[int, "Where the session starts in the file; 0 for a play"]
    date: Annotated[dt.date, "Its date in the file"]
    session_id: Annotated[int, "The stored session that it resembles"]

    @property
    def place(self) -> str:
        return str(Place(self.sheet, self.line))


@dataclass
class Matches:
    """How the file's sessions match stored ones, by position in the file.

    A session that is not `known`, among the `runs`, `grown` or `differing` is new.
    """

    known: dict[int, int] = field(default_factory=dict)
    runs: dict[int, int] = field(default_factory=dict)
    """Those that the club has as part of a session, before or after a change of players."""
    grown: dict[int, int] = field(default_factory=dict)
    differing: dict[int, int] = field(default_factory=dict)
    twins: dict[int, int] = field(default_factory=dict)
    """Sessions with the very points of an imported one, under another date or other names.

    Those that have its players too are also `differing`.
    """
    filled: dict[int, list[int]] = field(default_factory=dict)
    """Of those grown, the annulled rounds that the file has since put right, counting from 0."""
    kept_as_totals: list[int] = field(default_factory=list)
    """Stored sessions that have only the totals of the file's rounds."""
    stored: dict[int, PlainSession] = field(default_factory=dict)
    """The club's sessions on the file's dates, by id."""


def match(tx: Transaction, sessions: Sequence[SheetSession], ids: Mapping[str, int]) -> Matches:
    """Match the file's sessions with stored ones. `ids` maps the known names to player ids."""
    dates = [session.date for session in sessions]
    dated = Session.date.between(min(dates, default=dt.date.max), max(dates, default=dt.date.min))
    stored = {session.id: session for session in plain_sessions.where(tx, dated)}
    who = identities(tx)
    imported = [
        (row.session_id, _scores(row.date, map(who, row.players), row.lines))
        for row in tx.connection().execute(
            select(ImportedSession.__table__).order_by(
                ImportedSession.session_id, ImportedSession.import_id
            )
        )
    ]
    current = [
        (one.id, _scores(one.date, map(who, one.players), one.lines))
        for one in stored.values()
        if one.lines
    ]
    if not imported and not current:
        return Matches()
    seated = {name: who(player) for name, player in ids.items()}
    matcher = _Matcher(
        _scores(one.date, (seated.get(n, SOMEONE) for n in one.players), one.lines)
        for one in sessions
    )
    known = matcher.same(imported, _itself) | matcher.same(current, _itself)
    runs = matcher.runs_of(
        (one.id, _scores(one.date, map(who, one.players), run))
        for one in stored.values()
        for run in _runs(one.lines)
    )
    # An earlier state of the sheet, or rounds on one side and their totals on the other.
    known |= matcher.near(imported + current, _tells_no_more)

    last_read = dict(imported)
    # A table that the club drew is scored in the room, and not by a file.
    alterable = {
        key: one for key, one in stored.items() if one.rotation_id is None or key in last_read
    }

    def has_grown(in_file: _Scores, version: _Version) -> bool:
        session_id, scores = version
        return _goes_on_from(in_file, scores) and _can_grow(alterable.get(session_id), scores)

    grown = matcher.near(imported + current, has_grown)

    def is_repaired(in_file: _Scores, version: _Version) -> bool:
        session_id, scores = version
        return _can_grow(alterable.get(session_id), scores) and bool(
            _repairs(in_file, scores, stored[session_id])
        )

    with_gaps = [
        one for one in last_read.items() if any(_ANNULLED in own for _who, own in one[1].columns)
    ]
    repaired = matcher.near(with_gaps, is_repaired)
    differing = matcher.near(imported + current, _is_mostly)
    # On another date, a tournament's table belongs to another edition of it.
    drawn = {matcher.in_file[at] for at, one in enumerate(sessions) if one.drawn}
    redated: dict[int, int] = {}
    # It may also have grown, or be given by its totals now.
    for view in (_itself, partial(_Scores.up_to, length=2), _Scores.as_totals):
        redated |= matcher.same(imported, partial(_undated, view, drawn))
    twins = redated | matcher.same([one for one in imported if one[1].length > 1], _points_alone)
    return Matches(
        known,
        runs,
        grown | repaired,
        differing | redated,
        twins,
        filled={
            at: _repairs(matcher.in_file[at], last_read[found], stored[found])
            for at, found in repaired.items()
        },
        kept_as_totals=[
            found
            for at, found in known.items()
            if found in stored and len(sessions[at].lines) > len(stored[found].lines)
        ],
        stored=stored,
    )


class _Matcher:
    """Pairs the file's sessions off with stored ones. Each pass takes from those still unpaired."""

    def __init__(self, in_file: Iterator[_Scores]) -> None:
        self.in_file = list(in_file)
        self._waiting = dict(enumerate(self.in_file))
        self._taken: set[int] = set()

    def same(self, versions: list[_Version], key: Callable[[_Scores], object]) -> dict[int, int]:
        holders = defaultdict(list)
        for session_id, scores in reversed(self._free(versions)):
            holders[key(scores)].append(session_id)

        def holder(scores: _Scores) -> int | None:
            found = holders.get(key(scores), [])
            while found and found[-1] in self._taken:
                found.pop()
            return found[-1] if found else None

        return self._pair(holder) if holders else {}

    def runs_of(self, runs: Iterable[_Version]) -> dict[int, int]:
        """A stored session answers for each of its runs, so it stays free."""
        holders = {scores: session_id for session_id, scores in runs} if self._waiting else {}
        pairs = {at: holders[one] for at, one in self._waiting.items() if one in holders}
        self._waiting = {at: one for at, one in self._waiting.items() if at not in pairs}
        return pairs

    def near(
        self, versions: list[_Version], fits: Callable[[_Scores, _Version], bool]
    ) -> dict[int, int]:
        """Among the sessions of the same night that have a player in common."""
        nights: dict[tuple[dt.date, int], list[_Version]] = defaultdict(list)
        for version in dict.fromkeys(self._free(versions)):
            for player, _own in version[1].columns:
                nights[version[1].date, player].append(version)

        def holder(scores: _Scores) -> int | None:
            candidates = {
                version
                for player, _own in scores.columns
                for version in nights.get((scores.date, player), [])[-_CANDIDATES_A_PLAYER:]
                if version[0] not in self._taken
            }
            return min(
                (version[0] for version in candidates if fits(scores, version)), default=None
            )

        return self._pair(holder) if nights else {}

    def _free(self, versions: list[_Version]) -> list[_Version]:
        return [one for one in versions if one[0] not in self._taken] if self._waiting else []

    def _pair(self, holder: Callable[[_Scores], int | None]) -> dict[int, int]:
        pairs = {}
        for position, scores in list(self._waiting.items()):
            if (session_id := holder(scores)) is not None:
                pairs[position] = session_id
                self._taken.add(session_id)
                del self._waiting[position]
        return pairs


def _undated(
    view: Callable[[_Scores], _Scores], but: Container[_Scores], scores: _Scores
) -> object:
    return scores if scores in but else view(scores).columns


def identities(tx: Transaction) -> Callable[[int], int]:
    """A function from any id that a player has had to their current id."""
    merged_into = dict(tx.execute(select(Merge.duplicate_id, Merge.kept_id)).all())
    anonymised = set(tx.scalars(select(Player.id).where(Player.anonymised)))

    @cache
    def who(player: int) -> int:
        while player in merged_into:
            player = merged_into[player]
        return SOMEONE if player in anonymised else player

    return who


def _scores(date: dt.date, players: Iterator[int], lines: Sequence[Sequence[Any]]) -> _Scores:
    """`lines` are `Line`s, or their fields. Whoever sat for none of them is left out."""
    seated = list(players)
    rows = [[_AWAY] * len(seated) for _line in lines]
    for row, (seats, points, _totals_of) in zip(rows, lines, strict=True):
        for seat, taken in zip(seats, points or repeat(_ANNULLED), strict=False):
            row[seat] = taken
    columns = zip(seated, zip(*rows, strict=True), strict=True)
    played = sorted(column for column in columns if max(column[1]) > _AWAY)
    return _Scores(date, tuple(played), any(totals_of for *_rest, totals_of in lines))


def _runs(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines between each change of players and the next, if there was any."""
    runs = [list(run) for _seats, run in groupby(lines, attrgetter("seats"))]
    return runs if len(runs) > 1 else []


def _itself(scores: _Scores) -> _Scores:
    return scores


def _points_alone(scores: _Scores) -> object:
    return tuple(sorted(own for _who, own in scores.columns))


def _goes_on_from(longer: _Scores, shorter: _Scores) -> bool:
    is_longer = longer.length > shorter.length
    return is_longer and longer.up_to(shorter.length).columns == shorter.columns


def _tells_no_more(in_file: _Scores, version: _Version) -> bool:
    stored = version[1]
    if (in_file.has_totals or stored.has_totals) and stored.as_totals() == in_file.as_totals():
        return True
    return _goes_on_from(stored, in_file)


def _repairs(in_file: _Scores, as_read: _Scores, session: PlainSession) -> list[int]:
    """The rounds, annulled when read and still so, that the file gives with the rest unchanged."""
    players = [[who for who, _own in scores.columns] for scores in (in_file, as_read)]
    if in_file.has_totals or in_file.length < as_read.length or players[0] != players[1]:
        return []
    new, old = (
        list(zip(*(own for _who, own in scores.columns), strict=True))
        for scores in (in_file, as_read)
    )
    gaps = [index for index, points in enumerate(old) if _ANNULLED in points]
    if any(points != new[index] for index, points in enumerate(old) if index not in gaps):
        return []
    if len(gaps) == len(old) < len(new):
        return []  # Nothing shows that it is the same session.
    same_seats = (
        at for at in gaps if [p == _AWAY for p in old[at]] == [p == _AWAY for p in new[at]]
    )
    return [at for at in same_seats if _ANNULLED not in new[at] and not session.lines[at].points]


def _can_grow(session: PlainSession | None, as_read: _Scores) -> bool:
    """Whether rounds may be added: its rounds and players are as imported, if not its points."""
    return (
        session is not None
        and session.status != Status.VOID
        and len(session.lines) == as_read.length
        and {session.players[seat] for line in session.lines for seat in line.seats}
        == {who for who, _own in as_read.columns}
    )


def _is_mostly(in_file: _Scores, version: _Version) -> bool:
    """Whether so many scores are the same that it can only be one session, written two ways."""
    one, other = in_file, version[1]
    if one.has_totals != other.has_totals:
        one, other = one.as_totals(), other.as_totals()
    mine, theirs = _cells(one), _cells(other)
    shared, fewest = (mine & theirs).total(), min(mine.total(), theirs.total())
    if [who for who, _own in one.columns] == [who for who, _own in other.columns]:
        # Two columns may have been swapped, and among three players that is most of the sheet.
        return 3 * shared >= fewest or _points_alone(one) == _points_alone(other)
    return 2 * shared > fewest


def _cells(scores: _Scores) -> Counter[tuple[int, int]]:
    # Zeros are too common to tell anything.
    return Counter((who, points) for who, own in scores.columns for points in own if points > 0)
