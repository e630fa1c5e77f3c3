"""Answers to GET, kept until the club changes, and 304 for whoever has them already."""

import hashlib
import threading
import time
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache
from flask import Response, request
from werkzeug.datastructures import ImmutableMultiDict

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain
from papayoo_league.http.rate_limits import RateLimits, too_many
from papayoo_league.i18n import _, language
from papayoo_league.storage.database import Database, Revision, current_revision, revision_of
from papayoo_league.storage.transaction import Transaction

MAX_BYTES = 16 * 2**20
MOST_WAITING = 64
"""Strangers who may wait at once for answers, each on a thread: a room's phones after a round."""

Render = Callable[[Transaction], Response]

# A URL, up to its query. An answer may hold links, so the host matters too.
_ADDRESS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO")
_ENTRY_OVERHEAD = 2000
# Copying a large club can take this long, so until then it costs less to try a page again.
_UNLOCKED_SECONDS = 1.0


class _Entry(NamedTuple):
    body: bytes
    headers: list[tuple[str, str]]
    etag: str
    size: int


class Cache:
    """The answers of one revision. Beyond `max_bytes`, the least recently used are dropped."""

    def __init__(self, database: Database, limits: RateLimits, max_bytes: int = MAX_BYTES) -> None:
        self.entries: LRUCache[Hashable, _Entry] = LRUCache(max_bytes, attrgetter("size"))
        self._revision: Revision | None = None
        self._database, self._limits = database, limits
        self._lock = threading.Lock()
        self._waiting = threading.BoundedSemaphore(MOST_WAITING)
        self._turn, self._long_turn = threading.Lock(), threading.Lock()

    def answer(
        self,
        revision: Revision,
        render: Render,
        role: str | None = None,
        *,
        parameters: Collection[str] | None = None,
        variant: Hashable = None,
        keep: bool = True,
        is_long: bool = False,
    ) -> Response:
        """The 200 that `render` gives for the request in hand, or 304. Check access first.

        It may depend on the records, the night, the URL, the language, `role` and `variant`. One
        that depends on anything else, such as the time of day, must not be kept. Of the URL's
        query, it sees only `lang` and `parameters`. One that `is_long` is read from a copy.
        """
        environ = request.environ
        query = _narrowed_query(parameters) if environ.get("QUERY_STRING") else ()
        key = (role, variant, language(), query, *map(environ.get, _ADDRESS))

        def work_out() -> _Entry:
            seen, response = self._read(render, role, is_long)
            entry = _entry(seen, key, response)
            if keep and entry.size <= self.entries.maxsize // 4:
                self._put(seen, key, entry)
            return entry

        entry = self._get(revision, key)
        if entry is None and role is None:
            with self._strangers_turn(is_long):
                # After a write every phone asks at once, and the first works it out for the rest.
                entry = self._get(current_revision(self._database), key) or work_out()
        entry = entry or work_out()
        if "HTTP_IF_NONE_MATCH" in environ and request.if_none_match.contains_weak(entry.etag):
            return Response(status=304, headers=entry.headers)
        return Response(entry.body, headers=entry.headers)

    def _read(self, render: Render, role: str | None, is_long: bool) -> tuple[Revision, Response]:
        """First with no lock, so that no round waits. That holds unless the club was changed."""
        deadline = time.monotonic() + _UNLOCKED_SECONDS
        while not is_long and time.monotonic() < deadline:
            with self._database.reading(role, locked=False) as tx:
                seen = revision_of(tx)
                try:
                    response = _as_seen(tx, render)
                except Exception:
                    if seen == current_revision(self._database):
                        raise
            if seen == current_revision(self._database):
                return seen, response
        with self._database.reading_at_length(role) as tx:
            return revision_of(tx), _as_seen(tx, render)

    def _put(self, revision: Revision, key: Hashable, entry: _Entry) -> None:
        # A slow answer may be out of date already, and must not push the fresh ones out.
        if revision == current_revision(self._database):
            with self._lock:
                if revision != self._revision:
                    self.entries.clear()
                self._revision, self.entries[key] = revision, entry

    def _get(self, revision: Revision, key: Hashable) -> _Entry | None:
        with self._lock:
            return self.entries.get(key) if revision == self._revision else None

    @contextmanager
    def _strangers_turn(self, is_long: bool) -> Iterator[None]:
        """Threads share one interpreter, so each stranger at work would slow the scorers."""
        self._limits.read_by_stranger(is_long=is_long)
        if not self._waiting.acquire(blocking=False):
            raise too_many(_("The server is busy."), 1)
        try:
            # Long answers queue among themselves first, so that a page waits for one at most.
            with self._long_turn if is_long else nullcontext(), self._turn:
                yield
        finally:
            self._waiting.release()


def _as_seen(tx: Transaction, render: Render) -> Response:
    """Every read of the API and the pages comes this way, so the curtain is drawn here."""
    if not policy.allows(tx.role, Action.READ_HIDDEN):
        curtain.apply(tx)
    return render(tx)


def _narrowed_query(parameters: Collection[str] | None) -> tuple[tuple[str, str], ...]:
    """Takes other parameters out of the request itself, so that no shared answer repeats one."""
    pairs = tuple(request.args.items(multi=True))
    if parameters is not None:
        pairs = tuple(pair for pair in pairs if pair[0] in parameters or pair[0] == "lang")
        request.args = ImmutableMultiDict(pairs)
    return pairs


def _entry(revision: Revision, key: Hashable, response: Response) -> _Entry:
    assert response.status_code == 200
    body = response.get_data()
    etag = hashlib.blake2b(body, digest_size=16, key=b"%d" % revision.number).hexdigest()
    response.set_etag(etag)
    response.content_language.add(language())
    response.vary.add("Accept-Language")
    # "no-cache" lets browsers and proxies keep a copy, provided that they ask before each use.
    response.headers.setdefault(
        "Cache-Control", "private, no-cache" if revision.private else "no-cache"
    )
    if revision.findable and not revision.private:
        response.headers["X-Robots-Tag"] = "all"
    headers = [header for header in response.headers if header[0] != "Content-Length"]
    return _Entry(body, headers, etag, len(body) + len(repr(key)) + _ENTRY_OVERHEAD)
