"""A league's challenge, weekdays, groups and divisions, and where results last changed."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for name in ("groups_public", "categories", "weekdays", "scale", "members", "divisions"):
        op.add_column("leagues", sa.Column(name, sa.JSON()))
    for name in ("team_best", "min_nights", "presence", "best_nights"):
        op.add_column("leagues", sa.Column(name, sa.Integer()))
    op.add_column(
        "leagues", sa.Column("team_score", sa.Text(), nullable=False, server_default="sum")
    )
    op.add_column(
        "leagues", sa.Column("promotions", sa.Integer(), nullable=False, server_default="2")
    )
    op.add_column("club", sa.Column("changed_from", sa.Date()))
    op.add_column("club", sa.Column("earlier_revision", sa.BigInteger()))
