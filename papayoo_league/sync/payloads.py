"""The payload of a sync over HTTP: a gzipped backup, without access or derived results."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from sqlalchemy import delete

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.storage import backup_files
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import no_temporary_room, scratch_folder
from papayoo_league.storage.models import Receipt, Result, SentHand, SignIn, TableKey, Token
from papayoo_league.sync import syncing
from papayoo_league.sync.syncing import OtherCopy

MEDIA_TYPE = "application/gzip"

# Access is each copy's own, and each works out its own results.
_LEFT_BEHIND = (SignIn, Receipt, Token, TableKey, SentHand, Result)
_GZIP_SIGNATURE = b"\x1f\x8b"


def packed(database: Database) -> bytes:
    with scratch_folder() as folder:
        with backup_files.writing(database, folder / "copy") as copy, copy.engine.connect() as line:
            for table in _LEFT_BEHIND:
                line.execute(delete(table))
            line.commit()
        return gzip.compress((folder / "copy").read_bytes(), compresslevel=6)


@contextmanager
def unpacked(database: Database, content: IO[bytes], name: str) -> Iterator[OtherCopy]:
    """`content` may also be a plain backup."""
    is_packed = content.read(len(_GZIP_SIGNATURE)) == _GZIP_SIGNATURE
    content.seek(0)
    with scratch_folder() as folder:
        try:
            with (folder / "copy").open("wb") as file:
                plain = gzip.GzipFile(fileobj=content) if is_packed else content
                while block := plain.read(2**20):
                    file.write(block)
                    if file.tell() > syncing.MAX_BYTES:
                        raise syncing.too_large(name)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            sentence = _("{file} is damaged or incomplete. Try again.")
            raise Refusal("damaged_backup", sentence.format(file=name)) from error
        except OSError as error:
            raise no_temporary_room() from error
        with syncing.opening(database, folder / "copy", name) as other:
            yield other
