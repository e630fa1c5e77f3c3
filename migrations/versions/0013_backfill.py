"""What release 1.0.0 left out: a seating's terms, and which tables a finish had cut short."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

ROTATIONS = sa.table(
    "rotations", sa.column("id"), sa.column("tournament_id"), sa.column("terms", sa.JSON)
)
SESSIONS = sa.table(
    "sessions",
    *map(sa.column, ("id", "rotation_id", "planned_rounds", "until", "cut_short_from")),
    sa.column("friendly", sa.Boolean),
)
HISTORY = sa.table(
    "history", *map(sa.column, ("id", "at", "action", "session_id")), sa.column("before", sa.JSON)
)


def upgrade() -> None:
    _fill_in_terms()
    _mark_cut_short()


def _fill_in_terms() -> None:
    """From a club night's first table."""
    execute = op.get_bind().execute
    tables = sa.select(SESSIONS).join(ROTATIONS, ROTATIONS.c.id == SESSIONS.c.rotation_id)
    tables = tables.where(ROTATIONS.c.tournament_id.is_(None), ROTATIONS.c.terms.is_(None))
    first = {one.rotation_id: one for one in execute(tables.order_by(SESSIONS.c.id.desc()))}
    for rotation, one in first.items():
        terms = {"rounds": one.planned_rounds, "until": one.until, "friendly": one.friendly}
        terms |= dict.fromkeys(("table_size", "tables", "seed"))
        execute(ROTATIONS.update().where(ROTATIONS.c.id == rotation).values(terms=terms))


def _mark_cut_short() -> None:
    """A table whose last change ended it, at the very moment that a tournament was finished."""
    execute = op.get_bind().execute
    finishes = HISTORY.alias()
    moments = sa.select(finishes.c.at).where(finishes.c.action == "tournament_finished")
    entries = HISTORY.alias()
    latest = sa.select(sa.func.max(entries.c.id)).group_by(entries.c.session_id)
    ended = sa.select(HISTORY.c.session_id, HISTORY.c.before).where(
        HISTORY.c.action.in_(("session_finished", "session_voided")),
        HISTORY.c.at.in_(moments),
        HISTORY.c.id.in_(latest),
    )
    for session, before in execute(ended).all():
        unmarked = (SESSIONS.c.id == session) & SESSIONS.c.cut_short_from.is_(None)
        execute(SESSIONS.update().where(unmarked).values(cut_short_from=before["status"]))
