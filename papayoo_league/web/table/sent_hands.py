"""From the fields that a table's form, or its script, has posted to a hand."""

import datetime as dt
import hashlib
import re
import secrets

from flask import after_this_request, request

from papayoo_league.club.play.hands import Hand
from papayoo_league.http.bodies.rounds import RoundBody
from papayoo_league.http.refusals import Malformed
from papayoo_league.i18n import _
from papayoo_league.rules.table import MAX_ROUNDS
from papayoo_league.web import forms, visitors
from papayoo_league.web.table import round_forms

_PHONE = "papayoo_phone"
_OLDEST = dt.timedelta(days=365)


def by_script() -> bool:
    return "hand" in request.form


def seats() -> list[int]:
    """The session's id, then its players', as the form had them. None are if it is garbled."""
    typed = forms.text("seats")
    return (
        list(map(int, typed.split("-")))
        if re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9}){3,8}", typed)
        else []
    )


def posted() -> Hand:
    number = request.form.get("number", 0, int)
    if not (seats() and 1 <= number <= MAX_ROUNDS):
        raise Malformed(
            "bad_request",
            _("This form is out of date, so nothing was changed. Open its page again."),
        )
    session_id, *players = seats()
    typed = round_forms.posted_for(players)
    entry = forms.load(RoundBody, scores=list(map(typed.score_of, players)), papayoo=typed.die)[
        "entry"
    ]
    # With no script to give it an id, the same form with the same points is the same hand.
    sent = forms.text("hand") or repr((forms.text("since"), players, number, entry.scores))
    return Hand(
        uid=hashlib.sha256(sent.encode(errors="replace")).hexdigest()[:24],
        phone=_phone(),
        session_id=session_id,
        players=players,
        number=number,
        entry=entry,
        age=dt.timedelta(
            seconds=max(0, min(request.form.get("age", 0, int), _OLDEST.total_seconds()))
        ),
        another=forms.ticked("another"),
        overtaken=forms.ticked("overtaken"),
    )


def _phone() -> str:
    """A random name for this browser, by which its own rounds are told from other phones'."""
    name = visitors.secret(_PHONE)
    if not re.fullmatch("[0-9a-f]{16}", name):
        name = secrets.token_hex(8)
    after_this_request(
        lambda answer: visitors.set_cookie(answer, _PHONE, name, dt.timedelta(days=1))
    )
    return name
