"""What the copies of a club need to sync: uids, and an order of play that travels.

Uids are made from the records, so two copies that are equal when they upgrade are one club. Two
that differ are not: nothing says which of their changes came later.
"""

import hashlib
import json
import secrets

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

THINGS = ("players", "leagues", "tournaments", "entrants", "rotations", "imports", "sessions")
BELONGINGS = ("player_names", "merges", "seats", "rounds", "penalties", "imported_sessions")


def upgrade() -> None:
    club = _club_uid()
    op.add_column("club", sa.Column("uid", sa.Text(), nullable=False, server_default=""))
    op.execute(sa.text("UPDATE club SET uid = :uid").bindparams(uid=club))

    op.add_column("history", sa.Column("uid", sa.Text(), nullable=False, server_default=""))
    _name_history_entries()

    if op.get_bind().dialect.name == "postgresql":
        # Correcting an old round rewrites every later result. With room for a row's next version
        # on its own page, PostgreSQL leaves the indexes alone.
        op.execute("ALTER TABLE results SET (fillfactor = 45)")
    for table, column in (("sessions", "id"), ("results", "session_id")):
        op.add_column(table, sa.Column("turn", sa.BigInteger(), nullable=False, server_default="0"))
        # With room between them, for a session that is moved.
        op.execute(f"UPDATE {table} SET turn = CAST({column} AS BIGINT) * {2**20}")
    op.create_index(op.f("ix_sessions_turn"), "sessions", ["turn"])

    stamps = op.create_table(
        "stamps",
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("stamps", sa.Text()),
        sa.PrimaryKeyConstraint("uid", name=op.f("pk_stamps")),
        sa.UniqueConstraint("kind", "row_id", name=op.f("uq_stamps_kind_row_id")),
        sqlite_with_rowid=False,
    )
    rows = [("club", "club", 1)]
    rows += [(_uid_of(club, kind, row), kind, row.id) for kind in THINGS for row in _rows(kind)]
    op.bulk_insert(
        stamps,
        [{"uid": uid, "kind": kind, "row_id": own, "stamps": "{}"} for uid, kind, own in rows],
    )


def _rows(name: str) -> list[sa.Row[tuple[object, ...]]]:
    table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())
    return list(op.get_bind().execute(sa.select(table)))


def _digest(*words: object) -> str:
    return hashlib.blake2b(" ".join(map(str, words)).encode(), digest_size=8).hexdigest()


def _club_uid() -> str:
    records = [
        sorted(json.dumps(row._asdict(), sort_keys=True, default=str) for row in _rows(name))
        for name in (*THINGS, *BELONGINGS)
    ]
    if not any(records):
        return secrets.token_hex(8)
    [club] = _rows("club")
    began = min((entry.at for entry in _rows("history")), default=None)
    return _digest(club.name, club.timezone, began, records)


def _uid_of(club: str, kind: str, row: sa.Row[tuple[object, ...]]) -> str:
    # As `storage/stamping.py` names a tournament's rotation, which may be drawn again.
    if kind == "rotations" and row.tournament_id:
        return _digest(_digest(club, "tournaments", row.tournament_id), row.number)
    return _digest(club, kind, row.id)


def _name_history_entries() -> None:
    rows = [{"id": e.id, "uid": _digest(e.id, e.at, e.action)} for e in _rows("history")]
    if rows:
        op.get_bind().execute(sa.text("UPDATE history SET uid = :uid WHERE id = :id"), rows)
