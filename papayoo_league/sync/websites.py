"""The sync client: exchanging copies with a club that is served elsewhere."""

import datetime as dt
import io
import ipaddress
import json
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from http.cookiejar import CookieJar
from typing import Any, TypeVar
from urllib.parse import urlencode, urlsplit

import httpx
import truststore

from papayoo_league import __version__
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, language
from papayoo_league.rules.names import printable
from papayoo_league.storage.database import Database
from papayoo_league.sync import digests, payloads, syncing
from papayoo_league.sync.excerpts import Excerpt
from papayoo_league.sync.summaries import Counts, Synced, Taken
from papayoo_league.sync.syncing import Identity, OtherCopy
from papayoo_league.sync.website_link import Link

T = TypeVar("T")
Take = Callable[[OtherCopy | Excerpt], Synced]
Parts = list[int] | None
"""None is the whole copy."""

UNREACHABLE = "website_unreachable"
SECONDS_OF_SILENCE = 60

_MAX_DOCUMENT_BYTES = 2**20
_TRIES = 3


def link_to(typed: str, token: str, *, insecure: bool = False) -> Link:
    """From the address of any of its pages. Only `insecure` lets the token travel in clear."""
    typed, token = typed.strip(), token.strip()
    try:
        url = urlsplit(typed if "://" in typed else f"https://{typed}")
        is_sound = (
            httpx.URL(url.geturl()).host and url.port != 0 and url.scheme in ("http", "https")
        )
    except (ValueError, httpx.InvalidURL):
        is_sound = False
    if not is_sound or "@" in typed or " " in typed or typed != printable(typed):
        sentence = _("That is not a website's address. Give one such as {example}.")
        raise Refusal("invalid_url", sentence.format(example="https://scores.example.org"))
    if not (token.isascii() and token.isprintable() and 0 < len(token) < 200):
        raise Refusal("token_needed", _("This needs a token of an admin of that website."))
    if url.scheme == "http" and not (insecure or _is_this_machine(url.hostname or "")):
        sentence = _("{url} is not encrypted, so anyone on the way could read the token.")
        hints = [_("Use its https:// address.")]
        raise Refusal("insecure_url", sentence.format(url=url.netloc), hints=hints)
    prefix = url.path.partition("/organiser")[0].partition("/api/v1")[0].rstrip("/")
    return Link(f"{url.scheme}://{url.netloc}{prefix}", token)


@dataclass(frozen=True)
class Exchange:
    """What was synced, and the state of the website that this copy has now seen."""

    synced: Synced
    website: Identity


def exchange(database: Database, website: Link, take: Take, *, dry_run: bool) -> Exchange:
    """Send what differs here, and then `take` the website's. Nothing is locked meanwhile.

    In that order, a failure leaves this copy as it was.
    """
    client = Client(website)
    theirs, sent = client.identity(), None
    with database.reading() as tx:
        ours = syncing.identity_of(tx)

    def send(parts: Parts) -> Taken:
        if parts is None:
            return client.send(payloads.packed(database), dry_run=dry_run)
        with database.reading() as tx:
            excerpt = payloads.packed_excerpt(tx, parts)
        return client.send(excerpt, dry_run=dry_run)

    def fetch(parts: Parts) -> Synced:
        with payloads.unpacked(database, io.BytesIO(client.fetch(parts)), website.name) as other:
            return take(other)

    def by_parts(step: Callable[[Parts], T]) -> T:
        """Either side may be written to between the comparison and the merge."""
        for _try in range(_TRIES if ours.club == theirs.club and theirs.state else 0):
            compared = client.digests()
            with database.reading() as tx:
                parts = digests.of(tx).differing(compared)
            try:
                return step(parts if len(parts) <= digests.MOST_PARTS else None)
            except Refusal as refusal:
                if refusal.code != syncing.OUTDATED:
                    raise
        return step(None)

    if not ours.blank and (ours.club == theirs.club or theirs.blank):
        sent = by_parts(send)
        if dry_run and ours.club != theirs.club:
            return Exchange(Synced(source=website.name, sent=sent), theirs)
    try:
        theirs = client.identity() if sent else theirs
        return Exchange(replace(by_parts(fetch), sent=sent, hands=theirs.hands), theirs)
    except Refusal as refusal:
        if sent and sent.changed_anything and not dry_run:
            refusal.facts["hints"] = [*refusal.hints, _("This copy's changes did reach it.")]
        raise


def overrule(database: Database, website: Link) -> str:
    """After a restore here: let the next sync put the website back too. Returns a note on it."""
    content = io.BytesIO(Client(website).fetch(None))
    with payloads.unpacked(database, content, website.name) as other, database.writing() as tx:
        assert isinstance(other, OtherCopy)
        copy = printable(str(syncing.overrule(tx, other)))
    return _("The website as it was is kept in {file}.").format(file=copy)


