"""Sync records: what the copies of a club share, read from the tables and written back to them.

A record is a player, a session or the like, with the rows that belong to it. A field is what
changes at once: a round, a name, a length. Fields are JSON values, and one that is None is omitted.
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
from papayoo_league.storage import bulk
from papayoo_league.storage.models import Base, Moment, Row, Rows

Fields = dict[str, Any]

ROUND, PENALTY = "round ", "penalty "
"""How the fields that there are many of begin."""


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


# The tables whose rows belong to a record, with the column that names it.
CHILD_TABLES: dict[Kind, dict[str, str]] = {kind: {} for kind in Kind} | {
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
_CLUB_COLUMNS = ("name", "timezone", "curtain")


def read(connection: Connection, kind: Kind, ids: Collection[int]) -> dict[int, Fields]:
    """The fields of those records that exist."""
    found: dict[int, Rows] = defaultdict(dict)
    for name, owner in ({kind.value: "id"} | CHILD_TABLES[kind]).items():
        for row in _rows(connection, name, owner, ids):
            found[row[owner]].setdefault(name, []).append(row)
    return {own: fields_of(kind, rows) for own, rows in found.items() if kind in rows}


def fields_of(kind: Kind, rows: Rows) -> Fields:
    """From one record's own row, and those that belong to it."""
    children = {
        name: [{key: row[key] for key in row if key != owner} for row in rows.get(name, ())]
        for name, owner in CHILD_TABLES[kind].items()
    }
    fields = _own_fields(kind, rows[kind][0])
    if kind is Kind.PLAYER:
        fields |= _player_fields(children)
    elif kind is Kind.SESSION:
        fields |= _session_fields(children)
        fields |= ending_of(fields, fields.pop("status"))
    return {name: value for name, value in fields.items() if value is not None}


def existing(connection: Connection, kind: Kind, ids: Collection[int]) -> set[int]:
    column = kind.table.c.id
    return {row.id for row in bulk.among(connection, select(column), column, ids)}


def as_rows(kind: Kind, own: int, fields: Fields) -> Rows:
    """The way back from `read`, by table. Penalties have no id yet."""
    row = {"id": own} | fields
    for name in _TOGETHER[kind]:
        row |= fields.get(name) or {}
    if kind is Kind.LEAGUE:
        row["closed"] = is_closed(fields)
    if "key" in kind.table.c:
        row["key"] = name_key(fields["name"])
    tables: Rows = {}
    if kind is Kind.PLAYER:
        tables = _player_rows(fields)
    elif kind is Kind.SESSION:
        row["status"], tables = status_of(fields), _session_rows(fields)
    tables = {
        name: [one | {CHILD_TABLES[kind][name]: own} for one in rows]
        for name, rows in tables.items()
    }
    return {
        name: [_typed(Base.metadata.tables[name], one) for one in rows]
        for name, rows in ({kind.value: [row]} | tables).items()
    }


@cache
def shared_columns(kind: Kind) -> Sequence[str]:
    if kind is Kind.CLUB:
        return _CLUB_COLUMNS
    return [str(column.name) for column in kind.table.c if column.name != "id"]


def rounds_of(session: Fields) -> dict[int, Row]:
    numbered = (name for name in session if name.startswith(ROUND))
    return dict(sorted((int(name.removeprefix(ROUND)), session[name]) for name in numbered))


def penalties_of(session: Fields) -> list[tuple[int, int, str]]:
    """Each with its seat, its points and its reason."""
    given = {name: name.split() for name in sorted(session) if name.startswith(PENALTY)}
    return [(int(key[1]), int(key[2]), session[name]["reason"]) for name, key in given.items()]


def is_closed(league: Fields) -> bool:
    return bool(league.get("closed") and league["closed"]["closed"])


def lines_of(session: Fields) -> list[Line]:
    return [Line(r["seats"], r["points"], r["totals_of"]) for r in rounds_of(session).values()]


