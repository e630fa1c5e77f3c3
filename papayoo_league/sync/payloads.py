"""The payload of a sync over HTTP: gzipped, an excerpt or a backup without access and results."""

import gzip
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO

from sqlalchemy import delete

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.storage import backup_files
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import no_temporary_room, scratch_folder
from papayoo_league.storage.models import Receipt, Result, SentHand, SignIn, TableKey, Token
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import excerpts, syncing, validation
from papayoo_league.sync.excerpts import Excerpt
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


def packed_excerpt(tx: Transaction, parts: Collection[int]) -> bytes:
    return gzip.compress(excerpts.dumps(excerpts.of_parts(tx, parts)))


@contextmanager
def unpacked(database: Database, content: IO[bytes], name: str) -> Iterator[OtherCopy | Excerpt]:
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
        with (folder / "copy").open("rb") as file:
            is_excerpt = file.read(len(excerpts.SIGNATURE)) == excerpts.SIGNATURE
        if is_excerpt:
            with validation.refusing(name):
                excerpt = excerpts.loads((folder / "copy").read_bytes(), name)
            yield excerpt
        else:
            with syncing.opening(database, folder / "copy", name) as other:
                yield other
