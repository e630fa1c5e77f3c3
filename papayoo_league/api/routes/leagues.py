"""/leagues."""

import datetime as dt
from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard, LeagueSettings
from papayoo_league.club.results import races
from papayoo_league.club.results.races import Race
from papayoo_league.http.bodies import LeagueChangesBody, LeagueGroupBody, NewLeagueBody
from papayoo_league.http.fields import Day, Query, Whole, optional
from papayoo_league.rules.title_race import MOST_NIGHTS_LEFT
from papayoo_league.storage.transaction import Transaction

routes = Routes("Leagues", "A league is a date range with scoring rules")

_PROBLEMS = ["name_taken", "invalid_name", "invalid_dates", "invalid_setting"]


class LeagueQuery(Query):
    on = Day(**optional("Only those that cover this date"))


class RaceQuery(Query):
    nights_left = Whole(
        **optional("Without it, the league's dates tell", minimum=0, maximum=MOST_NIGHTS_LEFT)
    )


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
def create_league(
    tx: Transaction, name: str, settings: LeagueSettings, after: int | None = None
) -> Reply[LeagueCard]:
    """Create a league. Sessions within its dates count in it, whenever they were entered."""
    league = leagues.create(tx, name, settings, after)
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


@routes.post(
    "/leagues/<int:league_id>/groups",
    Action.RUN_LEAGUES,
    body=LeagueGroupBody,
    examples={"Two juniors": {"group": "Juniors", "players": [1, 2]}},
    refuses=["unknown_player", "duplicate_player", "invalid_name"],
)
def edit_league_group(tx: Transaction, league_id: int, **change: Any) -> LeagueCard:
    """Put players in a group or a division, or take them out."""
    return leagues.edit_group(tx, league_id, **change)


@routes.get(
    "/leagues/<int:league_id>/race", Action.READ, query=RaceQuery, refuses=["invalid_setting"]
)
def show_title_race(tx: Transaction, league_id: int, nights_left: int | None = None) -> Race:
    """Show who can still win a league, by arithmetic, and an estimate of each player's chance."""
    return races.show(tx, league_id, nights_left)
