"""What a token allows."""

from enum import StrEnum

from papayoo_league.rules.sessions import UNFINISHED, Status


class Role(StrEnum):
    """Each role may do all that the ones before it may."""

    READER = "reader"
    SCORER = "scorer"
    ADMIN = "admin"

    def covers(self, needed: "Role") -> bool:
        order = list(Role)
        return order.index(self) >= order.index(needed)


def to_change(status: Status | str) -> Role:
    """A scorer may change a session while it is being played, and then only an admin may."""
    return Role.SCORER if status in UNFINISHED else Role.ADMIN
