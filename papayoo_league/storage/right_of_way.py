"""Threads share one interpreter, so those that only read stand still while another writes."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import Connection, event

T = TypeVar("T")

LONGEST_SECONDS = 0.5
"""A write that lasts longer, such as an import, is no longer waited for."""

_STEPS_BETWEEN_LOOKS = 5_000  # Of SQLite's virtual machine: a few hundred rows.


class RightOfWay:
    def __init__(self) -> None:
        self._writes: dict[threading.Event, float] = {}

    @contextmanager
    def taken(self) -> Iterator[None]:
        done = threading.Event()
        self._writes[done] = time.monotonic() + LONGEST_SECONDS
        try:
            yield
        finally:
            del self._writes[done]
            done.set()

    def give(self) -> None:
        """Wait for the writes in hand."""
        for done, until in self._writes.copy().items():
            done.wait(until - time.monotonic())

    def give_before_queries(self, connection: Connection) -> None:
        event.listen(connection, "before_cursor_execute", lambda *_query: self.give())

    def give_within_queries(self, copy: Connection) -> None:
        """Only for a private copy: on the club's own file, a query holds the lock."""
        line: Any = copy.connection.dbapi_connection
        line.set_progress_handler(self.give, _STEPS_BETWEEN_LOOKS)

    def giving(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            if self._writes:
                self.give()
            yield item
