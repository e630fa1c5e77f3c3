"""The cookie that lets an admin send a whole club, which is far larger than any other body.

waitress stores a whole body before any view can look at its sender, so it goes by this pass.
"""

import datetime as dt
import hashlib
import hmac
import re
import secrets
import time

from flask import Response, request
from werkzeug.http import parse_cookie

from papayoo_league.sync import syncing

LARGEST_FILE = syncing.MAX_BYTES

_COOKIE = "papayoo_upload"
_LASTS = dt.timedelta(hours=12)
_KEY = secrets.token_bytes(32)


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
