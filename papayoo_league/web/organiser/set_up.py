"""The first run, and the way back from a damaged file: start afresh, import, restore, or look."""

import time
from collections.abc import Callable
from contextlib import closing

from flask import Blueprint, Response, abort, current_app, request

from papayoo_league import writes
from papayoo_league.club import settings
from papayoo_league.club.access import sign_ins
from papayoo_league.club.access.policy import LAPTOP_TOKEN, Role
from papayoo_league.errors import Forbidden, Refusal, Unavailable
from papayoo_league.http import cookies, files
from papayoo_league.http.bodies import ClubChangesBody
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import is_loopback
from papayoo_league.storage import integrity
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import backups
from papayoo_league.web import first_run, forms, laptop, responses, uploads, visitors
from papayoo_league.web.first_run import FirstRun
from papayoo_league.web.organiser import signing_in, this_laptop
from papayoo_league.web.organiser.settings import zones
from papayoo_league.web.rendering import Page
from papayoo_league.web.uploads import Source

blueprint = Blueprint("set_up", __name__, url_prefix="/set-up")

_COOKIE = "papayoo_set_up"
_SECONDS_BETWEEN_OFFERS = 5


def hold_back() -> Response | None:
    """Until there is a club or a sample to show, every other page says that there is none."""
    is_needed = request.path.startswith(("/set-up", "/guide", "/static/"))
    if is_needed or not (run := first_run.pending()) or current_app.config.get(responses.SAMPLE):
        return None
    refusal = _not_yet(run, Unavailable)
    page = Page("failure.html", _title(run), {"refusal": refusal, "to_quit": laptop.at_hand()})
    return responses.html(page, status=refusal.status)


@blueprint.get("")
def form() -> Response:
    if (run := first_run.pending()) is None:
        return responses.go_to("organiser")
    _check_key(run, request.args.get("key") or visitors.secret(_COOKIE))
    return cookies.put(_show(run), _COOKIE, run.key)


@blueprint.post("")
def start() -> Response:
    def carry_out(run: FirstRun) -> Response:
        changes = forms.load(ClubChangesBody)["changes"]
        # Tried on an empty club first, so that a refusal leaves no file behind.
        with closing(Database.in_memory()) as trial, trial.writing() as tx:
            name = settings.edit(tx, changes).name
        run.chosen, run.has_chosen = changes, True
        if forms.text("then") == "sample":
            secret, _notes = writes.run(run.show_sample(), sign_ins.start_as_owner, LAPTOP_TOKEN)
            return signing_in.signed_in(secret)
        if not name:
            raise Refusal("invalid_name", _("Give the club a name."))
        if run.is_hosted and changes.private is None:
            raise Refusal("invalid_setting", _("Choose who may read the results."))

        def fill(tx: Transaction) -> None:
            settings.edit(tx, changes)
            tx.notes += backups.start_afresh(run.database)
            tx.note(_("{name} is ready.").format(name=name))

        return _create(run, fill, "organiser/import" if forms.text("then") == "import" else "")

    return _attempt(carry_out)


@blueprint.post("/restore")
def restore() -> Response:
    return _attempt(lambda run: _restore(run, uploads.received_backup()), with_file=True)


@blueprint.post("/copy")
def restore_copy() -> Response:
    return _attempt(
        lambda run: _restore(run, uploads.automatic_copy(run.copies(), forms.text("copy")))
    )


@blueprint.post("/as-it-is")
def open_as_it_is() -> Response:
    """Slight damage must not lock a club out of results that no copy has."""

    def carry_out(run: FirstRun) -> Response:
        with run.database.reading() as tx, integrity.unreadable_as_damaged(tx):
            settings.show(tx)
        return _enter(run, lambda _tx: None, "organiser")

    return _attempt(carry_out)


