"""/timer."""

from papayoo_league.api.operations import Routes
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import timer
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.http.bodies.club import MinutesBody
from papayoo_league.storage.transaction import Transaction

routes = Routes("Timer", "The room's clock, which only advises")


@routes.get("/timer", Action.READ)
def show_timer(tx: Transaction) -> TimerCard:
    """Show tonight's clock."""
    return timer.show(tx)


@routes.post(
    "/timer/start",
    Action.KEEP_TIME,
    body=MinutesBody,
    examples={"A rotation": {"minutes": 45}},
    refuses=["invalid_setting"],
)
def start_timer(tx: Transaction, minutes: int) -> TimerCard:
    """Start the clock afresh."""
    return timer.start(tx, minutes)


@routes.post(
    "/timer/add",
    Action.KEEP_TIME,
    body=MinutesBody,
    examples={"A little longer": {"minutes": 5}},
    refuses=["invalid_setting", "no_timer"],
)
def add_to_timer(tx: Transaction, minutes: int) -> TimerCard:
    """Add minutes to the clock."""
    return timer.add(tx, minutes)


@routes.post("/timer/pause", Action.KEEP_TIME, refuses=["no_timer"])
def pause_timer(tx: Transaction) -> TimerCard:
    """Pause the clock."""
    return timer.pause(tx)


@routes.post("/timer/resume", Action.KEEP_TIME, refuses=["no_timer"])
def resume_timer(tx: Transaction) -> TimerCard:
    """Let a paused clock run on."""
    return timer.resume(tx)


@routes.post("/timer/stop", Action.KEEP_TIME)
def stop_timer(tx: Transaction) -> TimerCard:
    """Take the clock away."""
    return timer.stop(tx)
