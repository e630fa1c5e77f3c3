"""Importing a spreadsheet: the upload, its preview, the import itself, and undoing one."""

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.spreadsheets.files import limits
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import past_imports
from papayoo_league.web import forms, responses, uploads, visitors
from papayoo_league.web.organiser.import_preview import Preview
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("importing", __name__, url_prefix="/organiser/import")

IMPORT = "organiser/import"


@blueprint.page("", Action.IMPORT)
def start(tx: Transaction) -> Page:
    facts = {"imports": past_imports.search(tx)[::-1]}
    return Page("organiser/import.html", _("Import a spreadsheet"), facts)


@blueprint.post("")
def take() -> Response:
    """Take a file, or the key of one that was taken, and preview it or import it."""
    visitors.admit(site().revision(), Action.IMPORT)
    try:
        uploads.allow(limits.MAX_BYTES, limits.too_many_bytes)
        visitors.check_form()
        if key := forms.text("key"):
            name = forms.text("name")
        else:
            file = uploads.sent()
            key, name = uploads.stage(file), file.filename or ""
        preview = Preview(key, name, uploads.staged(key).read_bytes())
    except Refusal as error:
        # Not `filled_in`: the form of a request that was too large cannot be read.
        refusal = error
        return responses.own(
            Action.IMPORT, lambda tx: start(tx).with_facts(refusal=refusal), refusal.status
        )
    if "commit" in request.form and preview.sheet:
        return _commit(preview)
    preview.rehearse()
    status = preview.refusal.status if preview.refusal else 200
    return responses.own(
        Action.IMPORT, lambda tx: forms.filled_in(preview.page(tx), preview.refusal), status
    )


def _commit(preview: Preview) -> Response:
    def change(tx: Transaction) -> str:
        done = preview.store(tx)
        if preview.outcome != forms.text("commit"):
            raise Conflict(
                "preview_outdated",
                _(
                    "Nothing was imported yet: your choices or the club's records have changed "
                    "since the last preview. Check this one."
                ),
            )
        sessions = ngettext("{count} session", "{count} sessions", done.sessions)
        rounds = ngettext("{count} round", "{count} rounds", done.rounds)
        tx.note(
            _("Imported from {file}: {sessions} and {rounds}.").format(
                file=done.file,
                sessions=sessions.format(count=done.sessions),
                rounds=rounds.format(count=done.rounds),
            )
        )
        return IMPORT

    response = forms.act(Action.IMPORT, change, preview.page)
    if response.status_code == 303:
        uploads.discard(preview.key)
    return response


@blueprint.post("/<int:import_id>/undo")
def undo(import_id: int) -> Response:
    def change(tx: Transaction) -> str:
        sentence = _(
            "This removes every session and round that came from {file}, and the players that "
            "only it brought."
        )
        file = past_imports.show(tx, import_id).file
        tx.answers.confirm("undo_import", sentence.format(file=file), button=_("Remove them"))
        past_imports.undo(tx, import_id)
        tx.note(_("The import of {file} was undone.").format(file=file))
        return IMPORT

    return forms.act(Action.IMPORT, change, start)
