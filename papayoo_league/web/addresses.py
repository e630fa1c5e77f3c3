"""Addresses within the site, for the request in hand. They follow a proxy's path prefix."""

from collections.abc import Callable
from urllib.parse import quote, urlencode, urlsplit

from flask import current_app, request

from papayoo_league.i18n import LANGUAGES
from papayoo_league.presentation.printing.addresses import is_loopback

LAN_URL = "PAPAYOO_LAN_URL"
"""The setting that holds the address at which phones reach a laptop, while they are let in."""


def linker() -> Callable[[str], str]:
    """A language that was picked by hand goes along in every link, so it needs no cookie."""
    root, picked = quote(request.script_root), request.args.get("lang")

    def link(path: str) -> str:
        if picked in LANGUAGES and not path.startswith("static/"):
            return f"{root}/{path}{'&' if '?' in path else '?'}lang={picked}"
        return f"{root}/{path}"

    return link


def to(path: str) -> str:
    return linker()(path)


def here() -> str:
    """This page's path, with what its query says about which page it is."""
    keys = ("key", "league", "next", "player", "session", "page", "date", "from", "to", "top")
    kept = {key: request.args[key] for key in keys if key in request.args}
    return quote(request.path.lstrip("/")) + (f"?{urlencode(kept)}" if kept else "")


def nearest_page() -> str:
    """This address if it can be opened, or else the closest above it that can."""
    path, routes = here(), current_app.url_map.bind("")
    while path and not routes.test(f"/{path.partition('?')[0]}", "GET"):
        path = path.partition("?")[0].rpartition("/")[0]
    return path


def in_language(code: str) -> str:
    path = here()
    return f"{quote(request.script_root)}/{path}{'&' if '?' in path else '?'}lang={code}"


def for_phones() -> str | None:
    """The site's address as others can reach it. The laptop itself may be using 127.0.0.1."""
    if is_loopback(urlsplit(request.host_url).hostname or "localhost"):
        known: str | None = current_app.config.get(LAN_URL)
        return known
    return request.root_url.rstrip("/")


def for_others(path: str) -> str | None:
    root = for_phones()
    return f"{root}/{path}" if root else None
