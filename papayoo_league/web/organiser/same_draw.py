"""Telling that a form was made for another draw than the latest, as in a tab left open."""

from flask import request

from papayoo_league.club.play.schedules import RotationLine
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _


def check(latest: RotationLine | None) -> None:
    """A form that names no draw, such as one sent by a script, is taken as it is."""
    if request.form.get("drawn") not in (None, latest.fingerprint if latest else ""):
        raise Conflict(
            "draw_changed", _("The seating has changed since this page was opened. Check it first.")
        )
