"""What a token allows."""

from enum import StrEnum


class Role(StrEnum):
    """Each role may do all that the ones before it may."""

    READER = "reader"
    SCORER = "scorer"
    ADMIN = "admin"

    def covers(self, needed: "Role") -> bool:
        order = list(Role)
        return order.index(self) >= order.index(needed)
