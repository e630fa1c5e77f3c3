"""The room's clock. It only advises: nothing is refused or ended when its time is up."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import delete

from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules import limits
from papayoo_league.storage.models import Timer
from papayoo_league.storage.transaction import Transaction

MAX_MINUTES = 600


@dataclass(frozen=True)
class TimerCard:
    """A running clock has `ends_at`, and a paused one the seconds that are left."""

    ends_at: Annotated[dt.datetime | None, "Null while no clock runs. It may be past"] = None
    paused_seconds: Annotated[int | None, "What is left of a paused clock"] = None

    @property
    def is_set(self) -> bool:
        return self != TimerCard()


def show(tx: Transaction) -> TimerCard:
    timer = tx.get(Timer, tx.tonight)
    if timer is None:
        return TimerCard()
    if timer.paused_at:
        return TimerCard(
            paused_seconds=max(0, round((timer.ends_at - timer.paused_at).total_seconds()))
        )
    return TimerCard(tx.local(timer.ends_at))


def start(tx: Transaction, minutes: int) -> TimerCard:
    length = _minutes(minutes)
    stop(tx)
    tx.add(Timer(night=tx.tonight, ends_at=tx.now + length))
    return show(tx)


def pause(tx: Transaction) -> TimerCard:
    timer = _get(tx)
    if timer.paused_at is None and tx.now < timer.ends_at:
        timer.paused_at = tx.now
    return show(tx)


def resume(tx: Transaction) -> TimerCard:
    timer = _get(tx)
    timer.ends_at += tx.now - (timer.paused_at or tx.now)
    timer.paused_at = None
    return show(tx)


def add(tx: Transaction, minutes: int) -> TimerCard:
    """Once the time is up, the minutes count from now."""
    timer = _get(tx)
    timer.ends_at = max(timer.ends_at, timer.paused_at or tx.now) + _minutes(minutes)
    return show(tx)


def stop(tx: Transaction) -> TimerCard:
    tx.execute(delete(Timer))
    return TimerCard()


def clear_if_over(tx: Transaction) -> None:
    """New tables must not be told that their time is up."""
    tx.execute(delete(Timer).where(Timer.paused_at.is_(None), Timer.ends_at <= tx.now))


def _minutes(minutes: int) -> dt.timedelta:
    limits.check_range(_("The number of minutes"), minutes, 1, MAX_MINUTES)
    return dt.timedelta(minutes=minutes)


def _get(tx: Transaction) -> Timer:
    if timer := tx.get(Timer, tx.tonight):
        return timer
    raise Conflict("no_timer", _("No clock is running."))
