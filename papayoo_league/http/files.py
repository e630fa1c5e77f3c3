"""Files over HTTP: answers to save, and the cookie that lets an admin send a whole club.

waitress stores a whole body before any view can look at its sender, so it goes by that cookie.
"""

import datetime as dt
import hashlib
import hmac
import re
import secrets
import time

from flask import Response, request
from werkzeug.http import parse_cookie

from papayoo_league.http.site import site
from papayoo_league.storage.files import scratch_folder
from papayoo_league.sync import syncing
from papayoo_league.transfers import backups

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BACKUP = "application/octet-stream"

LARGEST_FILE = syncing.MAX_BYTES

_COOKIE = "papayoo_upload"
_LASTS = dt.timedelta(hours=12)
_KEY = secrets.token_bytes(32)


def download(data: bytes, content_type: str, filename: str) -> Response:
    """A file to save. `filename` is the program's own, never a user's text."""
    disposition = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(data, content_type=content_type, headers=disposition)


def backup(moment: str) -> Response:
    """A fresh backup, named after `moment`. It counts as the club's last one."""
    name = f"club-{moment}.backup"
    with scratch_folder() as folder:
        backups.write(site().database, folder / name)
        return download((folder / name).read_bytes(), BACKUP, name)


def with_pass(answer: Response) -> Response:
    """Let whoever was admitted to this answer send a file of up to `LARGEST_FILE`."""
    answer.set_cookie(
        _COOKIE,
        _pass(int(time.time() + _LASTS.total_seconds())),
        max_age=_LASTS,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return answer


def has_pass(cookie_header: str) -> bool:
    """It reads no database, since the thread that asks serves every connection."""
    shown = parse_cookie(cookie_header).get(_COOKIE, "")
    match = re.fullmatch(r"([0-9]{1,12})-[0-9a-f]{64}", shown)
    until = int(match[1]) if match else 0
    return until > time.time() and hmac.compare_digest(shown, _pass(until))


def _pass(until: int) -> str:
    return f"{until}-{hmac.new(_KEY, b'%d' % until, hashlib.sha256).hexdigest()}"
