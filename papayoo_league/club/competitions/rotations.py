"""What all of a tournament's draws share: what came before, their date, and storing them."""

import datetime as dt
from collections.abc import Sequence

from papayoo_league.club import history
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.play import odd_dates, seatings
from papayoo_league.club.play.seatings import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day, listing, ngettext
from papayoo_league.storage.models import Player, Rotation, Tournament
from papayoo_league.storage.transaction import Transaction

Seats = list[list[Player]]


def earlier(tx: Transaction, tournament: Tournament, but: Rotation | None) -> list[Rotation]:
    """The rotations so far. Nothing can be drawn while a table is out, or after the final."""
    rotations = [one for one in seatings.rotations_of(tx, tournament) if one is not but]
    if any(rotation.final for rotation in rotations):
        raise Conflict("no_rotation_left", _("The final is already drawn."))
    if out := [s for s in tournaments.tables_out(tx, tournament) if s.rotation is not but]:
        numbers = sorted({session.table_number or 0 for session in out})
        raise Conflict(
            "tables_out",
            ngettext(
                "Table {tables} is still out. Record its result, or finish or void its session.",
                "Tables {tables} are still out. Record their results, or finish or void them.",
                len(numbers),
            ).format(tables=listing(numbers)),
            tables=numbers,
            sessions=[session.id for session in out],
        )
    return rotations


def tables_of(tx: Transaction, tournament: Tournament, rotation: Rotation) -> list[list[int]]:
    """As entrants' ids."""
    entrant = {one.player_id: one.id for one in tournament.entrants}
    return [
        [entrant[player.id] for player in session.at_table]
        for session in seatings.standing(tx, rotation).values()
    ]


def replaceable(tx: Transaction, tournament: Tournament, *, knockout: bool = False) -> Rotation:
    """The latest, in which nothing may have been played. It may have to be of the `knockout`."""
    rotations = seatings.rotations_of(tx, tournament)
    if not rotations or (knockout and not rotations[-1].knockout):
        raise Conflict("nothing_drawn", _("There is no seating to draw again."))
    seatings.check_unplayed(tx, rotations[-1])
    return rotations[-1]


def confirm_absentees(tx: Transaction, tournament: Tournament) -> None:
    here = tournament.field
    if absent := [e.player.name for e in tournament.entrants if e.in_play and e not in here]:
        sentence = ngettext(
            "{count} entrant has not checked in, and is left out: {names}.",
            "{count} entrants have not checked in, and are left out: {names}.",
            len(absent),
        )
        names = ", ".join(absent[:10] + ["…"] * (len(absent) > 10))
        detail = sentence.format(count=len(absent), names=names)
        tx.answers.confirm("absent", detail, button=_("Draw without them"))


def start(
    tx: Transaction,
    tournament: Tournament,
    rotation: Rotation,
    seats: Seats,
    rounds: int | None = None,
    date: dt.date | None = None,
) -> Seating:
    history.log(tx, "rotation_drawn", None, state(tournament, rotation))
    if date:
        odd_dates.confirm(tx, date)
    date = date or _date(tx, tournament, rotation)
    if date != (tournament.date or tx.tonight):
        tx.note(_("These tables are dated {date}.").format(date=day(date)))
    rotation.date, rotation.tournament = date, tournament
    plan = Plan(rounds=tournament.rounds if rounds is None else rounds)
    seated = seatings.start(tx, rotation, seats, plan)
    tx.stale_draws[tournament.id] = False
    return seated


def _date(tx: Transaction, tournament: Tournament, rotation: Rotation) -> dt.date:
    """An event that is being played goes on tonight. One that is typed up keeps to its date."""
    drawn: Sequence[Rotation] = seatings.rotations_of(tx, tournament)
    # Drawn again, it goes by its own tables.
    sessions = seatings.sessions_of(tx, drawn[-1]) if drawn else ()
    is_played = any(session.was_drawn_in_time(tx.zone) for session in sessions)
    dates = [session.date for session in sessions if tournament.date or rotation in drawn]
    planned = max([*dates, *filter(None, [tournament.date])], default=tx.tonight)
    return max(planned, tx.tonight) if is_played else planned


def state(tournament: Tournament, rotation: Rotation) -> history.State:
    return {"name": tournament.name, "rotation": rotation.number, "final": bool(rotation.final)}
