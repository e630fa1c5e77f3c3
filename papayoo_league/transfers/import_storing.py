"""Putting a file's sessions into the tables, in bulk."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select

from papayoo_league.club.play import changes, entries, rounds
from papayoo_league.i18n import _
from papayoo_league.rules import games
from papayoo_league.rules.games import Line, next_dealer
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.sessions import MAX_THRESHOLD, Length, Status
from papayoo_league.spreadsheets.reading.results import SheetSession
from papayoo_league.storage import bulk, play_order
from papayoo_league.storage.models import (
    Base,
    ImportedSession,
    Penalty,
    Player,
    Round,
    Seat,
    Session,
)
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import tracking
from papayoo_league.sync.records import Kind

PlayerIds = Mapping[str, int]


def add(
    tx: Transaction, import_id: int, sessions: Sequence[SheetSession], ids: PlayerIds
) -> list[int]:
    """Store new sessions, and return their ids. The first seat is taken to deal first."""

    def insert(model: type[Base], columns: str, rows: Iterable[Sequence[object]]) -> None:
        names = columns.split()
        named = (dict(zip(names, row, strict=True)) for row in rows)
        bulk.insert(tx.connection(), bulk.table_of(model), named)

    last = tx.scalar(select(func.max(Session.id))) or 0
    insert(
        Session,
        "date status friendly first_dealer seated planned_rounds until turn",
        map(_session_row, sessions, play_order.following(tx, len(sessions))),
    )
    # The club is locked, so the new ids are the ones above, and they rise in the file's order.
    new_ids = tx.scalars(select(Session.id).where(Session.id > last).order_by(Session.id))
    stored = list(zip(new_ids, sessions, strict=True))
    tracking.notice(tx, Kind.SESSION, (key for key, _one in stored))
    insert(
        Seat,
        "session_id position player_id",
        ((key, seat, ids[name]) for key, one in stored for seat, name in enumerate(one.players)),
    )
    insert(
        Round,
        "session_id number dealer seats points totals_of",
        ((key, *row) for key, one in stored for row in _numbered(one.lines)),
    )
    insert(
        Penalty,
        "session_id player_id points reason",
        (
            (key, ids[name], points, _("Imported"))
            for key, one in stored
            if one.penalties
            for name, points in zip(one.players, one.penalties, strict=True)
            if points
        ),
    )
    insert(
        ImportedSession,
        "session_id import_id date players lines",
        (
            (key, import_id, one.date, [ids[name] for name in one.players], one.lines)
            for key, one in stored
        ),
    )
    return [key for key, _one in stored]


def _numbered(lines: Sequence[Line]) -> Iterator[tuple[object, ...]]:
    """Each line after its number and its dealer."""
    number, dealer, seats = 1, 0, lines[0].seats
    for line in lines:
        dealer = (
            dealer % len(seats) if line.seats == seats else next_dealer(seats, dealer, line.seats)
        )
        yield number, dealer, *line
        number, dealer, seats = number + line.rounds, dealer + line.rounds, line.seats


def grow(
    tx: Transaction,
    import_id: int,
    session_id: int,
    in_file: SheetSession,
    ids: PlayerIds,
    filled: Sequence[int],
) -> None:
    """Add the lines that the file has beyond the session's last, and those to be `filled` in."""
    session = changes.get(tx, session_id)
    players = [tx.get_one(Player, ids[name]) for name in in_file.players]
    had, known = len(session.lines), session.players
    tx.add(
        ImportedSession(
            session_id=session.id,
            import_id=import_id,
            date=in_file.date,
            players=[player.id for player in players],
            lines=in_file.lines,
            grown_from={
                "rounds": had,
                "filled": list(filled),
                "status": session.status,
                "length": list(session.length),
            },
        )
    )
    for index in filled:
        line = in_file.lines[index]
        _fill(session, session.lines[index], [players[seat] for seat in line.seats], line)
    for line in in_file.lines[had:]:
        sat = [players[seat] for seat in line.seats]
        if set(sat) != set(session.at_table):
            changes.seat(tx, session, sat)
        played = rounds.next_line(session, session.seated)
        played.totals_of = line.totals_of
        _fill(session, played, sat, line)
        session.lines.append(played)
    for player, points in zip(players, in_file.penalties or (), strict=False):
        if points and player in session.players and player not in known:
            session.penalties.append(
                Penalty(player_id=player.id, points=points, reason=_("Imported"))
            )
    if len(session.lines) > had:
        session.length = _length(in_file)
        session.status = Status.OPEN if stays_open(in_file) else Status.FINISHED


def _fill(session: Session, played: Round, sat: list[Player], line: Line) -> None:
    """The file's columns need not be in the order of the seats."""
    if line.points:
        played.points = [line.points[sat.index(one)] for one in session.players_in(played.seats)]


def shrink(tx: Transaction, session: Session, grown_from: Mapping[str, Any]) -> None:
    """Undo `grow`: remove the added lines and players, and annul what was filled in."""
    sat = {seat for line in session.lines for seat in line.seats}
    del session.lines[grown_from["rounds"] :]
    came = {p.id for p in session.players_in(sat.difference(*(x.seats for x in session.lines)))}
    session.penalties = [one for one in session.penalties if one.player_id not in came]
    for index, played in enumerate(session.lines):
        if index in grown_from.get("filled", ()):
            entries.store(played, None)
    if session.lines:
        changes.seat(tx, session, session.players_in(session.lines[-1].seats))
    session.length = Length(*grown_from["length"])
    if session.status != Status.VOID:
        session.status = grown_from["status"]


def stays_open(session: SheetSession) -> bool:
    """Whether it is open in the file, which gives the length that it is to be played to."""
    return session.status == "open" and session.setup is not None


def _session_row(session: SheetSession, turn: int) -> tuple[object, ...]:
    ended = Status.VOID if session.status == "void" else Status.FINISHED
    status = Status.OPEN if stays_open(session) else ended
    seated = session.lines[-1].seats
    return (session.date, status.value, session.friendly, 0, seated, *_length(session), turn)


def _length(session: SheetSession) -> Length:
    """The session's planned length: what was played, unless an export gives it or its weight."""
    if session.setup and any(session.setup.length):
        return session.setup.length
    dealt = games.dealt(session.lines)
    if session.weight and session.weight[0]:
        done, whole = session.weight
        if done <= dealt and whole <= MAX_ROUNDS:
            return Length(whole, None)
        if done <= max(session.progress.totals) and whole <= MAX_THRESHOLD:
            return Length(None, whole)
    return Length(dealt, None)
