"""/leagues."""

import datetime as dt
from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard, LeagueSettings
from papayoo_league.http.bodies import LeagueChangesBody, NewLeagueBody
from papayoo_league.http.fields import Day, Query, optional
from papayoo_league.storage.transaction import Transaction

routes = Routes("Leagues", "A league is a date range with scoring rules")

_PROBLEMS = ["name_taken", "invalid_name", "invalid_dates", "invalid_setting"]


class LeagueQuery(Query):
    on = Day(**optional("Only those that cover this date"))


@routes.get("/leagues", Action.READ, query=LeagueQuery)
def list_leagues(
    tx: Transaction, page: Paging, on: dt.date | None = None
) -> Reply[list[LeagueCard]]:
    """List the leagues, in the order in which they were created."""
    return page.cut_from(leagues.search(tx, on=on))


@routes.post(
    "/leagues",
    Action.RUN_LEAGUES,
    body=NewLeagueBody,
    examples={
        "A season": {"name": "Season 2026", "from": "2026-01-01", "to": "2026-12-31"},
        "Best eight": {"name": "Cup", "scoring": "places", "best": 8, "tie_breaks": ["wins"]},
    },
    statuses={201: "The league was created"},
    refuses=_PROBLEMS,
)
def create_league(tx: Transaction, name: str, settings: LeagueSettings) -> Reply[LeagueCard]:
    """Create a league. Sessions within its dates count in it, whenever they were entered."""
    league = leagues.create(tx, name, settings)
    return Reply.of(league, location=f"/leagues/{league.id}")


@routes.get("/leagues/<int:league_id>", Action.READ)
def show_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Show a league's dates and rules."""
    return leagues.show(tx, league_id)


@routes.patch(
    "/leagues/<int:league_id>",
    Action.RUN_LEAGUES,
    body=LeagueChangesBody,
    examples={"Count every session": {"best": None, "min_sessions": 4}},
    refuses=_PROBLEMS,
)
def edit_league(tx: Transaction, league_id: int, **body: Any) -> LeagueCard:
    """Change a league's name, dates or rules. A closed one can only be renamed."""
    return leagues.edit(tx, league_id, **body)


@routes.delete(
    "/leagues/<int:league_id>", Action.RUN_LEAGUES, statuses={200: "The league as it was"}
)
def delete_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Delete a league. Its sessions stay."""
    return leagues.delete(tx, league_id)


@routes.post("/leagues/<int:league_id>/close", Action.RUN_LEAGUES)
def close_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Freeze a league's table.

    Its sessions cannot change until it is reopened. Ending unfinished ones needs confirmation.
    """
    return leagues.close(tx, league_id)


@routes.post("/leagues/<int:league_id>/reopen", Action.RUN_LEAGUES)
def reopen_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Let a closed league change again."""
    return leagues.reopen(tx, league_id)
