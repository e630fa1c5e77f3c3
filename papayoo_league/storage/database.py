"""A club's database: reading it, writing it, and telling whether it has changed."""

import datetime as dt
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, event, select, update
from sqlalchemy.exc import SQLAlchemyError

from papayoo_league.confirmations import Answers
from papayoo_league.errors import Unavailable
from papayoo_league.rules.sessions import night_of
from papayoo_league.storage import engines, failures, migrating, snapshots
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.files import OWNER_ONLY
from papayoo_league.storage.location import Location, locate
from papayoo_league.storage.models import Club
from papayoo_league.storage.transaction import Transaction

Clock = Callable[[], dt.datetime]

_REVISION = "SELECT revision, private, findable, timezone FROM club"
_NEW_REVISION = update(Club)


def system_clock() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


class Database:
    """A path or URL, else `PAPAYOO_DB`, else the default file. Nothing is opened until needed.

    Threads can share one. An older database is migrated on first use.
    """

    def __init__(
        self,
        where: str | os.PathLike[str] | Location | None = None,
        *,
        clock: Clock = system_clock,
        is_scratch: bool = False,
    ) -> None:
        self.location = where if isinstance(where, Location) else locate(where)
        self.clock = clock
        self.is_copied = bool(self.location.path) and not is_scratch
        """Whether it gets automatic copies: each night, and before a migration."""
        self.engine = engines.open_engine(self.location)
        self._polling = engines.polling_engine(self.location) or self.engine
        self._writers = threading.BoundedSemaphore(engines.MOST_WRITERS)
        self._checked: object = None
        """The state of the file when its schema was last found to be this release's."""

    @classmethod
    def in_memory(cls, *, clock: Clock = system_clock) -> "Database":
        """An empty club, to try something on."""
        database = cls(Location(), clock=clock)
        database.create()
        return database

    def exists(self) -> bool:
        """Whether a club is there. Something else in its place is refused."""
        return self.is_current or self._version() is not None

    def create(self) -> bool:
        """Create the club unless it is there, and say whether this call did."""
        if self.exists():
            return False
        if path := self.location.path:
            try:
                if self.location.is_default:
                    path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(OWNER_ONLY)
            except OSError as error:
                raise failures.file_failure(error, self.location) from error
        return self._upgrade() is None

    def close(self) -> None:
        self.engine.dispose()
        self._polling.dispose()
        self._checked = None

    def poll(self, query: str) -> Any:
        """The one row of a query, as cheaply as it can be had, or None if the database fails."""
        self._make_current()
        with (
            suppress(SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error),
            closing(self._polling.raw_connection()) as pooled,
        ):
            line: Any = pooled.dbapi_connection
            try:
                return next(iter(line.execute(query).fetchall()), None)
            except BaseException:
                pooled.invalidate()
                raise
        return None

    @contextmanager
    def reading(self, role: str | None = None, *, locked: bool = True) -> Iterator[Transaction]:
        """Keep it short: on SQLite a writer waits for it.

        If it is not `locked`, a writer waits for one query at most, but each may see another state.
        """
        self._make_current()
        with (
            self._connection(write=False, locked=locked) as connection,
            Transaction(connection, self.location, self.clock(), role=role) as tx,
        ):
            yield tx

    @contextmanager
    def reading_at_length(self, role: str | None = None) -> Iterator[Transaction]:
        """A reading that may take its time: of a copy, if it is SQLite and there is room."""
        with self.reading(role) as tx:
            copy = snapshots.private_copy(tx.connection()) if self.location.path else None
            if copy is None:
                yield tx
                return
        with (
            failures.explained(self.location),
            copy,
            Transaction(copy, self.location, tx.now, role=role) as tx,
        ):
            yield tx

    @contextmanager
    def writing(
        self,
        actor: str = "library",
        answers: Answers | None = None,
        *,
        role: str | None = None,
        dry_run: bool = False,
    ) -> Iterator[Transaction]:
        """Lock the club, and store all of the block or none. Changes go through `writes.run`."""
        self._make_current()
        with self._connection(write=True) as connection:
            # A newer release may have migrated the database since this process opened it.
            migrating.stored_version(connection, self.location)
            wrote = _watch_for_writes(connection)
            with Transaction(connection, self.location, self.clock(), actor, answers, role) as tx:
                tx.writes = True
                yield tx
                tx.flush()
                if wrote() and not dry_run:
                    # A club that was never written to has nothing to lose.
                    if self.is_copied and tx.club.revision:
                        copies = AutoBackups(self.location, tx.club.backup_folder)
                        copies.for_night(tx.tonight, "night")
                    connection.execute(_NEW_REVISION, {"revision": secrets.randbits(63)})
                    _commit(connection)
                    self._checked = state = engines.file_state(self.location)
                    engines.note_own_write(connection, state)

    @contextmanager
    def _writers_turn(self) -> Iterator[float]:
        """Gives the seconds that were spent waiting for it."""
        asked_at = time.monotonic()
        if not self._writers.acquire(timeout=engines.busy_seconds()):
            raise failures.failure("database_busy", self.location)
        try:
            yield time.monotonic() - asked_at
        finally:
            self._writers.release()

    @contextmanager
    def _connection(self, *, write: bool, locked: bool = True) -> Iterator[Connection]:
        try:
            with (
                self._writers_turn() if write and self.location.url else nullcontext(0) as waited,
                failures.explained(self.location),
                self.engine.connect() as connection,
            ):
                if locked or self.location.url:  # PostgreSQL's readers hold nobody up.
                    engines.begin(connection, write=write, waited=waited)
                yield connection
        except Unavailable:
            self._checked = None  # What answers next may be another database, or an older one.
            raise

    def _version(self) -> str | None:
        try:
            if self.location.path and not self.location.path.exists():
                return None
        except OSError as error:
            raise failures.file_failure(error, self.location) from error
        if self.location.path and not self.location.path.is_file():
            raise failures.failure("not_a_database", self.location)
        state = engines.file_state(self.location)
        with self._connection(write=False) as connection:
            version = migrating.schema_version(connection, self.location)
        self._checked = state if version == migrating.VERSIONS[-1] else None
        return version

    @property
    def is_current(self) -> bool:
        """Whether it was found to have this release's schema, and has not changed since."""
        return self._checked == engines.file_state(self.location)

    def _make_current(self) -> None:
        if self.is_current:
            return
        version = self._version()
        if version is None:
            raise failures.failure("no_database", self.location)
        if version != migrating.VERSIONS[-1]:
            self._upgrade()

    def _upgrade(self) -> str | None:
        with failures.explained(self.location):
            return migrating.upgrade(self.engine, self.location, first=self._copy_aside)

    def _copy_aside(self, connection: Connection) -> None:
        if self.is_copied:
            folder = connection.scalar(select(Club.backup_folder))
            AutoBackups(self.location, folder).before("migration", self.clock())