class Client:
    """The requests of a sync."""

    def __init__(self, website: Link) -> None:
        self._website = website
        # The one that `identity` brings admits a large upload.
        self._cookies = CookieJar()

    def identity(self) -> Identity:
        def read(it: dict[str, Any]) -> Identity:
            # Release 1.1.0 has no state, nor any excerpts.
            hands, state = int(it.get("hands", 0)), it.get("state", "")
            return Identity(it["club"], it["blank"], it["revision"], hands, state)

        return self._document("", None, read)

    def send(self, copy: bytes, *, dry_run: bool) -> Taken:
        return self._document("?dry_run=true" * dry_run, copy, self._taken)

    def digests(self) -> bytes:
        return self._ask("/digests", None, _MAX_DOCUMENT_BYTES)

    def fetch(self, parts: Parts) -> bytes:
        path = "/copy" if parts is None else f"/excerpt?{urlencode({'part': parts}, doseq=True)}"
        return self._ask(path, None, syncing.MAX_BYTES)

    def _taken(self, document: dict[str, Any]) -> Taken:
        counts = ("players", "sessions", "leagues", "tournaments")
        found: dict[str, Any] = {
            **{key: _counts(document[key]) for key in counts},
            **{key: int(document[key]) for key in ("rounds", "history", "conflicts")},
            **{k: tuple(map(printable, document[k])) for k in ("new_players", "same_players")},
            **{k: document[k] and dt.date.fromisoformat(document[k]) for k in ("first", "last")},
        }
        return Taken(**found)

    def _document(self, path: str, body: bytes | None, read: Callable[[Any], T]) -> T:
        try:
            return read(json.loads(self._ask(path, body, _MAX_DOCUMENT_BYTES)))
        except (ValueError, TypeError, LookupError) as error:
            raise self._not_a_club() from error

    def _ask(self, path: str, body: bytes | None, most: int) -> bytes:
        headers = {
            "Authorization": f"Bearer {self._website.token}",
            "Accept-Language": language(),
            "Accept-Encoding": "identity",
            "User-Agent": f"papayoo-league/{__version__}",
        }
        headers |= {"Content-Type": payloads.MEDIA_TYPE} if body else {}
        try:
            with httpx.stream(
                "POST" if body else "GET",
                f"{self._website.url}/api/v1/sync{path}",
                content=body,
                headers=headers,
                cookies=self._cookies,
                timeout=SECONDS_OF_SILENCE,
                verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                # A proxy could read the token in a plain request.
                trust_env=self._website.url.startswith("https:"),
            ) as answer:
                content = self._read(answer, most)
        except httpx.HTTPError as error:
            raise self._unreachable(_in_words(error)) from error
        if not answer.is_success:
            raise self._refused(answer, content)
        return content

    def _read(self, answer: httpx.Response, most: int) -> bytes:
        content, announced = bytearray(), int(answer.headers.get("Content-Length", 0))
        for block in answer.iter_raw() if announced <= most else ():
            content += block
            if len(content) > most:
                break
        if max(announced, len(content)) > most:
            is_a_copy = most == syncing.MAX_BYTES
            raise syncing.too_large(self._website.name) if is_a_copy else self._not_a_club()
        return bytes(content)

    def _refused(self, answer: httpx.Response, content: bytes) -> Refusal:
        name, status = self._website.name, answer.status_code
        if answer.is_redirect:
            sentence = _("{url} leads on to {other}, and the token is not sent there.")
            other = printable(answer.headers.get("Location", "?").partition("/api/v1")[0][:200])
            hints = [_("If that is the club's website, use that address.")]
            return Refusal("redirected", sentence.format(url=name, other=other), hints=hints)
        with suppress(ValueError, TypeError, LookupError):
            problem = json.loads(content)
            said = [printable(one[:500]) for one in (problem["detail"], *problem.get("hints", ()))]
            if status != 404:
                detail = _("{url} answers: {detail}").format(url=name, detail=said[0])
                code = UNREACHABLE if status in (429, 503) else printable(problem["code"][:40])
                return Refusal(code, detail, hints=said[1:20])
        if status >= 500 or status == 429:
            return self._unreachable(f"HTTP {status}")
        if status == 413:
            sentence = _("The proxy in front of {url} refuses an upload of {size} kB.")
            size = int(answer.request.headers.get("Content-Length", 0)) // 1000 + 1
            hints = [_("Whoever runs it must raise its limit on a request's size.")]
            return Refusal("upload_refused", sentence.format(url=name, size=size), hints=hints)
        return self._not_a_club()

    def _unreachable(self, cause: str) -> Refusal:
        detail = _("{url} cannot be reached: {cause}.").format(url=self._website.name, cause=cause)
        return Refusal(UNREACHABLE, detail, hints=[_("It is safe to try again.")])

    def _not_a_club(self) -> Refusal:
        sentence = _("{url} did not answer as a club's website that can sync.")
        hint = _(
            "Check the address, and any login page of the wifi. It needs release 1.1 or later."
        )
        return Refusal("not_a_website", sentence.format(url=self._website.name), hints=[hint])


def _counts(document: dict[str, Any]) -> Counts:
    added, changed, removed = (int(document[step]) for step in ("added", "changed", "removed"))
    return Counts(added, changed, removed, tuple(map(printable, document["altered"])))


def _in_words(error: httpx.HTTPError) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, OSError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        return _("its certificate is not one that this computer trusts")
    if isinstance(cause, ssl.SSLError):
        return _("it does not answer in HTTPS")
    if isinstance(cause, socket.gaierror):
        return _("there is no network, or no such name")
    if isinstance(error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError):
        return _("the connection was cut")
    return _("it does not answer")


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
