"""What the copies of a club share, as things made of parts.

A thing is a player, a session or the like, with the rows that belong to it. A part is what changes
at once: a round, a name, a length. Parts are JSON values, and a part that is None is left out.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from functools import cache
from typing import Any

from sqlalchemy import Column, Connection, Date, Table, select

from papayoo_league.rules.games import Line, Progress, progress
from papayoo_league.rules.names import name_key
from papayoo_league.rules.sessions import Length, Status
from papayoo_league.storage.bulk import in_batches
from papayoo_league.storage.models import Base
from papayoo_league.storage.models.base import Moment, Row, Rows

Parts = dict[str, Any]

ROUND, PENALTY = "round ", "penalty "
"""How the parts that there are many of begin."""


class Kind(StrEnum):
    """Each refers only to its own kind and those before it, or can do without what it refers to."""

    CLUB = "club"
    PLAYER = "players"
    LEAGUE = "leagues"
    TOURNAMENT = "tournaments"
    ENTRANT = "entrants"
    ROTATION = "rotations"
    IMPORT = "imports"
    SESSION = "sessions"

    @property
    def table(self) -> Table:
        return Base.metadata.tables[self]


class Ending(StrEnum):
    """A session's status, where it does not simply follow from its length."""

    VOID = "void"
    EARLY = "early"
    REOPENED = "reopened"


# The tables whose rows belong to a thing, with the column that names it.
BELONGINGS: dict[Kind, dict[str, str]] = {kind: {} for kind in Kind} | {
    Kind.PLAYER: {"player_names": "player_id", "merges": "duplicate_id"},
    Kind.SESSION: dict.fromkeys(
        ("seats", "rounds", "penalties", "imported_sessions"), "session_id"
    ),
}

# Any other column is a part of its own, so a new one travels with nothing to add here.
_TOGETHER: dict[Kind, dict[str, tuple[str, ...]]] = {kind: {} for kind in Kind} | {
    Kind.LEAGUE: {
        "dates": ("first_day", "last_day"),
        "closed": ("closed", "guests_at_close", "final_table"),
    },
    Kind.SESSION: {"length": ("planned_rounds", "until")},
}
_CLUB_COLUMNS = ("name", "timezone")


def read(connection: Connection, kind: Kind, ids: Collection[int]) -> dict[int, Parts]:
    """The parts of those things that exist."""
    found: dict[int, Rows] = defaultdict(dict)
    for name, owner in ({kind.value: "id"} | BELONGINGS[kind]).items():
        for row in _rows(connection, name, owner, ids):
            found[row[owner]].setdefault(name, []).append(row)
    return {own: parts_of(kind, rows) for own, rows in found.items() if kind in rows}


def parts_of(kind: Kind, rows: Rows) -> Parts:
    """From one thing's own row, and those that belong to it."""
    belonging = {
        name: [{key: row[key] for key in row if key != owner} for row in rows.get(name, ())]
        for name, owner in BELONGINGS[kind].items()
    }
    parts = _own_parts(kind, rows[kind][0])
    if kind is Kind.PLAYER:
        parts |= _player_parts(belonging)
    elif kind is Kind.SESSION:
        parts |= _session_parts(belonging)
        parts |= ending_of(parts, parts.pop("status"))
    return {name: value for name, value in parts.items() if value is not None}


def existing(connection: Connection, kind: Kind, ids: Collection[int]) -> set[int]:
    column = kind.table.c.id
    queries = (select(column).where(column.in_(some)) for some in in_batches(ids))
    return {found for query in queries for found in connection.scalars(query)}


def as_rows(kind: Kind, own: int, parts: Parts) -> Rows:
    """The way back from `read`, by table. Penalties have no id yet."""
    row = {"id": own} | parts
    for name in _TOGETHER[kind]:
        row |= parts.get(name) or {}
    if kind is Kind.LEAGUE:
        row["closed"] = is_closed(parts)
    if "key" in kind.table.c:
        row["key"] = name_key(parts["name"])
    tables: Rows = {}
    if kind is Kind.PLAYER:
        tables = _player_rows(parts)
    elif kind is Kind.SESSION:
        row["status"], tables = status_of(parts), _session_rows(parts)
    tables = {
        name: [one | {BELONGINGS[kind][name]: own} for one in rows] for name, rows in tables.items()
    }
    return {
        name: [_typed(Base.metadata.tables[name], one) for one in rows]
        for name, rows in ({kind.value: [row]} | tables).items()
    }


@cache
def shared_columns(kind: Kind) -> Sequence[str]:
    return (
        _CLUB_COLUMNS
        if kind is Kind.CLUB
        else [str(c.name) for c in kind.table.c if c.name != "id"]
    )


def rounds_of(session: Parts) -> dict[int, Row]:
    numbered = (name for name in session if name.startswith(ROUND))
    return dict(sorted((int(name.removeprefix(ROUND)), session[name]) for name in numbered))


