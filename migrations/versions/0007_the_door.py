"""Checking entrants in, and telling that two players with like names are two people."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "entrants", sa.Column("checked_in", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("players", sa.Column("distinct_from", sa.JSON(none_as_null=True)))
