"""The desk's controls on the organiser's own laptop: phones, the shortcut, and Quit."""

from collections.abc import Callable

from flask import Blueprint, Response, abort

from papayoo_league import shortcuts
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import rooms
from papayoo_league.errors import Unavailable
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import first_run, forms, laptop, responses
from papayoo_league.web.laptop import Laptop
from papayoo_league.web.rendering import Page

blueprint = Blueprint("laptop", __name__, url_prefix="/organiser/laptop")


@blueprint.post("/phones")
def let_phones_in() -> Response:
    def work(here: Laptop) -> Response:
        wanted = forms.text("let_in") == "yes"
        if not wanted:
            with site().database.reading() as tx:
                _ask_if_playing(tx, _("Keep phones out"))
        here.let_phones_in(wanted)
        return responses.go_to("organiser")

    return _attempt(work)


@blueprint.post("/address")
def choose_address() -> Response:
    def work(here: Laptop) -> Response:
        here.choose(forms.text("address"))
        return responses.go_to("organiser")

    return _attempt(work)


@blueprint.post("/shortcut")
def put_on_desktop() -> Response:
    def work(_here: Laptop) -> Response:
        run = first_run.pending()  # While the sample is shown, it is not the club to open.
        made = shortcuts.put_on_desktop((run or site()).database.location)
        told = _("To start Papayoo, double-click {file}.").format(file=made)
        return responses.go_to("organiser", [told])

    return _attempt(work)


@blueprint.post("/quit")
def leave() -> Response:
    def work(here: Laptop) -> Response:
        # Reloading the last page of an earlier start sends its Quit again, already confirmed.
        if forms.text("start") != here.start:
            again = _("Papayoo was started again, and is still running. To stop it, choose Quit.")
            return responses.go_to("organiser", [again])
        if first_run.pending():
            return farewell(here)
        with site().database.reading() as tx:
            _ask_if_playing(tx, _("Quit all the same"))
            path, folder = tx.location.path, tx.club.backup_folder
        told: list[str] = []
        try:
            if path:
                copy = AutoBackups(path, folder, told.append).before("quit", tx.now)
                told.append(_("A copy of the club is in {folder}.").format(folder=copy.parent))
        except Unavailable as refusal:
            told.append(refusal.detail)
        return farewell(here, *told)

    return _attempt(work)


@blueprint.get("/quit")
def come_back() -> Response:
    """The browser was left at this address, and reopens it after the next start."""
    return responses.go_to("organiser") if laptop.at_hand() else abort(404)


def farewell(here: Laptop, *told: str) -> Response:
    """Stop the server, with this last page."""
    page = responses.html(Page("organiser/farewell.html", _("Papayoo has stopped"), {"told": told}))
    here.controls.stop()
    return page


def _ask_if_playing(tx: Transaction, button: str) -> None:
    if count := sum(sheet.unfinished for sheet in rooms.tonight(tx).tables):
        sentence = ngettext(
            "{count} table is still playing.", "{count} tables are still playing.", count
        )
        hint = _("Phones keep the rounds that they cannot send, until they are let in again.")
        forms.answers().confirm(
            "playing", sentence.format(count=count), button=button, hints=[hint]
        )


def _attempt(work: Callable[[Laptop], Response]) -> Response:
    here = laptop.at_hand() or abort(404)
    return forms.attempt(Action.RUN_LAPTOP, lambda: work(here))
