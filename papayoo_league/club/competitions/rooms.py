"""The room tonight: which tables are playing, which have played, and their sheets to print."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from papayoo_league.club.competitions import tournaments
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import changes, live, score_sheets, seatings, table_numbers
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.seatings import RotationLine
from papayoo_league.club.results import archives, standings, updates
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _
from papayoo_league.rules.names import list_order
from papayoo_league.rules.sessions import UNFINISHED, Status, night_of
from papayoo_league.rules.tournaments import SAME_MEETING
from papayoo_league.storage.models import Player, Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction

MAX_OVERDUE = 30


@dataclass(frozen=True)
class Room:
    """`tables` are the current seating's, and then any other session still being played."""

    rotation: RotationLine | None
    tournament_id: int | None
    tournament: str | None
    tables: tuple[ScoreSheet, ...]
    earlier: tuple[ScoreSheet, ...]

    @property
    def tables_out(self) -> list[int]:
        """A tournament does not wait for a game on the side."""
        counted = (one for one in self.tables if self.is_current(one) or not self.tournament)
        return sorted({one.table for one in counted if one.unfinished and one.table})

    def is_current(self, sheet: ScoreSheet) -> bool:
        """Whether this is a table of the current seating."""
        seated = self.rotation.tables if self.rotation else ()
        return any(table.session_id == sheet.id for table in seated)


def tonight(tx: Transaction) -> Room:
    """On a night with no session, a tournament that is under way still has its tables."""
    query = select(Session).where(Session.date == tx.tonight, Session.status != Status.VOID)
    played = tx.scalars(query.order_by(Session.id).options(*Session.in_full())).all()
    rotation = table_numbers.current_rotation(tx)
    if rotation and not _is_in_the_room(tx, rotation, played):
        rotation = None
    tables = list(seatings.standing(tx, rotation).values()) if rotation else []
    tables += [s for s in played if s.status in UNFINISHED and s not in tables]
    tournament = rotation.tournament if rotation else None
    return Room(
        seatings.line(tx, rotation) if rotation else None,
        tournament.id if tournament else None,
        tournament.name if tournament else None,
        tuple(score_sheets.of_all(tx, tables)),
        tuple(score_sheets.of_all(tx, [s for s in reversed(played) if s not in tables])),
    )


def parts(tx: Transaction) -> list[Scope]:
    """What is played for tonight, the main thing first. It may be a tournament of another date."""
    found, rotation = archives.parts_of_night(tx, tx.tonight), table_numbers.current_rotation(tx)
    if rotation and not _played_tonight(tx) and _is_in_the_room(tx, rotation, ()):
        return [Scope(tournament=rotation.tournament_id)]
    return found


def prizes_scope(tx: Transaction) -> Scope:
    """What the prizes are for: a tournament that has just been decided, or else the main thing.

    A game played while waiting for them changes nothing.
    """
    tonights = parts(tx)
    last_days, finished = archives.last_days(tx), updates.finished_at(tx)
    for part in tonights:
        if part.tournament and archives.is_decided(tx, part, standings.show(tx, part)):
            return part
    for event in sorted(last_days.keys() & finished.keys(), key=finished.__getitem__, reverse=True):
        is_over = tx.get_one(Tournament, event).finished
        if is_over and night_of(finished[event], tx.zone) == tx.tonight:
            return Scope(tournament=event)
    recent = [e for e, last in last_days.items() if tx.tonight - SAME_MEETING <= last < tx.tonight]
    if recent and not tonights[0].tournament and _played_tonight(tx) <= 1:
        return Scope(tournament=max(recent, key=last_days.__getitem__))
    return tonights[0]


def _played_tonight(tx: Transaction) -> int:
    tables = select(func.count()).where(Session.date == tx.tonight, Session.status != Status.VOID)
    return tx.scalar(tables) or 0


