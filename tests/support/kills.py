"""Killing a process at chosen points of its first change to a club, and racing threads."""

import math
import os
import signal
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import event

from papayoo_league.storage import engines
from papayoo_league.transfers import verifying
from tests.support.copies import everything

# After that many writing statements, or else just before the commit.
BEFORE_THE_COMMIT = (1, 4, math.inf)
COMMITTED = 0


@contextmanager
def doomed(club, point, work):
    """Does `work` in a process that is killed at `point`. A fork, since that needs no imports."""
    if (child := os.fork()) == 0:
        try:
            signal.alarm(120)
            _doom(club.database, point)
            work()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    try:
        yield
    finally:
        status = os.waitpid(child, 0)[1]
    assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL


def _doom(database, point):
    """Its engine, and any that a command opens on the same club, but no scratch copy's."""
    open_engine = engines.open_engine

    def open_doomed(location):
        engine = open_engine(location)
        return _dying(engine, point) if location == database.location else engine

    engines.open_engine = open_doomed
    # The parent's connections stay the parent's.
    database.engine.dispose(close=False)
    database._polling.dispose(close=False)
    _dying(database.engine, point)


def _dying(engine, point):
    writes, is_committing = 0, False

    def die_if(is_due):
        if is_due:
            os.kill(os.getpid(), signal.SIGKILL)

    @event.listens_for(engine, "after_cursor_execute")
    def count(_connection, _cursor, statement, *_rest):
        nonlocal writes
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            writes += 1
            die_if(writes == point)

    @event.listens_for(engine, "commit")
    def commit(_connection):
        nonlocal is_committing
        is_committing = writes > 0
        die_if(is_committing and point != COMMITTED)

    event.listen(engine, "checkin", lambda *_: die_if(is_committing))
    return engine


def kill_at_each_point(club, work, meanwhile=lambda: None):
    """Each kill leaves the club untouched, until one falls between the commit and the answer."""
    before = everything(club)
    for point in (*BEFORE_THE_COMMIT, COMMITTED):
        with doomed(club, point, work):
            meanwhile()
        assert (everything(club) == before) == (point != COMMITTED), point
    club.read(verifying.verify)


def at_once(*works):
    """What each returned, on threads that were let go together."""
    start = threading.Barrier(len(works))

    def run(work):
        start.wait()
        return work()

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(run, works))
