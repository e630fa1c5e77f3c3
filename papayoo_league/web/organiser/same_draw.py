"""What the forms that draw seats have in common."""

from collections.abc import Callable

from flask import request

from papayoo_league.club.play.schedules import RotationLine, Seating
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction


def check(latest: RotationLine | None) -> None:
    """Refuse a form that was made for another draw than the latest, as in a tab left open."""
    if request.form.get("drawn") not in (None, latest.fingerprint if latest else ""):
        raise Conflict(
            "draw_changed", _("The seating has changed since this page was opened. Check it first.")
        )


def draw_again(tx: Transaction, draw: Callable[[bool], Seating]) -> Seating:
    """If `draw` gives the seats that the form showed, offer to call it for `different` ones."""
    different = "same_draw:other" in tx.answers.confirmed
    seated = draw(different)
    if seated.rotations[0].fingerprint == request.form.get("drawn") and not different:
        same = _("Nothing that the draw depends on has changed, so it gives the same seats.")
        choices = {"same": _("Keep these seats"), "other": _("Draw different seats")}
        tx.answers.choose("same_draw", same, choices)
    return seated
