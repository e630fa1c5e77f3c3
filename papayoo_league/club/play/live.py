"""The sessions being played now, and picking one when the user did not say which."""

import datetime as dt
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, select

from papayoo_league.club.play import score_sheets
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Player, Session
from papayoo_league.storage.transaction import Transaction

LIVE_FOR = dt.timedelta(hours=8)


def touched(tx: Transaction) -> list[Session]:
    """The sessions touched in the last 8 hours, finished or not, the latest first."""
    return _latest_first(tx, _recent(tx) & (Session.status != Status.VOID))


def sessions(tx: Transaction, date: dt.date | None = None) -> list[Session]:
    """The live sessions, the latest first. A table drawn ahead is live on its day."""
    drawn_for_tonight = (Session.date == tx.tonight) & (Session.status == Status.PLANNED)
    found = _latest_first(tx, (_recent(tx) & Session.status.in_(UNFINISHED)) | drawn_for_tonight)
    return [session for session in found if date in (None, session.date)]


def sheets(tx: Transaction) -> list[ScoreSheet]:
    return score_sheets.of_all(tx, sorted(sessions(tx), key=lambda session: session.id))


def none_live() -> Conflict:
    return Conflict(
        "no_live_session", _("No session is being played. Name the players, or say which session.")
    )


def only_one(candidates: Sequence[Session]) -> Session:
    if not candidates:
        raise none_live()
    if len(candidates) > 1:
        ordered = sorted(candidates, key=lambda session: session.id)
        raise Conflict(
            "ambiguous_session",
            _("Several sessions are being played. Name the players, or say which session."),
            sessions=[session.id for session in ordered],
            hints=[in_words(session) for session in ordered],
        )
    return candidates[0]


def sessions_of(tx: Transaction, players: Collection[Player | None]) -> list[Session]:
    """The live sessions that seat all of these players or, if none does, every live session."""
    playing = sessions(tx)
    return [session for session in playing if set(players) <= set(session.at_table)] or playing


def being_played(tx: Transaction, players: Collection[Player | None] = ()) -> int:
    """The id of their only live session, or with none, of the only one that has just ended."""
    return only_one(sessions_of(tx, players) or touched(tx)).id


def just_touched(tx: Transaction) -> int:
    """The id of the only session touched in the last 8 hours, finished or not."""
    return only_one(touched(tx)).id


def latest(tx: Transaction) -> int:
    """The id of the only live session, or with none, of the one that was touched last."""
    return only_one(sessions(tx) or touched(tx)[:1]).id


def in_words(session: Session) -> str:
    own = _("Session {id}: {names}").format(id=session.id, names=", ".join(session.names))
    return with_table(session.table_number, own)


def with_table(number: int | None, words: str) -> str:
    """People know a table by its number, so that comes first."""
    return f"{_('Table {number}').format(number=number)} · {words}" if number else words


def _recent(tx: Transaction) -> ColumnElement[bool]:
    return Session.touched_at > tx.now - LIVE_FOR


def _latest_first(tx: Transaction, which: ColumnElement[bool]) -> list[Session]:
    found = tx.scalars(select(Session).where(which).options(*Session.with_seats()))
    return sorted(found, key=lambda s: (s.touched_at or tx.now, s.id), reverse=True)
