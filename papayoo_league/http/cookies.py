"""The site's cookies, which scripts cannot read."""

import datetime as dt

from flask import Response, request

from papayoo_league.club.access import sign_ins


def get(name: str) -> str:
    return request.cookies.get(_for_this_port(name), "")


def put(
    response: Response, name: str, value: str, lasts: dt.timedelta = sign_ins.LASTS
) -> Response:
    """Set a cookie, or remove it if `value` is empty."""
    response.set_cookie(
        _for_this_port(name),
        value,
        max_age=lasts if value else 0,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


def _for_this_port(name: str) -> str:
    """A browser shares cookies between a host's ports, where two clubs may be served."""
    port = request.host.rpartition(":")[2]
    return f"{name}_{port}" if port.isascii() and port.isdecimal() else name
