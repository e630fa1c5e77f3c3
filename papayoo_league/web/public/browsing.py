"""Serving what anyone may read: the public pages, their files, the feed and the projector."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import PurePath
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, abort, current_app, jsonify, request

from papayoo_league.club.competitions import curtain
from papayoo_league.errors import Forbidden
from papayoo_league.http import fields
from papayoo_league.http.fields import Bounded, Day, OnPage, Query, Text
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation.printing.addresses import qr_image
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, rendering, responses, visitors
from papayoo_league.web.public import downloads, embedding, feed, pages
from papayoo_league.web.rendering import Page

blueprint = Blueprint("browsing", __name__)

# Not the system's list, which on Windows may call a script plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class UpTo(Query):
    last = Day(data_key="to")


class Dates(UpTo):
    first = Day(data_key="from")


class Night(Query):
    date = Day()


class DatesOrNight(Dates, Night):
    pass


class Top(Query):
    top = Bounded(1, 1000)


_OF_PAGE: dict[str, type[Query]] = {
    "standings": DatesOrNight,
    "report": Dates,
    **dict.fromkeys(("ratings", "leagues/<int:id>", "leagues/<int:id>/nights"), UpTo),
}


def _read(schema: type[Query]) -> dict[str, Any]:
    """A form's empty fields are passed over, as is whatever a chat adds to a link."""
    keys = [key for key in fields.fields_of(schema) if request.args.get(key)]
    return fields.load(schema, {key: OnPage(request.args[key]) for key in keys})


def _in_public(tx: Transaction) -> Transaction:
    """The room may be looking at an admin's screen, so the curtain holds for every role here."""
    curtain.apply(tx)
    return tx


def _show(build: responses.Build, parameters: Collection[str]) -> Response:
    """A page that is the same for everyone of a role, and is kept until the club changes."""
    revision = site().revision()
    role = visitors.admit(revision)

    def answer(tx: Transaction) -> Response:
        page = build(_in_public(tx))
        response = responses.html(page, tx.club.name, role, told=curtain.notice(tx))
        response.vary.add("Cookie")
        return response

    return site().cache.answer(
        revision,
        answer,
        role,
        parameters=parameters,
        # Its QR codes hold the laptop's address, which changes while the club does not.
        variant=current_app.config.get(addresses.LAN_URL),
        is_long=request.path.endswith("/report"),
    )


def show_page(path: str, build: pages.Builder, query: type[Query], **ids: int) -> Response:
    if moved := _other_night(path):
        return moved
    return _show(lambda tx: build(tx, **_read(query) | ids), fields.fields_of(query))


def _other_night(path: str, ending: str = "") -> Response | None:
    date = _read(Night).get("date") if path == "tonight" else None
    if date is None or date == site().revision().tonight:
        return None
    return responses.go_to(f"nights/{date}{ending}")


def download(
    path: str, build: pages.Builder, query: type[Query], kind: str, **ids: int
) -> Response:
    if moved := _other_night(path, f".{kind}"):
        return moved
    revision = site().revision()
    role = visitors.admit(revision)

    def answer(tx: Transaction) -> Response:
        page = build(_in_public(tx), **_read(query), **ids)
        if page.withheld:
            raise Forbidden("standings_hidden", _("The standings are hidden until the prizes."))
        if (data := page.data) is None or kind not in downloads.kinds(data):
            abort(404)
        response = Response(downloads.encoded(data, kind), mimetype=downloads.MEDIA_TYPES[kind])
        if kind != "json":
            name = f"{data.path.replace('/', '-')}.csv"
            response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    return site().cache.answer(revision, answer, role, parameters=fields.fields_of(query))


for _path, _build in (pages.PUBLIC | pages.EMBEDDED).items():
    _args = _path, _build, Top if _path in pages.EMBEDDED else _OF_PAGE.get(_path, Query)
    blueprint.add_url_rule(f"/{_path}", f"page /{_path}", partial(show_page, *_args))
    if _path in pages.PUBLIC and _path not in pages.WITHOUT_FILES:
        _rule = f"/{_path}.<any(csv, json, 'table.csv'):kind>"
        blueprint.add_url_rule(_rule, f"file /{_path}", partial(download, *_args))


@blueprint.get("/projector")
def projector() -> Response:
    return _show(projected, ["league"])


def projected(tx: Transaction) -> Page:
    page = pages.projector(_in_public(tx), forms.id_in_url("league"))
    address = None if tx.club.private else addresses.for_phones()
    code = qr_image(f"{address}/{page.facts['path']}") if address else None
    return page.with_facts(code=code)


@blueprint.get(f"/{feed.PATH}")
def atom() -> Response:
    revision = site().revision()
    role = visitors.admit(revision)

    def answer(tx: Transaction) -> Response:
        host = request.host_url.rstrip("/")
        document = feed.atom(_in_public(tx), lambda path: host + addresses.to(path))
        return Response(document, mimetype=feed.MEDIA_TYPE)

    return site().cache.answer(revision, answer, role, parameters=(), is_long=True)


_ADDRESS = re.compile(r"https?://[^/?#]*(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?")


class Wanted(Query):
    url = Text(required=True)
    maxwidth = Bounded(1, 10**5)
    maxheight = Bounded(1, 10**5)


@blueprint.get("/oembed")
def oembed() -> Response:
    """For the address of an embedded table, or of the page that it comes from."""
    revision, wanted = site().revision(), _read(Wanted)
    role, url = visitors.admit(revision), _ADDRESS.match(wanted["url"][:500])
    if url is None:
        abort(404)
    path = url["path"].removeprefix(request.script_root).strip("/").removeprefix("embed")
    path = f"embed/{path.strip('/')}".rstrip("/")
    if request.args.get("format", "json") != "json":
        return Response(status=501)
    endpoint, ids = current_app.url_map.bind("").match(f"/{path}")
    kept = {key: value for key, value in parse_qsl(url["query"] or "") if key in ("top", "lang")}
    top = fields.load(Top, {key: OnPage(kept[key]) for key in kept.keys() & {"top"}})
    build = pages.EMBEDDED[endpoint.rpartition(" /")[2]]

    def answer(tx: Transaction) -> Response:
        address = f"{request.root_url}{path}?{urlencode(kept)}".rstrip("?")
        page = build(_in_public(tx), **top | dict(ids))
        sizes = wanted.get("maxwidth"), wanted.get("maxheight")
        return jsonify(embedding.oembed(page, address, tx.club.name or "Papayoo", *sizes))

    return site().cache.answer(revision, answer, role, parameters=fields.fields_of(Wanted))


@blueprint.get("/static/<name>")
def asset(name: str) -> Response:
    if name not in rendering.assets():
        abort(404)
    response = Response(rendering.assets()[name], mimetype=_MEDIA_TYPES[PurePath(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000" if "v" in request.args else "no-cache"
    return response


@blueprint.get("/time")
def time() -> Response:
    """The server's time in milliseconds, for the room's clock. It needs no sign-in."""
    return jsonify(now=round(site().database.clock().timestamp() * 1000))
