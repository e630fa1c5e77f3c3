"""Files and backups sent from a browser, kept for an hour for a preview or a question."""

import hashlib
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from flask import request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from papayoo_league.errors import NotFound, Refusal
from papayoo_league.http import files
from papayoo_league.http.refusals import TooLarge
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage.auto_backups import Copy
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import no_temporary_room, upload_prefix, uploads_of
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import backups
from papayoo_league.transfers.backups import Checked, Restored
from papayoo_league.web import forms

KEPT_SECONDS = 3600
MOST_KEPT = 8

_ROOM_FOR_FIELDS = 64 * 1024


def allow(limit: int, too_large: Callable[[], Refusal]) -> None:
    """Let this request hold a file of up to `limit` bytes. Admit its sender first."""
    request.max_content_length = limit + _ROOM_FOR_FIELDS
    try:
        request.files  # noqa: B018 (this reads the body)
    except RequestEntityTooLarge:
        raise too_large() from None


def sent() -> FileStorage:
    file = request.files.get("file")
    if file is None or not file.filename:
        raise Refusal("no_file", _("Choose a file first."))
    return file


def stage(file: FileStorage) -> str:
    """Keep the file, and return its key: the random end of its name, then its content's digest."""
    _sweep()
    prefix = upload_prefix(site().database.location)
    try:
        with tempfile.NamedTemporaryFile(prefix=prefix, delete=False) as kept:
            file.save(kept.file)
    except OSError as error:
        raise no_temporary_room() from error
    return _key(Path(kept.name))


def staged(key: str) -> Path:
    for path in uploads_of(site().database.location):
        with suppress(OSError):
            if path.name.endswith(key.partition("-")[0]) and _is_fresh(path) and _key(path) == key:
                return path
    raise Refusal("upload_expired", _("That file is no longer on the server. Choose it again."))


def discard(key: str) -> None:
    with suppress(Refusal, OSError):
        staged(key).unlink()


def _key(path: Path) -> str:
    with path.open("rb") as file:
        return f"{path.name.rpartition('-')[2]}-{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _is_fresh(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < KEPT_SECONDS


def _sweep() -> None:
    with suppress(OSError):
        newest_first = sorted(
            uploads_of(site().database.location), key=lambda p: -p.stat().st_mtime
        )
        for position, path in enumerate(newest_first, 1):
            if position >= MOST_KEPT or not _is_fresh(path):
                path.unlink()


@dataclass(frozen=True)
class Source:
    """A file at `path` that the user knows as `name`. `key` is an upload's."""

    path: Path
    name: str
    key: str = ""


def automatic_copy(copies: Iterable[Copy], name: str) -> Source:
    """The name is only compared with those of the club's copies, and never used as a path."""
    for copy in copies:
        if copy.path.name == name:
            return Source(copy.path, name)
    raise NotFound("not_found", _("That automatic copy is no longer there."))


def allow_backup() -> None:
    """Read the request's body, which may hold a backup. Admit its sender first."""
    allow(
        files.LARGEST_FILE,
        lambda: TooLarge("too_large", _("This file is too large to be a backup.")),
    )


def received_backup() -> Source:
    """The file that came with this request, or with the one that led to a question."""
    if key := forms.text("upload"):
        name = forms.text("file_name")
    else:
        file = sent()
        key, name = stage(file), file.filename or ""
    return Source(staged(key), printable(PureWindowsPath(name).name[-80:]), key)


@contextmanager
def checking_backup(database: Database, source: Source) -> Iterator[Checked]:
    """Like `backups.checking`, and an upload that is refused is not kept."""
    try:
        with backups.checking(database, source.path, source.name) as checked:
            yield checked
    except Refusal:
        discard(source.key)
        raise


def note_restored(tx: Transaction, done: Restored) -> Restored:
    tx.note(_("The backup is restored: {contents}.").format(contents=done.contents))
    if done.copy:
        tx.note(_("The club as it was is among the automatic copies."))
    return done
