"""The Data page's exports, and the published site as a zip."""

import shutil
from pathlib import Path

from flask import Blueprint, Response

from papayoo_league.club.access.policy import Action
from papayoo_league.club.results import ratings, standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.http.downloads import XLSX, download
from papayoo_league.http.fields import Body, Choice, Day, Flag, Id, Typed, needed
from papayoo_league.http.site import site
from papayoo_league.presentation import readable
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.storage.files import no_temporary_room, scratch_folder
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import exports, member_lists
from papayoo_league.web import forms
from papayoo_league.web.organiser import data
from papayoo_league.web.public import publishing

blueprint = Blueprint("exporting", __name__, url_prefix="/organiser/data")

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


class _Dates(Body):
    first = Day(data_key="from")
    last = Day(data_key="to")


class _Scope(_Dates):
    league = Id()
    tournament = Id()
    tonight = Flag()


class _File(Body):
    format = Choice(["xlsx", *_DELIMITERS], **needed("A workbook, or a CSV file's delimiter"))


@blueprint.post("/export/<any(standings, ratings, players, sessions, rounds):kind>")
def export(kind: str) -> Response:
    def work() -> Response:
        chosen = forms.load(_File)["format"]
        with site().database.reading_at_length() as tx:
            grid = _grid(tx, kind)
        if forms.ticked("readable"):
            grid = readable.of(grid)
        name = f"{kind}-{site().revision().tonight}"
        if chosen == "xlsx":
            return download(writing.to_xlsx(grid), XLSX, f"{name}.xlsx")
        ending, media = ("tsv", "tab-separated-values") if chosen == "tab" else ("csv", "csv")
        text = writing.to_csv(grid, _DELIMITERS[chosen])
        return download(text, f"text/{media}; charset=utf-8", f"{name}.{ending}")

    return forms.attempt(Action.EXPORT, work, data.page)


def _grid(tx: Transaction, kind: str) -> Grid:
    match kind:
        case "standings":
            # One list offers every scope, as "league=3" or "tonight=true".
            key, _equals, value = forms.text("scope").partition("=")
            scope = forms.load(_Scope, **({key: Typed(value)} if key else {}))
            return exports.of_standings(standings.show(tx, Scope(**scope)))
        case "ratings":
            lines = ratings.table(tx, forms.load(_Dates).get("last"))
            return exports.of_ratings(lines, whole=forms.ticked("readable"))
        case "players":
            return member_lists.export(tx)
        case "sessions":
            return exports.sessions(tx, **forms.load(_Dates))
    return exports.rounds(tx, **forms.load(_Dates))


@blueprint.post("/publish")
def publish() -> Response:
    def work() -> Response:
        since = forms.load(_Dates).get("first")
        with scratch_folder() as scratch:
            folder = scratch / "site"
            publishing.publish(
                site().database, folder, forms.answers(), since, forms.text("url").strip()
            )
            try:
                archive = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
            except OSError as error:
                raise no_temporary_room() from error
        return download(archive, "application/zip", f"site-{site().revision().tonight}.zip")

    return forms.attempt(Action.EXPORT, work, data.page)
