"""/tournaments: the event and its field."""

from typing import Any

from papayoo_league.api.operations import Access, Routes
from papayoo_league.api.paging import Paging, list_of
from papayoo_league.api.replies import Reply
from papayoo_league.api.routes.leagues import RulesBody
from papayoo_league.club.competitions import entrants, tournaments
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.http import fields
from papayoo_league.http.fields import (
    Body,
    Choice,
    Day,
    Either,
    Flag,
    Id,
    Many,
    Query,
    Whole,
    needed,
    optional,
)
from papayoo_league.i18n import N_
from papayoo_league.presentation.documents.competitions import EntrantSchema, TournamentSchema
from papayoo_league.rules.seating import MAX_FIELD, MAX_ROTATIONS
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from papayoo_league.rules.tournaments import MAX_SEED, Draw, Missed
from papayoo_league.storage.transaction import Transaction

routes = Routes("Tournaments", "A field of players, seated afresh for each rotation")

ONE = "/tournaments/<int:tournament_id>"
_SETTINGS = ["name_taken", "invalid_name", "invalid_setting", "invalid_length", "table_size"]
_FIELD = ["tournament_finished", "unknown_player", "duplicate_player"]


def player_list(description: str) -> Many:
    either = Either(N_("Give a player's id or name."), Id(), fields.name("A name"))
    return Many(either, most=MAX_FIELD, **needed(description))


def table_size() -> Whole:
    description = "The fewest tables of at most so many; 4 by default"
    return Whole(**optional(description, minimum=MIN_PLAYERS, maximum=MAX_PLAYERS))


def seed() -> Whole:
    return Whole(**optional("The same seed gives the same draw", minimum=0, maximum=MAX_SEED))


class TournamentQuery(Query):
    finished = Flag(**optional("Only those that are over, or only the others"))


class TournamentChangesBody(RulesBody):
    name = fields.name("A new name", required=False)
    date = Day(**optional("If it is not played on the day of each draw", nullable=True))
    rotations = Whole(**optional("4 by default", minimum=1, maximum=MAX_ROTATIONS))
    rounds = Whole(**optional("In each session; 4 by default", minimum=1, maximum=MAX_ROUNDS))
    table_size = table_size()
    draw = Choice(Draw, **optional("`mixed` by default"))
    seed = seed()
    missed = Choice(Missed, **optional("What a missed rotation scores; `worst` by default"))


class NewTournamentBody(TournamentChangesBody):
    name = fields.name("The tournament's name")


class EntriesBody(Body):
    players = player_list("Ids or names. An unknown name becomes a guest of the club")


class PinBody(Body):
    pinned_table = Whole(**needed("The table to stay at, or null"), allow_none=True)


@routes.get(
    "/tournaments",
    Access.READ,
    query=TournamentQuery,
    paged=True,
    returns=list_of(TournamentSchema),
)
def list_tournaments(tx: Transaction, page: Paging, finished: bool | None = None) -> Reply:
    """List the tournaments, in the order in which they were created."""
    return page.cut_from(tournaments.search(tx, finished=finished))


@routes.post(
    "/tournaments",
    Access.ADMIN,
    body=NewTournamentBody,
    examples={"An open": {"name": "Open", "rotations": 5, "rounds": 4, "table_size": 5}},
    returns=TournamentSchema,
    statuses={201: "The tournament was created"},
    refuses=_SETTINGS,
)
def create_tournament(tx: Transaction, name: str, **settings: Any) -> Reply:
    """Create a tournament."""
    made = tournaments.create(tx, name, **settings)
    return Reply.of(made, location=f"/tournaments/{made.id}")


@routes.get(ONE, Access.READ, returns=TournamentSchema)
def show_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Show a tournament: its field, its rotations, and which tables are still out."""
    return tournaments.show(tx, tournament_id)


@routes.patch(
    ONE,
    Access.ADMIN,
    body=TournamentChangesBody,
    examples={"One rotation fewer": {"rotations": 4}},
    returns=TournamentSchema,
    refuses=[*_SETTINGS, "tournament_finished"],
)
def edit_tournament(tx: Transaction, tournament_id: int, **changes: Any) -> TournamentCard:
    """Change a tournament's name, format or rules. Tables already drawn stay."""
    return tournaments.edit(tx, tournament_id, **changes)


@routes.post(f"{ONE}/finish", Access.ADMIN, returns=TournamentSchema)
def finish_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """End a tournament.

    Cutting it short needs confirmation, and ends its tables as they stand.
    """
    return tournaments.finish(tx, tournament_id)


@routes.post(f"{ONE}/reopen", Access.ADMIN, returns=TournamentSchema)
def reopen_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Let a finished tournament go on."""
    return tournaments.reopen(tx, tournament_id)


@routes.get(f"{ONE}/players", Access.READ, paged=True, returns=list_of(EntrantSchema))
def list_entrants(tx: Transaction, page: Paging, tournament_id: int) -> Reply:
    """List the field in order of entry."""
    return page.cut_from(list(tournaments.show(tx, tournament_id).players))


@routes.post(
    f"{ONE}/players",
    Access.ADMIN,
    body=EntriesBody,
    examples={"Two members and a visitor": {"players": [1, 2, "Sam"]}},
    returns=TournamentSchema,
    statuses={201: "They were entered"},
    refuses=[*_FIELD, "invalid_name", "field_too_large"],
)
def add_entrants(tx: Transaction, tournament_id: int, players: list[PlayerRef]) -> TournamentCard:
    """Enter players, also late or again."""
    return entrants.add(tx, tournament_id, players)


@routes.delete(
    f"{ONE}/players/<int:player_id>",
    Access.ADMIN,
    returns=TournamentSchema,
    refuses=[*_FIELD, "not_entered"],
)
def withdraw_entrant(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Withdraw a player from later draws, and from a table that has not begun."""
    return entrants.withdraw(tx, tournament_id, [player_id])


@routes.patch(
    f"{ONE}/players/<int:player_id>",
    Access.ADMIN,
    body=PinBody,
    examples={"Stay at table 1": {"pinned_table": 1}},
    returns=TournamentSchema,
    refuses=[*_FIELD, "not_entered", "invalid_setting"],
)
def pin_entrant(
    tx: Transaction, tournament_id: int, player_id: int, pinned_table: int | None
) -> TournamentCard:
    """Keep a player at one table in later draws."""
    return entrants.pin(tx, tournament_id, player_id, pinned_table)


_APART = f"{ONE}/players/<int:player_id>/apart/<int:other_id>"


@routes.put(_APART, Access.ADMIN, returns=TournamentSchema, refuses=[*_FIELD, "not_entered"])
def keep_apart(
    tx: Transaction, tournament_id: int, player_id: int, other_id: int
) -> TournamentCard:
    """Keep two players at different tables in later draws."""
    return entrants.keep_apart(tx, tournament_id, player_id, other_id)


@routes.delete(_APART, Access.ADMIN, returns=TournamentSchema, refuses=[*_FIELD, "not_entered"])
def let_meet(tx: Transaction, tournament_id: int, player_id: int, other_id: int) -> TournamentCard:
    """Let two players be drawn together again."""
    return entrants.keep_apart(tx, tournament_id, player_id, other_id, apart=False)
