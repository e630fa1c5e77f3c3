"""The club's website, as a laptop remembers it and keeps it current.

Its address and token are in a file beside the club's, so that no backup holds them.
"""

import datetime as dt
import json
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from flask import Flask, current_app

from papayoo_league import writes
from papayoo_league.club import history
from papayoo_league.club.access.policy import LAPTOP_TOKEN, Role
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.http.refusals import log
from papayoo_league.i18n import _, language, using_language
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import OWNER_ONLY, cannot_write
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import syncing, websites
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.syncing import OtherCopy
from papayoo_league.sync.websites import Website

SECONDS_BETWEEN_LOOKS = 20

_EXTENSION = "papayoo_league.website"
# A wifi's login page answers too, or redirects.
_BY_THE_NETWORK = (websites.UNREACHABLE, "not_a_website", "redirected", "damaged_backup")


@dataclass(frozen=True)
class Standing:
    """How the last try went. `revisions` are this copy's and the website's, as last synced."""

    synced_at: dt.datetime | None = None
    revisions: tuple[str, str] = ("", "")
    last_entry: int | None = None
    """How much of the history here the website has."""
    failure: Refusal | None = None


class ClubWebsite:
    def __init__(self, app: Flask, database: Database, club_file: Path) -> None:
        self.standing = Standing()
        self._database = database
        self._file = club_file.with_name(f"{club_file.name}.website")
        self._language = language()
        self._one_at_a_time = threading.Lock()
        app.extensions[_EXTENSION] = self

    @property
    def website(self) -> Website | None:
        with suppress(OSError, ValueError, TypeError):
            return Website(**json.loads(self._file.read_text("utf-8")))
        return None

    def is_behind(self, tx: Transaction) -> bool:
        """Whether this copy has changed since it was last sent.

        In the page's own transaction: a second would wait for a writer who waits for the first.
        """
        return history.latest_id(tx) != self.standing.last_entry

    @property
    def keeps_trying(self) -> bool:
        """What trying again cannot mend, such as a revoked token, waits for the button."""
        failure = self.standing.failure
        return not failure or isinstance(failure, Unavailable) or failure.code in _BY_THE_NETWORK

    def remember(self, website: Website) -> None:
        try:
            owner_only = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, OWNER_ONLY)
            with open(owner_only, "w", encoding="utf-8") as file:  # noqa: PTH123
                json.dump(vars(website), file)
        except OSError as error:
            raise cannot_write(self._file, error) from error

    def forget(self) -> None:
        self._file.unlink(missing_ok=True)
        self.standing = Standing()

    def preview(self, website: Website) -> Synced:
        def take(other: OtherCopy) -> Synced:
            change = partial(syncing.sync, other=other, dry_run=True)
            return writes.run(self._database, change, role=Role.ADMIN, dry_run=True)[0]

        return websites.exchange(self._database, website, take, dry_run=True).synced

    def sync(self, actor: str) -> tuple[Synced, list[str]]:
        """Both ways, now. Returns what changed, and the notes on it."""
        if (website := self.website) is None:
            raise Refusal("no_website", _("This computer has not been given the club's website."))
        notes: list[str] = []
        last_entry = 0

        def merge(tx: Transaction, other: OtherCopy) -> Synced:
            nonlocal last_entry
            all_was_sent = history.latest_id(tx) == last_entry
            done = syncing.sync(tx, other)
            last_entry = history.latest_id(tx) if all_was_sent else last_entry
            return done

        def take(other: OtherCopy) -> Synced:
            done, notes[:] = writes.run(
                self._database, partial(merge, other=other), actor, Role.ADMIN
            )
            return done

        with self._one_at_a_time:
            try:
                with self._database.reading() as tx:
                    sent, last_entry = syncing.identity_of(tx).revision, history.latest_id(tx)
                done = websites.exchange(self._database, website, take, dry_run=False)
            except Refusal as refusal:
                self.standing = replace(self.standing, failure=refusal)
                raise
            self.standing = Standing(self._database.clock(), (sent, done.revision), last_entry)
            return done.synced, notes

    def keep_current(self) -> threading.Event:
        """Look every so often from now on, until the event that is returned is set."""
        stop = threading.Event()

        def watch() -> None:
            while not stop.wait(SECONDS_BETWEEN_LOOKS):
                try:
                    with using_language(self._language):
                        self.catch_up()
                except Exception:
                    log.exception("The website could not be synced")

        threading.Thread(target=watch, name="club website", daemon=True).start()
        return stop

    def catch_up(self) -> None:
        """Sync if either side has changed."""
        website, failure = self.website, self.standing.failure
        if website is None or not self.keeps_trying:
            return
        try:
            theirs = websites.Client(website).identity().revision
            if failure or (self._revision(), theirs) != self.standing.revisions:
                self.sync(LAPTOP_TOKEN)
        except Refusal as refusal:
            self.standing = replace(self.standing, failure=refusal)

    def _revision(self) -> str:
        with self._database.reading() as tx:
            return syncing.identity_of(tx).revision


def of_this_laptop() -> ClubWebsite | None:
    """None on a hosted server, and for a club in PostgreSQL."""
    found: ClubWebsite | None = current_app.extensions.get(_EXTENSION)
    return found
