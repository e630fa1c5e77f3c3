"""/sessions/{id}/link, /curtain and /timer."""

from papayoo_league.api.operations import Routes
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain
from papayoo_league.club.competitions.curtain import CurtainCard
from papayoo_league.club.play import table_links, timer
from papayoo_league.club.play.table_links import TableLink
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.http.bodies import CurtainBody, LinkBody, MinutesBody, RevealQuery
from papayoo_league.storage.transaction import Transaction

routes = Routes("Pages", "Links that score a table from a phone, and hiding the standings")

timer_routes = Routes("Timer", "The room's clock, which only advises")


@routes.post(
    "/sessions/<int:session_id>/link",
    Action.ISSUE_LINK,
    body=LinkBody,
    examples={"Replace one that leaked": {"renew": True}},
    refuses=["session_closed"],
    secret=True,
)
def issue_table_link(tx: Transaction, session_id: int, renew: bool = False) -> TableLink:
    """Get the link that scores this session's table from a phone.

    It stays the same while it works, and lapses half an hour after the session ends.
    """
    return table_links.issue(tx, session_id, renew=renew)


@routes.get("/curtain", Action.READ)
def show_curtain(tx: Transaction) -> CurtainCard:
    """Say whether results are hidden until the prizes. A scorer's or admin's token sees them."""
    return curtain.show(tx)


@routes.put(
    "/curtain",
    Action.HIDE_STANDINGS,
    body=CurtainBody,
    examples={"Before the prizes": {"hidden": True}},
)
def edit_curtain(tx: Transaction, hidden: bool) -> CurtainCard:
    """Hide the results of tonight, or of the tournament that it ends, or show them."""
    return curtain.edit(tx, hidden=hidden)


@routes.post(
    "/curtain/reveal",
    Action.HIDE_STANDINGS,
    query=RevealQuery,
    refuses=["no_podium", "invalid_scope"],
)
def reveal_place(
    tx: Transaction, tournament: int | None = None, tonight: bool = False
) -> CurtainCard:
    """Show the podium's next place, from the third up. With the first, the standings come back."""
    return curtain.reveal(tx, tournament, tonight=tonight)


@timer_routes.get("/timer", Action.READ)
def show_timer(tx: Transaction) -> TimerCard:
    """Show tonight's clock."""
    return timer.show(tx)


@timer_routes.post(
    "/timer/start",
    Action.KEEP_TIME,
    body=MinutesBody,
    examples={"A rotation": {"minutes": 45}},
    refuses=["invalid_setting"],
)
def start_timer(tx: Transaction, minutes: int) -> TimerCard:
    """Start the clock afresh."""
    return timer.start(tx, minutes)


@timer_routes.post(
    "/timer/add",
    Action.KEEP_TIME,
    body=MinutesBody,
    examples={"A little longer": {"minutes": 5}},
    refuses=["invalid_setting", "no_timer"],
)
def add_to_timer(tx: Transaction, minutes: int) -> TimerCard:
    """Add minutes to the clock."""
    return timer.add(tx, minutes)


@timer_routes.post("/timer/pause", Action.KEEP_TIME, refuses=["no_timer"])
def pause_timer(tx: Transaction) -> TimerCard:
    """Pause the clock."""
    return timer.pause(tx)


@timer_routes.post("/timer/resume", Action.KEEP_TIME, refuses=["no_timer"])
def resume_timer(tx: Transaction) -> TimerCard:
    """Let a paused clock run on."""
    return timer.resume(tx)


@timer_routes.post("/timer/stop", Action.KEEP_TIME)
def stop_timer(tx: Transaction) -> TimerCard:
    """Take the clock away."""
    return timer.stop(tx)