def _commit(connection: Connection) -> None:
    try:
        connection.commit()
    except SQLAlchemyError:
        # SQLite keeps a transaction whose commit timed out, and with it the lock.
        connection.invalidate()
        raise


def _watch_for_writes(connection: Connection) -> Callable[[], bool]:
    """A retry changes nothing, and should leave the revision, and so the caches, as they are."""
    wrote = False

    @event.listens_for(connection, "before_cursor_execute")
    def notice(_connection: Any, _cursor: Any, statement: str, *_rest: Any) -> None:
        nonlocal wrote
        wrote = wrote or not statement.lstrip().startswith("SELECT")

    return lambda: wrote


class Revision(NamedTuple):
    """The state of the club. Two readings with equal ones saw the same records, on one night."""

    number: int
    private: bool
    findable: bool
    tonight: dt.date


def revision_of(tx: Transaction) -> Revision:
    return Revision(tx.club.revision, tx.club.private, tx.club.findable, tx.tonight)


def current_revision(database: Database) -> Revision:
    """The club's revision, read outside a transaction: one would halve the rate of cached pages."""
    if row := database.poll(_REVISION):
        number, private, findable, zone = row
        tonight = night_of(database.clock(), ZoneInfo(zone))
        return Revision(number, bool(private), bool(findable), tonight)
    # The long way round explains the failure.
    with database.reading() as tx:
        return revision_of(tx)
