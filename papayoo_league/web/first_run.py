"""A server whose club is missing or damaged: the key to its set-up, and the sample club."""

import hmac
import math
import secrets
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from flask import Flask, current_app

from papayoo_league import writes
from papayoo_league.club import samples
from papayoo_league.club.access.policy import LAPTOP_TOKEN, Role
from papayoo_league.club.settings import ClubChanges
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal
from papayoo_league.http.site import Site
from papayoo_league.storage import engines, snapshots
from papayoo_league.storage.auto_backups import AutoBackups, Copy
from papayoo_league.storage.database import Database
from papayoo_league.transfers import backups
from papayoo_league.web import responses

_EXTENSION = "papayoo_league.first_run"
_OFFER = "papayoo_league.offer_set_up"
_beginning = threading.Lock()


class FirstRun:
    """There is nowhere to store a sign-in yet, so a key in memory opens the set-up.

    `offer` is given the set-up's path, to open it in a browser on the server's own computer.
    """

    def __init__(
        self,
        app: Flask,
        database: Database,
        offer: Callable[[str], None],
        *,
        is_hosted: bool = False,
    ) -> None:
        self.database, self.is_hosted = database, is_hosted
        self._checked: object = None
        self._damaged = False
        self.key = secrets.token_urlsafe(32)
        self.lock = threading.RLock()
        with closing(Database.in_memory()) as empty, empty.reading() as tx:
            self.chosen = ClubChanges(timezone=tx.club.timezone)
        self.has_chosen = False
        """Whether `chosen` was typed, rather than being this computer's time zone."""
        self.offered_at = -math.inf
        self._app, self._offer = app, offer
        self._created = False
        self._sample: tuple[Database, tempfile.TemporaryDirectory[str]] | None = None
        app.extensions[_EXTENSION] = self

    def offer(self) -> None:
        self.offered_at = time.monotonic()
        self._offer(f"/set-up?key={self.key}")

    def opens_with(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(errors="replace"), self.key.encode())

    def is_over(self) -> bool:
        """Whether the club was set up, here or by a command beside the server."""
        # In this order, since `create` sets the flag before the club exists.
        if self._is_pending() and self._has_a_club() and not self._created:
            self.finish()
        return not self._is_pending()

    def _is_pending(self) -> bool:
        return self._app.extensions.get(_EXTENSION) is self

    def _has_a_club(self) -> bool:
        return not self.is_damaged() and self.database.exists()

    def is_damaged(self) -> bool:
        """The file is read through again only once it has changed."""
        state = engines.file_state(self.database.location)
        if state != self._checked:
            self._damaged, self._checked = _is_damaged_club(self.database), state
        return self._damaged

    def copies(self) -> list[Copy]:
        """The automatic copies that a damaged or missing club has left, the newest first."""
        return AutoBackups.of_lost_club(self.database.location).copies()

    def is_lost(self) -> bool:
        """Whether there was a club here, to get back."""
        return self.is_damaged() or bool(self.copies())

    def create(self) -> Path | None:
        """Create the empty club. If filling it then fails, the set-up stays open.

        Returns the new path of a damaged file that was in its place.
        """
        self._created = True
        try:
            aside = backups.set_aside_if_damaged(self.database, Answers(self.is_damaged()))
            self.database.create()
        except Refusal:
            self._created = False
            raise
        return aside

    def show_sample(self) -> Database:
        """Serve the sample, from a scratch file that goes when the server stops."""
        if self._sample is None:
            folder = tempfile.TemporaryDirectory(prefix="papayoo-", ignore_cleanup_errors=True)
            sample = Database(Path(folder.name, "sample.db"), clock=self.database.clock)
            sample.create()
            fill = partial(samples.fill, timezone=self.chosen.timezone)
            writes.run(sample, fill, LAPTOP_TOKEN, Role.ADMIN, Answers(yes_to_all=True))
            self._sample = sample, folder
            self._app.config[responses.SAMPLE] = True
            Site(sample).attach(self._app)
        return self._sample[0]

    def finish(self) -> None:
        """Serve the real club from now on. The key opens nothing any more."""
        with self.lock:
            Site(self.database).attach(self._app)
            self._app.config[responses.SAMPLE] = False
            self._app.extensions.pop(_EXTENSION, None)
            if self._sample:
                self._sample[0].close()
                self._sample[1].cleanup()
                self._sample = None


def is_needed(database: Database) -> bool:
    """Whether there is no sound club to serve. Something else in its place is refused."""
    return _is_damaged_club(database) or not database.exists()


def _is_damaged_club(database: Database) -> bool:
    """A mistyped path may name any file, which is nobody's damaged club."""
    path = database.location.path
    if path is None or not backups.is_damaged(database):
        return False
    with path.open("rb") as file:
        is_sqlite = file.read(len(snapshots.SIGNATURE)) == snapshots.SIGNATURE
    return (
        is_sqlite
        or database.location.is_default
        or any(AutoBackups.of_lost_club(database.location).copies())
    )


def allow_later(app: Flask, offer: Callable[[str], None]) -> None:
    """Let `begun_again` open a set-up, should the club be lost while it is served."""
    app.extensions[_OFFER] = offer


def begun_again(database: Database) -> FirstRun | None:
    with _beginning:
        offer, run = current_app.extensions.get(_OFFER), pending()
        if run is None and offer and is_needed(database):
            app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
            return FirstRun(app, database, offer)
        return run


def pending() -> FirstRun | None:
    """The set-up that the server of the request in hand is waiting for."""
    run: FirstRun | None = current_app.extensions.get(_EXTENSION)
    return None if run is None or run.is_over() else run
