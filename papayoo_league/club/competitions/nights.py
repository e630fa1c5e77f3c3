"""Seating a club night."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import func, select

from papayoo_league.club.competitions import rooms
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seatings, sessions
from papayoo_league.club.play.seatings import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import memberships
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, day, listing
from papayoo_league.rules import seating
from papayoo_league.rules.dates import falls_on
from papayoo_league.rules.limits import MIN_PLAYERS, USUAL_TABLE_SIZE
from papayoo_league.rules.names import list_order
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import League, Player, Rotation, Seat, Session, Tournament
from papayoo_league.storage.transaction import Transaction

_TERMS = ("rounds", "until", "friendly", "table_size", "tables", "seed", "by_division")


@dataclass(frozen=True, kw_only=True)
class Split:
    """How to split a night's players: by the most at a table, or into a number of tables.

    With `redraw`, this takes the place of the night's last seating, which must be unplayed.
    `different` does so too, and changes the seed if it must, to give other seats.
    """

    table_size: int | None = None
    tables: int | None = None
    seed: int | None = None
    redraw: bool = False
    different: bool = False
    by_division: bool | None = None


def seat(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan | None = None,
    split: Split | None = None,
) -> Seating:
    """Split whoever came into tables and start their sessions. Nobody sits out."""
    plan, split = plan or Plan(), split or Split()
    date = plan.date or tx.tonight
    players = players or _last_to_play(tx)
    if split.redraw or split.different:
        rotation = _last(tx, date, _("There is no seating to draw again."))
        seatings.check_unplayed(tx, rotation)
        plan, split = _as_before(rotation.terms or {}, plan, split)
        replaced = seatings.sessions_of(tx, rotation)
    else:
        number = 1 + max((rotation.number for rotation in _seatings(tx, date)), default=0)
        rotation, replaced = Rotation(number=number, date=date), []
    sizes = partial(_sizes, table_size=split.table_size, tables=split.tables)
    sizes(len(players))
    _confirm_outside_tournament(tx, date)
    present = {player.id: player for player in sessions.admit(tx, players, date, but=replaced)}
    *earlier, tonight = _recent_tables(tx, date, replaced)
    groups = _by_division(tx, date, list(present), split) if split.by_division else [list(present)]

    def draw(seed: int) -> list[list[Player]]:
        tables: list[Sequence[int]] = []
        for room in groups:
            tables += seating.seat_night(
                room, sizes(len(room)), seed=seed, tonight=tonight, earlier=earlier
            )
        return [[present[player] for player in table] for table in tables]

    # A seed that follows from the night makes a dry run show the seats that will be given.
    seed = 100 * date.toordinal() + rotation.number if split.seed is None else split.seed
    seats = draw(seed)
    is_same = replaced and seatings.is_seated_as(tx, rotation, seats)
    if is_same and split.different:
        others = ((other, draw(other)) for other in range(seed + 1, seed + seatings.TRIES))
        seed, seats = next(((n, new) for n, new in others if new != seats), (seed, seats))
        split = replace(split, seed=seed)
    elif is_same:
        seatings.note_same_seats(tx)
    rotation.terms = {key: (vars(plan) | vars(split))[key] for key in _TERMS}
    return seatings.start(tx, rotation, seats, plan)


def _last_to_play(tx: Transaction) -> list[int]:
    """Those of the latest tables, once that is confirmed."""
    stands = (Session.status != Status.VOID) & (Session.date <= tx.tonight)
    night = select(Seat.player_id).join(Session).where(stands)
    night = night.where(Session.date == tx.scalar(select(func.max(Session.date)).where(stands)))
    query = select(Player).where(Player.id.in_(rooms.last_seated(tx) or night), Player.active)
    if not (players := sorted(tx.scalars(query), key=lambda player: list_order(player.name))):
        raise Refusal("table_size", _("Name at least one player."), players=0)
    names = [player.name for player in players]
    sentence = _("These {count} played last: {names}.").format(
        count=len(names), names=listing(names)
    )
    tx.answers.confirm("same_players", sentence, button=_("Seat them"), players=names)
    return [player.id for player in players]


def cancel(tx: Transaction, date: dt.date | None = None) -> Seating:
    """Take back a club night's latest seating, if nothing was played in it.

    With no date that is tonight's, or else the last that was drawn.
    """
    if date is None and not _seatings(tx, tx.tonight):
        drawn = select(Rotation.date).filter_by(tournament_id=None).order_by(Rotation.id.desc())
        date = tx.scalar(drawn.limit(1))
    rotation = _last(tx, date or tx.tonight, _("There is no seating to take back."))
    was = seatings.of(tx, rotation)
    seatings.check_unplayed(tx, rotation)
    seatings.check_no_penalty(tx, rotation)
    seatings.cancel(tx, rotation)
    sentence = _("Seating {number} of {date} was taken back.")
    tx.note(sentence.format(number=rotation.number, date=day(rotation.date)))
    return was.on_paper()


def replaceable(tx: Transaction) -> Rotation | None:
    """Tonight's last seating, if nothing was played in it."""
    last = next(reversed(_seatings(tx, tx.tonight)), None)
    return last if last and seatings.line(tx, last).unplayed else None


