"""/conflicts."""

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.http.bodies import ResolutionBody
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import settling

routes = Routes(
    "Conflicts", "Hands from phones, and other copies' versions, that wait for an organiser"
)


@routes.get("/conflicts", Action.SETTLE)
def list_conflicts(tx: Transaction, page: Paging) -> Reply[list[settling.Card]]:
    """List the open conflicts, oldest first. Only an admin sees those between copies."""
    return page.cut_from(settling.search(tx))


@routes.post(
    "/conflicts/<int:conflict_id>/resolve",
    Action.SETTLE,
    body=ResolutionBody,
    examples={"The phone was right": {"keep": "theirs"}},
    refuses=[
        "already_settled",
        "seats_changed",
        "session_closed",
        "cannot_keep_both",
        "no_longer_fits",
    ],
)
def resolve_conflict(tx: Transaction, conflict_id: int, keep: str) -> settling.Card:
    """Settle a conflict. Changing a finished session takes an admin."""
    return settling.resolve(tx, conflict_id, keep)
