"""What a change had to say, such as "New player: Zoë.", carried to the page that follows it."""

import base64
import datetime as dt
from collections.abc import Sequence

from flask import Response, request

from papayoo_league.web import visitors

_COOKIE = "papayoo_notes"
_LASTS = dt.timedelta(minutes=1)
# Encoded, this stays within the 4 kB that browsers keep of a cookie.
_MAX_BYTES = 2800


def leave(response: Response, notes: Sequence[str]) -> Response:
    if not notes:
        return response
    text = "\n".join(notes).encode()
    if len(text) > _MAX_BYTES:
        text = text[:_MAX_BYTES].rpartition(b"\n")[0] + "\n…".encode()
    return visitors.set_cookie(response, _COOKIE, base64.urlsafe_b64encode(text).decode(), _LASTS)


def waiting() -> list[str]:
    try:
        return base64.urlsafe_b64decode(request.cookies.get(_COOKIE, "")).decode().splitlines()
    except ValueError:
        return []


def clear(response: Response) -> Response:
    return visitors.set_cookie(response, _COOKIE, "") if _COOKIE in request.cookies else response
