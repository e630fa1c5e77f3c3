"""Answers to GET, kept until the club changes, and 304 for whoever has them already."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from flask import Response, request

from papayoo_league.i18n import language
from papayoo_league.storage.database import Database
from papayoo_league.storage.revision import Revision, revision_of
from papayoo_league.storage.transaction import Transaction

MAX_BYTES = 16 * 2**20

Render = Callable[[Transaction], Response]

# All that a URL is made of. An answer may hold links, so the host matters too.
_ADDRESS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING")
_ENTRY_OVERHEAD = 2000


class _Entry(NamedTuple):
    body: bytes
    headers: list[tuple[str, str]]
    etag: str
    size: int


class Cache:
    """Holds the answers of one revision, and drops the least recently used beyond `max_bytes`."""

    def __init__(self, database: Database, max_bytes: int = MAX_BYTES) -> None:
        self.size = 0
        self._database = database
        self._max_bytes = max_bytes
        self._revision: Revision | None = None
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()
        self._turns = [threading.Lock() for _turn in range(32)]

    def answer(
        self,
        revision: Revision,
        render: Render,
        role: str | None = None,
        *,
        variant: Hashable = None,
        keep: bool = True,
    ) -> Response:
        """The 200 that `render` gives for the request in hand, or 304. Check access first.

        It may depend on the records, the night, the URL, the language, `role` and `variant`. One
        that depends on anything else, such as the time of day, must not be kept.
        """
        environ = request.environ
        key = (role, variant, language(), *map(environ.get, _ADDRESS))
        entry = self._get(revision, key) if keep else None
        if entry is None:
            # After a write every phone asks at once. One works the answer out for the rest.
            with self._turns[hash(key) % len(self._turns)]:
                entry = self._get(revision, key) or self._render(key, render, role, keep)
        if "HTTP_IF_NONE_MATCH" in environ and request.if_none_match.contains_weak(entry.etag):
            return Response(status=304, headers=entry.headers)
        return Response(entry.body, headers=entry.headers)

    def _get(self, revision: Revision, key: Hashable) -> _Entry | None:
        with self._lock:
            if revision != self._revision or key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key]

    def _render(self, key: Hashable, render: Render, role: str | None, keep: bool) -> _Entry:
        # The club may have changed meanwhile, so the answer is filed under its own revision.
        with self._database.reading(role) as tx:
            revision, response = revision_of(tx), render(tx)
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
        headers = [header for header in response.headers if header[0] != "Content-Length"]
        entry = _Entry(body, headers, etag, len(body) + len(repr(key)) + _ENTRY_OVERHEAD)
        if keep and entry.size <= self._max_bytes // 4:
            self._put(revision, key, entry)
        return entry

    def _put(self, revision: Revision, key: Hashable, entry: _Entry) -> None:
        with self._lock:
            if revision != self._revision:
                self._entries.clear()
                self._revision, self.size = revision, 0
            if key not in self._entries:
                self._entries[key] = entry
                self.size += entry.size
            while self.size > self._max_bytes:
                self.size -= self._entries.popitem(last=False)[1].size
