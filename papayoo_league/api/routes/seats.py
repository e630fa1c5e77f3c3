"""/sessions/{id}: who sits at a table, and their penalties."""

from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import join_and_leave
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import corrections, penalties, seats
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.http.bodies import JoinBody, LeaveBody, PenaltyBody, ReplaceBody, SwapBody
from papayoo_league.http.fields import ReasonQuery
from papayoo_league.storage.transaction import Transaction

routes = Routes("Seats", "Someone leaves, joins, was misnamed or is penalised")

_SEAT_PROBLEMS = ["table_size", "unknown_player", "duplicate_player", "session_closed"]
_PLAYING_ON = ["no_rounds", "wrong_total", "invalid_score", "round_conflict"]


@routes.post(
    "/sessions/<int:session_id>/leave",
    Action.CHANGE_SEATS,
    body=LeaveBody,
    examples={"One player": {"players": [4]}},
    refuses=[*_SEAT_PROBLEMS, *_PLAYING_ON],
)
def leave_session(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Play on without someone, who stays on the sheet.

    A table with no round recorded is asked about: send its `totals` so far, or `confirm` that it
    has played nothing.
    """
    return join_and_leave.leave(tx, session_id, **body)


@routes.post(
    "/sessions/<int:session_id>/join",
    Action.CHANGE_SEATS,
    body=JoinBody,
    examples={"Next to player 2": {"players": [5], "after": 2}},
    refuses=[*_SEAT_PROBLEMS, *_PLAYING_ON, "not_entered", "already_seated"],
)
def join_session(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Seat a latecomer, or someone who comes back. It asks as `leave` does."""
    return join_and_leave.join(tx, session_id, **body)


@routes.post(
    "/sessions/<int:session_id>/take-back",
    Action.TAKE_BACK_SEATS,
    refuses=["nothing_to_undo", "session_closed"],
)
def take_back_change(tx: Transaction, session_id: int) -> ScoreSheet:
    """Take back the changes of players since the last round."""
    return seats.take_back(tx, session_id)


@routes.post(
    "/sessions/<int:session_id>/swap",
    Action.CORRECT,
    body=SwapBody,
    examples={"Throughout": {"players": [1, 2]}, "In one round": {"players": [1, 2], "round": 1}},
    refuses=["unknown_player", "duplicate_player", "session_closed"],
)
def swap_scores(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Exchange two players' scores, which were in each other's columns."""
    return corrections.swap(tx, session_id, *body.pop("players"), **body)


@routes.post(
    "/sessions/<int:session_id>/replace",
    Action.CHANGE_SEATS,
    body=ReplaceBody,
    examples={"A namesake": {"wrong": 4, "right": 5, "reason": "the other Marie"}},
    refuses=[
        "unknown_player",
        "duplicate_player",
        "session_closed",
        "not_entered",
        "already_seated",
    ],
)
def replace_player(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Give a seat and its scores to the person who really sat there."""
    return join_and_leave.replace(tx, session_id, **body)


@routes.post(
    "/sessions/<int:session_id>/penalties",
    Action.PENALISE,
    body=PenaltyBody,
    examples={"A revoke": {"player_id": 2, "points": 20, "reason": "revoke in round 3"}},
    statuses={201: "The penalty was given"},
    refuses=["invalid_penalty", "unknown_player", "session_closed"],
)
def give_penalty(
    tx: Transaction, session_id: int, player_id: PlayerRef, points: int, reason: str
) -> Reply[ScoreSheet]:
    """Give a penalty. It counts outside the 250, and not in ratings."""
    sheet = penalties.give(tx, session_id, player_id, points, reason)
    return Reply.of(sheet, location=f"/sessions/{session_id}")


@routes.delete(
    "/sessions/<int:session_id>/penalties/<int:penalty_id>", Action.PENALISE, query=ReasonQuery
)
def cancel_penalty(
    tx: Transaction, session_id: int, penalty_id: int, reason: str | None = None
) -> ScoreSheet:
    """Cancel a penalty."""
    return penalties.cancel(tx, session_id, penalty_id, reason)
