"""Fields that several forms have: how long a session lasts, and tie-breaks."""

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.standings import TieBreak
from papayoo_league.web import forms


def posted() -> dict[str, object]:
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


def as_fields(**terms: object) -> dict[str, object]:
    """`rounds`, `until` and other terms, as the form's fields would have sent them."""
    length = "until" if terms["until"] else "each" if terms["rounds"] == "each" else "rounds"
    shown = {key: value for key, value in terms.items() if value and value != "each"}
    return shown | {"length": length, "until_was": terms["until"] or ""}


def tie_breaks() -> list[str]:
    """A league's or a tournament's, in the order of their lists."""
    return [picked for at in range(len(TieBreak)) if (picked := forms.text(f"tie_break_{at}"))]
