"""Restoring a backup that is uploaded, or one of the automatic copies."""

from collections.abc import Callable

from flask import Blueprint, Response

from papayoo_league.club.access import sign_ins
from papayoo_league.club.access.policy import Action
from papayoo_league.errors import NeedsConfirmation
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import backups
from papayoo_league.web import club_website, forms, uploads, visitors
from papayoo_league.web.organiser import backup_uploads, data
from papayoo_league.web.organiser.backup_uploads import Source
from papayoo_league.web.rendering import Page

blueprint = Blueprint("restoring", __name__, url_prefix="/organiser/data")


@blueprint.post("/restore")
def from_upload() -> Response:
    visitors.admit(site().revision(), Action.BACK_UP)
    backup_uploads.allow()
    return _restore(backup_uploads.received)


@blueprint.post("/copies/restore")
def from_copy() -> Response:
    def chosen() -> Source:
        path = data.copy_named(forms.text("copy")).path
        return Source(path, path.name)

    return _restore(chosen)


def _restore(find: Callable[[], Source]) -> Response:
    def work() -> Response:
        source = find()

        def change(tx: Transaction) -> str:
            try:
                with sign_ins.keeping(tx, visitors.secret()):
                    backup_uploads.tell(tx, backups.restore(tx, backup))
            except NeedsConfirmation as question:
                question.button = _("Replace the club with this backup")
                raise
            uploads.discard(source.key)
            return data.PATH

        def question(tx: Transaction) -> Page:
            remembered = club_website.of_this_laptop()
            facts = {
                "source": source,
                "keeps_a_copy": tx.location.path is not None,
                "website": remembered and remembered.website,
            }
            return Page("organiser/restore.html", _("Restore a backup"), facts)

        # Checked before the club is locked: that takes seconds, and tables may be scoring.
        with backup_uploads.checking(site().database, source) as backup:
            return forms.act(Action.BACK_UP, change, question)

    return forms.attempt(Action.BACK_UP, work, data.page)
