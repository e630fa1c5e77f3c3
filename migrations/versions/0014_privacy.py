"""What an organiser may choose to show, and a record of each anonymising."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("groups_public", sa.JSON(none_as_null=True)))
    op.add_column(
        "club", sa.Column("findable", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "anonymisings",
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("fingerprints", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("all_mentions", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("uid", name=op.f("pk_anonymisings")),
    )
    op.execute(
        "INSERT INTO anonymisings SELECT stamps.uid, players.name, '[]', false FROM players"
        " JOIN stamps ON kind = 'players' AND row_id = players.id WHERE anonymised"
    )
    # A backup that became a club still has its seal, which another program's copy could revive.
    if op.get_bind().dialect.name == "sqlite":
        op.execute("PRAGMA application_id = 0")
