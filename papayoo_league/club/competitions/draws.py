"""Drawing a tournament's rotations, or a numbered plan of a whole event."""

import datetime as dt
from collections.abc import Sequence

from papayoo_league.club import history
from papayoo_league.club.competitions import constraints, knockouts, rotations, tournaments
from papayoo_league.club.competitions.rotations import Seats
from papayoo_league.club.competitions.tournaments import TournamentCard, TournamentSettings
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.play.seatings import RotationLine, Seated, Seating, TableLine
from papayoo_league.club.results import standings
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules import seating
from papayoo_league.rules.limits import USUAL_TABLE_SIZE
from papayoo_league.rules.tournaments import MAX_SEED, USUAL_ROTATIONS, Draw
from papayoo_league.storage.models import Rotation, Tournament
from papayoo_league.storage.transaction import Transaction

Tables = Sequence[Sequence[int]]
"""A rotation as entrants' ids, which follow the order of entry."""


def draw(
    tx: Transaction,
    ref: Ref,
    *,
    date: dt.date | None = None,
    redraw: bool = False,
    different: bool = False,
) -> Seating:
    """Seat the next rotation or knockout stage, or with `redraw` the latest, if it is unplayed.

    `different` is a redraw that changes the tournament's seed, if it must, to give other seats.
    """
    tournament = tournaments.running(tx, ref)
    replaced = rotations.replaceable(tx, tournament) if redraw or different else None
    if any(one.knockout for one in seatings.rotations_of(tx, tournament)):
        return knockouts.go_on(tx, tournament, replaced, date)
    before = rotations.earlier(tx, tournament, replaced)
    past = [rotations.tables_of(tx, tournament, one) for one in before]
    if len(past) >= tournament.rotations:
        raise Conflict(
            "no_rotation_left",
            _(
                "Every rotation of {name} is drawn. Hold a final or a knockout, finish it, "
                "or add a rotation."
            ).format(name=tournament.name),
        )
    if not past:
        rotations.confirm_absentees(tx, tournament)
    seats = _next_seats(tx, tournament, past)
    if replaced and seatings.is_seated_as(tx, replaced, seats):
        if different:
            seats = _other_seats(tx, tournament, past, seats)
        else:
            seatings.note_same_seats(tx)
    rotation = replaced or Rotation(number=len(past) + 1)
    return rotations.start(tx, tournament, rotation, seats, date=date)


def _next_seats(tx: Transaction, tournament: Tournament, past: Sequence[Tables]) -> Seats:
    field = [entrant.id for entrant in tournament.field]
    sizes = seating.table_sizes(len(field), tournament.table_size)
    if tournament.draw == Draw.SWISS and past:
        tables = _swiss(tx, tournament, field, sizes, past)
    else:
        tables = _mixed(tournament, field, sizes, past)
    player = {entrant.id: entrant.player for entrant in tournament.entrants}
    return [[player[entrant] for entrant in table] for table in tables]


def _other_seats(
    tx: Transaction, tournament: Tournament, past: Sequence[Tables], same: Seats
) -> Seats:
    for _try in range(seatings.TRIES):
        seed = (tournament.seed + 1) % MAX_SEED
        tournaments.edit(tx, tournament.id, TournamentSettings(seed=seed))
        if (seats := _next_seats(tx, tournament, past)) != same:
            return seats
    tx.note(_("No other draw is as fair, so the seats stay. Players can be swapped by hand."))
    return same


def cancel(tx: Transaction, ref: Ref) -> TournamentCard:
    """Take back the latest draw, or the final, if nothing was played in it."""
    tournament = tournaments.running(tx, ref)
    rotation = rotations.replaceable(tx, tournament)
    seatings.check_no_penalty(tx, rotation)
    seatings.cancel(tx, rotation)
    history.log(tx, "rotation_cancelled", rotations.state(tournament, rotation), None)
    return tournaments.card(tx, tournament)


def _mixed(
    tournament: Tournament, field: Sequence[int], sizes: Sequence[int], past: Sequence[Tables]
) -> Tables:
    """The whole event is planned at once, and again only when it no longer goes to plan."""
    wanted = constraints.for_draw(tournament, len(sizes))
    plan = tournament.plan or []
    left = 1 if tournament.draw == Draw.SWISS else tournament.rotations - len(past)
    ahead: Sequence[Tables] = plan[len(past) :]
    if not (
        plan[: len(past)] == past
        and len(ahead) == left
        and all(_fits(tables, field, sizes, wanted) for tables in ahead)
    ):
        ahead = seating.plan_mixed(
            field,
            sizes,
            left,
            seed=tournament.seed,
            past=past,
            constraints=wanted,
            previous=ahead,
        )
        tournament.plan = [[list(table) for table in tables] for tables in (*past, *ahead)]
    return ahead[0]


def _fits(
    tables: Tables, field: Sequence[int], sizes: Sequence[int], wanted: seating.Constraints
) -> bool:
    at = {entrant: number for number, table in enumerate(tables, 1) for entrant in table}
    return (
        at.keys() == set(field)
        and [len(table) for table in tables] == list(sizes)
        and all(at.get(entrant, table) == table for entrant, table in wanted.pinned.items())
        and all(at.get(one, 0) != at.get(other) for one, other in wanted.apart)
    )


def _swiss(
    tx: Transaction,
    tournament: Tournament,
    field: Sequence[int],
    sizes: Sequence[int],
    past: Sequence[Tables],
) -> Tables:
    entrant = {one.player_id: one.id for one in tournament.field}
    lines = standings.of_tournament(tx, tournament).lines
    ranked = [entrant[line.player_id] for line in lines if line.player_id in entrant]
    return seating.draw_swiss(
        ranked + [one for one in field if one not in ranked],
        sizes,
        seed=tournament.seed + len(past),
        past=past,
        constraints=constraints.for_draw(tournament, len(sizes)),
        last=len(past) + 1 == tournament.rotations,
    )


def numbered_plan(
    players: int,
    table_size: int = USUAL_TABLE_SIZE,
    rotations: int = USUAL_ROTATIONS,
    seed: int = 1,
) -> Seating:
    """The mixed draw of a whole event, for players numbered from 1 in their order of entry."""
    sizes = seating.table_sizes(players, table_size)
    plan = seating.plan_mixed(range(1, players + 1), sizes, rotations, seed=seed)

    def line(number: int, table: seating.Table) -> TableLine:
        return TableLine(number, tuple(Seated(None, str(player)) for player in table))

    lines = tuple(
        RotationLine(number, tuple(line(*table) for table in enumerate(tables, 1)))
        for number, tables in enumerate(plan, 1)
    )
    return Seating(lines, seating.measure(plan))
