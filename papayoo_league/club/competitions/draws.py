"""Drawing a tournament's rotations and its final."""

from collections.abc import Sequence

from papayoo_league.club import history
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.play.schedules import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope, StandingLine
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules import seating
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import check_table_size
from papayoo_league.rules.tournaments import Draw
from papayoo_league.storage.models import Entrant, Rotation, Tournament
from papayoo_league.storage.transaction import Transaction

Tables = Sequence[Sequence[int]]
"""A rotation as entrants' ids, which follow the order of entry."""


def draw(tx: Transaction, ref: Ref, *, redraw: bool = False) -> Seating:
    """Seat the next rotation, or with `redraw` the latest again, if nothing was played in it."""
    tournament = tournaments.running(tx, ref)
    if redraw:
        _cancel_latest(tx, tournament, final=False)
    past = _finished_rotations(tx, tournament)
    if len(past) >= tournament.rotations:
        raise Conflict(
            "no_rotation_left",
            _(
                "Every rotation of {name} is drawn. Hold a final, finish it, or add a rotation."
            ).format(name=tournament.name),
        )
    field = [entrant.id for entrant in tournament.entrants if not entrant.withdrawn]
    sizes = seating.table_sizes(len(field), tournament.table_size)
    if tournament.draw == Draw.SWISS and past:
        tables = _swiss(tx, tournament, field, sizes, past)
    else:
        tables = _mixed(tournament, field, sizes, past)
    return _start(tx, tournament, len(past) + 1, tables)


def final(
    tx: Transaction,
    ref: Ref,
    top: int | None = None,
    rounds: int | None = None,
    *,
    redraw: bool = False,
) -> Seating:
    """Seat the best `top` at one last table, which decides the top places."""
    tournament = tournaments.running(tx, ref)
    top = tournament.table_size if top is None else top
    check_table_size(top)
    if redraw:
        _cancel_latest(tx, tournament, final=True)
    past = _finished_rotations(tx, tournament)
    finalists = _finalists(tx, tournament, top)
    tournaments.confirm_cut_short(tx, tournament, len(past))
    if any(other.id in one.apart_from for one in finalists for other in finalists):
        tx.answers.confirm("apart", _("Two of the finalists were to be kept apart."))
    table = seating.order_table([one.id for one in finalists], seed=tournament.seed, past=past)
    return _start(tx, tournament, len(past) + 1, [table], rounds, final=True)


def cancel(tx: Transaction, ref: Ref) -> TournamentCard:
    """Take back the latest draw, or the final, if nothing was played in it."""
    tournament = tournaments.running(tx, ref)
    final = any(rotation.final for rotation in seatings.rotations_of(tx, tournament))
    _cancel_latest(tx, tournament, final=final)
    return tournaments.card(tx, tournament)


def _constraints(tournament: Tournament) -> seating.Constraints:
    entrants = tournament.entrants
    return seating.Constraints(
        pinned={e.id: e.pinned_table for e in entrants if e.pinned_table},
        apart=[(e.id, other) for e in entrants for other in e.apart_from if e.id < other],
        names={e.id: e.player.name for e in entrants},
    )


def _mixed(
    tournament: Tournament, field: Sequence[int], sizes: Sequence[int], past: Sequence[Tables]
) -> Tables:
    """The whole event is planned at once, and again only when it no longer goes to plan."""
    constraints = _constraints(tournament)
    plan = tournament.plan or []
    left = 1 if tournament.draw == Draw.SWISS else tournament.rotations - len(past)
    ahead: Sequence[Tables] = plan[len(past) :]
    if not (
        plan[: len(past)] == past
        and len(ahead) == left
        and all(_fits(tables, field, sizes, constraints) for tables in ahead)
    ):
        ahead = seating.plan_mixed(
            field,
            sizes,
            left,
            seed=tournament.seed,
            past=past,
            constraints=constraints,
            previous=ahead,
        )
        tournament.plan = [[list(table) for table in tables] for tables in (*past, *ahead)]
    return ahead[0]


