"""What several forms have: a length, tie-breaks, a group, and the draw that they were made for."""

from collections.abc import Callable
from typing import Any

from flask import request

from papayoo_league.club.play.seatings import RotationLine, Seating
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.http.bodies import LeagueGroupBody
from papayoo_league.i18n import _
from papayoo_league.rules.standings import TieBreak
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms


def posted_plan() -> dict[str, object]:
    """As a body's fields. A radio button picks the kind of length, and so does a new threshold."""
    friendly = {"friendly": forms.ticked("friendly")}
    kind = forms.text("length")
    if kind == "until" or forms.text("until") not in ("", forms.text("until_was")):
        return friendly | {"until": forms.typed("until") or 0}
    if kind == "each":
        return friendly | {"planned_rounds": "each", "until": None}
    rounds = forms.typed("rounds")
    if rounds and not rounds.isdecimal():
        facts = {"typed": rounds[:20], "detail": _("Give a whole number.")}
        raise Refusal("invalid_length", _("“{typed}”: {detail}").format(**facts))
    return friendly | {"planned_rounds": rounds, "until": None}


def plan_fields(**terms: object) -> dict[str, object]:
    """`rounds`, `until` and other terms, as the form's fields would have sent them."""
    length = "until" if terms["until"] else "each" if terms["rounds"] == "each" else "rounds"
    shown = {key: value for key, value in terms.items() if value and value != "each"}
    return shown | {"length": length, "until_was": terms["until"] or ""}


def tie_breaks() -> list[str]:
    """A league's or a tournament's, in the order of their lists."""
    return [picked for at in range(len(TieBreak)) if (picked := forms.text(f"tie_break_{at}"))]


def group(schema: type[LeagueGroupBody]) -> dict[str, Any]:
    return forms.load(schema, players=forms.every("member"))


def confirm_taking_back(tx: Transaction, button: str) -> None:
    """Asked afterwards, which the question rolls back, so that a refusal comes first."""
    question = _("The tables will be removed, and their printed QR codes will stop working.")
    tx.answers.confirm("take_back", question, button=button)


def check_same_draw(latest: RotationLine | None) -> None:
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
