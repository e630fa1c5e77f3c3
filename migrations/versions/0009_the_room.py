"""The room's clock, the podium's reveal, and groups of entrants."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "timers",
        sa.Column("night", sa.Date(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("paused_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("night", name=op.f("pk_timers")),
    )
    op.add_column(
        "curtains", sa.Column("revealed", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("entrants", sa.Column("groups", sa.JSON(none_as_null=True)))
    op.add_column("tournaments", sa.Column("groups_apart", sa.JSON(none_as_null=True)))
