"""Drawing a knockout's stages. A final is the knockout of one table."""

import datetime as dt
from collections.abc import Sequence
from itertools import combinations

from papayoo_league.club.competitions import qualifying, rotations, tournaments
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings
from papayoo_league.club.play.seatings import Seating
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules import knockouts, limits, seating
from papayoo_league.rules.knockouts import MOST_ADVANCING, Pick
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.rules.rating import NEWCOMER
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Entrant, Rotation, Tournament
from papayoo_league.storage.transaction import Transaction


def start(
    tx: Transaction,
    ref: Ref,
    top: int | None = None,
    advance: int | None = None,
    rounds: int | None = None,
    *,
    date: dt.date | None = None,
    redraw: bool = False,
) -> Seating:
    """Seat the best `top` in a snake. The first `advance` of each table will go through."""
    tournament = tournaments.running(tx, ref)
    replaced = rotations.replaceable(tx, tournament, knockout=True) if redraw else None
    if any(one.knockout and one is not replaced for one in seatings.rotations_of(tx, tournament)):
        raise Conflict("no_rotation_left", _("The knockout has begun. Draw its next stage."))
    before, size = rotations.earlier(tx, tournament, replaced), tournament.table_size
    asked = (replaced and replaced.terms) or {}
    if top is None:
        everyone = len(tournament.field)
        top = asked.get("top", min(2 * size, everyone)) if before else everyone
    if advance is None:
        advance = asked.get("advance", knockouts.usual_advance(size))
    most = min(MOST_ADVANCING, size - 1)
    limits.check_range(_("The number who go through from each table"), advance, 1, most)
    rotation = replaced or Rotation(number=len(before) + 1)
    rotation.terms = {"advance": advance, "table_size": size}
    sizes = seating.table_sizes(top, size)
    return _seat(tx, tournament, before, rotation, sizes, rounds, date)


def final(
    tx: Transaction,
    ref: Ref,
    top: int | None = None,
    rounds: int | None = None,
    *,
    date: dt.date | None = None,
    redraw: bool = False,
) -> Seating:
    """Seat the best `top` at one last table, which decides the top places."""
    tournament = tournaments.running(tx, ref)
    replaced = rotations.replaceable(tx, tournament, knockout=True) if redraw else None
    if top is None:
        is_again = replaced and replaced.final
        top = qualifying.seats_in(tx, replaced) if replaced and is_again else tournament.table_size
    limits.check_table_size(top)
    before = rotations.earlier(tx, tournament, replaced)
    if before and (before[-1].stage or 0) > 1:
        sentence = _("The knockout has other stages before its final. They will not be played.")
        tx.answers.confirm("cut_short", sentence, button=_("Go straight to the final"))
    rotation = replaced or Rotation(number=len(before) + 1)
    return _seat(tx, tournament, before, rotation, [top], rounds, date)


