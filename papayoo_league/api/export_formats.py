"""The parameters that make an export CSV or a workbook, and the download that results."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from flask import Response

from papayoo_league.club.results.standings import Standings
from papayoo_league.http.fields import Choice, Flag, Query, optional
from papayoo_league.http.files import XLSX, download
from papayoo_league.presentation import readable
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.transfers import exports

CSV = "text/csv"
# The content decides how a file is read: browsers on Windows call a CSV file an Excel one.
SHEET_TYPES = [
    *(CSV, XLSX, "text/tab-separated-values", "text/plain"),
    *("application/vnd.ms-excel", "application/octet-stream"),
    *("application/vnd.oasis.opendocument.spreadsheet", "application/json"),
]


@dataclass(frozen=True)
class Format:
    """How to write an export. With no `delimiter` it is a workbook."""

    for_people: bool
    delimiter: str | None = None
    bom: bool = False

    def standings(self, table: Standings) -> Response:
        return self.download(exports.of_standings(table, for_people=self.for_people), "standings")

    def download(self, grid: Grid, name: str) -> Response:
        grid = readable.of(grid) if self.for_people else grid
        if self.delimiter is None:
            return download(writing.to_xlsx(grid), XLSX, f"{name}.xlsx")
        data = writing.to_csv(grid, self.delimiter.replace("tab", "\t"), mark=self.bom)
        return download(data, f"{CSV}; charset=utf-8", f"{name}.csv")


class FileQuery(Query):
    inputs: ClassVar[Mapping[str, type]] = {"file": Format}

    for_people = Flag(
        data_key="readable",
        load_default=False,
        **optional("For people: headings in their language, rounded figures and no ids"),
    )


class DialectQuery(FileQuery):
    delimiter = Choice(
        [",", ";", "tab"], load_default=",", **optional("A semicolon brings decimal commas")
    )
    bom = Flag(load_default=False, **optional("Add the mark without which Excel garbles accents"))
