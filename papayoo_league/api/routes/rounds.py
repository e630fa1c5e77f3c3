"""/sessions/{id}/rounds and /sessions/{id}/totals: recording and correcting scores."""

from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import corrections, rounds, totals
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies import CorrectionBody, RoundBody, TotalsBody, TotalsCorrectionBody
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction

routes = Routes("Rounds", "Recording and correcting scores. Each write returns the session")

_TOTALS_PROBLEMS = [
    *("wrong_total", "impossible_totals", "invalid_score", "blank_score", "rest_twice"),
    *("table_size", "unknown_player", "duplicate_player", "invalid_entry", "session_closed"),
]
_ROUND_PROBLEMS = [
    *_TOTALS_PROBLEMS,
    *("missing_cards", "duplicate_card", "card_not_in_deck", "unknown_card", "ambiguous_card"),
    *("uneven_pile", "papayoo_needed", "unknown_suit", "round_conflict"),
    *("revoke", "trick_count", "trick_size"),
]


def _log_of_play() -> list[list[str]]:
    """A whole legal round for four, in which the dealer takes every trick."""
    cards = [f"{rank}{suit}" for suit in "SHDC" for rank in range(8, 0, -1)]
    cards += [f"P{rank}" for rank in range(20, 0, -1)]
    tricks = [cards[start : start + 4] for start in range(0, len(cards), 4)]
    return [*tricks, ["10S", "9S", "10H", "9H"], ["10D", "9D", "10C", "9C"]]


@routes.post(
    "/sessions/<int:session_id>/rounds",
    Action.RECORD,
    by_link=True,
    body=RoundBody,
    examples={
        "Totals": {"number": 1, "scores": [62, 0, 148, 40]},
        "Cards and the rest": {"scores": [62, "rest", ["P20", "papayoo"], 0]},
        "In another order": {"players": [4, 1, 2, 3], "scores": [12, 100, 38, 100]},
        "A log of tricks": {"tricks": _log_of_play(), "papayoo": "hearts", "dealer": 1},
        "Annulled": {"annulled": True},
    },
    statuses={201: "The round was stored", 200: "Nothing was stored: a retry, or a dry run"},
    refuses=[*_ROUND_PROBLEMS, "too_many_rounds"],
)
def record_round(
    tx: Transaction, session_id: int, entry: Entry, number: int | None = None
) -> Reply[ScoreSheet]:
    """Record a session's next round.

    With `number` a retry is safe: if that round is there with the same points, the answer is 200
    and nothing is stored. Other points, or a gap, are `round_conflict`. Without `number`, the same
    points twice within two minutes need confirmation. `dry_run` only validates.
    """
    if not entry.is_a_round:
        raise Refusal("invalid_entry", _("Send scores, or tricks, or that the round is annulled."))
    recorded = rounds.add(tx, session_id, entry, number)
    if not recorded.stored:
        return Reply.of(recorded.sheet, 200)
    return Reply.of(recorded.sheet, location=f"/sessions/{session_id}")


@routes.put(
    "/sessions/<int:session_id>/rounds/<int:round_number>",
    Action.CORRECT,
    body=CorrectionBody,
    examples={
        "All scores": {"scores": [60, 2, 148, 40], "reason": "Payoo 2 was in the wrong pile"},
        "Two scores": {"players": [1, 2], "scores": [42, 20]},
        "Annul it": {"annulled": True, "reason": "a card was found on the floor"},
    },
    refuses=[*_ROUND_PROBLEMS, "totals_only"],
)
def correct_round(
    tx: Transaction,
    session_id: int,
    round_number: int,
    entry: Entry,
    number: int | None = None,
    reason: str | None = None,
) -> ScoreSheet:
    """Correct or annul a round.

    What is left out stays as it was, other players' scores too. Standings and ratings then stand
    as if it had been entered rightly.
    """
    if number not in (None, round_number):
        raise Refusal("invalid_entry", _("The round's number differs from that in the address."))
    if entry.is_empty:
        raise Refusal("invalid_entry", _("Give the right scores, or say what else to correct."))
    return corrections.correct(tx, session_id, round_number, entry, reason)


@routes.delete(
    "/sessions/<int:session_id>/rounds/<int:round_number>",
    Action.UNDO,
    by_link=True,
    refuses=["round_conflict", "session_closed"],
)
def undo_round(tx: Transaction, session_id: int, round_number: int) -> ScoreSheet:
    """Remove a session's last round, and reopen the session if it was finished."""
    return rounds.undo(tx, session_id, round_number)


@routes.post(
    "/sessions/<int:session_id>/totals",
    Action.RECORD_TOTALS,
    body=TotalsBody,
    examples={"Four rounds": {"scores": [123, 163, 467, 247]}},
    statuses={201: "The totals were stored, and the session is finished"},
    refuses=[*_TOTALS_PROBLEMS, "rounds_needed", "round_conflict"],
)
def record_totals(tx: Transaction, session_id: int, entry: Entry) -> Reply[ScoreSheet]:
    """Finish a session with its paper sheet's bottom line, which includes what is recorded."""
    recorded = totals.add(tx, session_id, entry)
    return Reply.of(recorded.sheet, location=f"/sessions/{session_id}")


@routes.put(
    "/sessions/<int:session_id>/totals",
    Action.CORRECT_TOTALS,
    body=TotalsCorrectionBody,
    examples={"Two totals": {"players": [1, 2], "scores": [133, 153], "reason": "a bad sum"}},
    refuses=[*_TOTALS_PROBLEMS, "rounds_needed", "round_needed", "round_conflict"],
)
def correct_totals(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Correct the bottom line of a session that has a line of totals."""
    return totals.correct(tx, session_id, **body)


@routes.delete("/sessions/<int:session_id>/totals", Action.CORRECT_TOTALS)
def undo_totals(tx: Transaction, session_id: int) -> ScoreSheet:
    """Remove a session's final totals, and reopen it."""
    return rounds.undo_totals(tx, session_id)