@blueprint.post("/quit")
def leave() -> Response:
    """A club that is missing or damaged has no sign-ins, so its error page quits without one."""
    here = laptop.at_hand()
    if here and forms.text("start") == here.start:
        is_lost = first_run.pending() or first_run.is_needed(site().database)
        return this_laptop.farewell() if is_lost else responses.go_to("organiser")
    return _attempt(lambda _run: this_laptop.farewell())


@blueprint.post("/again")
def offer_again() -> Response:
    """A second start cannot know the key, so it asks this server to open the browser."""
    run = first_run.pending()
    database = run.database if run else site().database
    # JSON, which a page on another site cannot send unasked.
    place = request.get_json(silent=True)
    if not (is_loopback(request.remote_addr or "") and place == str(database.location)):
        abort(404)
    run = run or first_run.begun_again(database) or abort(404)
    if time.monotonic() > run.offered_at + _SECONDS_BETWEEN_OFFERS:
        run.offer()
    return Response(status=204)


def _restore(run: FirstRun, source: Source) -> Response:
    with uploads.checking_backup(run.database, source) as backup:
        done = _create(
            run, lambda tx: uploads.note_restored(tx, backups.restore(tx, backup)), "organiser"
        )
    uploads.discard(source.key)
    return done


def _attempt(carry_out: Callable[[FirstRun], Response], *, with_file: bool = False) -> Response:
    if (run := first_run.pending()) is None:
        return responses.go_to("organiser")
    _check_key(run, visitors.secret(_COOKIE))
    if with_file:
        uploads.allow_backup()
    visitors.check_form(_COOKIE)
    with run.lock:
        try:
            return responses.go_to("organiser") if run.is_over() else carry_out(run)
        except Refusal as refusal:
            # Whoever has the key may read the server's paths.
            return _show(run, refusal)


def _create(run: FirstRun, fill: Callable[[Transaction], object], path: str) -> Response:
    aside = run.create()
    kept = [_("The damaged file is kept as {file}.").format(file=aside)] if aside else []
    return _enter(run, fill, path, *kept)


def _enter(run: FirstRun, fill: Callable[[Transaction], object], path: str, *told: str) -> Response:
    def change(tx: Transaction) -> str:
        fill(tx)
        return sign_ins.start_as_owner(tx)

    secret, said = writes.run(run.database, change, LAPTOP_TOKEN, Role.ADMIN)
    run.finish()
    response = signing_in.signed_in(secret, path, [*said, *told])
    return cookies.put(response, _COOKIE, "")


def _check_key(run: FirstRun, key: str) -> None:
    with site().limits.trying_secret():
        if not run.opens_with(key):
            raise _not_yet(run, Forbidden)


def _not_yet(run: FirstRun, kind: type[Refusal]) -> Refusal:
    return kind(
        "not_set_up",
        _("This club's file is damaged or missing, and waits to be restored.")
        if run.is_lost()
        else _("This club is not set up yet."),
        hints=[
            _("Start Papayoo again: it will open the page for that.")
            if laptop.at_hand()
            else _("The set-up opens only by the link that Papayoo gave when it was started.")
        ],
    )


def _title(run: FirstRun) -> str:
    return _("Get your club back") if run.is_lost() else _("Set up your club")


def _show(run: FirstRun, refusal: Refusal | None = None) -> Response:
    facts = {
        "place": str(run.database.location),
        "chosen": run.chosen,
        "is_hosted": run.is_hosted,
        "guess_zone": not (run.has_chosen or "timezone" in request.form),
        "zones": zones(run.chosen.timezone or "UTC"),
        "largest": files.LARGEST_FILE,
        "damaged": run.is_damaged(),
        "copies": run.copies(),
        "may_quit": laptop.at_hand() is not None,
    }
    page = forms.filled_in(Page("organiser/set_up.html", _title(run), facts), refusal)
    status = refusal.status if refusal else 200
    return files.with_pass(responses.html(page, csrf=visitors.form_token(run.key), status=status))