def _as_before(terms: dict[str, Any], plan: Plan, split: Split) -> tuple[Plan, Split]:
    """What a redraw does not say stays as it was."""
    if not plan.sets_length:
        plan = replace(plan, rounds=terms["rounds"], until=terms["until"])
    if plan.friendly is None:
        plan = replace(plan, friendly=terms["friendly"])
    if split.table_size is None and split.tables is None:
        split = replace(split, table_size=terms["table_size"], tables=terms["tables"])
    if split.by_division is None:
        split = replace(split, by_division=terms.get("by_division"))
    return plan, split if split.seed is not None else replace(split, seed=terms["seed"])


def league_with_divisions(tx: Transaction, date: dt.date) -> League | None:
    """The latest that counts that night."""
    query = select(League).where(League.divisions.is_not(None)).order_by(League.id.desc())
    on = (
        x for x in tx.scalars(query).all() if (x.first_day or date) <= date <= (x.last_day or date)
    )
    return next((league for league in on if falls_on(date, league.weekdays)), None)


def _by_division(
    tx: Transaction, date: dt.date, players: list[int], split: Split
) -> list[list[int]]:
    """From the top. One that is short of a table plays with the next, or else the one above."""
    if split.tables is not None:
        raise Refusal(
            "invalid_setting", _("To seat by division, give a table size, not a number of tables.")
        )
    if not (league := league_with_divisions(tx, date)):
        sentence = _("No league with divisions counts the night of {date}.")
        raise Refusal("invalid_setting", sentence.format(date=day(date)))
    groups: list[list[int]] = [[]]
    for members in memberships.divisions(tx, league, players).values():
        groups[-1] += members
        if len(groups[-1]) >= MIN_PLAYERS:
            groups.append([])
    left_over = groups.pop()
    groups[-1] += left_over
    return groups


def _confirm_outside_tournament(tx: Transaction, date: dt.date) -> None:
    running = select(Tournament.name).join(Rotation).where(~Tournament.finished)
    if name := tx.scalar(running.where(Rotation.date == date).limit(1)):
        sentence = _(
            "{name} is under way. This seating is no part of it, and table numbers now mean "
            "this seating's tables."
        )
        tx.answers.confirm(
            "tournament", sentence.format(name=name), button=_("Seat them outside the tournament")
        )


def _sizes(players: int, table_size: int | None, tables: int | None) -> Sequence[int]:
    if tables is None:
        return seating.table_sizes(players, USUAL_TABLE_SIZE if table_size is None else table_size)
    if table_size is not None:
        raise Refusal("invalid_setting", _("Give a table size or a number of tables, not both."))
    return seating.split_into_tables(players, tables)


def _seatings(tx: Transaction, date: dt.date) -> Sequence[Rotation]:
    query = select(Rotation).filter_by(date=date, tournament_id=None)
    return tx.scalars(query.order_by(Rotation.number)).all()


def _last(tx: Transaction, date: dt.date, if_none: str) -> Rotation:
    if not (drawn := _seatings(tx, date)):
        raise Conflict("nothing_drawn", if_none)
    return drawn[-1]


def _recent_tables(tx: Transaction, date: dt.date, but: Sequence[Session]) -> list[list[list[int]]]:
    """The tables of each recent night, oldest first, ending with those of `date`."""
    played = (Session.status != Status.VOID) & Session.id.not_in([session.id for session in but])
    nights = select(Session.date).where(played, Session.date < date).distinct()
    dates = tx.scalars(nights.order_by(Session.date.desc()).limit(seating.RECENT_NIGHTS)).all()
    query = select(Session).where(played, Session.date.in_([*dates, date]))
    tables = defaultdict(list)
    for session in tx.scalars(query.order_by(Session.id).options(*Session.with_seats())):
        tables[session.date].append([player.id for player in session.at_table])
    return [tables[night] for night in (*reversed(dates), date)]