def go_on(
    tx: Transaction, tournament: Tournament, replaced: Rotation | None, date: dt.date | None
) -> Seating:
    """Seat the next stage, or the `replaced` one again."""
    before = rotations.earlier(tx, tournament, replaced)
    if not (before and before[-1].knockout):
        again = final if replaced and replaced.final else start
        return again(tx, tournament.id, date=date, redraw=True)
    last = before[-1]
    size = (last.terms or {}).get("table_size", tournament.table_size)
    advance = last.advance or knockouts.usual_advance(size)
    tables, seats = knockouts.next_stage(len(seatings.tables(tx, last)), advance, size)
    seats = min(seats, len(qualifying.contenders(tx, tournament, before)))
    sizes = seating.split_into_tables(seats, max(1, min(tables, seats // MIN_PLAYERS)))
    rotation = replaced or Rotation(number=len(before) + 1)
    rotation.terms = {"advance": advance, "table_size": size}
    rounds = seatings.sessions_of(tx, replaced or last)[0].planned_rounds
    return _seat(tx, tournament, before, rotation, sizes, rounds, date)


def _seat(
    tx: Transaction,
    tournament: Tournament,
    before: Sequence[Rotation],
    rotation: Rotation,
    sizes: Sequence[int],
    rounds: int | None,
    date: dt.date | None,
) -> Seating:
    seeds = _seeds(tx, tournament, before, sum(sizes))
    if rotation in tx:
        rounds = seatings.sessions_of(tx, rotation)[0].planned_rounds if rounds is None else rounds
    elif before and not before[-1].knockout:
        tournaments.confirm_cut_short(tx, tournament, len(before))
    entrant = {one.id: one for one in seeds}
    tables = _at_pinned_tables(knockouts.snake(list(entrant), sizes), seeds)
    if any(b in entrant[a].apart_from for table in tables for a, b in combinations(table, 2)):
        sentence = _("Two players who were to be kept apart have qualified for the same table.")
        tx.answers.confirm("apart", sentence, button=_("Seat them together"))
    past = [rotations.tables_of(tx, tournament, one) for one in before]
    ordered = (seating.order_table(table, seed=tournament.seed, past=past) for table in tables)
    seats = [[entrant[one].player for one in table] for table in ordered]
    terms = (rotation.terms or {}) if len(tables) > 1 else {}
    if terms:
        later = knockouts.stages_after(len(tables), terms["advance"], terms["table_size"])
        terms = terms | {"stage": len(later)}
    rotation.final, rotation.terms = len(tables) == 1, terms | {"top": len(seeds)}
    return rotations.start(tx, tournament, rotation, seats, rounds, date)


def _seeds(
    tx: Transaction, tournament: Tournament, before: Sequence[Rotation], seats: int
) -> list[Entrant]:
    entrant = {one.player_id: one for one in tournament.entrants}
    if before:
        players = qualifying.qualifiers(tx, tournament, before, seats, _director(tx, tournament))
    else:
        players = _by_rating(tx, tournament, seats)
    if len(players) < seats:
        sentence = _("{top} seats need as many ranked players; there are {count}.")
        raise Conflict("draw_impossible", sentence.format(top=seats, count=len(players)))
    return [entrant[player] for player in players]


def _by_rating(tx: Transaction, tournament: Tournament, seats: int) -> list[int]:
    """With no rotation to go by. Equals stay in their order of entry."""
    rotations.confirm_absentees(tx, tournament)
    ratings = results_table.latest_ratings(tx)
    field = sorted(tournament.field, key=lambda one: -ratings.get(one.player_id, NEWCOMER).value)
    if left_out := [one.player.name for one in field[seats:]]:
        sentence = _("Nothing has been played, so the ratings decide who is left out: {names}.")
        names = ", ".join(left_out[:10] + ["…"] * (len(left_out) > 10))
        tx.answers.confirm("left_out", sentence.format(names=names))
    return [one.player_id for one in field[:seats]]


def _director(tx: Transaction, tournament: Tournament) -> Pick:
    """Asks who gets each seat that players are level for."""
    name_of = {one.player_id: one.player.name for one in tournament.entrants}
    asked = 0

    def pick(tied: Sequence[int], seats: int) -> list[int]:
        nonlocal asked
        waiting, picked = {name_of[player]: player for player in tied}, []
        for left in range(seats, 0, -1):
            asked += 1
            sentence = ngettext(
                "{names} are level for the last seat. Who gets it?",
                "{names} are level for the last {count} seats. Who gets one?",
                left,
            )
            name = tx.answers.choose(
                "tied_for_final" if asked == 1 else f"tied_for_final:{asked}",
                sentence.format(names=listing(waiting), count=left),
                {name: name for name in waiting},
                players=list(waiting),
                hints=[_("They could cut the cards for it, or play one more round.")],
            )
            picked.append(waiting.pop(name))
        return picked

    return pick


def _at_pinned_tables(tables: list[list[int]], seeds: Sequence[Entrant]) -> list[list[int]]:
    """The snake decides who meets, and a pin only which table they meet at."""
    for one in reversed(seeds):
        if one.pinned_table and one.pinned_table <= len(tables):
            here = next(at for at, table in enumerate(tables) if one.id in table)
            there = one.pinned_table - 1
            tables[here], tables[there] = tables[there], tables[here]
    return tables
