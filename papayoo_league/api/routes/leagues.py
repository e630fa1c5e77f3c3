"""/leagues."""

import datetime as dt
from typing import Any

from papayoo_league.api.operations import Access, Routes
from papayoo_league.api.paging import Paging, list_of
from papayoo_league.api.replies import Reply
from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.http import fields
from papayoo_league.http.fields import Body, Choice, Day, Flag, Many, Query, Whole, optional
from papayoo_league.presentation.documents.competitions import LeagueSchema
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.storage.transaction import Transaction

routes = Routes("Leagues", "A league is a date range with scoring rules")

_PROBLEMS = ["name_taken", "invalid_name", "invalid_dates", "invalid_setting"]


class LeagueQuery(Query):
    on = Day(**optional("Only those that cover this date"))


class RulesBody(Body):
    scoring = Choice(Scoring, **optional("How sessions score; `par` by default"))
    best = Whole(
        **optional("Count only so many sessions", nullable=True, minimum=1, maximum=MAX_SESSIONS)
    )
    min_sessions = Whole(**optional("Needed to be ranked", minimum=0, maximum=MAX_SESSIONS))
    tie_breaks = Many(Choice(TieBreak), most=len(TieBreak), **optional("Tried in this order"))


class LeagueChangesBody(RulesBody):
    name = fields.name("A new name", required=False)
    first_day = Day(data_key="from", **optional("Its first night", nullable=True))
    last_day = Day(data_key="to", **optional("Its last night", nullable=True))
    counts_tournaments = Flag(**optional("Whether tournaments' sessions count in it"))


class NewLeagueBody(LeagueChangesBody):
    name = fields.name("The league's name")


@routes.get("/leagues", Access.READ, query=LeagueQuery, paged=True, returns=list_of(LeagueSchema))
def list_leagues(tx: Transaction, page: Paging, on: dt.date | None = None) -> Reply:
    """List the leagues, in the order in which they were created."""
    return page.cut_from(leagues.search(tx, on=on))


@routes.post(
    "/leagues",
    Access.ADMIN,
    body=NewLeagueBody,
    examples={
        "A season": {"name": "Season 2026", "from": "2026-01-01", "to": "2026-12-31"},
        "Best eight": {"name": "Cup", "scoring": "places", "best": 8, "tie_breaks": ["wins"]},
    },
    returns=LeagueSchema,
    statuses={201: "The league was created"},
    refuses=_PROBLEMS,
)
def create_league(tx: Transaction, name: str, **settings: Any) -> Reply:
    """Create a league. Sessions within its dates count in it, whenever they were entered."""
    league = leagues.create(tx, name, **settings)
    return Reply.of(league, location=f"/leagues/{league.id}")


@routes.get("/leagues/<int:league_id>", Access.READ, returns=LeagueSchema)
def show_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Show a league's dates and rules."""
    return leagues.show(tx, league_id)


@routes.patch(
    "/leagues/<int:league_id>",
    Access.ADMIN,
    body=LeagueChangesBody,
    examples={"Count every session": {"best": None, "min_sessions": 4}},
    returns=LeagueSchema,
    refuses=_PROBLEMS,
)
def edit_league(tx: Transaction, league_id: int, **changes: Any) -> LeagueCard:
    """Change a league's name, dates or rules. A closed one can only be renamed."""
    return leagues.edit(tx, league_id, **changes)


@routes.delete(
    "/leagues/<int:league_id>",
    Access.ADMIN,
    returns=LeagueSchema,
    statuses={200: "The league as it was"},
)
def delete_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Delete a league. Its sessions stay."""
    return leagues.delete(tx, league_id)


@routes.post("/leagues/<int:league_id>/close", Access.ADMIN, returns=LeagueSchema)
def close_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Freeze a league's table.

    Its sessions cannot change until it is reopened. Ending unfinished ones needs confirmation.
    """
    return leagues.close(tx, league_id)


@routes.post("/leagues/<int:league_id>/reopen", Access.ADMIN, returns=LeagueSchema)
def reopen_league(tx: Transaction, league_id: int) -> LeagueCard:
    """Let a closed league change again."""
    return leagues.reopen(tx, league_id)
