"""What it takes to disqualify, and to take back a finish, a departure or a sheet's totals."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("entrants", _flag("disqualified"))
    op.add_column("entrants", sa.Column("gone_before", sa.Integer()))
    op.add_column("rotations", sa.Column("terms", JSON))
    op.add_column("sessions", sa.Column("cut_short_from", sa.Text()))
    op.add_column("sessions", sa.Column("replaced_rounds", JSON))
    op.add_column("leagues", _flag("counts_parts"))
    op.execute("UPDATE leagues SET counts_parts = (guests_at_close IS NOT NULL)")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
