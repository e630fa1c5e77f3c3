"""Files over HTTP: answers to save, and the cookie that lets an admin send a whole club.

waitress stores a whole body before any view can look at its sender, so it goes by that cookie.
"""

import datetime as dt
import hashlib
import hmac
import re
import secrets
import time

from flask import Response

from papayoo_league.http import cookies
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
    return cookies.put(answer, _COOKIE, _pass(int(time.time() + _LASTS.total_seconds())), _LASTS)


def has_pass(cookie_header: str) -> bool:
    """It reads no database, since the thread that asks serves every connection."""
    shown = re.findall(rf"{_COOKIE}\w*=(([0-9]{{1,12}})-[0-9a-f]{{64}})", cookie_header)
    valid = (hmac.compare_digest(one, _pass(int(until))) and int(until) for one, until in shown)
    return max(valid, default=0) > time.time()


def _pass(until: int) -> str:
    return f"{until}-{hmac.new(_KEY, b'%d' % until, hashlib.sha256).hexdigest()}"
