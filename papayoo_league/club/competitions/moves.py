"""Changing a drawn rotation by hand, while leaving everyone else where they sit."""

from collections.abc import Iterable, Mapping, Sequence

from papayoo_league.club.competitions import draws, tournaments
from papayoo_league.club.competitions.constraints import breach
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seatings, seats, sessions
from papayoo_league.club.play.seatings import Seating
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.rules.sessions import SHORTEST_ROUND, UNFINISHED
from papayoo_league.storage.models import Player, Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def move(tx: Transaction, ref: Ref, player: PlayerRef, table: int) -> Seating:
    """Give an entrant the last seat at that table. A late entry can be seated this way."""
    tournament = tournaments.running(tx, ref)
    rotation = _current(tx, tournament)
    [mover] = roster.find_all(tx, [player])
    if not seats.entrant_of(tournament, mover).in_play:
        raise seats.not_entered(mover, tournament)
    tables = seatings.standing(tx, rotation)
    seats.entrant_of(tournament, mover).checked_in |= tournament.checks_in
    changed = {
        s: [p for p in s.at_table if p is not mover] for s in tables.values() if mover in s.at_table
    }
    joined = seatings.at_table(tables, table)
    changed[joined] = [*changed.get(joined, joined.at_table), mover]
    _reseat(tx, tournament, changed, [mover])
    return seatings.of(tx, rotation)


def swap(tx: Transaction, ref: Ref, one: PlayerRef, other: PlayerRef) -> Seating:
    """Let two players take each other's seats, at one table or at two."""
    tournament = tournaments.running(tx, ref)
    rotation = _current(tx, tournament)
    first, second = roster.find_all(tx, [one, other])
    across = {first: second, second: first}
    tables = seatings.standing(tx, rotation).values()
    theirs = [session for session in tables if across.keys() & set(session.at_table)]
    for player in across:
        if not any(player in session.at_table for session in theirs):
            raise Conflict("not_seated", _("{name} has no seat to swap.").format(name=player.name))
    changed = {session: [across.get(p, p) for p in session.at_table] for session in theirs}
    _reseat(tx, tournament, changed, [first, second])
    return seatings.of(tx, rotation)


def free_seats(tx: Transaction, tournament: Tournament, players: Sequence[Player]) -> None:
    """Take players who withdrew from the tables that have not begun."""
    for player in players:
        for rotation in seatings.rotations_of(tx, tournament)[-1:]:
            for session in seatings.standing(tx, rotation).values():
                if player in session.at_table and session.status in UNFINISHED:
                    _free_seat(tx, tournament, rotation, session, player)


def _free_seat(
    tx: Transaction, tournament: Tournament, rotation: Rotation, session: Session, player: Player
) -> None:
    facts = {"name": player.name, "table": session.table_number}
    staying = [other for other in session.at_table if other is not player]
    tables = list(seatings.standing(tx, rotation).values())
    if not session.lines:
        _ask_about_paper(tx, [session])
    if session.lines:
        tx.note(
            _(
                "{name} is still playing at table {table}, until they leave or finish its session."
            ).format(**facts)
        )
    elif len(staying) >= MIN_PLAYERS:
        seats.reseat(tx, {session: staying})
        tx.note(_("Table {table} plays without {name}.").format(**facts))
    elif spare := _spare_player(tx, tournament, tables, session, staying):
        donor, mover = spare
        changed = {donor: [p for p in donor.at_table if p is not mover], session: [*staying, mover]}
        _reseat(tx, tournament, changed, [mover])
        tx.note(
            _("{mover} moves to table {table}, in place of {name}.").format(
                mover=mover.name, **facts
            )
        )
    elif _can_redraw(tournament, rotation, tables):
        draws.draw(tx, tournament.id, redraw=True)
        tx.note(
            _("Without {name} there are too many tables, so all were drawn again.").format(**facts)
        )
    else:
        doubt = _(
            "Without {name}, table {table} cannot play. {others} would sit this rotation out."
        )
        tx.answers.confirm(
            f"void:{session.id}",
            doubt.format(others=listing(p.name for p in staying), **facts),
            button=_("Void that table"),
        )
        sessions.void(tx, session.id)
        entrant = seats.entrant_of(tournament, player)
        entrant.stood_up = [*entrant.stood_up, session.id]


def _can_redraw(tournament: Tournament, rotation: Rotation, tables: Sequence[Session]) -> bool:
    field = len(tournament.field)
    begun = any(session.lines for session in tables)
    return not rotation.knockout and not begun and field >= MIN_PLAYERS


def _spare_player(
    tx: Transaction,
    tournament: Tournament,
    tables: Sequence[Session],
    short: Session,
    staying: Sequence[Player],
) -> tuple[Session, Player] | None:
    """Someone whom a larger table that has not begun can do without."""
    for donor in sorted(tables, key=lambda session: -len(session.seated)):
        if len(donor.seated) > MIN_PLAYERS and not donor.lines:
            for mover in reversed(donor.at_table):
                in_play = seats.entrant_of(tournament, mover).in_play
                if in_play and not breach(tx, tournament, mover, short, staying):
                    return donor, mover
    return None


def _current(tx: Transaction, tournament: Tournament) -> Rotation:
    if not (rotations := seatings.rotations_of(tx, tournament)):
        raise Conflict("nothing_drawn", _("Nobody has been seated yet."))
    return rotations[-1]


def _reseat(
    tx: Transaction,
    tournament: Tournament,
    changed: Mapping[Session, Sequence[Player]],
    movers: Sequence[Player],
) -> None:
    for session, players in changed.items():
        if session.lines:
            raise Conflict(
                "table_started",
                _("Table {table} has begun. Players can still leave or join its session.").format(
                    table=session.table_number
                ),
                session_id=session.id,
            )
        for mover in movers:
            if mover in players and (doubt := breach(tx, tournament, mover, session, players)):
                tx.answers.confirm(
                    f"constraint:{mover.id}", doubt, button=_("Change the seats all the same")
                )
    _ask_about_paper(tx, changed)
    seats.reseat(tx, changed, dealer=0)


def _ask_about_paper(tx: Transaction, tables: Iterable[Session]) -> None:
    """A table with no recorded round may be playing on paper, and new seats count from round 1."""
    for session in tables:
        question = _("Table {table} has no round recorded, so this changes who sat from round 1.")
        if session.started_at and tx.now - session.started_at < SHORTEST_ROUND:
            continue
        tx.answers.confirm(
            not_begun(session),
            question.format(table=session.table_number),
            button=_("Table {table} has not begun").format(table=session.table_number),
            hints=[
                _("If it has played on paper, let them leave or join its session, with its totals.")
            ],
        )


def not_begun(session: Session) -> str:
    return f"not_begun:{session.id}"
