"""A page's table as JSON, the same as the API's, or as CSV that a spreadsheet opens."""

import json
from collections.abc import Sequence
from functools import partial

from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.results import standings
from papayoo_league.club.results.records import Record
from papayoo_league.club.results.standings import DECIMALS, Scope, Standings
from papayoo_league.club.results.statistics import Profile
from papayoo_league.i18n import _, rounded
from papayoo_league.presentation import documents, readable
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import exports
from papayoo_league.web.rendering import Data

MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "table.csv": "text/csv"}


def kinds(data: Data) -> list[str]:
    return [kind for kind in MEDIA_TYPES if data.for_people or kind != "table.csv"]


def encoded(data: Data, kind: str) -> bytes:
    if kind == "json":
        beside = {key: value and _document(value) for key, value in data.beside.items()}
        document = _document(data.result) | beside
        return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    grid = readable.of(data.for_people()) if data.for_people and kind != "csv" else data.grid()
    return writing.to_csv(grid, writing.usual_delimiter())


def _document(result: object) -> documents.Document:
    return documents.of(result() if callable(result) else result)


def of_standings(
    tx: Transaction, path: str, table: Standings, scope: Scope, query: str = ""
) -> Data:
    grid = partial(exports.of_standings, table)
    return Data(
        path,
        partial(standings.in_full, tx, table, scope),
        grid,
        partial(grid, for_people=True),
        query,
    )


def of_tonight(
    tx: Transaction, sheets: Sequence[ScoreSheet], table: Standings | None, scope: Scope
) -> Data:
    """The tables, with each player's standing beside them unless the curtain hides it."""
    lines = table.lines if table else ()
    stands = {line.player_id: (line.rank, rounded(line.score, DECIMALS)) for line in lines}

    def grid() -> Grid:
        tables = of_sheets(sheets)
        players = (seat.player_id for sheet in sheets for seat in sheet.seats)
        rows = [
            (*row, *stands.get(player, (None, None)))
            for row, player in zip(tables.rows, players, strict=True)
        ]
        return Grid(tables.title, (*tables.header, "rank", "score"), rows)

    for_people = partial(exports.of_standings, table, for_people=True) if table else None
    in_full = table and partial(standings.in_full, tx, table, scope)
    return Data("tonight", sheets, grid, for_people, beside={"standings": in_full})


def of_sheet(sheet: ScoreSheet) -> Grid:
    """A row for each player, as on the page."""
    lines = [] if len(sheet.lines) == 1 and sheet.totals_only else sheet.lines
    rounds = [f"rounds_{x.number}_{x.last}" if x.is_totals else f"round_{x.number}" for x in lines]
    rows = [
        (
            *(line.place, line.player_id, line.name),
            *(played.points[seat] if played.points else None for played in lines),
            *((None, None) if sheet.hidden else (line.penalty, line.total)),
        )
        for seat, line in enumerate(sheet.seats)
    ]
    return Grid(_("Rounds"), ("place", "player_id", "name", *rounds, "penalty", "total"), rows)


def _dealt(sheet: ScoreSheet, seat: int) -> int:
    return sum(line.rounds for line in sheet.lines if seat in line.sat)


def of_sheets(sheets: Sequence[ScoreSheet]) -> Grid:
    header = ("date", "session", "table", "status", "rounds", "player_id", "name", "total", "place")
    rows = [
        (
            *(sheet.date, sheet.id, sheet.table, str(sheet.status)),
            None if sheet.hidden else _dealt(sheet, seat),
            *(line.player_id, line.name, None if sheet.hidden else line.total, line.place),
        )
        for sheet in sheets
        for seat, line in enumerate(sheet.seats)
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
