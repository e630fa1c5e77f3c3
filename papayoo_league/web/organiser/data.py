"""The Data page, with its backup, its automatic copies and its check of the records."""

from flask import Blueprint, Response, request, send_file

from papayoo_league.club import settings
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import leagues
from papayoo_league.club.results import archives
from papayoo_league.errors import NotFound
from papayoo_league.http import downloads, upload_passes
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.auto_backups import AutoBackups, Copy
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import verifying
from papayoo_league.web import forms, responses, visitors
from papayoo_league.web.rendering import Page

PATH = "organiser/data"

blueprint = Blueprint("data", __name__, url_prefix=f"/{PATH}")


def page(tx: Transaction) -> Page:
    facts = {
        "club": settings.show(tx),
        "zone": tx.zone,
        "copies": _copies(tx) if tx.location.path else None,
        "leagues": leagues.search(tx),
        "events": archives.events(tx),
        "largest": upload_passes.LARGEST_FILE,
    }
    return Page("organiser/data.html", _("Data"), facts)


@blueprint.get("")
def show() -> Response:
    return upload_passes.with_pass(responses.own(Action.BACK_UP, page))


@blueprint.post("/backup")
def download_backup() -> Response:
    def download() -> Response:
        with site().database.reading() as tx:
            now = tx.now.astimezone(tx.zone)
        # With the time, two laptops' backups of one night can be told apart on a USB stick.
        return downloads.backup(f"{now:%Y-%m-%d-%Hh%M}")

    return forms.attempt(Action.BACK_UP, download, page)


@blueprint.get("/copies")
def download_copy() -> Response:
    visitors.admit(site().revision(), Action.BACK_UP)
    path = copy_named(request.args.get("name", "")).path
    return send_file(path, downloads.BACKUP, as_attachment=True, conditional=False)


@blueprint.post("/verify")
def verify() -> Response:
    def check() -> Response:
        with site().database.reading_at_length() as tx:
            verifying.verify(tx)
        verdict = _("Every round follows the rules, and every figure follows from the rounds.")
        return responses.go_to(PATH, [verdict])

    return forms.attempt(Action.BACK_UP, check, page)


@blueprint.post("/rebuild")
def rebuild() -> Response:
    def change(tx: Transaction) -> str:
        count = verifying.verify(tx, rebuild=True).rebuilt
        told = ngettext("{count} result was put right.", "{count} results were put right.", count)
        tx.note(told.format(count=count))
        return PATH

    return forms.act(Action.BACK_UP, change)


def copy_named(name: str) -> Copy:
    """The name is only compared with those of the club's copies, and never used as a path."""
    with site().database.reading() as tx:
        for copy in _copies(tx):
            if copy.path.name == name:
                return copy
    raise NotFound("not_found", _("That automatic copy is no longer there."))


def _copies(tx: Transaction) -> list[Copy]:
    path = tx.location.path
    return AutoBackups(path, tx.club.backup_folder, tx.note).copies() if path else []
