"""/club and /history."""

from typing import Any

from papayoo_league.api.calls import caller_is_admin
from papayoo_league.api.operations import Access, Routes
from papayoo_league.api.paging import Paging, list_of
from papayoo_league.api.replies import Reply
from papayoo_league.club import history, settings
from papayoo_league.club.settings import ClubCard
from papayoo_league.http.fields import Body, Choice, Flag, Id, Query, Text, optional
from papayoo_league.presentation import documents
from papayoo_league.presentation.documents.history import ChangeSchema
from papayoo_league.presentation.documents.settings import ClubSchema
from papayoo_league.presentation.history_words import ACTIONS
from papayoo_league.rules.names import MAX_NAME_LENGTH
from papayoo_league.storage.transaction import Transaction

routes = Routes("Club", "The club's settings, and the history of its records")


class ClubChangesBody(Body):
    # The backup folder is left out on purpose: a token must not choose where the server writes.
    name = Text(**optional("An empty name clears it", maxLength=MAX_NAME_LENGTH))
    timezone = Text(**optional("Such as Europe/Paris"))
    private = Flag(**optional("Whether reading needs a token"))


class HistoryQuery(Query):
    session_id = Id(data_key="session", **optional("Of this session only"))
    action = Choice(ACTIONS, **optional("Of this kind only"))
    newest_first = Flag(**optional("Instead of the oldest first"))


@routes.get("/club", Access.READ, returns=ClubSchema)
def show_club(tx: Transaction) -> Reply:
    """Show the club's settings, and how much it holds."""
    hidden = {} if caller_is_admin() else {"path": None, "backup_folder": None}
    return Reply(documents.of(settings.show(tx)) | hidden)


@routes.patch(
    "/club",
    Access.ADMIN,
    body=ClubChangesBody,
    examples={"Name it": {"name": "Papayoo de Lyon", "timezone": "Europe/Paris"}},
    returns=ClubSchema,
    refuses=["unknown_timezone"],
)
def edit_club(tx: Transaction, **changes: Any) -> ClubCard:
    """Change the club's name, time zone or privacy."""
    return settings.edit(tx, **changes)


@routes.get("/history", Access.ADMIN, query=HistoryQuery, paged=True, returns=list_of(ChangeSchema))
def list_changes(tx: Transaction, page: Paging, **only: Any) -> Reply:
    """List each change: who made it, when and why, with before and after."""
    return page.of(history.search(tx, **only, limit=page.reach, offset=page.offset))
