"""The Data page: backups and restoring, automatic copies, the check of the records, and exports."""

import shutil
from collections.abc import Callable
from pathlib import Path

from flask import Response, request, send_file

from papayoo_league.club import lookup, settings
from papayoo_league.club.access import sign_ins
from papayoo_league.club.access.policy import Action, Role
from papayoo_league.club.competitions import leagues
from papayoo_league.club.results import archives, ratings, standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.http import files
from papayoo_league.http.fields import Body, Choice, Day, Flag, Id, Typed, needed
from papayoo_league.http.files import XLSX, download
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.presentation import readable
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.storage.auto_backups import AutoBackups, Copy
from papayoo_league.storage.files import no_temporary_room, scratch_folder
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import website_link
from papayoo_league.transfers import backups, exports, member_lists, verifying
from papayoo_league.transfers.backups import Restored
from papayoo_league.web import forms, responses, uploads, visitors
from papayoo_league.web.organiser import syncing
from papayoo_league.web.public import publishing
from papayoo_league.web.rendering import Page
from papayoo_league.web.uploads import Source

PATH = "organiser/data"

blueprint = forms.Routes("data", __name__, url_prefix="/organiser/data")

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}


def page(tx: Transaction) -> Page:
    facts = {
        "club": settings.show(tx),
        "zone": tx.zone,
        "copies": _copies(tx),
        "is_copied_nightly": tx.location.path is not None,
        "leagues": leagues.search(tx),
        "current": lookup.current_league(tx),
        "events": archives.events(tx),
        "largest": files.LARGEST_FILE,
    }
    return Page("organiser/data.html", _("Data"), facts)


@blueprint.get("")
def show() -> Response:
    return files.with_pass(responses.own(Action.BACK_UP, page))


@blueprint.work("/backup", Action.BACK_UP, page)
def download_backup() -> Response:
    with site().database.reading() as tx:
        now = tx.now.astimezone(tx.zone)
    # With the time, two laptops' backups of one night can be told apart on a USB stick.
    return files.backup(f"{now:%Y-%m-%d-%Hh%M}")


@blueprint.get("/copies")
def download_copy() -> Response:
    visitors.admit(site().revision(), Action.BACK_UP)
    path = _copy_named(request.args.get("name", "")).path
    return send_file(path, files.BACKUP, as_attachment=True, conditional=False)


@blueprint.work("/verify", Action.BACK_UP, page)
def verify() -> Response:
    with site().database.reading_at_length() as tx:
        verifying.verify(tx)
    verdict = _("Every round follows the rules, and every figure follows from the rounds.")
    return responses.go_to(PATH, [verdict])


@blueprint.change("/rebuild", Action.BACK_UP)
def rebuild(tx: Transaction) -> str:
    count = verifying.verify(tx, rebuild=True).rebuilt
    told = ngettext("{count} result was put right.", "{count} results were put right.", count)
    tx.note(told.format(count=count))
    return PATH


def _copy_named(name: str) -> Source:
    with site().database.reading() as tx:
        return uploads.automatic_copy(_copies(tx), name)


def _copies(tx: Transaction) -> list[Copy]:
    return AutoBackups(tx.location, tx.club.backup_folder).copies()


@blueprint.post("/restore")
def restore_upload() -> Response:
    visitors.admit(site().revision(), Action.BACK_UP)
    uploads.allow_backup()
    return _restore(uploads.received_backup)


@blueprint.post("/copies/restore")
def restore_copy() -> Response:
    return _restore(lambda: _copy_named(forms.text("copy")))


def _restore(find: Callable[[], Source]) -> Response:
    def work() -> Response:
        source = find()

        def change(tx: Transaction) -> Restored:
            try:
                with sign_ins.keeping(tx, visitors.secret()):
                    return uploads.note_restored(tx, backups.restore(tx, backup))
            except NeedsConfirmation as question:
                question.button = _("Replace the club with this backup")
                raise

        def carry_out() -> Response:
            done, said = forms.write_with_notes(change, Action.BACK_UP)
            uploads.discard(source.key)
            if done.everywhere:
                try:
                    return syncing.resumed(overrules=True, told=said)
                except Refusal as refusal:
                    said += [_("The club is restored here, but not yet there."), refusal.detail]
            return responses.go_to(
                "organiser" if website_link.read(site().database.location) else PATH, said
            )

        def question(_tx: Transaction) -> Page:
            return Page("organiser/restore.html", _("Restore a backup"), {"source": source})

        # Checked before the club is locked: that takes seconds, and tables may be scoring.
        with uploads.checking_backup(site().database, source) as backup:
            return forms.attempt(Action.BACK_UP, carry_out, question)

    return forms.attempt(Action.BACK_UP, work, page)


class _Dates(Body):
    first = Day(data_key="from")
    last = Day(data_key="to")


class _Scope(_Dates):
    league = Id()
    tournament = Id()
    tonight = Flag()
    by_night = Flag()


class _File(Body):
    format = Choice(["xlsx", *_DELIMITERS], **needed("A workbook, or a CSV file's delimiter"))


@blueprint.post("/export/<any(standings, ratings, players, sessions, rounds):kind>")
def export(kind: str) -> Response:
    def work() -> Response:
        chosen = forms.load(_File)["format"]
        with site().database.reading_at_length(Role.ADMIN) as tx:
            grid = _grid(tx, kind)
        if forms.ticked("readable"):
            grid = readable.of(grid)
        name = f"{kind}-{site().revision().tonight}"
        if chosen == "xlsx":
            return download(writing.to_xlsx(grid), XLSX, f"{name}.xlsx")
        ending, media = ("tsv", "tab-separated-values") if chosen == "tab" else ("csv", "csv")
        text = writing.to_csv(grid, _DELIMITERS[chosen])
        return download(text, f"text/{media}; charset=utf-8", f"{name}.{ending}")

    return forms.attempt(Action.EXPORT, work, page)


def _grid(tx: Transaction, kind: str) -> Grid:
    match kind:
        case "standings":
            # One list offers every scope, as "league=3" or "tonight=true".
            key, _equals, value = forms.text("scope").partition("=")
            scope = forms.load(_Scope, **({key: Typed(value)} if key else {}))
            return exports.of_standings(
                standings.show(tx, Scope(**scope)), for_people=forms.ticked("readable")
            )
        case "ratings":
            lines = ratings.table(tx, forms.load(_Dates).get("last"))
            return exports.of_ratings(lines, whole=forms.ticked("readable"))
        case "players":
            return member_lists.export(tx)
        case "sessions":
            return exports.sessions(tx, **forms.load(_Dates))
    return exports.rounds(tx, **forms.load(_Dates))


@blueprint.work("/publish", Action.EXPORT, page)
def publish() -> Response:
    since = forms.load(_Dates).get("first")
    with scratch_folder() as scratch:
        folder = scratch / "site"
        publishing.publish(site().database, folder, forms.answers(), since, forms.text("url"))
        try:
            archive = Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
        except OSError as error:
            raise no_temporary_room() from error
    return download(archive, "application/zip", f"site-{site().revision().tonight}.zip")
