"""The question on a date that no club would mean: a slip in its year, or a clock that is wrong."""

import datetime as dt

from sqlalchemy import select

from papayoo_league.i18n import _, day
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction

# Papayoo came out in 2010.
_FIRST_GAME = dt.date(2010, 1, 1)
# For a club with no session to compare with. A real date outside them is asked about once.
_LIKELY_YEARS = range(2024, 2036)
# A clock that is set right, or two laptops that disagree, go back by less than this.
_BACKWARDS = dt.timedelta(days=2)
_FORWARDS = dt.timedelta(days=5 * 365)


def confirm(tx: Transaction, typed: dt.date | None) -> None:
    """Before a session gets the `typed` date, or else tonight's."""
    if typed is None or typed == tx.tonight:
        _confirm_the_clock(tx)
    elif not _FIRST_GAME <= typed <= tx.tonight + dt.timedelta(days=366):
        sentence = _("The date is {date}, and today is {today}. Is its year right?")
        tx.answers.confirm(
            f"odd_date:{typed}", sentence.format(date=day(typed), today=day(tx.tonight))
        )
    elif typed > tx.tonight + dt.timedelta(days=1):
        tx.note(_("{date} is in the future.").format(date=day(typed)))


def _confirm_the_clock(tx: Transaction) -> None:
    started = select(Session.started_at).where(Session.started_at.is_not(None))
    last = tx.scalar(started.order_by(Session.id.desc()).limit(1))
    if -_BACKWARDS < tx.now - last < _FORWARDS if last else tx.now.year in _LIKELY_YEARS:
        return
    hints = [_("If that is wrong, set the clock before anything is recorded.")]
    if last:
        before = _("It said {date} when the last session was started.")
        hints.insert(0, before.format(date=day(tx.local(last).date())))
    detail = _("This computer's clock says that today is {date}.").format(date=day(tx.tonight))
    tx.answers.confirm("odd_clock", detail, hints=hints)
