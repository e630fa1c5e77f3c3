"""Exports as answers, and the parameters that shape them."""

from flask import Response

from papayoo_league.http.downloads import XLSX, download
from papayoo_league.http.fields import Choice, Flag, Query, optional
from papayoo_league.presentation import readable
from papayoo_league.sheets import writing
from papayoo_league.sheets.writing import Grid

CSV = "text/csv"
# The content decides how a file is read: browsers on Windows call a CSV file an Excel one.
SHEET_TYPES = [
    *(CSV, XLSX, "text/tab-separated-values", "text/plain"),
    *("application/vnd.ms-excel", "application/octet-stream"),
    *("application/vnd.oasis.opendocument.spreadsheet", "application/json"),
]


class FileQuery(Query):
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


def csv(grid: Grid, name: str, delimiter: str, bom: bool, for_people: bool) -> Response:
    grid = readable.of(grid) if for_people else grid
    data = writing.to_csv(grid, "\t" if delimiter == "tab" else delimiter, mark=bom)
    return download(data, f"{CSV}; charset=utf-8", f"{name}.csv")


def xlsx(grid: Grid, name: str, for_people: bool) -> Response:
    grid = readable.of(grid) if for_people else grid
    return download(writing.to_xlsx(grid), XLSX, f"{name}.xlsx")
