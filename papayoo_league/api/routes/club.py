"""/club, /backup and /history."""

from typing import Any

from flask import Response

from papayoo_league.api.calls import Call
from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club import history, settings
from papayoo_league.club.access.policy import Action
from papayoo_league.club.history import Change
from papayoo_league.club.settings import ClubCard, ClubChanges
from papayoo_league.http import files
from papayoo_league.http.bodies import ClubChangesBody
from papayoo_league.http.fields import Choice, Flag, Id, Query, optional
from papayoo_league.http.site import site
from papayoo_league.presentation.history_words import ACTIONS
from papayoo_league.storage.transaction import Transaction

routes = Routes("Club", "The club's settings, and the history of its records")


class HistoryQuery(Query):
    session_id = Id(data_key="session", **optional("Of this session only"))
    player_id = Id(data_key="player", **optional("That name this player only"))
    action = Choice(ACTIONS, **optional("Of this kind only"))
    newest_first = Flag(**optional("Instead of the oldest first"))


@routes.get("/club", Action.READ)
def show_club(tx: Transaction) -> ClubCard:
    """Show the club's settings, and how much it holds."""
    return settings.show(tx)


@routes.patch(
    "/club",
    Action.EDIT_CLUB,
    body=ClubChangesBody,
    examples={"Name it": {"name": "Papayoo de Lyon", "timezone": "Europe/Paris"}},
    refuses=["unknown_timezone"],
)
def edit_club(tx: Transaction, changes: ClubChanges) -> ClubCard:
    """Change the club's name, time zone or privacy."""
    return settings.edit(tx, changes)


@routes.get("/backup", Action.BACK_UP, returns=[files.BACKUP], secret=True)
def download_backup(_call: Call) -> Response:
    """Download a backup of the whole club.

    It is the file that the `backup` command writes, and sets the club's `last_backup`.
    """
    return files.backup(str(site().revision().tonight))


@routes.get("/history", Action.READ_HISTORY, query=HistoryQuery)
def list_changes(tx: Transaction, page: Paging, **which: Any) -> Reply[list[Change]]:
    """List each change: who made it, when and why, with before and after."""
    return page.of(history.search(tx, **which, limit=page.reach, offset=page.offset))
