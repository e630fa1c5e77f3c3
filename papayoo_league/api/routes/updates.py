"""/changes."""

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import MAX_PAGE_SIZE
from papayoo_league.club.access.policy import Action
from papayoo_league.club.results import updates
from papayoo_league.club.results.updates import Updates
from papayoo_league.http.fields import Bounded, Query, Text, optional
from papayoo_league.storage.transaction import Transaction

routes = Routes("Changes", "Keeping a copy or a website up to date")


class SinceQuery(Query):
    since = Text(load_default=updates.START, **optional("The `cursor` of the last answer"))
    limit = Bounded(
        1, MAX_PAGE_SIZE, load_default=MAX_PAGE_SIZE, **optional("Changes to go through")
    )


@routes.get("/changes", Action.READ, query=SinceQuery)
def list_updates(tx: Transaction, since: str, limit: int) -> Updates:
    """List what has changed since a cursor, by kind and id.

    Without `since`, it starts at the club's beginning. A cursor that the club does not know, as
    after a restore, gives one item of the kind `club`.
    """
    return updates.since(tx, since, limit)
