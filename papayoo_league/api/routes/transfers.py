"""/imports, and the files that exports make."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Response

from papayoo_league.api import export_formats
from papayoo_league.api.calls import Call
from papayoo_league.api.export_formats import CSV, DialectQuery, FileQuery, Format
from papayoo_league.api.operations import Routes, Upload, View
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.api.routes.results import ScopeQuery, StoodQuery
from papayoo_league.club.access.policy import Action
from papayoo_league.club.results import ratings, standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.http.fields import Day, Query, optional
from papayoo_league.http.files import XLSX
from papayoo_league.http.import_options import ImportQuery
from papayoo_league.http.site import site
from papayoo_league.spreadsheets.reading.overrides import Overrides
from papayoo_league.spreadsheets.reading.reader import read_scores
from papayoo_league.spreadsheets.reading.results import OptionNames
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import exports, import_names, importing, member_lists, past_imports
from papayoo_league.transfers.importing import Imported
from papayoo_league.transfers.past_imports import PastImport, Undone

routes = Routes("Spreadsheets", "Bringing old spreadsheets in, and downloading results")

# Ten years of a large club take under 2 MB. The command line takes larger files.
MAX_UPLOAD_BYTES = 8 * 1024 * 1024

_PARAMETERS = OptionNames("date=YYYY-MM-DD", "day_first=true", "day_first=false")


class DatesQuery(FileQuery):
    first = Day(data_key="from", **optional("From this date on"))
    last = Day(data_key="to", **optional("Up to this date, included"))


class DatedCsvQuery(DatesQuery, DialectQuery):
    pass


class StandingsQuery(ScopeQuery, FileQuery):
    inputs = {"scope": Scope, "file": Format}


class RatingsQuery(StoodQuery, FileQuery):
    pass


class RatingsCsvQuery(StoodQuery, DialectQuery):
    pass


@routes.post(
    "/imports",
    Action.IMPORT,
    query=ImportQuery,
    upload=Upload(export_formats.SHEET_TYPES, MAX_UPLOAD_BYTES),
    returns=Imported,
    statuses={201: "What was new in the file was added", 200: "The file held nothing new"},
    refuses=[
        *("faulty_sheet", "ambiguous_dates", "date_needed", "unknown_layout", "invalid_setting"),
        *("unsupported_format", "unreadable_file", "file_too_large", "ambiguous_encoding"),
        *("unknown_column", "unknown_player", "duplicate_player", "name_taken", "invalid_name"),
        *("ambiguous_totals", "ambiguous_zeros", "ambiguous_years", "ambiguous_columns"),
        "ambiguous_players",
    ],
)
def import_sheet(
    call: Call, upload: bytes, file: str, overrides: Overrides, **options: Any
) -> Response:
    """Import a CSV, TSV, XLSX, ODS, XLS or BG Stats file, sent as the body.

    Sessions that the club already has are not added again. A `faulty_sheet` problem lists the
    faults, by line, under `faults`; reading stops after 200, and `more` is then true. Each
    `ambiguous_` problem but `ambiguous_dates` names the parameter that settles it, as `option`,
    and shows under `choices` what each of its values would give.
    """
    with site().database.reading() as tx:
        occasion = import_names.occasion(tx)._replace(option_names=_PARAMETERS)
    sheet = read_scores(upload, overrides, occasion)

    def store(tx: Transaction) -> Reply[Imported]:
        done = importing.store(tx, sheet, file, **options)
        if done.id is None or call.dry_run:
            return Reply.of(replace(done, id=None), 200)
        return Reply.of(done, 201, f"/imports/{done.id}")

    return call.write(store)


@routes.get("/imports", Action.IMPORT)
def list_imports(tx: Transaction, page: Paging) -> Reply[list[PastImport]]:
    """List the imports that have not been undone, oldest first."""
    return page.cut_from(past_imports.search(tx))


@routes.get("/imports/<int:import_id>", Action.IMPORT)
def show_import(tx: Transaction, import_id: int) -> PastImport:
    """Show what an import added."""
    return past_imports.show(tx, import_id)


@routes.delete("/imports/<int:import_id>", Action.IMPORT)
def undo_import(tx: Transaction, import_id: int) -> Undone:
    """Undo an import: remove its sessions, and the players that only it brought."""
    return past_imports.undo(tx, import_id)


@routes.get(
    "/standings.xlsx",
    Action.READ,
    query=StandingsQuery,
    returns=[XLSX],
    refuses=["invalid_scope", "invalid_dates"],
)
def download_standings_workbook(tx: Transaction, scope: Scope, file: Format) -> Response:
    """Download the whole standings as a workbook."""
    return file.standings(standings.show(tx, scope))


@routes.get("/ratings.csv", Action.READ, query=RatingsCsvQuery, returns=[CSV])
def download_ratings(tx: Transaction, file: Format, last: dt.date | None = None) -> Response:
    """Download everyone's rating as CSV."""
    return file.download(
        exports.of_ratings(ratings.table(tx, last), whole=file.for_people), "ratings"
    )


@routes.get("/ratings.xlsx", Action.READ, query=RatingsQuery, returns=[XLSX])
def download_ratings_workbook(
    tx: Transaction, file: Format, last: dt.date | None = None
) -> Response:
    """Download everyone's rating as a workbook."""
    return download_ratings(tx, file, last)


@routes.get("/players.csv", Action.READ, query=DialectQuery, returns=[CSV])
def download_players(tx: Transaction, file: Format) -> Response:
    """Download the list of players as CSV."""
    return file.download(member_lists.export(tx), "players")


@routes.get("/players.xlsx", Action.READ, query=FileQuery, returns=[XLSX])
def download_players_workbook(tx: Transaction, file: Format) -> Response:
    """Download the list of players as a workbook."""
    return file.download(member_lists.export(tx), "players")


def _whole_history(
    path: str, action: Action, query: type[Query], kind: str
) -> Callable[[View], View]:
    return routes.get(
        path, action, query=query, returns=[kind], refuses=["invalid_dates"], whole_history=True
    )


@_whole_history("/sessions.csv", Action.READ, DatedCsvQuery, CSV)
def download_sessions(tx: Transaction, file: Format, **dates: dt.date) -> Response:
    """Download each player's total and place in each session, as CSV."""
    return file.download(exports.sessions(tx, **dates), "sessions")


@_whole_history("/rounds.csv", Action.READ, DatedCsvQuery, CSV)
def download_rounds(tx: Transaction, file: Format, **dates: dt.date) -> Response:
    """Download each player's points in each round, as CSV that an import reads back."""
    return file.download(exports.rounds(tx, **dates), "rounds")


# A workbook takes many times as long as CSV: too long to let any passer-by ask for it.
@_whole_history("/sessions.xlsx", Action.DOWNLOAD_WORKBOOKS, DatesQuery, XLSX)
def download_sessions_workbook(tx: Transaction, file: Format, **dates: dt.date) -> Response:
    """Download each player's total and place in each session, as a workbook."""
    return file.download(exports.sessions(tx, **dates), "sessions")


@_whole_history("/rounds.xlsx", Action.DOWNLOAD_WORKBOOKS, DatesQuery, XLSX)
def download_rounds_workbook(tx: Transaction, file: Format, **dates: dt.date) -> Response:
    """Download each player's points in each round, as a workbook that an import reads back."""
    return file.download(exports.rounds(tx, **dates), "rounds")
