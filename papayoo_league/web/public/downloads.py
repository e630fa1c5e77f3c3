"""A page's table as JSON, the same as the API's, or as CSV that a spreadsheet opens."""

import json
from collections.abc import Sequence

from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.results.records import Record
from papayoo_league.club.results.statistics import Profile
from papayoo_league.i18n import _, rounded
from papayoo_league.presentation import documents
from papayoo_league.sheets import writing
from papayoo_league.sheets.writing import Grid
from papayoo_league.web.rendering import Data

MEDIA_TYPES = {"csv": "text/csv", "json": "application/json"}


def encoded(data: Data, kind: str) -> bytes:
    if kind == "csv":
        return writing.to_csv(data.grid(), writing.usual_delimiter())
    return json.dumps(documents.of(data.result), ensure_ascii=False, separators=(",", ":")).encode()


def of_sheet(sheet: ScoreSheet) -> Grid:
    """A row for each player, as on the page."""
    rounds = [f"round_{played.number}" for played in sheet.rounds]
    rows = [
        (
            *(line.place, line.player_id, line.name),
            *(played.points[seat] if played.points else None for played in sheet.rounds),
            *(line.penalty, line.total),
        )
        for seat, line in enumerate(sheet.seats)
    ]
    return Grid(_("Rounds"), ("place", "player_id", "name", *rounds, "penalty", "total"), rows)


def of_sheets(sheets: Sequence[ScoreSheet]) -> Grid:
    header = ("date", "session", "table", "status", "rounds", "player_id", "name", "total", "place")
    rows = [
        (
            *(sheet.date, sheet.id, sheet.table, str(sheet.status), sheet.rounds_played),
            *(line.player_id, line.name, line.total, line.place),
        )
        for sheet in sheets
        for line in sheet.seats
    ]
    return Grid(_("Sessions"), header, rows)


def of_profile(profile: Profile) -> Grid:
    header = ("date", "session", "players", "rounds", "points", "place", "against_par", "rating")
    rows = [
        (
            *(one.date, one.session_id, one.table_size, one.rounds, one.points, one.place),
            *(rounded(one.against_par, 2), rounded(one.rating.after, 1)),
        )
        for one in profile.outings
    ]
    return Grid(profile.player.name, header, rows)


def of_records(records: Sequence[Record]) -> Grid:
    header = ("kind", "player_id", "name", "value", "date", "session")
    rows = [
        (r.kind, r.player_id, r.name, rounded(r.value, 2), r.date, r.session_id) for r in records
    ]
    return Grid(_("Records"), header, rows)
