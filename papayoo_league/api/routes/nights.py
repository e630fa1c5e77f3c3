"""/nights and /status."""

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import status
from papayoo_league.club.competitions.status import ClubStatus
from papayoo_league.club.results import nights
from papayoo_league.club.results.nights import NightCard, NightSummary
from papayoo_league.errors import NotFound
from papayoo_league.http.fields import Day, Flag, Query, optional
from papayoo_league.storage.transaction import Transaction

routes = Routes("Nights", "All the sessions of one date")


class NightsQuery(Query):
    newest_first = Flag(**optional("Instead of played order"))


@routes.get("/nights", Action.READ, query=NightsQuery)
def list_nights(tx: Transaction, page: Paging, **order: bool) -> Reply[list[NightSummary]]:
    """List the nights that were played."""
    return page.of(nights.search(tx, page.reach, page.offset, **order))


@routes.get("/nights/tonight", Action.READ)
def show_tonight(tx: Transaction) -> NightCard:
    """Show tonight's tables and standings, by the club's clock."""
    return nights.show(tx)


@routes.get("/nights/<date>", Action.READ)
def show_night(tx: Transaction, date: str) -> NightCard:
    """Show one night's tables and standings."""
    if day := Day().read(date):
        return nights.show(tx, day)
    raise NotFound("not_found", Day().expected())


@routes.get("/status", Action.USE_DESK, cached=False)
def show_status(tx: Transaction) -> ClubStatus:
    """Show the tables in the room, and what needs an organiser's attention."""
    return status.show(tx)
