"""The tournaments that an export names. An import never alters one that the club runs itself."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from papayoo_league.club.competitions import tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import seatings
from papayoo_league.i18n import _
from papayoo_league.rules.names import MAX_NAME_LENGTH, name_key
from papayoo_league.rules.sessions import Status
from papayoo_league.spreadsheets.reading.results import SheetSession, TournamentTable
from papayoo_league.storage import bulk
from papayoo_league.storage.models import Entrant, Rotation, Seat, Session, Tournament
from papayoo_league.storage.transaction import Transaction


class _Table(NamedTuple):
    session_id: int
    session: SheetSession
    drawn: TournamentTable
    players: list[int]


def add(tx: Transaction, new: Mapping[int, SheetSession], ids: Mapping[str, int]) -> list[str]:
    """Put new sessions, by id, at their tournaments' tables. Returns remarks for the summary."""
    by_name: dict[str, list[_Table]] = defaultdict(list)
    for session_id, one in new.items():
        if one.drawn:
            table = _Table(session_id, one, one.drawn, [ids[name] for name in one.players])
            by_name[name_key(one.drawn.tournament)].append(table)
    remarks: list[str] = []
    for tables in by_name.values():
        tournament = _find_or_create(tx, tables, remarks)
        entered = {entrant.player_id for entrant in tournament.entrants}
        players = dict.fromkeys(player for table in tables for player in table.players)
        tournament.entrants += [Entrant(player_id=p) for p in players if p not in entered]
        rotations = _rotations(tx, tournament, tables)
        seated = (
            {"id": key, "rotation_id": rotations[drawn.rotation].id, "table_number": drawn.table}
            for key, _session, drawn, _players in tables
        )
        bulk.update(tx.connection(), bulk.table_of(Session), seated)
    return remarks


def holding(tx: Transaction, sessions: ColumnElement[bool]) -> list[Tournament]:
    """The tournaments that have one of these sessions, and none but imported ones."""
    theirs = select(Rotation.tournament_id).join(Session)
    own = theirs.where(Session.started_at.is_not(None), Rotation.tournament_id.is_not(None))
    query = select(Tournament).where(Tournament.id.in_(theirs.where(sessions)))
    return list(tx.scalars(query.where(Tournament.id.not_in(own))))


def settle(tx: Transaction, imported: Collection[Tournament]) -> None:
    """Fit imported tournaments to the sessions that they now have. One with none is removed."""
    for tournament in imported:
        rotations = list(seatings.rotations_of(tx, tournament))
        used = _used_rotations(tx, tournament)
        while rotations and rotations[-1].id not in used:
            tx.delete(rotations.pop())
        tx.flush()
        if not rotations:
            tx.delete(tournament)
            tx.note(_("The tournament {name} goes with its sessions.").format(name=tournament.name))
            continue
        seats = select(Seat.player_id).join(Session).where(Session.rotation_id.in_(used))
        seated = set(tx.scalars(seats))
        # Another entrant's `apart_from` holds the id of one who is kept apart.
        entrants = tournament.entrants
        tournament.entrants = [e for e in entrants if e.player_id in seated or e.apart_from]
        tournament.rotations = max((r.number for r in rotations if not r.knockout), default=1)
        tournament.final_table = None
        tournament.finished = not tournaments.tables_out(tx, tournament)
    tx.flush()


def _find_or_create(tx: Transaction, tables: Sequence[_Table], remarks: list[str]) -> Tournament:
    """An imported tournament of that name that has room for the tables, or else a new one."""
    name = in_file = tables[0].drawn.tournament
    for number in count(2):
        found = tx.scalar(select(Tournament).filter_by(key=name_key(name)))
        if found is None:
            break
        if holding(tx, Rotation.tournament_id == found.id) and _has_room(tx, found, tables):
            return found
        name = f"{in_file[: MAX_NAME_LENGTH - len(str(number)) - 3].rstrip()} ({number})"
    sentence = _(
        "The tournament {name} is added with the usual scoring: exports have no rules. "
        "Nor do they have its disqualifications and unplayed tables, so its ranks may differ."
    )
    remarks.append(sentence.format(name=name))
    if name != in_file:
        sentence = _("The club has another tournament called {name}, which is left as it is.")
        remarks.append(sentence.format(name=in_file))
    first = tables[0].session
    settings = TournamentSettings(table_size=len(first.lines[0].seats))
    tournament = tournaments.get(tx, tournaments.create(tx, name, settings).id)
    tournament.rounds = (first.setup and first.setup.length.rounds) or tournament.rounds
    return tournament


def _has_room(tx: Transaction, tournament: Tournament, tables: Sequence[_Table]) -> bool:
    """Whether none of the tables is taken, and none of their players is at another."""
    query = select(Rotation.number, Session.table_number, Seat.player_id).select_from(Seat)
    query = query.join(Session).join(Rotation).filter_by(tournament_id=tournament.id)
    seats = tx.execute(query.where(Session.status != Status.VOID)).all()
    table_of = {(rotation, player): table for rotation, table, player in seats}
    taken = {(rotation, table) for rotation, table, _player in seats}
    return all(
        (drawn.rotation, drawn.table) not in taken
        and all(table_of.get((drawn.rotation, p), drawn.table) == drawn.table for p in players)
        for _id, session, drawn, players in tables
        if session.status != "void"
    )


def _rotations(
    tx: Transaction, tournament: Tournament, tables: Sequence[_Table]
) -> dict[int, Rotation]:
    """Its rotations by number. Those that the file skips are left empty, for a later import."""
    rotations = {rotation.number: rotation for rotation in seatings.rotations_of(tx, tournament)}
    used = _used_rotations(tx, tournament)
    first_of = {table.drawn.rotation: table for table in reversed(tables)}
    for number in range(1, max(first_of) + 1):
        if number not in rotations:
            date = tables[0].session.date
            rotations[number] = Rotation(tournament=tournament, number=number, date=date)
            tx.add(rotations[number])
        if (table := first_of.get(number)) and rotations[number].id not in used:
            rotations[number].date, rotations[number].final = table.session.date, table.drawn.final
            rotations[number].terms = {"stage": table.drawn.stage} if table.drawn.stage else None
    tx.flush()
    return rotations


def _used_rotations(tx: Transaction, tournament: Tournament) -> set[int]:
    return set(tx.scalars(select(Rotation.id).filter_by(tournament_id=tournament.id).join(Session)))
