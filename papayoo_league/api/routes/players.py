"""/players."""

from dataclasses import replace
from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import deleting_players
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerCard, PlayerChanges
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.results import statistics
from papayoo_league.club.results.statistics import Profile
from papayoo_league.http import fields
from papayoo_league.http.bodies import MergeBody, NewPlayerBody, PlayerChangesBody
from papayoo_league.http.fields import Flag, Query, Text, optional
from papayoo_league.storage.transaction import Transaction

routes = Routes("Players", "The club's members and guests")


class PlayerQuery(Query):
    name = Text(**optional("Any part of a name or an alias"))
    guest = Flag(**optional("Only guests, or only members"))
    active = Flag(**optional("Only the active, or only the inactive"))


@routes.get("/players", Action.READ, query=PlayerQuery)
def list_players(tx: Transaction, page: Paging, **which: Any) -> Reply[list[PlayerCard]]:
    """List the players in alphabetical order."""
    return page.cut_from(players.search(tx, **which))


@routes.post(
    "/players",
    Action.ADD_PLAYER,
    body=NewPlayerBody,
    examples={"A member": {"name": "Ana"}, "A guest": {"name": "Sam", "guest": True}},
    statuses={201: "The player was added"},
    refuses=["name_taken", "invalid_name"],
)
def add_player(tx: Transaction, name: str, guest: bool = False) -> Reply[PlayerCard]:
    """Add a player.

    A name that looks like a slip for another player's needs confirmation.
    """
    player = players.add(tx, name, guest=guest)
    return Reply.of(player, location=f"/players/{player.id}")


class ProfileQuery(Query):
    league = fields.league("Give their side of this league, in place of the current one")
    history = Flag(**optional("With `false`, `rating_history` and `head_to_head` are left empty"))


@routes.get("/players/<int:player_id>", Action.READ, query=ProfileQuery)
def show_player(
    tx: Transaction, player_id: int, league: Ref | None = None, history: bool = True
) -> Profile:
    """Show a player, with their league, rating, form, figures and head-to-head.

    A merged duplicate's id leads to the player who was kept.
    """
    profile = statistics.profile(tx, player_id, league)
    return profile if history else replace(profile, outings=(), head_to_head=())


@routes.patch(
    "/players/<int:player_id>",
    Action.EDIT_PLAYERS,
    body=PlayerChangesBody,
    examples={"Rename": {"name": "Ana D."}, "A guest joins the club": {"guest": False}},
    refuses=["name_taken", "invalid_name", "unknown_alias", "player_anonymised"],
)
def edit_player(tx: Transaction, player_id: int, changes: PlayerChanges) -> PlayerCard:
    """Rename a player, mark them as a guest or inactive, or change their aliases."""
    return players.edit(tx, player_id, changes)


@routes.post(
    "/players/<int:player_id>/merge",
    Action.EDIT_PLAYERS,
    body=MergeBody,
    examples={"Into player 5": {"into": 5}},
    statuses={200: "The player who was kept"},
    refuses=["merge_refused", "unknown_player", "player_anonymised"],
)
def merge_player(tx: Transaction, player_id: int, into: PlayerRef) -> PlayerCard:
    """Merge this duplicate into the right player, as if the name had always been typed rightly."""
    return merges.merge(tx, player_id, into)


@routes.post(
    "/players/<int:player_id>/unmerge",
    Action.EDIT_PLAYERS,
    refuses=["not_merged", "merge_refused", "name_taken", "player_anonymised"],
)
def unmerge_player(tx: Transaction, player_id: int) -> PlayerCard:
    """Give a merged duplicate back its own sessions and names."""
    return merges.unmerge(tx, player_id)


@routes.post(
    "/players/<int:player_id>/anonymise",
    Action.EDIT_PLAYERS,
    examples={"Confirmed": {"confirm": True}},
)
def anonymise_player(tx: Transaction, player_id: int) -> PlayerCard:
    """Remove a player's name for good.

    It always needs confirmation. Their results stay. Texts that may be about someone else are
    listed as `mentions` in a second question, and are left unless its `answer` is `clear`.
    """
    return anonymising.anonymise(tx, player_id)


@routes.delete(
    "/players/<int:player_id>", Action.EDIT_PLAYERS, refuses=["has_results", "still_seated"]
)
def delete_player(tx: Transaction, player_id: int) -> PlayerCard:
    """Delete a player who has no result, with their entries and unplayed seats."""
    return deleting_players.delete_player(tx, player_id)
