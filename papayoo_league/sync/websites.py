"""The sync client: exchanging copies with a club that is served elsewhere."""

import dataclasses
import datetime as dt
import http.client
import io
import ipaddress
import json
import socket
import ssl
import urllib.error
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from urllib.parse import urlsplit

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, language
from papayoo_league.rules.names import printable
from papayoo_league.storage.database import Database
from papayoo_league.sync import payloads, syncing
from papayoo_league.sync.summaries import Counts, Synced, Taken
from papayoo_league.sync.syncing import Identity, OtherCopy

T = TypeVar("T")

UNREACHABLE = "website_unreachable"
SECONDS_OF_SILENCE = 60

_MAX_DOCUMENT_BYTES = 2**20


@dataclass(frozen=True)
class Website:
    """Another copy's address, and an admin's token there."""

    url: str
    token: str = dataclasses.field(repr=False)

    @classmethod
    def at(cls, typed: str, token: str, *, insecure: bool = False) -> "Website":
        """From the address of any of its pages. Only `insecure` lets the token travel in clear."""
        typed, token = typed.strip(), token.strip()
        try:
            url = urlsplit(typed if "://" in typed else f"https://{typed}")
            is_sound = url.hostname and url.port != 0 and url.scheme in ("http", "https")
        except ValueError:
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
        return cls(f"{url.scheme}://{url.netloc}{prefix}", token)

    @property
    def name(self) -> str:
        return self.url.partition("://")[2]


@dataclass(frozen=True)
class Exchange:
    """What was synced, and the website's revision that this copy has now seen."""

    synced: Synced
    revision: str


def exchange(
    database: Database, website: Website, take: Callable[[OtherCopy], Synced], *, dry_run: bool
) -> Exchange:
    """Send this copy, and then `take` the website's. Nothing is locked while the network waits.

    In that order, a failure leaves this copy as it was.
    """
    client = Client(website)
    ours, theirs, sent = None, client.identity(), None
    if database.exists():
        with database.reading() as tx:
            ours = syncing.identity_of(tx)
    if ours and not ours.blank and (ours.club == theirs.club or theirs.blank):
        sent = client.send(payloads.packed(database), dry_run=dry_run)
        if dry_run and ours.club != theirs.club:
            return Exchange(Synced(source=website.name, sent=sent), theirs.revision)
    try:
        theirs = client.identity() if sent else theirs
        with payloads.unpacked(database, io.BytesIO(client.fetch()), website.name) as other:
            return Exchange(replace(take(other), sent=sent), theirs.revision)
    except Refusal as refusal:
        if sent and sent.changed_anything and not dry_run:
            refusal.facts["hints"] = [*refusal.hints, _("This copy's changes did reach it.")]
        raise


class Client:
    """The three requests of a sync."""

    def __init__(self, website: Website) -> None:
        self._website = website
        # A proxy could read the token in a plain request. The cookie admits a large upload.
        proxies = urllib.request.ProxyHandler({} if website.url.startswith("http:") else None)
        cookies = urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(_NoRedirects, proxies, cookies)

    def identity(self) -> Identity:
        return self._document(
            "", None, lambda it: Identity(it["club"], it["blank"], it["revision"])
        )

    def send(self, copy: bytes, *, dry_run: bool) -> Taken:
        return self._document("?dry_run=true" * dry_run, copy, self._taken)

    def fetch(self) -> bytes:
        return self._ask("/copy", None, syncing.MAX_BYTES)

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
        headers = {"Authorization": f"Bearer {self._website.token}", "Accept-Language": language()}
        headers |= {"Content-Type": payloads.MEDIA_TYPE} if body else {}
        try:
            request = urllib.request.Request(
                f"{self._website.url}/api/v1/sync{path}", body, headers
            )
            with self._opener.open(request, timeout=SECONDS_OF_SILENCE) as answer:
                content: bytes = b"" if (answer.length or 0) > most else answer.read(most + 1)
                if len(content) > most or (answer.length and not content):
                    raise syncing.too_large(self._website.name)
                if answer.length:
                    raise http.client.IncompleteRead(b"", answer.length)
                return content
        except urllib.error.HTTPError as error:
            with error:
                raise self._refused(error) from None
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            words = _in_words(error.reason if isinstance(error, urllib.error.URLError) else error)
            sentence = _("{url} cannot be reached: {cause}.")
            detail = sentence.format(url=self._website.name, cause=words)
            raise Refusal(UNREACHABLE, detail, hints=[_("It is safe to try again.")]) from error

    def _refused(self, error: urllib.error.HTTPError) -> Refusal:
        name = self._website.name
        if 300 <= error.code < 400:
            sentence = _("{url} leads on to {other}, and the token is not sent there.")
            other = printable(error.headers.get("Location", "?").partition("/api/v1")[0][:200])
            hints = [_("If that is the club's website, use that address.")]
            return Refusal("redirected", sentence.format(url=name, other=other), hints=hints)
        with suppress(ValueError, TypeError, LookupError, OSError, http.client.HTTPException):
            problem = json.loads(error.read(_MAX_DOCUMENT_BYTES))
            if error.code != 404:
                said = [
                    printable(words[:500])
                    for words in (problem["detail"], *problem.get("hints", ()))
                ]
                detail = _("{url} answers: {detail}").format(url=name, detail=said[0])
                code = UNREACHABLE if error.code in (429, 503) else printable(problem["code"][:40])
                return Refusal(code, detail, hints=said[1:20])
        if error.code >= 500 or error.code == 429:
            sentence = _("{url} cannot be reached: {cause}.")
            return Refusal(UNREACHABLE, sentence.format(url=name, cause=f"HTTP {error.code}"))
        return syncing.too_large(_("This club")) if error.code == 413 else self._not_a_club()

    def _not_a_club(self) -> Refusal:
        sentence = _("{url} did not answer as a club's website that can sync.")
        hint = _(
            "Check the address, and any login page of the wifi. It needs release 1.1 or later."
        )
        return Refusal("not_a_website", sentence.format(url=self._website.name), hints=[hint])


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_args: Any, **_options: Any) -> None:
        return None


def _counts(document: dict[str, Any]) -> Counts:
    added, changed, removed = (int(document[step]) for step in ("added", "changed", "removed"))
    return Counts(added, changed, removed, tuple(map(printable, document["altered"])))


def _in_words(cause: object) -> str:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return _("its certificate is not one that this computer trusts")
    if isinstance(cause, ssl.SSLError):
        return _("it does not answer in HTTPS")
    if isinstance(cause, socket.gaierror):
        return _("there is no network, or no such name")
    if isinstance(cause, http.client.HTTPException | ConnectionResetError | BrokenPipeError):
        return _("the connection was cut")
    return _("it does not answer")


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
