"""What an organiser may choose to show: a tournament's groups, and the site to search engines."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("groups_public", sa.JSON(none_as_null=True)))
    op.add_column(
        "club", sa.Column("findable", sa.Boolean(), nullable=False, server_default=sa.false())
    )
