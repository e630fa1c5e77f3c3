"""Keeping the linked website current while a laptop serves the club."""

import datetime as dt
import threading
from dataclasses import dataclass, replace
from functools import partial

from flask import Flask, current_app

from papayoo_league import writes
from papayoo_league.club.access.policy import LAPTOP_TOKEN, Role
from papayoo_league.errors import Conflict, Refusal, Unavailable
from papayoo_league.http.refusals import log
from papayoo_league.i18n import _, language, using_language
from papayoo_league.presentation import sync_words
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import shared_history, syncing, website_link, websites
from papayoo_league.sync.excerpts import Excerpt
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.syncing import OtherCopy
from papayoo_league.sync.website_link import Link
from papayoo_league.web import laptop

SECONDS_BETWEEN_LOOKS = 20

# What the network does not explain needs someone's doing, and each try may send the whole club.
_BETWEEN_REFUSALS = dt.timedelta(minutes=5)
_EXTENSION = "papayoo_league.website"
# A wifi's login page answers too, or redirects.
_BY_THE_NETWORK = (websites.UNREACHABLE, "not_a_website", "redirected", "damaged_backup")


@dataclass(frozen=True)
class Standing:
    """How the last try went. `states` are this copy's and the website's, as last synced."""

    synced_at: dt.datetime | None = None
    states: tuple[str, str] = ("", "")
    last_entry: int | None = None
    """How much of the history here the website has."""
    conflicts: int = 0
    hands: int = 0
    """Those that wait on the website."""
    failure: Refusal | None = None
    next_try: dt.datetime | None = None


class ClubWebsite:
    def __init__(self, app: Flask, database: Database) -> None:
        self.standing = Standing()
        self._database = database
        self._language = language()
        self._one_at_a_time = threading.Lock()
        app.extensions[_EXTENSION] = self

    @property
    def website(self) -> Link | None:
        return website_link.read(self._database.location)

    def is_behind(self, tx: Transaction) -> bool:
        """Whether this copy has changed since it was last sent.

        In the page's own transaction: a second would wait for a writer who waits for the first.
        """
        return shared_history.latest_id(tx) != self.standing.last_entry

    def remember(self, website: Link) -> None:
        """A new token for the same address does not answer the question that a restore left."""
        known = self.website
        paused = bool(known and known.paused and known.url == website.url)
        website_link.write(self._database.location, replace(website, paused=paused))
        self.standing = Standing()

    def forget(self) -> None:
        website_link.remove(self._database.location)
        self.standing = Standing()

    def preview(self, website: Link) -> Synced:
        def take(other: OtherCopy | Excerpt) -> Synced:
            change = partial(syncing.sync, other=other, dry_run=True)
            return writes.run(self._database, change, role=Role.ADMIN, dry_run=True)[0]

        return websites.exchange(self._database, website, take, dry_run=True).synced

    def resume(self, *, overrules: bool) -> list[str]:
        """After a restore. The next sync undoes it, unless this copy `overrules` the website."""
        website = self.website
        notes = [websites.overrule(self._database, website)] if website and overrules else []
        website_link.set_paused(self._database.location, False)
        return notes

    def sync(self, actor: str) -> tuple[Synced, list[str]]:
        """Both ways, now. Returns what changed, and the notes on it."""
        if (website := self.website) is None:
            raise Refusal("no_website", _("This computer has not been given the club's website."))
        self._check_not_paused()
        notes: list[str] = []
        last_entry = 0

        def merge(tx: Transaction, other: OtherCopy | Excerpt) -> Synced:
            nonlocal last_entry
            self._check_not_paused()  # A restore may have come while the network waited.
            all_was_sent = shared_history.latest_id(tx) == last_entry
            done = syncing.sync(tx, other)
            last_entry = shared_history.latest_id(tx) if all_was_sent else last_entry
            return done

        def take(other: OtherCopy | Excerpt) -> Synced:
            done, notes[:] = writes.run(
                self._database, partial(merge, other=other), actor, Role.ADMIN
            )
            return done

        with self._one_at_a_time:
            try:
                with self._database.reading() as tx:
                    sent, last_entry = syncing.identity_of(tx).state, shared_history.latest_id(tx)
                done = websites.exchange(self._database, website, take, dry_run=False)
            except Refusal as refusal:
                self._note_failure(refusal)
                raise
            states, left = (sent, _state_of(done.website)), done.synced
            self.standing = Standing(
                self._database.clock(), states, last_entry, left.conflicts, left.hands
            )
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
        """Sync if either side has changed in something that travels."""
        website, failure, next_try = self.website, self.standing.failure, self.standing.next_try
        if website is None or website.paused or (next_try and self._database.clock() < next_try):
            return
        try:
            theirs = websites.Client(website).identity()
            with self._database.reading() as tx:
                states = syncing.identity_of(tx).state, _state_of(theirs)
                last_entry = shared_history.latest_id(tx)
            agree = states[0] == states[1] and self.standing.synced_at
            if failure or not (agree or states == self.standing.states):
                self.sync(LAPTOP_TOKEN)
            else:
                self.standing = replace(
                    self.standing, states=states, last_entry=last_entry, hands=theirs.hands
                )
        except Refusal as refusal:
            self._note_failure(refusal)

    def _check_not_paused(self) -> None:
        if (website := self.website) and website.paused:
            raise Conflict("sync_paused", sync_words.after_a_restore(website.name)[0])

    def _note_failure(self, refusal: Refusal) -> None:
        passes = isinstance(refusal, Unavailable) or refusal.code in _BY_THE_NETWORK
        next_try = None if passes else self._database.clock() + _BETWEEN_REFUSALS
        self.standing = replace(self.standing, failure=refusal, next_try=next_try)


def _state_of(website: syncing.Identity) -> str:
    return website.state or website.revision


def at_hand() -> ClubWebsite | None:
    """Only whoever sits at the laptop can have it call another computer.

    A hosted server has none, nor has a club in PostgreSQL.
    """
    return current_app.extensions.get(_EXTENSION) if laptop.at_hand() else None
