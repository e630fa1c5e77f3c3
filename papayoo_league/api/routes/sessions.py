"""/sessions: starting, finding and ending them."""

from typing import Any

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import live, sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http import fields
from papayoo_league.http.bodies import NewSessionBody, OrderBody, SessionChangesBody
from papayoo_league.http.fields import Choice, Day, Flag, Id, Query, ReasonBody, optional
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.transaction import Transaction

routes = Routes("Sessions", "A session is one game at one table, whoever leaves or joins")


class SessionQuery(Query):
    date = Day(**optional("Of this night only"))
    first = Day(data_key="from", **optional("From this date on"))
    last = Day(data_key="to", **optional("Up to this date, included"))
    player = Id(**optional("Of this player only"))
    tournament_id = Id(data_key="tournament", **optional("Of this tournament only"))
    league = fields.league("Only those that this league counts")
    status = Choice(Status, **optional("In this state only"))
    newest_first = Flag(**optional("Instead of played order"))


@routes.get("/sessions", Action.READ, query=SessionQuery, refuses=["unknown_player"])
def list_sessions(tx: Transaction, page: Paging, **which: Any) -> Reply[list[ScoreSheet]]:
    """List sessions in played order."""
    return page.of(sessions.search(tx, **which, limit=page.reach, offset=page.offset))


@routes.post(
    "/sessions",
    Action.START,
    body=NewSessionBody,
    examples={
        "Four rounds": {"players": [1, 2, 3, 4], "planned_rounds": 4},
        "To a threshold": {"players": ["Ana", "Ben", 3], "until": 500, "friendly": True},
    },
    statuses={201: "The session was started"},
    refuses=["table_size", "duplicate_player", "unknown_player", "invalid_length", "invalid_name"],
)
def start_session(
    tx: Transaction, players: list[PlayerRef], plan: Plan, dealer: PlayerRef | None = None
) -> Reply[ScoreSheet]:
    """Seat players clockwise, and start their session. A new name makes a new player."""
    sheet = sessions.start(tx, players, plan, dealer)
    return Reply.of(sheet, location=f"/sessions/{sheet.id}")


@routes.get("/sessions/live", Action.READ, cached=False)
def list_live_sessions(tx: Transaction, page: Paging) -> Reply[list[ScoreSheet]]:
    """List the sessions being played now.

    They are the open ones that were touched in the last 8 hours, and the tables drawn for tonight.
    """
    return page.cut_from(live.sheets(tx))


@routes.get("/sessions/<int:session_id>", Action.READ, by_link=True)
def show_session(tx: Transaction, session_id: int) -> ScoreSheet:
    """Show a session's score sheet."""
    return sessions.show(tx, session_id)


@routes.patch(
    "/sessions/<int:session_id>",
    Action.EDIT_SESSION,
    body=SessionChangesBody,
    examples={"Another night": {"date": "2026-03-13", "reason": "typed up the next day"}},
    refuses=["invalid_length"],
)
def edit_session(tx: Transaction, session_id: int, **body: Any) -> ScoreSheet:
    """Change a session's date, length or friendly mark."""
    return sessions.edit(tx, session_id, **body)


@routes.post(
    "/sessions/<int:session_id>/finish",
    Action.FINISH,
    body=ReasonBody,
    examples={"With a reason": {"reason": "the hall closed"}},
    refuses=["no_rounds", "session_closed"],
)
def finish_session(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """End a session early. It gives its win if at least half was played."""
    return sessions.finish(tx, session_id, reason)


@routes.post(
    "/sessions/<int:session_id>/reopen",
    Action.EDIT_SESSION,
    body=ReasonBody,
    examples={"With a reason": {"reason": "finished by mistake"}},
    refuses=["already_seated", "table_size"],
)
def reopen_session(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """Let a finished session play on, or a void one count again."""
    return sessions.reopen(tx, session_id, reason)


@routes.post(
    "/sessions/<int:session_id>/void",
    Action.EDIT_SESSION,
    body=ReasonBody,
    examples={"With a reason": {"reason": "entered twice"}},
)
def void_session(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """Keep a session on record, but count it nowhere."""
    return sessions.void(tx, session_id, reason)


@routes.post(
    "/sessions/<int:session_id>/move",
    Action.EDIT_SESSION,
    body=OrderBody,
    examples={"Last of its night": {"reason": "it was typed first"}},
    refuses=["other_night", "same_game"],
)
def move_session(tx: Transaction, session_id: int, **body: Any) -> list[ScoreSheet]:
    """Change a game's place in its night, which the ratings follow. Lists that night in order."""
    return sessions.move(tx, session_id, **body)
