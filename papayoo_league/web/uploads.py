"""Files sent from a browser, kept for an hour so that a preview or a question can come between."""

import datetime as dt
import hashlib
import hmac
import re
import secrets
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from flask import Response, request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.http import parse_cookie

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.storage.files import no_temporary_room
from papayoo_league.web import visitors

KEPT_SECONDS = 3600
MOST_KEPT = 8
LARGEST_FILE = 256 * 2**20

_ROOM_FOR_FIELDS = 64 * 1024
_PASS_COOKIE = "papayoo_upload"
_PASS_LASTS = dt.timedelta(hours=12)
_PASS_KEY = secrets.token_bytes(32)


def with_pass(page: Response) -> Response:
    """Let the browser that was admitted to this page send a file of up to `LARGEST_FILE`.

    waitress stores a whole body before any view can look at its sender, so it goes by this pass.
    """
    until = int(time.time() + _PASS_LASTS.total_seconds())
    return visitors.set_cookie(page, _PASS_COOKIE, _pass(until), _PASS_LASTS)


def has_pass(cookie_header: str) -> bool:
    """It reads no database, since the thread that asks serves every connection."""
    shown = parse_cookie(cookie_header).get(_PASS_COOKIE, "")
    match = re.fullmatch(r"([0-9]{1,12})-[0-9a-f]{64}", shown)
    until = int(match[1]) if match else 0
    return until > time.time() and hmac.compare_digest(shown, _pass(until))


def _pass(until: int) -> str:
    return f"{until}-{hmac.new(_PASS_KEY, b'%d' % until, hashlib.sha256).hexdigest()}"


def allow(limit: int, too_large: Callable[[], Refusal]) -> None:
    """Let this request hold a file of up to `limit` bytes. Admit its sender first."""
    request.max_content_length = limit + _ROOM_FOR_FIELDS
    try:
        request.files  # noqa: B018 (this reads the body)
    except RequestEntityTooLarge:
        raise too_large() from None


def sent(name: str = "file") -> FileStorage:
    file = request.files.get(name)
    if file is None or not file.filename:
        raise Refusal("no_file", _("Choose a file first."))
    return file


def stage(file: FileStorage) -> str:
    """Keep the file, and return its key: a secret, then the digest of its content."""
    _sweep()
    try:
        path = Path(_folder().name, secrets.token_hex(16))
        # A system's cleaner may remove the folder under a server that runs for weeks.
        path.parent.mkdir(mode=0o700, exist_ok=True)
        file.save(path)
    except OSError as error:
        raise no_temporary_room() from error
    return f"{path.name}-{_digest(path)}"


def staged(key: str) -> Path:
    match = re.fullmatch(r"([0-9a-f]{32})-([0-9a-f]{64})", key)
    with suppress(FileNotFoundError):
        if (
            match
            and _is_fresh(path := Path(_folder().name, match[1]))
            and _digest(path) == match[2]
        ):
            return path
    raise Refusal("upload_expired", _("That file is no longer on the server. Choose it again."))


def discard(key: str) -> None:
    with suppress(Refusal, OSError):
        staged(key).unlink()


@cache
def _folder() -> "tempfile.TemporaryDirectory[str]":
    """Only this user can read it, and it is removed when the server stops."""
    return tempfile.TemporaryDirectory(prefix="papayoo-uploads-")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_fresh(path: Path) -> bool:
    return time.time() - path.stat().st_mtime < KEPT_SECONDS


def _sweep() -> None:
    with suppress(OSError):
        newest_first = sorted(Path(_folder().name).iterdir(), key=lambda p: -p.stat().st_mtime)
        for position, path in enumerate(newest_first, 1):
            if position >= MOST_KEPT or not _is_fresh(path):
                path.unlink()
