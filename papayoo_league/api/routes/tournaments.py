"""/tournaments: the event and its field."""

from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import entrants, tournaments
from papayoo_league.club.competitions.tournaments import (
    EntrantLine,
    TournamentCard,
    TournamentSettings,
)
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.http.bodies import (
    EntriesBody,
    GroupBody,
    NewTournamentBody,
    PinBody,
    TournamentChangesBody,
)
from papayoo_league.http.fields import Flag, Query, optional
from papayoo_league.storage.transaction import Transaction

routes = Routes("Tournaments", "A field of players, seated afresh for each rotation")

ONE = "/tournaments/<int:tournament_id>"
_SETTINGS = ["name_taken", "invalid_name", "invalid_setting", "invalid_length", "table_size"]
_FIELD = ["tournament_finished", "unknown_player", "duplicate_player"]


class TournamentQuery(Query):
    finished = Flag(**optional("Only those that are over, or only the others"))


@routes.get("/tournaments", Action.READ, query=TournamentQuery)
def list_tournaments(
    tx: Transaction, page: Paging, finished: bool | None = None
) -> Reply[list[TournamentCard]]:
    """List the tournaments, in the order in which they were created."""
    return page.cut_from(tournaments.search(tx, finished=finished))


@routes.post(
    "/tournaments",
    Action.RUN_TOURNAMENTS,
    body=NewTournamentBody,
    examples={"An open": {"name": "Open", "rotations": 5, "rounds": 4, "table_size": 5}},
    statuses={201: "The tournament was created"},
    refuses=_SETTINGS,
)
def create_tournament(
    tx: Transaction, name: str, settings: TournamentSettings
) -> Reply[TournamentCard]:
    """Create a tournament."""
    made = tournaments.create(tx, name, settings)
    return Reply.of(made, location=f"/tournaments/{made.id}")


@routes.get(ONE, Action.READ)
def show_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Show a tournament: its field, its rotations, and which tables are still out."""
    return tournaments.show(tx, tournament_id)


@routes.patch(
    ONE,
    Action.RUN_TOURNAMENTS,
    body=TournamentChangesBody,
    examples={"One rotation fewer": {"rotations": 4}},
    refuses=[*_SETTINGS, "tournament_finished"],
)
def edit_tournament(tx: Transaction, tournament_id: int, **body: Any) -> TournamentCard:
    """Change a tournament's name, format or rules. Drawn tables keep their seats."""
    return tournaments.edit(tx, tournament_id, **body)


@routes.delete(ONE, Action.RUN_TOURNAMENTS, refuses=["has_results"])
def delete_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Delete a tournament in which nothing was played."""
    return tournaments.delete(tx, tournament_id)


@routes.post(f"{ONE}/finish", Action.RUN_TOURNAMENTS)
def finish_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """End a tournament.

    Cutting it short needs confirmation, and ends its tables as they stand.
    """
    return tournaments.finish(tx, tournament_id)


@routes.post(f"{ONE}/reopen", Action.RUN_TOURNAMENTS)
def reopen_tournament(tx: Transaction, tournament_id: int) -> TournamentCard:
    """Undo the finish. The tables that it cut short are out again."""
    return tournaments.reopen(tx, tournament_id)


@routes.get(f"{ONE}/players", Action.READ)
def list_entrants(tx: Transaction, page: Paging, tournament_id: int) -> Reply[list[EntrantLine]]:
    """List the field in order of entry."""
    return page.cut_from(list(tournaments.show(tx, tournament_id).players))


@routes.post(
    f"{ONE}/players",
    Action.RUN_TOURNAMENTS,
    body=EntriesBody,
    examples={"Two members and a visitor": {"players": [1, 2, "Sam"]}},
    statuses={201: "They were entered"},
    refuses=[*_FIELD, "invalid_name", "field_too_large"],
)
def add_entrants(tx: Transaction, tournament_id: int, players: list[PlayerRef]) -> TournamentCard:
    """Enter players, also late or again."""
    return entrants.add(tx, tournament_id, players)


@routes.delete(
    f"{ONE}/players/<int:player_id>", Action.RUN_TOURNAMENTS, refuses=[*_FIELD, "not_entered"]
)
def withdraw_entrant(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Withdraw a player from later draws, and from a table that has not begun."""
    return entrants.withdraw(tx, tournament_id, [player_id])


@routes.patch(
    f"{ONE}/players/<int:player_id>",
    Action.RUN_TOURNAMENTS,
    body=PinBody,
    examples={"Stay at table 1": {"pinned_table": 1}},
    refuses=[*_FIELD, "not_entered", "invalid_setting"],
)
def pin_entrant(
    tx: Transaction, tournament_id: int, player_id: int, pinned_table: int | None
) -> TournamentCard:
    """Keep a player at one table in later draws."""
    return entrants.pin(tx, tournament_id, player_id, pinned_table)


_DISQUALIFIED = f"{ONE}/players/<int:player_id>/disqualified"
_ENTERED = ["unknown_player", "not_entered"]


@routes.put(_DISQUALIFIED, Action.RUN_TOURNAMENTS, refuses=_ENTERED)
def disqualify_entrant(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Disqualify a player: they lose their rank, and are left out of later draws."""
    return entrants.disqualify(tx, tournament_id, player_id)


@routes.delete(_DISQUALIFIED, Action.RUN_TOURNAMENTS, refuses=_ENTERED)
def reinstate_entrant(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Undo a disqualification."""
    return entrants.disqualify(tx, tournament_id, player_id, undo=True)


_HERE = f"{ONE}/players/<int:player_id>/checked-in"


@routes.put(_HERE, Action.RUN_TOURNAMENTS, refuses=[*_FIELD, "not_entered"])
def check_in_entrant(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Mark a player as here. Once anyone has checked in, only they are drawn."""
    return entrants.check_in(tx, tournament_id, [player_id])


@routes.delete(_HERE, Action.RUN_TOURNAMENTS, refuses=[*_FIELD, "not_entered"])
def undo_check_in(tx: Transaction, tournament_id: int, player_id: int) -> TournamentCard:
    """Mark a player as not here after all."""
    return entrants.check_in(tx, tournament_id, [player_id], undo=True)


_APART = f"{ONE}/players/<int:player_id>/apart/<int:other_id>"


@routes.put(_APART, Action.RUN_TOURNAMENTS, refuses=[*_FIELD, "not_entered"])
def keep_apart(
    tx: Transaction, tournament_id: int, player_id: int, other_id: int
) -> TournamentCard:
    """Keep two players at different tables in later draws."""
    return entrants.keep_apart(tx, tournament_id, player_id, other_id)


@routes.delete(_APART, Action.RUN_TOURNAMENTS, refuses=[*_FIELD, "not_entered"])
def let_meet(tx: Transaction, tournament_id: int, player_id: int, other_id: int) -> TournamentCard:
    """Let two players be drawn together again."""
    return entrants.keep_apart(tx, tournament_id, player_id, other_id, apart=False)


@routes.post(
    f"{ONE}/groups",
    Action.RUN_TOURNAMENTS,
    body=GroupBody,
    examples={"Two juniors": {"group": "Juniors", "players": [1, 2]}},
    refuses=[*_ENTERED, "duplicate_player", "invalid_name"],
)
def edit_group(tx: Transaction, tournament_id: int, **change: Any) -> TournamentCard:
    """Put entrants in a group or take them out, or keep a group apart in later draws."""
    return entrants.edit_group(tx, tournament_id, **change)
