"""The line that shows, on a terminal, that a command is still at work."""

import itertools
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

from papayoo_league import progress
from papayoo_league.i18n import _

from . import streams

QUIET_SECONDS = 2

_lock = threading.RLock()
_quiet_since: float | None = None
_width = 0


@contextmanager
def shown() -> Iterator[None]:
    """Within the block, whenever nothing was printed or asked for two seconds."""
    global _quiet_since
    if not streams.is_terminal(sys.stderr):
        yield
        return
    over, _quiet_since = threading.Event(), time.monotonic()
    threading.Thread(target=copy_context().run, args=[_draw, over], daemon=True).start()
    try:
        yield
    finally:
        over.set()
        stop()


@contextmanager
def aside() -> Iterator[None]:
    """For printing, and for waiting for the user."""
    global _quiet_since
    was_on = _quiet_since is not None
    stop()
    try:
        yield
    finally:
        _quiet_since = time.monotonic() if was_on else None


def stop() -> None:
    """For a command that then idles, such as a server."""
    global _quiet_since
    with _lock:
        _quiet_since = None
        _write("")


def _draw(over: threading.Event) -> None:
    for mark in itertools.cycle("|/-\\"):
        if over.wait(0.25):
            return
        with _lock:
            if _quiet_since and (seconds := time.monotonic() - _quiet_since) >= QUIET_SECONDS:
                step = progress.step
                doing = f"{step.words}, {step.done}/{step.total}" if step.total else _("Working")
                _write(f"{mark} {doing} ({seconds:.0f} s)")


def _write(line: str) -> None:
    global _width
    if line or _width:
        sys.stderr.write(f"\r{line:<{_width}}\r")
    _width = len(line)
