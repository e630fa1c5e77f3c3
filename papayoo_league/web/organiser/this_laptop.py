"""The organiser's own laptop: phones, the folder for copies, the shortcut and Quit."""

import os
import stat
import string
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from flask import Response, abort, request
from platformdirs import user_documents_path

from papayoo_league import shortcuts
from papayoo_league.club import settings
from papayoo_league.club.access.policy import Action, Role
from papayoo_league.club.competitions import rooms
from papayoo_league.club.settings import ClubChanges
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import printable
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.files import cannot_write
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import first_run, forms, laptop, responses
from papayoo_league.web.laptop import Laptop
from papayoo_league.web.organiser import data
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("laptop", __name__, url_prefix="/organiser/laptop")

_MOST_LISTED = 200
_SYNCHRONISED = ("OneDrive*", "Dropbox*", "Nextcloud*", "Google Drive*", "Library/CloudStorage/*")
_MOUNTED = ("Volumes/*", "media/*/*", "run/media/*/*")


def _here() -> Laptop:
    return laptop.at_hand() or abort(404)


@blueprint.before_request
def only_at_the_laptop() -> None:
    _here()


@blueprint.work("/phones", Action.RUN_LAPTOP)
def let_phones_in() -> Response:
    wanted = forms.text("let_in") == "yes"
    if not wanted:
        with site().database.reading(Role.ADMIN) as tx:
            _ask_if_playing(tx, _("Keep phones out"))
    _here().let_phones_in(wanted)
    return responses.go_to("organiser")


@blueprint.work("/address", Action.RUN_LAPTOP)
def choose_address() -> Response:
    _here().choose(forms.text("address"))
    return responses.go_to("organiser")


@blueprint.work("/shortcut", Action.RUN_LAPTOP)
def put_on_desktop() -> Response:
    run = first_run.pending()  # While the sample is shown, it is not the club to open.
    made = shortcuts.put_on_desktop((run or site()).database.location)
    told = _("To start Papayoo, double-click {file}.").format(file=made)
    return responses.go_to("organiser/settings", [told])


@blueprint.work("/quit", Action.RUN_LAPTOP)
def leave() -> Response:
    # Reloading the last page of an earlier start sends its Quit again, already confirmed.
    if forms.text("start") != _here().start:
        again = _("Papayoo was started again, and is still running. To stop it, choose Quit.")
        return responses.go_to("organiser", [again])
    if first_run.pending():
        return farewell()
    with site().database.reading(Role.ADMIN) as tx:
        _ask_if_playing(tx, _("Quit all the same"))
        folder = tx.club.backup_folder
    told: list[str] = []
    try:
        if tx.location.path:
            copy = AutoBackups(tx.location, folder, told.append).before("quit", tx.now)
            told.append(_("A copy of the club is in {folder}.").format(folder=copy.parent))
    except Unavailable as refusal:
        told.append(refusal.detail)
    return farewell(*told)


@blueprint.get("/quit")
def come_back() -> Response:
    """The browser was left at this address, and reopens it after the next start."""
    return responses.go_to("organiser")


def farewell(*told: str) -> Response:
    """Stop the server, with this last page."""
    page = responses.html(Page("organiser/farewell.html", _("Papayoo has stopped"), {"told": told}))
    _here().controls.stop()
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


@blueprint.post("/folder")
def choose_folder() -> Response:
    """Looking into a folder is a POST too, so that no link can make the laptop open a path."""
    if "open" in request.form:
        return forms.attempt(
            Action.RUN_LAPTOP, lambda: responses.own(Action.RUN_LAPTOP, folder_page)
        )
    return forms.act(Action.RUN_LAPTOP, _change_folder, folder_page)


def _change_folder(tx: Transaction) -> str:
    if "beside" in request.form:
        settings.edit(tx, ClubChanges(backup_folder=""))
        tx.note(_("Copies now go beside the club's file."))
        return data.PATH
    folder = _typed("folder")
    if folder is None:
        sentence = _("There is no folder {path}.")
        raise Refusal("no_folder", sentence.format(path=printable(forms.text("folder")[:200])))
    try:
        with tempfile.TemporaryDirectory(dir=folder):
            pass
    except OSError as error:
        raise cannot_write(folder, error) from error
    settings.edit(tx, ClubChanges(backup_folder=str(folder)))
    tx.note(_("Copies now go to {folder}.").format(folder=folder))
    return data.PATH


@blueprint.page("/folder", Action.RUN_LAPTOP)
def folder_page(tx: Transaction) -> Page:
    chosen = tx.club.backup_folder
    shown = _typed("open") or _typed("folder") or _folder(chosen or "")
    facts = {
        "chosen": chosen,
        "shown": shown,
        "places": _listed(_places()),
        "inside": _inside(shown) if shown else [],
    }
    return Page("organiser/copies_folder.html", _("The folder for copies"), facts)


def _typed(name: str) -> Path | None:
    # Windows's "Copy as path" adds the quotes.
    return _folder(forms.text(name).strip('"'))


def _folder(text: str) -> Path | None:
    # Unlike pathlib's twins, these raise nothing for a path that cannot be.
    path = Path(os.path.expanduser(text))  # noqa: PTH111
    return path if path.is_absolute() and os.path.isdir(path) else None  # noqa: PTH112


def _places() -> list[Path]:
    """Drives and synchronised folders, which outlive the laptop, and then the user's own."""
    home = Path.home()
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        drives = [drive for pattern in _MOUNTED for drive in Path("/").glob(pattern)]
    synchronised = [folder for pattern in _SYNCHRONISED for folder in home.glob(pattern)]
    return [*drives, *synchronised, user_documents_path(), home]


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        shown = (path for path in folder.iterdir() if not _is_hidden(path))
        return _listed(sorted(shown, key=lambda path: path.name.casefold()))
    return []


def _is_hidden(path: Path) -> bool:
    attributes = getattr(path.lstat(), "st_file_attributes", 0)
    return path.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _listed(paths: list[Path]) -> list[Path]:
    folders = (path for path in paths if printable(str(path)) == str(path) and _folder(str(path)))
    return list(dict.fromkeys(folders))[:_MOST_LISTED]
