"""Writing and opening backup files. One is a SQLite database, which migrations bring up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import N_, _, cause_of
from papayoo_league.storage import bulk, failures, integrity, snapshots
from papayoo_league.storage.auto_backups import AutoBackups, Occasion
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import (
    cannot_write,
    check_not_the_club,
    no_temporary_room,
    scratch_folder,
)
from papayoo_league.storage.location import Location
from papayoo_league.storage.transaction import Transaction

_SENTENCES = {
    "not_a_backup": N_("{file} is not a papayoo-league backup."),
    "newer_backup": N_("{file} was written by a newer papayoo-league. Upgrade to use it."),
    "damaged_backup": N_("{file} is damaged or incomplete. Try another backup."),
    "unreadable_file": N_("Cannot read {file}: {cause}."),
    "unwritable_file": N_("Cannot write {file}: {cause}."),
}
_FROM_THE_DATABASE = {
    "not_a_database": "not_a_backup",
    "newer_database": "newer_backup",
    "database_damaged": "damaged_backup",
}


@contextmanager
def writing(database: Database, file: Path) -> Iterator[Database]:
    """Copy one state of the club. The copy is yielded, and becomes `file` when the block ends."""
    try:
        with snapshots.drafting(file) as draft, _at(draft, database) as copy:
            if path := database.location.path:
                snapshots.take(path, draft)
                if not snapshots.is_sound(draft):
                    raise failures.failure("database_damaged", database.location)
            else:
                with database.reading() as tx:
                    _fill(tx, draft)
            with copy.writing() as tx:
                tx.club.last_backup_at = tx.now
            # What could not be restored must not take the place of an earlier backup.
            with copy.reading() as tx:
                integrity.read_through(tx)
            yield copy
    except Unavailable as refusal:
        if refusal.code == "database_damaged":
            raise failures.failure(refusal.code, database.location) from refusal
        raise
    except sqlite3.Error as error:
        if snapshots.is_damage(error):
            raise failures.failure("database_damaged", database.location) from error
        if "BUSY" in error.sqlite_errorname:
            raise failures.failure("database_busy", database.location) from error
        raise _refusal("unwritable_file", file, cause_of(error)) from error
    except OSError as error:
        raise cannot_write(file, error) from error


@contextmanager
def opened(club: Database, file: Path, name: str | None = None) -> Iterator[Database]:
    """A checked, up-to-date scratch copy of a backup. The file itself is only read.

    For a temporary file, messages give the `name` that the user knows it by.
    """
    check_not_the_club(file, club.location.path)
    try:
        with scratch_folder() as folder:
            _check_and_copy(file, folder / "backup.db")
            with _at(folder / "backup.db", club) as backup:
                _bring_up_to_date(backup, file)
                yield backup
    except Refusal as refusal:
        refusal.detail = refusal.detail.replace(str(file), name or str(file))
        raise


@contextmanager
def editing(club: Database, file: Path) -> Iterator[Database]:
    """Change an automatic copy, whole or not at all. It is migrated, and keeps its date."""
    made = file.stat()
    if snapshots.seal_is_broken(file):  # A new seal would hide the damage.
        raise _refusal("damaged_backup", file)
    with snapshots.drafting(file) as draft, _at(draft, club) as copy:
        snapshots.take(file, draft)
        yield copy
    os.utime(file, ns=(made.st_atime_ns, made.st_mtime_ns))


def copy_aside(tx: Transaction, occasion: Occasion, other: Transaction | None = None) -> Path:
    """Make an automatic copy of the club as it was last committed, or of an `other` state of it."""
    take = partial(_fill, other or tx) if other or tx.location.url else None
    return AutoBackups(tx.location, tx.club.backup_folder, tx.note, take).before(occasion, tx.now)


def _at(path: Path, like: Database) -> "closing[Database]":
    return closing(Database(Location(path), clock=like.clock, is_scratch=True))


def _fill(source: Transaction, file: Path) -> None:
    with closing(Database(Location(file), is_scratch=True)) as copy:
        copy.create()
        with copy.writing() as tx:
            bulk.copy_all(source.connection(), tx.connection())


def _check_and_copy(file: Path, scratch: Path) -> None:
    try:
        if file.exists() and not file.is_file():
            raise _refusal("not_a_backup", file)
        with file.open("rb") as content:
            if content.read(len(snapshots.SIGNATURE)) != snapshots.SIGNATURE:
                raise _refusal("not_a_backup", file)
        source = snapshots.rolled_back(file, scratch.parent)
        if snapshots.seal_is_broken(source):
            raise _refusal("damaged_backup", file)
        scratch.touch()
        snapshots.take(source, scratch)
        # SQLite fills a last page that was cut short with zeros.
        cut_short = source.stat().st_size < scratch.stat().st_size
        if cut_short or not snapshots.is_sound(scratch, thorough=True):
            raise _refusal("damaged_backup", file)
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and snapshots.is_damage(error):
            raise _refusal("damaged_backup", file) from error
        if getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise no_temporary_room() from error
        raise _refusal("unreadable_file", file, cause_of(error)) from error


def _bring_up_to_date(backup: Database, file: Path) -> None:
    try:
        if not backup.exists():
            raise _refusal("not_a_backup", file)
        with backup.reading() as tx:
            integrity.read_through(tx)
    except Unavailable as refusal:
        if refusal.code not in _FROM_THE_DATABASE:
            raise
        raise _refusal(_FROM_THE_DATABASE[refusal.code], file) from refusal
    except integrity.UNREADABLE as error:
        raise _refusal("damaged_backup", file) from error


def _refusal(code: str, file: Path, cause: str = "") -> Refusal:
    return Refusal(code, _(_SENTENCES[code]).format(file=file, cause=cause))
