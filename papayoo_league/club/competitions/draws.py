"""Drawing a tournament's rotations and its final, or a numbered plan of a whole event."""

from collections.abc import Sequence
from itertools import combinations

from papayoo_league.club import history
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.competitions.qualifying import are_apart, in_standing_order, seats_in
from papayoo_league.club.competitions.tournaments import TournamentCard, TournamentSettings
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.play.seatings import RotationLine, Seated, Seating, TableLine
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules import seating
from papayoo_league.rules.limits import USUAL_TABLE_SIZE, check_table_size
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.tournaments import MAX_SEED, USUAL_ROTATIONS, Draw
from papayoo_league.storage.models import Entrant, Player, Rotation, Tournament
from papayoo_league.storage.transaction import Transaction

Tables = Sequence[Sequence[int]]
"""A rotation as entrants' ids, which follow the order of entry."""
Seats = list[list[Player]]


def draw(tx: Transaction, ref: Ref, *, redraw: bool = False, different: bool = False) -> Seating:
    """Seat the next rotation, or with `redraw` the latest again, if nothing was played in it.

    `different` is a redraw that changes the tournament's seed, if it must, to give other seats.
    """
    tournament = tournaments.running(tx, ref)
    replaced = _replaceable(tx, tournament, final=False) if redraw or different else None
    past = _finished_rotations(tx, tournament, replaced)
    if len(past) >= tournament.rotations:
        raise Conflict(
            "no_rotation_left",
            _(
                "Every rotation of {name} is drawn. Hold a final, finish it, or add a rotation."
            ).format(name=tournament.name),
        )
    if not past:
        _confirm_absentees(tx, tournament)
    seats = _next_seats(tx, tournament, past)
    if replaced and seatings.is_seated_as(tx, replaced, seats):
        if different:
            seats = _other_seats(tx, tournament, past, seats)
        else:
            seatings.note_same_seats(tx)
    return _start(tx, tournament, replaced or Rotation(number=len(past) + 1), seats)


def _confirm_absentees(tx: Transaction, tournament: Tournament) -> None:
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


def _next_seats(tx: Transaction, tournament: Tournament, past: Sequence[Tables]) -> Seats:
    field = [entrant.id for entrant in tournament.field]
    sizes = seating.table_sizes(len(field), tournament.table_size)
    if tournament.draw == Draw.SWISS and past:
        return _players(tournament, _swiss(tx, tournament, field, sizes, past))
    return _players(tournament, _mixed(tournament, field, sizes, past))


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


def _players(tournament: Tournament, tables: Tables) -> Seats:
    player = {entrant.id: entrant.player for entrant in tournament.entrants}
    return [[player[entrant] for entrant in table] for table in tables]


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
    replaced = _replaceable(tx, tournament, final=True) if redraw else None
    if replaced:
        top = seats_in(tx, replaced) if top is None else top
        rounds = seatings.sessions_of(tx, replaced)[0].planned_rounds if rounds is None else rounds
    top = tournament.table_size if top is None else top
    check_table_size(top)
    past = _finished_rotations(tx, tournament, replaced)
    finalists = _finalists(tx, tournament, top)
    if not replaced:
        tournaments.confirm_cut_short(tx, tournament, len(past))
    if any(other.id in one.apart_from for one in finalists for other in finalists):
        tx.answers.confirm(
            "apart",
            _("Two of the finalists were to be kept apart."),
            button=_("Seat them together"),
        )
    table = seating.order_table([one.id for one in finalists], seed=tournament.seed, past=past)
    rotation = replaced or Rotation(number=len(past) + 1, final=True)
    rotation.terms = {"top": top}
    return _start(tx, tournament, rotation, _players(tournament, [table]), rounds)


def cancel(tx: Transaction, ref: Ref) -> TournamentCard:
    """Take back the latest draw, or the final, if nothing was played in it."""
    tournament = tournaments.running(tx, ref)
    final = any(rotation.final for rotation in seatings.rotations_of(tx, tournament))
    rotation = _replaceable(tx, tournament, final=final)
    seatings.check_no_penalty(tx, rotation)
    seatings.cancel(tx, rotation)
    history.log(tx, "rotation_cancelled", _state(tournament, rotation), None)
    return tournaments.card(tx, tournament)


def _state(tournament: Tournament, rotation: Rotation) -> history.State:
    return {"name": tournament.name, "rotation": rotation.number, "final": bool(rotation.final)}


def _constraints(tournament: Tournament) -> seating.Constraints:
    entrants = tournament.entrants
    return seating.Constraints(
        pinned={e.id: e.pinned_table for e in entrants if e.pinned_table},
        apart=[(a.id, b.id) for a, b in combinations(entrants, 2) if are_apart(tournament, a, b)],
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
    ranked = [entrant.id for entrant, _line in in_standing_order(tx, tournament)]
    return seating.draw_swiss(
        ranked + [entrant for entrant in field if entrant not in ranked],
        sizes,
        seed=tournament.seed + len(past),
        past=past,
        constraints=_constraints(tournament),
        last=len(past) + 1 == tournament.rotations,
    )


def _finalists(tx: Transaction, tournament: Tournament, top: int) -> list[Entrant]:
    ranked = [(e, line) for e, line in in_standing_order(tx, tournament) if line.rank]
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
            button=_("Fill the seats in that order"),
            players=tied,
            hints=[_("A tie-break, or a larger final, would settle it fairly.")],
        )
    return [entrant for entrant, _line in ranked[:top]]


def _finished_rotations(
    tx: Transaction, tournament: Tournament, but: Rotation | None
) -> list[list[list[int]]]:
    """The tables so far. Nothing can be drawn while one is out, or after the final."""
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
    entrant = {e.player_id: e.id for e in tournament.entrants}
    return [
        [
            [entrant[player.id] for player in session.at_table]
            for session in seatings.tables(tx, rotation).values()
            if session.status != Status.VOID
        ]
        for rotation in rotations
    ]


def _replaceable(tx: Transaction, tournament: Tournament, *, final: bool) -> Rotation:
    rotations = seatings.rotations_of(tx, tournament)
    if not rotations or rotations[-1].final != final:
        raise Conflict("nothing_drawn", _("There is no seating to draw again."))
    seatings.check_unplayed(tx, rotations[-1])
    return rotations[-1]


def _start(
    tx: Transaction,
    tournament: Tournament,
    rotation: Rotation,
    seats: Seats,
    rounds: int | None = None,
) -> Seating:
    history.log(tx, "rotation_drawn", None, _state(tournament, rotation))
    rotation.date, rotation.tournament = tournament.date or tx.tonight, tournament
    plan = Plan(rounds=tournament.rounds if rounds is None else rounds)
    seated = seatings.start(tx, rotation, seats, plan)
    tx.stale_draws[tournament.id] = False
    return seated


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