def progress_of(session: Fields) -> Progress:
    return progress(len(session["players"]), lines_of(session))


def length_of(session: Fields) -> Length:
    return Length(*(session["length"][column] for column in _TOGETHER[Kind.SESSION]["length"]))


def status_of(session: Fields) -> Status:
    match session.get("ending"):
        case Ending.VOID:
            return Status.VOID
        case Ending.EARLY:
            return Status.FINISHED
    if _is_complete(session) and not session.get("ending"):
        return Status.FINISHED
    return Status.PLANNED if session.get("planned") and not rounds_of(session) else Status.OPEN


def ending_of(session: Fields, status: str) -> Fields:
    """A status as two fields, so that one copy's last round and another's new length agree."""
    ending: Ending | None = Ending.VOID
    if status == Status.FINISHED:
        ending = None if _is_complete(session) else Ending.EARLY
    elif status != Status.VOID:
        ending = Ending.REOPENED if _is_complete(session) else None
    return {"ending": ending and ending.value, "planned": status == Status.PLANNED or None}


def _is_complete(session: Fields) -> bool:
    return not length_of(session).remaining(progress_of(session), session["seated"])


def _rows(connection: Connection, name: str, column: str, ids: Collection[int]) -> Iterator[Row]:
    table = Base.metadata.tables[name]
    names = table.c.keys()
    dated = [one.name for one in table.c if isinstance(one.type, Date | Moment)]
    query = select(table).order_by(*table.primary_key)
    for found in bulk.among(connection, query, table.c[column], ids):
        row = dict(zip(names, found, strict=True))
        yield row | {name: row[name] and row[name].isoformat() for name in dated}


def _typed(table: Table, row: Row) -> Row:
    def typed(column: Column[Any]) -> Any:
        value = row.get(column.name)
        if value is not None and isinstance(column.type, Date | Moment):
            return (dt.date if isinstance(column.type, Date) else dt.datetime).fromisoformat(value)
        return value

    return {column.name: typed(column) for column in table.c}


def _own_fields(kind: Kind, row: Row) -> Fields:
    fields = {name: row[name] for name in shared_columns(kind) if name != "key"}
    for name, columns in _TOGETHER[kind].items():
        values = {column: fields.pop(column) for column in columns}
        is_set = any(value is not None and value is not False for value in values.values())
        fields[name] = values if is_set else None
    return fields


def _player_fields(rows: Rows) -> Fields:
    fields: Fields = {"names": sorted(row["name"] for row in rows["player_names"]) or None}
    for row in rows["merges"]:
        fields["merged"] = row
    return fields


def _player_rows(fields: Fields) -> Rows:
    return {
        "player_names": [{"key": name_key(name), "name": name} for name in fields.get("names", ())],
        "merges": [fields["merged"]] if "merged" in fields else [],
    }


def _session_fields(rows: Rows) -> Fields:
    players = [row["player_id"] for row in rows["seats"]]
    seat_of = {player: seat for seat, player in enumerate(players)}
    fields: Fields = {"players": players, "imported": rows["imported_sessions"] or None}
    for row in rows["rounds"]:
        number = row.pop("number")
        fields[f"{ROUND}{number}"] = row
    given: Counter[str] = Counter()
    for row in rows["penalties"]:
        # By seat and points: the same penalty, given on two copies, is then one field.
        name = f"{PENALTY}{seat_of.get(row['player_id'], -1)} {row['points']}"
        given[name] += 1
        fields[f"{name} {given[name]}"] = {"reason": row["reason"]}
    return fields


def _session_rows(fields: Fields) -> Rows:
    players = fields["players"]
    return {
        "seats": [{"position": seat, "player_id": player} for seat, player in enumerate(players)],
        "rounds": [played | {"number": number} for number, played in rounds_of(fields).items()],
        "penalties": [
            {"player_id": players[seat], "points": points, "reason": reason}
            for seat, points, reason in penalties_of(fields)
        ],
        "imported_sessions": fields.get("imported", []),
    }
