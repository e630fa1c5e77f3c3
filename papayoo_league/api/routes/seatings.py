"""Who sits where: club nights, a tournament's rotations, and sheets to print."""

import datetime as dt
from typing import Any

from flask import Response

from papayoo_league.api.operations import Routes
from papayoo_league.api.routes.tournaments import ONE
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import draws, knockouts, moves, nights, rooms, tournaments
from papayoo_league.club.competitions.draws import numbered_plan
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.rooms import Printout
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seatings
from papayoo_league.club.play.seatings import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http.bodies import (
    CancelBody,
    DrawBody,
    FinalBody,
    KnockoutBody,
    MoveBody,
    NightBody,
    SeatSwapBody,
    seed,
    table_size,
)
from papayoo_league.http.fields import Id, Query, Whole, needed, optional
from papayoo_league.http.files import download
from papayoo_league.presentation import printing
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.rules.seating import MAX_FIELD, MAX_ROTATIONS
from papayoo_league.storage.transaction import Transaction

routes = Routes("Seatings", "Club nights, and tournaments' rotations")

_REDRAW = ["nothing_drawn", "table_started"]
_DRAW = ["tournament_finished", "tables_out", "no_rotation_left", "draw_impossible", "table_size"]
_BY_HAND = ["tournament_finished", "not_entered", "unknown_player", *_REDRAW]


class ScheduleQuery(Query):
    players = Whole(**needed("How many", minimum=MIN_PLAYERS, maximum=MAX_FIELD))
    table_size = table_size()
    rotations = Whole(**optional("4 by default", minimum=1, maximum=MAX_ROTATIONS))
    seed = seed()


class SheetsQuery(Query):
    rotation = Id(**optional("Of this rotation, if not the latest"))


@routes.post(
    "/seatings",
    Action.START,
    body=NightBody,
    examples={"Seven at tables of four": {"players": [1, 2, 3, 4, 5, 6, 7], "table_size": 4}},
    statuses={201: "The sessions were started"},
    refuses=["table_size", "unknown_player", "duplicate_player", "invalid_setting", *_REDRAW],
)
def seat_night(tx: Transaction, players: list[PlayerRef], plan: Plan, split: Split) -> Seating:
    """Split whoever came into tables, and start their sessions.

    It avoids pairs who have met tonight, and then those who met recently.
    """
    return nights.seat(tx, players, plan, split)


@routes.post(
    "/seatings/cancel",
    Action.START,
    body=CancelBody,
    examples={"The latest": {}},
    statuses={200: "The seats that were taken back"},
    refuses=[*_REDRAW, "has_penalty"],
)
def cancel_seating(tx: Transaction, date: dt.date | None = None) -> Seating:
    """Take back a club night's latest seating, if nothing was played in it."""
    return nights.cancel(tx, date)


@routes.get("/seatings/latest", Action.READ)
def show_latest_seating(tx: Transaction) -> Seating:
    """Show the latest seating, of a club night or of a tournament."""
    return seatings.latest(tx)


@routes.get("/seatings/latest/sheets", Action.READ, returns=["text/html"])
def print_latest_seating(tx: Transaction) -> Response:
    """Get the latest seating's sheets to print."""
    return _page(rooms.latest_printout(tx))


@routes.get("/sessions/<int:session_id>/sheet", Action.READ, returns=["text/html"])
def print_session(tx: Transaction, session_id: int) -> Response:
    """Get one table's sheet to print."""
    return _page(rooms.session_printout(tx, session_id))


@routes.get(
    "/schedule",
    Action.RUN_TOURNAMENTS,
    query=ScheduleQuery,
    refuses=["table_size", "field_too_large", "rotation_count"],
)
def plan_schedule(_call: object, **event: int) -> Seating:
    """Plan a numbered schedule for a whole event.

    It stores nothing, but takes up to a few seconds, which is why it is for admins.
    """
    return numbered_plan(**event)


@routes.get(f"{ONE}/rotations", Action.READ)
def list_rotations(tx: Transaction, tournament_id: int) -> Seating:
    """Show every rotation drawn so far."""
    return Seating(tournaments.show(tx, tournament_id).drawn)


@routes.post(
    f"{ONE}/rotations",
    Action.RUN_TOURNAMENTS,
    body=DrawBody,
    examples={"The next": {}, "The latest again": {"redraw": True}},
    statuses={201: "The rotation was drawn"},
    refuses=[*_DRAW, *_REDRAW],
)
def draw_rotation(tx: Transaction, tournament_id: int, **body: Any) -> Seating:
    """Draw the next rotation or knockout stage, once every table is in."""
    return draws.draw(tx, tournament_id, **body)


@routes.post(
    f"{ONE}/cancel",
    Action.RUN_TOURNAMENTS,
    refuses=["tournament_finished", *_REDRAW, "has_penalty"],
)
def cancel_draw(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Take back the latest draw, or the final, if nothing was played in it."""
    return draws.cancel(tx, tournament_id)


@routes.post(
    f"{ONE}/final",
    Action.RUN_TOURNAMENTS,
    body=FinalBody,
    examples={"The best four": {"top": 4}},
    statuses={201: "The final was seated"},
    refuses=[*_DRAW, *_REDRAW, "invalid_length"],
)
def draw_final(tx: Transaction, tournament_id: int, **body: Any) -> Seating:
    """Seat the best players at one last table, which decides the top places."""
    return knockouts.final(tx, tournament_id, **body)


@routes.post(
    f"{ONE}/knockout",
    Action.RUN_TOURNAMENTS,
    body=KnockoutBody,
    examples={"Semi-finals": {"top": 8, "advance": 2}},
    statuses={201: "Its first stage was seated"},
    refuses=[*_DRAW, *_REDRAW, "invalid_length", "invalid_setting"],
)
def draw_knockout(tx: Transaction, tournament_id: int, **body: Any) -> Seating:
    """Seat the best players in a snake. Each later draw seats those who go through."""
    return knockouts.start(tx, tournament_id, **body)


@routes.post(
    f"{ONE}/move",
    Action.RUN_TOURNAMENTS,
    body=MoveBody,
    examples={"To table 3": {"player": 4, "table": 3}},
    refuses=[*_BY_HAND, "table_size"],
)
def move_entrant(tx: Transaction, tournament_id: int, player: int, table: int) -> Seating:
    """Move a player to a table that has not begun, or seat a late entry there."""
    return moves.move(tx, tournament_id, player, table)


@routes.post(
    f"{ONE}/swap",
    Action.RUN_TOURNAMENTS,
    body=SeatSwapBody,
    examples={"Two players": {"players": [1, 4]}},
    refuses=[*_BY_HAND, "not_seated", "duplicate_player"],
)
def swap_entrants(tx: Transaction, tournament_id: int, players: list[int]) -> Seating:
    """Let two players take each other's seats, before their tables begin."""
    return moves.swap(tx, tournament_id, *players)


@routes.get(f"{ONE}/sheets", Action.READ, query=SheetsQuery, returns=["text/html"])
def print_rotation(tx: Transaction, tournament_id: int, rotation: int | None = None) -> Response:
    """Get a rotation's sheets to print: a find-your-table list, and a score sheet a table."""
    return _page(rooms.tournament_printout(tx, tournament_id, rotation))


def _page(printout: Printout) -> Response:
    return download(printing.to_html(printout).encode(), "text/html; charset=utf-8", "sheets.html")