def penalties_of(session: Parts) -> list[tuple[int, int, str]]:
    """Each with its seat, its points and its reason."""
    given = {name: name.split() for name in sorted(session) if name.startswith(PENALTY)}
    return [(int(key[1]), int(key[2]), session[name]["reason"]) for name, key in given.items()]


def is_closed(league: Parts) -> bool:
    return bool(league.get("closed") and league["closed"]["closed"])


def lines_of(session: Parts) -> list[Line]:
    return [Line(r["seats"], r["points"], r["totals_of"]) for r in rounds_of(session).values()]


def progress_of(session: Parts) -> Progress:
    return progress(len(session["players"]), lines_of(session))


def length_of(session: Parts) -> Length:
    return Length(*(session["length"][column] for column in _TOGETHER[Kind.SESSION]["length"]))


def status_of(session: Parts) -> Status:
    match session.get("ending"):
        case Ending.VOID:
            return Status.VOID
        case Ending.EARLY:
            return Status.FINISHED
    if _is_complete(session) and not session.get("ending"):
        return Status.FINISHED
    return Status.PLANNED if session.get("planned") and not rounds_of(session) else Status.OPEN


def ending_of(session: Parts, status: str) -> Parts:
    """A status as two parts, so that one copy's last round and another's new length agree."""
    ending: Ending | None = Ending.VOID
    if status == Status.FINISHED:
        ending = None if _is_complete(session) else Ending.EARLY
    elif status != Status.VOID:
        ending = Ending.REOPENED if _is_complete(session) else None
    return {"ending": ending and ending.value, "planned": status == Status.PLANNED or None}


def _is_complete(session: Parts) -> bool:
    return not length_of(session).remaining(progress_of(session), session["seated"])


def _rows(connection: Connection, name: str, column: str, ids: Collection[int]) -> Iterator[Row]:
    table = Base.metadata.tables[name]
    names = table.c.keys()
    dated = [one.name for one in table.c if isinstance(one.type, Date | Moment)]
    for some in in_batches(ids):
        query = select(table).where(table.c[column].in_(some)).order_by(*table.primary_key)
        for found in connection.execute(query).all():
            row = dict(zip(names, found, strict=True))
            yield row | {name: row[name] and row[name].isoformat() for name in dated}


def _typed(table: Table, row: Row) -> Row:
    def typed(column: Column[Any]) -> Any:
        value = row.get(column.name)
        if value is not None and isinstance(column.type, Date | Moment):
            return (dt.date if isinstance(column.type, Date) else dt.datetime).fromisoformat(value)
        return value

    return {column.name: typed(column) for column in table.c}


def _own_parts(kind: Kind, row: Row) -> Parts:
    parts = {name: row[name] for name in shared_columns(kind) if name != "key"}
    for name, columns in _TOGETHER[kind].items():
        values = {column: parts.pop(column) for column in columns}
        is_set = any(value is not None and value is not False for value in values.values())
        parts[name] = values if is_set else None
    return parts


def _player_parts(rows: Rows) -> Parts:
    parts: Parts = {"names": sorted(row["name"] for row in rows["player_names"]) or None}
    for row in rows["merges"]:
        parts["merged"] = row
    return parts


def _player_rows(parts: Parts) -> Rows:
    return {
        "player_names": [{"key": name_key(name), "name": name} for name in parts.get("names", ())],
        "merges": [parts["merged"]] if "merged" in parts else [],
    }


def _session_parts(rows: Rows) -> Parts:
    players = [row["player_id"] for row in rows["seats"]]
    seat_of = {player: seat for seat, player in enumerate(players)}
    # By seat and points: the same penalty, given on two copies, is then one part.
    penalties = [
        (f"{PENALTY}{seat_of.get(row['player_id'], -1)} {row['points']}", {"reason": row["reason"]})
        for row in rows["penalties"]
    ]
    return {
        "players": players,
        "imported": rows["imported_sessions"] or None,
        **{f"{ROUND}{row.pop('number')}": row for row in rows["rounds"]},
        **_numbered(penalties),
    }


def _session_rows(parts: Parts) -> Rows:
    players = parts["players"]
    return {
        "seats": [{"position": seat, "player_id": player} for seat, player in enumerate(players)],
        "rounds": [played | {"number": number} for number, played in rounds_of(parts).items()],
        "penalties": [
            {"player_id": players[seat], "points": points, "reason": reason}
            for seat, points, reason in penalties_of(parts)
        ],
        "imported_sessions": parts.get("imported", []),
    }


def _numbered(named: Sequence[tuple[str, Row]]) -> Parts:
    seen: Counter[str] = Counter()
    parts = {}
    for name, value in named:
        seen[name] += 1
        parts[f"{name} {seen[name]}"] = value
    return parts
