"""Table links: whoever holds one can score that table, and nothing else, without an account."""

import datetime as dt
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.play import changes, live, rounds, seatings
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound
from papayoo_league.i18n import N_, _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import HistoryEntry, Rotation, Seat, Session
from papayoo_league.storage.models.pages import TableKey
from papayoo_league.storage.transaction import Transaction

# Long enough to read the result, and to take back a slip in the last round.
GRACE = dt.timedelta(minutes=30)
PATH = "/table"


class Lapsed(NotFound):
    title = N_("This link no longer works")


@dataclass(frozen=True)
class TableLink:
    session_id: int
    key: str

    @property
    def path(self) -> str:
        """Below the site's address. Servers log a request's path, so the key is in its query."""
        return f"{PATH}?key={self.key}"


def issue(tx: Transaction, session_id: int, *, renew: bool = False) -> TableLink:
    """The session's link, which stays the same while it works. `renew` stops the old one."""
    session = changes.get(tx, session_id)
    changes.check_unfinished(session)
    keys = _keys_leading_to(tx, session)
    working = [key for key in keys if _works(tx, key, session)]
    if working and not renew:
        return _link(working[0], session)
    for key in keys:
        tx.delete(key)
    tx.flush()
    key = TableKey(session_id=session.id, secret=secrets.token_urlsafe(16), issued_at=tx.now)
    tx.add(key)
    if working:
        history.log(tx, "link_renewed", None, {}, session_id=session.id)
    return _link(key, session)


def issue_all(tx: Transaction, sheets: Iterable[ScoreSheet]) -> list[TableLink]:
    """The links of those of these sessions that are still to be scored."""
    return [issue(tx, sheet.id) for sheet in sheets if sheet.unfinished]


def at_table(tx: Transaction, table: int, *, renew: bool = False) -> TableLink:
    """The link of that table of the latest seating."""
    return issue(tx, seatings.session_at(tx, table).id, renew=renew)


def session_of(tx: Transaction, typed: str) -> Session:
    """The session that a link's key scores. If someone left or joined, the one that played on."""
    match = re.fullmatch(r"([0-9]{1,10})\.([\w-]{1,40})", typed, re.ASCII)
    key = tx.by_id(TableKey, int(match[1])) if match else None
    if match and key and secrets.compare_digest(key.secret, match[2]):
        session = changes.get(tx, key.session_id)
        while sequel := _sequel(tx, session):
            session = sequel
        if _works(tx, key, session):
            return session
    raise Lapsed(
        "link_lapsed",
        _("A table's link stops working soon after its session ends, or when it is replaced."),
        hints=[_("Ask the organiser for this table's QR code.")],
    )


def may_undo(tx: Transaction, session: Session) -> bool:
    """A table may take back the round that it has just entered, if nothing rests on it yet."""
    return (
        rounds.played_within(tx, session, GRACE)
        and _latest_change(tx, session) == "round_recorded"
        and not _has_moved_on(tx, session)
    )


def _latest_change(tx: Transaction, session: Session) -> str | None:
    actions = select(HistoryEntry.action).filter_by(session_id=session.id)
    to_the_sheet = actions.where(HistoryEntry.action != "link_renewed")
    return tx.scalar(to_the_sheet.order_by(HistoryEntry.id.desc()).limit(1))


def _has_moved_on(tx: Transaction, session: Session) -> bool:
    """Whether, since the last round, its tournament went on or a player was seated anew."""
    rotation = session.rotation
    if rotation and rotation.tournament and session.status not in UNFINISHED:
        later = select(Rotation.id).filter_by(tournament_id=rotation.tournament_id)
        if rotation.tournament.finished or tx.scalar(later.where(Rotation.id > rotation.id)):
            return True
    anew = (
        select(Session.id)
        .join(Seat)
        .where(
            Seat.player_id.in_([seat.player_id for seat in session.seats]),
            Session.id > session.id,
            Session.started_at >= session.rounds[-1].recorded_at,
            Session.date <= tx.tonight,
            Session.status != Status.VOID,
        )
    )
    return tx.scalar(anew.limit(1)) is not None


def _works(tx: Transaction, key: TableKey, session: Session) -> bool:
    # Not `touched_at`: a correction three weeks later must not bring the link back.
    played = [one.recorded_at for one in session.rounds if one.recorded_at]
    if session.status not in UNFINISHED:
        return session.status != Status.VOID and any(tx.now - at < GRACE for at in played)
    if session.status == Status.PLANNED or session.date >= tx.tonight:
        return True
    return tx.now - max([key.issued_at, *played]) < live.LIVE_FOR


def _sequel(tx: Transaction, session: Session) -> Session | None:
    if session.status in UNFINISHED:
        return None
    continued = select(Session).filter_by(continues_id=session.id)
    return tx.scalar(continued.where(Session.status != Status.VOID).order_by(Session.id.desc()))


def _keys_leading_to(tx: Transaction, session: Session) -> list[TableKey]:
    ids = [session.id]
    while session.continues_id:
        session = changes.get(tx, session.continues_id)
        ids += [session.id] if _sequel(tx, session) else []
    return [key for one in ids if (key := tx.get(TableKey, one))]


def _link(key: TableKey, session: Session) -> TableLink:
    return TableLink(session.id, f"{key.session_id}.{key.secret}")