def last_seated(tx: Transaction) -> set[int]:
    """The players of tonight's latest tables. Whoever only played before may have gone home."""
    room = tonight(tx)
    sheets = [sheet for sheet in room.tables + room.earlier if sheet.date == tx.tonight]
    seating = min((sheet.id for sheet in sheets if room.is_current(sheet)), default=0)
    present: set[int] = set()
    seen: set[int] = set()
    for sheet in sorted(sheets, key=lambda sheet: -sheet.id):
        players = {seat.player_id for seat in sheet.at_table}
        if sheet in room.tables or (sheet.id > seating and not players & seen):
            present |= players
        seen |= players
    return present


def unfinished_before(tx: Transaction, room: Room) -> list[ScoreSheet]:
    """The sessions of earlier nights that were never finished, the latest first."""
    query = select(Session).where(Session.date < tx.tonight, Session.status.in_(UNFINISHED))
    query = query.where(Session.id.not_in([sheet.id for sheet in room.tables]))
    query = query.order_by(Session.date.desc(), Session.id).limit(MAX_OVERDUE)
    return score_sheets.of_all(tx, tx.scalars(query.options(*Session.in_full())).all())


def _is_in_the_room(tx: Transaction, rotation: Rotation, played: Sequence[Session]) -> bool:
    if played:
        return any(session.rotation_id == rotation.id for session in played)
    tournament = rotation.tournament
    if tournament is None or tournament.finished or rotation.date > tx.tonight:
        return False
    # One with no date is played whenever its tables meet. One with a date may be running late.
    if tournament.date is None and tournaments.tables_out(tx, tournament):
        return True
    return any(session.rotation is rotation for session in live.touched(tx))


@dataclass(frozen=True)
class Printout:
    title: str
    rotation: RotationLine | None
    date: dt.date
    tables: tuple[ScoreSheet, ...]
    first_names: Mapping[int, int | None]
    """By player, where they are known to have several."""
    has_directory: bool = True

    def directory(self, *, by_surname: bool = False) -> list[tuple[str, int | None, int]]:
        """Each name with its table and seat, in alphabetical order.

        A surname is all but a name's first word, unless a list of people has said otherwise.
        """
        seats = []
        for sheet in self.tables:
            for seat, one in enumerate(sheet.at_table, 1):
                *first, last = one.name.split(" ", self.first_names.get(one.player_id) or 1)
                name = f"{last}, {' '.join(first)}" if by_surname and first else one.name
                seats.append((name, sheet.table, seat))
        return sorted(seats, key=lambda found: list_order(found[0]))


def tournament_printout(tx: Transaction, ref: Ref, number: int | None = None) -> Printout:
    """The sheets of that rotation, or of the latest."""
    drawn = seatings.rotations_of(tx, tournaments.get(tx, ref))
    chosen = [rotation for rotation in drawn if number in (None, rotation.number)]
    if not chosen:
        raise NotFound("not_found", _("That rotation has not been drawn yet."))
    return _printout(tx, chosen[-1])


def latest_printout(tx: Transaction) -> Printout:
    """The sheets of the latest seating, and of the tables that were started by names beside it."""
    room = tonight(tx)
    beside = [sheet for sheet in room.tables if sheet.table and sheet.rotation is None]
    return _printout(
        tx, seatings.latest_rotation(tx) if room.rotation or not beside else None, beside
    )


def session_printout(tx: Transaction, session_id: int) -> Printout:
    session = changes.get(tx, session_id)
    whole = _printout(tx, session.rotation)
    return replace(
        whole, date=session.date, tables=(score_sheets.of(tx, session),), has_directory=False
    )


def _printout(
    tx: Transaction, rotation: Rotation | None, beside: Sequence[ScoreSheet] = ()
) -> Printout:
    seated = list(seatings.standing(tx, rotation).values()) if rotation else []
    sheets = score_sheets.of_all(tx, seated)
    event = rotation and rotation.tournament
    several = tx.execute(select(Player.id, Player.first_names).where(Player.first_names > 1))
    return Printout(
        event.name if event else tx.club.name or _("Club night"),
        seatings.line(tx, rotation) if rotation else None,
        rotation.date if rotation else tx.tonight,
        (*sheets, *(() if event else beside)),
        dict(several.all()),
    )
