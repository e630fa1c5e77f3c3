"""A round's form: what it holds, the hand that it sends, and whether the sheet changed under it."""

import datetime as dt
import hashlib
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flask import after_this_request, request

from papayoo_league.club.play.hands import Hand
from papayoo_league.club.play.score_sheets import ScoreSheet, SeatLine
from papayoo_league.errors import Conflict
from papayoo_league.http import cookies
from papayoo_league.http.bodies import RoundBody
from papayoo_league.http.refusals import Malformed
from papayoo_league.i18n import _
from papayoo_league.rules.cards import SCORING_CARDS
from papayoo_league.rules.limits import MAX_ROUNDS, ROUND_POINTS
from papayoo_league.rules.rounds import REST, TypedScore
from papayoo_league.web import forms, visitors

_PHONE = "papayoo_phone"
_OLDEST = dt.timedelta(days=365)


@dataclass(frozen=True)
class TypedRound:
    """Fields go by player, not by seat, so that no score can land in another's column."""

    points: Mapping[int, str] = field(default_factory=dict)
    rest: Sequence[int] = ()
    by_cards: bool = False
    takers: Mapping[str, int] = field(default_factory=dict)
    """For each scoring card that was placed, who took it."""
    die: str | None = None
    is_a_round: bool = False
    """False for totals, which the same fields take."""

    def score_of(self, player: int) -> TypedScore:
        if self.by_cards:
            return [card for card, taker in self.takers.items() if taker == player]
        # A score that was typed counts for more than a tick, since the sum can check it.
        return self.points.get(player) or (REST if player in self.rest else self._blank)

    @property
    def _blank(self) -> str:
        """A blank is 0 once all the points are placed."""
        typed = [one for one in self.points.values() if re.fullmatch("[0-9]{1,3}", one)]
        return "0" if self.is_a_round and sum(map(int, typed)) == ROUND_POINTS else ""

    def pairs(self) -> list[tuple[str, str]]:
        """As the form's own fields."""
        fields = {f"points-{player}": score for player, score in self.points.items()}
        fields |= {f"card-{card}": str(taker) for card, taker in self.takers.items()}
        fields |= {"mode": "cards" if self.by_cards else "points", "die": self.die or ""}
        return list(fields.items())

    def in_words(self, player: int) -> str:
        if self.by_cards:
            theirs = (card for card in SCORING_CARDS if self.takers.get(str(card)) == player)
            return str(sum(card.points(None) for card in theirs))
        score = self.score_of(player)
        return _("the rest") if score == REST else str(score)

    def fields(self, seats: Sequence[SeatLine]) -> dict[str, object]:
        """As a body's fields, for `forms.load`."""
        return {"scores": [self.score_of(s.player_id) for s in seats], "papayoo": self.die}


def posted(sheet: ScoreSheet) -> TypedRound:
    return posted_for([seat.player_id for seat in sheet.seats])


def posted_for(seated: Sequence[int]) -> TypedRound:
    form = request.form
    players = {str(player): player for player in seated}
    takers = {str(card): form.get(f"card-{card}", "") for card in SCORING_CARDS}
    return TypedRound(
        {player: form.get(f"points-{player}", "").strip() for player in players.values()},
        [players[one] for one in form.getlist("rest") if one in players],
        form.get("mode") == "cards",
        {card: players[taker] for card, taker in takers.items() if taker in players},
        form.get("die") or None,
        is_a_round="mode" in form,
    )


def stored(
    seats: Sequence[SeatLine], points: Sequence[int | None] | None, die: str | None = None
) -> TypedRound:
    scores = zip(seats, points or (), strict=False)
    return TypedRound(
        {seat.player_id: str(score) for seat, score in scores if score is not None}, die=die
    )


def seats_of(sheet: ScoreSheet) -> str:
    return "-".join(map(str, (sheet.id, *(seat.player_id for seat in sheet.at_table))))


def check_same_seats(sheet: ScoreSheet) -> None:
    if request.form.get("seats") != seats_of(sheet):
        raise Conflict(
            "seats_changed", _("The players at this table have changed. Check the sheet first.")
        )


def check_same_state(sheet: ScoreSheet) -> None:
    """Refuse a form made from an older sheet: a resent undo could remove another phone's round."""
    if request.form.get("state") != sheet.fingerprint:
        raise Conflict(
            "sheet_changed",
            _("The sheet has changed since this page was opened. Check it before trying again."),
        )


def by_script() -> bool:
    return "hand" in request.form


def posted_seats() -> list[int]:
    """The session's id, then its players', as the form had them. None are if it is garbled."""
    typed = forms.text("seats")
    return (
        list(map(int, typed.split("-")))
        if re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9}){3,8}", typed)
        else []
    )


def posted_hand() -> Hand:
    number = request.form.get("number", 0, int)
    if not (posted_seats() and 1 <= number <= MAX_ROUNDS):
        raise Malformed(
            "bad_request",
            _("This form is out of date, so nothing was changed. Open its page again."),
        )
    session_id, *players = posted_seats()
    typed = posted_for(players)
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
    after_this_request(lambda answer: cookies.put(answer, _PHONE, name, dt.timedelta(days=1)))
    return name
