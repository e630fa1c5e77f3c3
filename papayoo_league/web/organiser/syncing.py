"""The Sync page: with another copy's backup, or with the club's website."""

from collections.abc import Sequence
from typing import Any

from flask import Response, abort

from papayoo_league.club.access.policy import Action
from papayoo_league.http import files
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation import sync_words
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import settling, syncing, websites
from papayoo_league.sync.summaries import Synced, Taken
from papayoo_league.sync.syncing import OtherCopy
from papayoo_league.web import club_website, forms, responses, uploads, visitors
from papayoo_league.web.club_website import ClubWebsite
from papayoo_league.web.rendering import Page

PATH = "organiser/sync"
CONFLICTS_ON_THE_DESK = 3
CONFLICTS_ON_THE_PAGE = 20

blueprint = forms.Routes("syncing", __name__, url_prefix=f"/{PATH}")


def facts(tx: Transaction, most: int) -> dict[str, Any]:
    """What the desk and this page both show."""
    shown, remembered = settling.between_copies(tx, most + 1), club_website.at_hand()
    return {
        "sync_words": sync_words,
        "disputed": shown[:most],
        "more_disputed": len(shown) > most,
        "remembered": remembered,
        "is_behind": remembered and remembered.is_behind(tx),
        "zone": tx.zone,
    }


def page(tx: Transaction) -> Page:
    known = facts(tx, CONFLICTS_ON_THE_PAGE) | {"largest": files.LARGEST_FILE}
    return Page("organiser/sync.html", _("Sync with another copy"), known)


@blueprint.get("")
def show() -> Response:
    return files.with_pass(responses.own(Action.SYNC, page))


@blueprint.post("/file")
def from_file() -> Response:
    """The first time it shows what would change, and the second it makes the change."""
    visitors.admit(site().revision(), Action.SYNC)
    uploads.allow_backup()

    def work() -> Response:
        source, is_agreed = uploads.received_backup(), forms.ticked("agreed")

        def merge(tx: Transaction) -> Synced:
            done = syncing.sync(tx, OtherCopy(source.name, backup.database), dry_run=not is_agreed)
            for one in [] if is_agreed else settling.between_copies(tx, CONFLICTS_ON_THE_DESK):
                tx.notes.append(sync_words.in_brief(one))
            return done

        # Checked before the club is locked: that takes seconds, and tables may be scoring.
        with uploads.checking_backup(site().database, source) as backup:
            done, said = forms.write_with_notes(merge, Action.SYNC, dry_run=not is_agreed)
        if not is_agreed:
            return _preview(done, said, "file", upload=source.key, file_name=source.name)
        uploads.discard(source.key)
        way_back = _(
            "For the other copy to have this one's changes, sync a backup from here there."
        )
        return _told(done, [*said, way_back], PATH)

    return forms.attempt(Action.SYNC, work, page)


@blueprint.work("/website", Action.SYNC, page)
def connect() -> Response:
    remembered, typed = club_website.at_hand() or abort(404), forms.text("url")
    website = websites.link_to(typed, forms.text("token"), insecure=forms.ticked("insecure"))
    if not forms.ticked("agreed"):
        hidden = {"url": website.url, "token": website.token}
        if forms.ticked("insecure"):
            hidden["insecure"] = "yes"
        return _preview(remembered.preview(website), [], "website", **hidden)
    remembered.remember(website)
    is_paused = remembered.website and remembered.website.paused
    return responses.go_to(PATH) if is_paused else _sync_now(remembered, PATH)


@blueprint.work("/now", Action.SYNC, page)
def with_the_website() -> Response:
    return _sync_now(club_website.at_hand() or abort(404), "organiser")


@blueprint.work("/resume", Action.SYNC, page)
def resume() -> Response:
    return resumed(overrules=forms.text("choice") == "restore")


def resumed(*, overrules: bool, told: Sequence[str] = ()) -> Response:
    """Sync again after a restore, unless that was chosen already, from another tab."""
    remembered = club_website.at_hand() or abort(404)
    if remembered.website and remembered.website.paused:
        told = [*told, *remembered.resume(overrules=overrules)]
    return _sync_now(remembered, "organiser", told)


@blueprint.work("/forget", Action.SYNC, page)
def forget() -> Response:
    (club_website.at_hand() or abort(404)).forget()
    said = _("This computer has forgotten the website and its token.")
    return responses.go_to(PATH, [said])


def _sync_now(remembered: ClubWebsite, path: str, told: Sequence[str] = ()) -> Response:
    visitor = visitors.current(site().revision())
    done, said = remembered.sync(visitor.name if visitor else "")
    return _told(done, [*told, *said], path)


def _preview(done: Synced, said: list[str], step: str, **hidden: str) -> Response:
    shown = {"done": done, "said": said, "step": step, "hidden": hidden, "sync_words": sync_words}
    preview = Page("organiser/sync_preview.html", _("Sync with another copy"), shown)
    return responses.own(Action.SYNC, lambda _tx: preview)


def _told(done: Synced, said: list[str], path: str) -> Response:
    def counts(one: Taken) -> list[str]:
        brief = sync_words.counts(one, named=False)
        listed = [_("{what}: {after}").format(what=a, after=b) for a, b in brief]
        return [f"{' · '.join(listed)}."] * bool(listed)

    lines = [sync_words.taken(done, dry_run=False), *counts(done)]
    if done.sent:
        lines += [sync_words.sent(done, dry_run=False), *counts(done.sent)]
    lines += [sync_words.conflicts(done.conflicts)] * bool(done.conflicts)
    return responses.go_to(path, [*lines, *said])
