"""/standings, /ratings, /predictions and /records."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from flask import Response
from marshmallow import post_load

from papayoo_league.api import export_formats
from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.results import ratings, records, standings, teams
from papayoo_league.club.results.ratings import Prediction, RatingLine
from papayoo_league.club.results.records import Record
from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.club.results.teams import TeamStandings
from papayoo_league.http import fields
from papayoo_league.http.fields import Day, Flag, Id, Many, Query, Text, Whole, needed, optional
from papayoo_league.presentation import documents
from papayoo_league.rules.dates import night_or_range
from papayoo_league.rules.limits import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, USUAL_ROUNDS
from papayoo_league.storage.transaction import Transaction

routes = Routes("Tables", "Standings, ratings, predictions and club records")

_SCOPE_PROBLEMS = ["invalid_scope", "invalid_dates"]


class ScopeQuery(Query):
    inputs: ClassVar[Mapping[str, type]] = {"scope": Scope}

    league = fields.league("Of this league, or of the one that the home page shows")
    tournament = Id(**optional("Of this tournament"))
    group = Text(**optional("Of this group of the league or the tournament"))
    by_night = Flag(**optional("With each night of the league"))
    tonight = Flag(**optional("Of tonight only"))
    first = Day(data_key="from", **optional("From this date on"))
    last = Day(
        data_key="to", **optional("Up to this date, included. A league is given as it stood")
    )
    date = Day(**optional("Of this night only"))

    @post_load
    def _one_night(self, values: dict[str, Any], **_details: Any) -> dict[str, Any]:
        values["first"], values["last"] = night_or_range(
            values.pop("date", None), values.get("first"), values.get("last")
        )
        return values


class CsvQuery(ScopeQuery, export_formats.DialectQuery):
    inputs = {"scope": Scope, "file": export_formats.Format}


class TeamQuery(Query):
    inputs = {"scope": Scope}

    league = fields.league("Of this league")
    tournament = Id(**optional("Of this tournament"))
    last = Day(data_key="to", **optional("As the league stood after this night"))


class StoodQuery(Query):
    last = Day(data_key="to", **optional("As they stood after this night"))


class RatingQuery(StoodQuery):
    provisional = Flag(**optional("Only provisional ratings, or only established ones"))
    guest = Flag(**optional("Only guests, or only members"))
    active = Flag(**optional("Only the active, or only the inactive"))


class PredictionQuery(Query):
    players = Many(
        Id(),
        data_key="player",
        **needed("Once for each player", minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS),
    )
    rounds = Whole(
        load_default=USUAL_ROUNDS, **optional("Over so many rounds", minimum=1, maximum=MAX_ROUNDS)
    )


@routes.get("/standings", Action.READ, query=ScopeQuery, refuses=_SCOPE_PROBLEMS)
def show_standings(tx: Transaction, page: Paging, scope: Scope) -> Reply[Standings]:
    """Show the standings of all time, or of one league, tournament, night or date range."""
    table = standings.show(tx, scope)
    part = replace(table, lines=table.lines[page.offset :][: page.limit])
    shown = documents.of(standings.in_full(tx, part, scope))
    more = len(table.lines) > page.offset + page.limit
    return Reply(shown | {"next": page.next_url() if more else None})


@routes.get(
    "/standings.csv",
    Action.READ,
    query=CsvQuery,
    returns=[export_formats.CSV],
    refuses=_SCOPE_PROBLEMS,
)
def download_standings(tx: Transaction, file: export_formats.Format, scope: Scope) -> Response:
    """Download the whole standings as CSV."""
    return file.standings(standings.show(tx, scope))


@routes.get("/standings/teams", Action.READ, query=TeamQuery, refuses=_SCOPE_PROBLEMS)
def show_team_standings(tx: Transaction, scope: Scope) -> TeamStandings:
    """Show the table of a league's or a tournament's teams, which are its groups."""
    return teams.show(tx, scope)


@routes.get("/ratings", Action.READ, query=RatingQuery)
def list_ratings(
    tx: Transaction, page: Paging, last: dt.date | None = None, **only: bool
) -> Reply[list[RatingLine]]:
    """List everyone's rating, the strongest first, and provisional ones after the others."""
    lines = ratings.table(tx, last)
    return page.cut_from([one for one in lines if all(getattr(one, k) == only[k] for k in only)])


@routes.get(
    "/predictions",
    Action.READ,
    query=PredictionQuery,
    refuses=["table_size", "unknown_player", "duplicate_player", "invalid_length"],
)
def predict(tx: Transaction, players: list[int], rounds: int) -> list[Prediction]:
    """Show each player's expected points, and chance of winning, at a table of these players."""
    return ratings.predict(tx, players, rounds)


@routes.get("/records", Action.READ)
def list_records(tx: Transaction) -> list[Record]:
    """List the club's records: best session, most wins and so on."""
    return records.show(tx)
