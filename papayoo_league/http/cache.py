"""Answers to GET, kept until the club changes, and 304 for whoever has them already."""

import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from flask import Response, request
from werkzeug.datastructures import ImmutableMultiDict

from papayoo_league.i18n import language
from papayoo_league.storage.database import Database
from papayoo_league.storage.glances import Overtaken, TooLong
from papayoo_league.storage.revision import Revision, current_revision, revision_of
from papayoo_league.storage.transaction import Transaction

MAX_BYTES = 16 * 2**20

Render = Callable[[Transaction], Response]

# A URL, up to its query. An answer may hold links, so the host matters too.
_ADDRESS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO")
_ENTRY_OVERHEAD = 2000
_GLANCES = 3


class _Entry(NamedTuple):
    body: bytes
    headers: list[tuple[str, str]]
    etag: str
    revision: Revision
    begun: int
    """When the work on it began, by `perf_counter_ns`."""


@dataclass
class _Queue:
    """The requests that want the same answer, and the last one that was worked out for them."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    entry: _Entry | None = None


class _Lanes(NamedTuple):
    brief: AbstractContextManager[object]
    long: AbstractContextManager[object]
    files: AbstractContextManager[object]


_NO_LANES = _Lanes(nullcontext(), nullcontext(), nullcontext())


class Cache:
    """Holds the answers of one revision, and drops the least recently used beyond `max_bytes`."""

    def __init__(self, database: Database, max_bytes: int = MAX_BYTES) -> None:
        self.size = 0
        self._database = database
        self._max_bytes = max_bytes
        self._revision: Revision | None = None
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()
        self._lock = threading.Lock()
        self._lanes = _Lanes(threading.Lock(), threading.Lock(), threading.Lock())

    def answer(
        self,
        revision: Revision,
        render: Render,
        role: str | None = None,
        *,
        parameters: Collection[str] | None = None,
        variant: Hashable = None,
        keep: bool = True,
        whole_history: bool = False,
        limit: AbstractContextManager[object] | None = None,
    ) -> Response:
        """The 200 that `render` gives for the request in hand, or 304. Check access first.

        It may depend on the records, the night, the URL, the language, `role` and `variant`. One
        that depends on anything else, such as the time of day, must not be kept. Of the URL's
        query, it sees only `lang` and `parameters`. It may be cut short and called again.
        A miss is worked out within `limit`, which can refuse it before it waits for its turn.
        """
        if role is None:  # Even kept answers, asked for without a pause, would slow a round.
            self._database.right_of_way.give()
        environ = request.environ
        query = _narrowed_query(parameters) if environ.get("QUERY_STRING") else ()
        key = (role, variant, language(), query, *map(environ.get, _ADDRESS))

        def work() -> _Entry:
            with limit or nullcontext():
                return self._work_out(render, role, whole_history)

        if not keep:
            entry = work()
        elif found := self._get(revision, key):
            entry = found
        else:
            entry = self._once(revision, key, work)
        if "HTTP_IF_NONE_MATCH" in environ and request.if_none_match.contains_weak(entry.etag):
            return Response(status=304, headers=entry.headers)
        return Response(entry.body, headers=entry.headers)

    def _once(self, revision: Revision, key: Hashable, work: Callable[[], _Entry]) -> _Entry:
        """After a write every phone asks at once. One works the answer out for the rest."""
        asked = time.perf_counter_ns()
        with self._lock:
            queue = self._queues.setdefault(key, _Queue())
        with queue.turn:
            entry = queue.entry
            if entry is None or not (entry.revision == revision or entry.begun > asked):
                entry = queue.entry = work()
                self._put(key, entry)
        return entry

    def _work_out(self, render: Render, role: str | None, whole_history: bool) -> _Entry:
        """Every miss comes here.

        Threads share one interpreter, so strangers take turns: each one at work slows the scorers.
        What proves long changes lanes, so that a page waits for no report, nor a report for a file.
        """
        lanes = _NO_LANES if role else self._lanes

        def read(reading: AbstractContextManager[Transaction]) -> _Entry:
            begun = time.perf_counter_ns()
            with reading as tx:
                return _entry(revision_of(tx), render(tx), begun)

        if not whole_history:
            with lanes.brief, suppress(TooLong):
                for _attempt in range(_GLANCES):
                    with suppress(Overtaken):
                        return read(self._database.glancing(role))
        with lanes.files if whole_history else lanes.long:
            return read(self._database.reading_at_length(role))

    def _get(self, revision: Revision, key: Hashable) -> _Entry | None:
        with self._lock:
            if revision != self._revision or key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key]

    def _put(self, key: Hashable, entry: _Entry) -> None:
        # A slow answer may be out of date already, and must not push the fresh ones out.
        if _size(key, entry) > self._max_bytes // 4 or (
            entry.revision != current_revision(self._database)
        ):
            return
        with self._lock:
            if entry.revision != self._revision:
                self._entries.clear()
                self._revision, self.size = entry.revision, 0
            if key not in self._entries:
                self._entries[key] = entry
                self.size += _size(key, entry)
            while self.size > self._max_bytes:
                self.size -= _size(*self._entries.popitem(last=False))


def _narrowed_query(parameters: Collection[str] | None) -> tuple[tuple[str, str], ...]:
    """Takes other parameters out of the request itself, so that no shared answer repeats one."""
    pairs = tuple(request.args.items(multi=True))
    if parameters is not None:
        pairs = tuple(pair for pair in pairs if pair[0] in parameters or pair[0] == "lang")
        request.args = ImmutableMultiDict(pairs)
    return pairs


def _entry(revision: Revision, response: Response, begun: int) -> _Entry:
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
    return _Entry(body, headers, etag, revision, begun)


def _size(key: Hashable, entry: _Entry) -> int:
    return len(entry.body) + len(repr(key)) + _ENTRY_OVERHEAD
