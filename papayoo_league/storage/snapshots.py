"""Whole copies of a SQLite file: taking one safely, and telling whether one is still sound."""

import os
import secrets
import shutil
import sqlite3
import struct
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy import Connection

from papayoo_league.storage import engines
from papayoo_league.storage.files import OWNER_ONLY

SIGNATURE = b"SQLite format 3\0"

# SQLite notices a broken structure, but not a changed score, so a copy is sealed with a checksum.
# It goes in a field of the header that SQLite leaves to applications. Another holds the file's
# count of changes at that time: if the copy is later used as a database, the seal simply lapses.
_HEADER_BYTES = 100
_CHANGES, _CHECKSUM, _SEALED_AT = slice(24, 28), slice(60, 64), slice(68, 72)
_SCHEMA_CHANGES, _CHANGES_AGAIN = slice(40, 44), slice(92, 96)
_ONE = struct.pack(">I", 1)


def connect(path: Path, mode: str) -> "closing[sqlite3.Connection]":
    """Open a SQLite file. `mode` is `ro` or `rw`, and neither creates the file."""
    uri = engines.sqlite_uri(path, mode)
    return closing(
        sqlite3.connect(uri, uri=True, timeout=engines.busy_seconds(), isolation_level=None)
    )


def take(source: Path, target: Path) -> None:
    """Copy what is committed in `source`, whoever is using it, over the existing `target`."""
    with connect(source, "ro") as original, connect(target, "rw") as copy:
        # The lock is taken first: `backup` would wait for it for ever.
        original.execute("BEGIN")
        try:
            original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
            raise sqlite3.DatabaseError from error
        copy.execute("PRAGMA journal_mode = OFF")
        # Writers wait until the backup ends, so it must not wait for the disk. Sealing does.
        copy.execute("PRAGMA synchronous = OFF")
        original.backup(copy)


def rolled_back(source: Path, folder: Path) -> Path:
    """The file itself or, if a crash left it half written, a copy in `folder` with that undone."""
    try:
        with connect(source, "ro") as original:
            original.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
            raise
        for ending in ("-journal", ""):
            shutil.copyfile(f"{source}{ending}", folder / f"crashed.db{ending}")
        source = folder / "crashed.db"
        with connect(source, "rw") as copy:
            copy.execute("PRAGMA schema_version")
    return source


def private_copy(reading: Connection) -> Connection | None:
    """A copy of what a transaction sees, which lasts until it is closed. None if none was made."""
    # The lock is taken first, as in `take`.
    reading.exec_driver_sql("SELECT count(*) FROM sqlite_master").all()
    copy = engines.scratch_engine().connect()
    original: Any = reading.connection.dbapi_connection
    try:
        original.backup(copy.connection.dbapi_connection)
    except sqlite3.Error:
        copy.close()
        return None
    return copy


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty file to fill. It is sealed and becomes `target` only if the block succeeds."""
    draft = target.with_name(f".{target.name}.{threading.get_native_id()}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(OWNER_ONLY)
        yield draft
        _seal(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_sound(path: Path, *, thorough: bool = False) -> bool:
    """Whether SQLite finds the file's structure whole. `thorough` checks its indexes too."""
    pragma = "PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)"
    try:
        # Read-only, SQLite would skip the CHECK constraints, and could not roll back what a
        # killed process left half done.
        with connect(path, "rw") as connection:
            return bool(connection.execute(pragma).fetchall() == [("ok",)])
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the error means a corrupt file, rather than one locked or out of reach."""
    name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
    return name.split("_")[1] in ("CORRUPT", "NOTADB", "ERROR")


def is_sealed(path: Path) -> bool:
    """Whether the file was written as a copy, and has not been used as a database since."""
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    whole = header.startswith(SIGNATURE) and len(header) == _HEADER_BYTES
    # VACUUM INTO starts the count again at 1, where older copies were sealed.
    vacuumed = header[_CHANGES] == _ONE != header[_SCHEMA_CHANGES]
    return (
        whole
        and not vacuumed
        and header[_CHANGES] == header[_SEALED_AT]
        and any(header[_SEALED_AT])
    )


def seal_is_broken(path: Path) -> bool:
    with path.open("rb") as file:
        return is_sealed(path) and file.read(_HEADER_BYTES)[_CHECKSUM] != _checksum(file)


def _seal(path: Path) -> None:
    with path.open("r+b") as file:
        header = bytearray(file.read(_HEADER_BYTES))
        header[_CHECKSUM] = _checksum(file)
        # A count that no other program's copy of this file would start from.
        count = struct.pack(">I", 2**30 + secrets.randbits(30))
        header[_CHANGES] = header[_CHANGES_AGAIN] = header[_SEALED_AT] = count
        file.seek(0)
        file.write(header)
        file.flush()
        os.fsync(file.fileno())


def _checksum(file: BinaryIO) -> bytes:
    value = 0
    while block := file.read(1 << 20):
        value = zlib.crc32(block, value)
    return struct.pack(">I", value)
