"""Turns a history that release 1.1.0 imported into the one that typing it in would have left.

Typing 120,000 rounds takes twenty minutes, so the same rows are written here directly: the times,
the stamps, and an entry in the history for each player, session and round.
"""

import datetime as dt
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import Any

State = dict[str, Any] | None

_A_ROUND = dt.timedelta(minutes=12)
_LOG = (
    "INSERT INTO history (at, actor, action, session_id, before, after, uid) "
    "VALUES (?, 'scorer', ?, ?, ?, ?, ?)"
)


def as_if_typed(path: str) -> None:
    rng = Random(1)
    with closing(sqlite3.connect(path)) as db, db:

        def log(at: str, action: str, session: int | None, *states: State) -> None:
            texts = (state and _text(state) for state in states)
            db.execute(_LOG, (at, action, session, *texts, rng.randbytes(8).hex()))

        for table in ("imported_sessions", "imports", "history"):
            db.execute(f"DELETE FROM {table}")
        db.execute("DELETE FROM stamps WHERE kind = 'imports'")
        for player, name in db.execute("SELECT id, name FROM players").fetchall():
            added = {"player_id": player, "name": name, "guest": False}
            log("2015-01-02 19:00:00.000000", "player_added", None, None, added)
        for session, date in db.execute("SELECT id, date FROM sessions").fetchall():
            entries = list(_entries(db, session, date))
            start = dt.datetime.fromisoformat(f"{date}T19:00")
            times = [f"{start + n * _A_ROUND}.000000" for n in range(len(entries))]
            for number, (at, (action, *states)) in enumerate(zip(times, entries, strict=True)):
                log(at, action, session, *states)
                stored = "UPDATE rounds SET recorded_at = ? WHERE session_id = ? AND number = ?"
                db.execute(stored, (at, session, number))
            stored = "UPDATE sessions SET started_at = ?, touched_at = ? WHERE id = ?"
            db.execute(stored, (times[0], times[-1], session))
            stamps = {f"round {n}": rng.randbytes(5).hex() for n in range(1, len(entries))}
            stored = "UPDATE stamps SET stamps = ? WHERE kind = 'sessions' AND row_id = ?"
            db.execute(stored, (_text(stamps), session))
        db.commit()
        db.execute("VACUUM")


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _entries(db: sqlite3.Connection, session: int, date: str) -> Iterator[tuple[Any, State, State]]:
    seats = "SELECT player_id FROM seats WHERE session_id = ? ORDER BY position"
    lines = "SELECT number, dealer, points FROM rounds WHERE session_id = ? ORDER BY number"
    table: dict[str, Any] = {"players": [player for (player,) in db.execute(seats, (session,))]}
    rounds = db.execute(lines, (session,)).fetchall()
    terms = {"date": date, "status": "open", "friendly": False, "planned_rounds": len(rounds)}
    unplayed = {"until": None, "whole_length": len(rounds), "first_dealer": 0, "totals": None}
    yield "session_started", None, table | terms | unplayed | {"rounds": [], "penalties": []}
    for number, dealer, points in rounds:
        played = {"number": number, "dealer": dealer, "points": json.loads(points)}
        before: dict[str, Any] = table | {"rounds": []}
        after = table | {"rounds": [played]}
        if number == len(rounds):
            before, after = before | {"status": "open"}, after | {"status": "finished"}
        yield "round_recorded", before, after
