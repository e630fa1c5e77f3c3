"""`timer` and its subcommands."""

import click

from papayoo_league.club.play import timer
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.i18n import N_
from papayoo_league.presentation import phrases

from .. import running
from ..framework import group, subcommand

timer_group = group(
    "timer",
    N_("Run the room's clock, on the projector, the desk and the phones. It only advises."),
    "timer start 45",
)
_minutes = click.argument("minutes", type=int)


def _view(card: TimerCard) -> list[str]:
    return [phrases.timer(card)]


def _change(step: str, *minutes: int) -> None:
    running.present(running.write(lambda tx: getattr(timer, step)(tx, *minutes)), _view)


@subcommand(timer_group, "show", N_("Say when the time is up."), "timer show")
def show() -> None:
    running.present(running.read(timer.show), _view)


@subcommand(timer_group, "start", N_("Start the clock afresh."), "timer start 45")
@_minutes
def start(minutes: int) -> None:
    _change("start", minutes)


@subcommand(timer_group, "add", N_("Add minutes to the clock."), "timer add 5")
@_minutes
def add(minutes: int) -> None:
    _change("add", minutes)


@subcommand(timer_group, "pause", N_("Pause the clock."), "timer pause")
def pause() -> None:
    _change("pause")


@subcommand(timer_group, "resume", N_("Let a paused clock run on."), "timer resume")
def resume() -> None:
    _change("resume")


@subcommand(timer_group, "stop", N_("Take the clock away."), "timer stop")
def stop() -> None:
    _change("stop")
