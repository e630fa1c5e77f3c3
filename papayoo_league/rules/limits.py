"""Checks that a setting is one of its choices, or within its range."""

from enum import StrEnum

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, alternatives
from papayoo_league.rules.names import printable


def one_of(choices: type[StrEnum], typed: str) -> str:
    try:
        return choices(typed).value
    except ValueError:
        raise Refusal(
            "invalid_setting",
            _("“{typed}” is not one of {choices}.").format(
                typed=printable(typed[:40]), choices=alternatives(choices)
            ),
        ) from None


def check_range(what: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Refusal(
            "invalid_setting",
            _("{what} must be from {lowest} to {highest}.").format(
                what=what, lowest=lowest, highest=highest
            ),
        )