def _fits(
    tables: Tables, field: Sequence[int], sizes: Sequence[int], constraints: seating.Constraints
) -> bool:
    at = {entrant: number for number, table in enumerate(tables, 1) for entrant in table}
    return (
        at.keys() == set(field)
        and [len(table) for table in tables] == list(sizes)
        and all(at.get(entrant, table) == table for entrant, table in constraints.pinned.items())
        and all(at.get(one, 0) != at.get(other) for one, other in constraints.apart)
    )


def _swiss(
    tx: Transaction,
    tournament: Tournament,
    field: Sequence[int],
    sizes: Sequence[int],
    past: Sequence[Tables],
) -> Tables:
    ranked = [entrant.id for entrant, _line in _in_standing_order(tx, tournament)]
    return seating.draw_swiss(
        ranked + [entrant for entrant in field if entrant not in ranked],
        sizes,
        seed=tournament.seed + len(past),
        past=past,
        constraints=_constraints(tournament),
        last=len(past) + 1 == tournament.rotations,
    )


def _in_standing_order(
    tx: Transaction, tournament: Tournament
) -> list[tuple[Entrant, StandingLine]]:
    """Those who have played and are still in, best first."""
    still_in = {e.player_id: e for e in tournament.entrants if not e.withdrawn}
    lines = standings.show(tx, Scope(tournament=tournament.id)).lines
    return [(still_in[line.player_id], line) for line in lines if line.player_id in still_in]


def _finalists(tx: Transaction, tournament: Tournament, top: int) -> list[Entrant]:
    ranked = [(e, line) for e, line in _in_standing_order(tx, tournament) if line.rank]
    if len(ranked) < top:
        raise Conflict(
            "draw_impossible",
            _("A final of {top} needs as many ranked players; there are {count}.").format(
                top=top, count=len(ranked)
            ),
        )
    cut = ranked[top - 1][1].rank
    if len(ranked) > top and ranked[top][1].rank == cut:
        tied = [line.name for _entrant, line in ranked if line.rank == cut]
        tx.answers.confirm(
            "tied_for_final",
            _("{names} are level for the last seats, which would go in that order.").format(
                names=listing(tied)
            ),
            players=tied,
            hints=[_("A tie-break, or a larger final, would settle it fairly.")],
        )
    return [entrant for entrant, _line in ranked[:top]]


def _finished_rotations(tx: Transaction, tournament: Tournament) -> list[list[list[int]]]:
    """The tables so far. Nothing can be drawn while one is out, or after the final."""
    rotations = seatings.rotations_of(tx, tournament)
    if any(rotation.final for rotation in rotations):
        raise Conflict("no_rotation_left", _("The final is already drawn."))
    if out := tournaments.tables_out(tx, tournament):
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
    entrant = {e.player_id: e.id for e in tournament.entrants}
    return [
        [
            [entrant[player.id] for player in session.players]
            for session in seatings.tables(tx, rotation).values()
            if session.status != Status.VOID
        ]
        for rotation in rotations
    ]


def _cancel_latest(tx: Transaction, tournament: Tournament, *, final: bool) -> None:
    rotations = seatings.rotations_of(tx, tournament)
    if not rotations or rotations[-1].final != final:
        raise Conflict("nothing_drawn", _("There is no seating to draw again."))
    seatings.cancel(tx, rotations[-1])
    history.log(
        tx, "rotation_cancelled", {"name": tournament.name, "rotation": len(rotations)}, None
    )


def _start(
    tx: Transaction,
    tournament: Tournament,
    number: int,
    tables: Tables,
    rounds: int | None = None,
    *,
    final: bool = False,
) -> Seating:
    player = {entrant.id: entrant.player for entrant in tournament.entrants}
    history.log(tx, "rotation_drawn", None, {"name": tournament.name, "rotation": number})
    date = tournament.date or tx.tonight
    rotation = Rotation(tournament=tournament, number=number, date=date, final=final)
    seats = [[player[entrant] for entrant in table] for table in tables]
    plan = Plan(rounds=tournament.rounds if rounds is None else rounds)
    return seatings.start(tx, rotation, seats, plan)
