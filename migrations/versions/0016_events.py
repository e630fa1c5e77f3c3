"""Teams, walk-ins, and the curtain as a part of the club, so that it syncs."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

CLUB = sa.table("club", sa.column("curtain", sa.JSON))
CURTAINS = sa.table("curtains", sa.column("night", sa.Date), sa.column("revealed"))
SESSIONS = sa.table("sessions", sa.column("date", sa.Date), sa.column("rotation_id"))
ROTATIONS = sa.table("rotations", sa.column("id"), sa.column("tournament_id"))


def upgrade() -> None:
    op.add_column("entrants", sa.Column("walked_in", sa.Boolean()))
    op.add_column("tournaments", sa.Column("categories", sa.JSON()))
    op.add_column(
        "tournaments", sa.Column("team_score", sa.Text(), nullable=False, server_default="sum")
    )
    op.add_column("tournaments", sa.Column("team_best", sa.Integer()))
    op.add_column("club", sa.Column("curtain", sa.JSON()))
    connection = op.get_bind()
    if last := connection.execute(CURTAINS.select().order_by(CURTAINS.c.night.desc())).first():
        event = sa.select(sa.func.max(ROTATIONS.c.tournament_id)).where(
            ROTATIONS.c.id == SESSIONS.c.rotation_id, SESSIONS.c.date == last.night
        )
        curtain = {"night": str(last.night), "since": str(last.night), "revealed": last.revealed}
        curtain["tournament_id"] = connection.scalar(event)
        connection.execute(CLUB.update().values(curtain=curtain))
    op.drop_table("curtains")
