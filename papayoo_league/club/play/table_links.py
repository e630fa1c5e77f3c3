"""Table links: whoever holds one can score that table, and nothing else, without an account."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, live
from papayoo_league.club.play.permissions import GRACE
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound
from papayoo_league.i18n import N_, _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Session, TableKey
from papayoo_league.storage.transaction import Transaction

PATH = "/table"


class Lapsed(NotFound):
    title = N_("This link no longer works")


class Replaced(Lapsed):
    """Revoked, or never issued. Unlike a link whose session ended, it cannot come back."""


@dataclass(frozen=True)
class TableLink:
    session_id: Annotated[int, "The session that it scores"]
    key: str

    @property
    def path(self) -> Annotated[str, "What to add to the site's address. It is a secret"]:
        """Below the site's address. Servers log a request's path, so the key is in its query."""
        return f"{PATH}?key={self.key}"


def issue(tx: Transaction, session_id: int, *, renew: bool = False) -> TableLink:
    """The session's link, which stays the same while it works. `renew` stops the old one."""
    session = changes.get_for(tx, session_id, Action.ISSUE_LINK)
    changes.check_unfinished(session)
    key = tx.get(TableKey, session.id)
    if key is None:
        key = TableKey(session_id=session.id)
    elif _works(tx, key, session):
        if not renew:
            return TableLink(session.id, key.secret)
        history.log(tx, "link_renewed", None, {}, session_id=session.id)
    key.secret, key.issued_at = new_secret(session.id), tx.now
    tx.add(key)
    return TableLink(session.id, key.secret)


def new_secret(session_id: int) -> str:
    return f"{session_id}.{secrets.token_urlsafe(16)}"


def issue_all(tx: Transaction, sheets: Iterable[ScoreSheet]) -> list[TableLink]:
    """The links of those of these sessions that are still to be scored."""
    return [issue(tx, sheet.id) for sheet in sheets if sheet.unfinished]


def session_of(tx: Transaction, typed: str) -> Session:
    """The session that a link's key scores."""
    session, works = find(tx, typed)
    if not works:
        raise Lapsed(
            "link_lapsed",
            _("A table's link stops working soon after its session ends."),
            hints=[_("Ask the organiser for this table's QR code.")],
        )
    return session


def find(tx: Transaction, typed: str) -> tuple[Session, bool]:
    """A key's session, and whether the link still works. One that was revoked is refused."""
    key = issued(tx, typed)
    return key.session, _works(tx, key, key.session)


def issued(tx: Transaction, typed: str) -> TableKey:
    """The key that was typed, even if its session is long over."""
    is_a_key = re.fullmatch(r"[\w.-]{1,60}", typed, re.ASCII)
    whole = joinedload(TableKey.session).options(*Session.at_once())
    query = select(TableKey).filter_by(secret=typed).options(whole)
    key = tx.scalars(query).unique().first() if is_a_key else None
    if key is None:
        raise Replaced(
            "link_lapsed",
            _("This link was replaced, or the tables were drawn again."),
            hints=[_("Ask the organiser for this table's QR code.")],
        )
    return key


def _works(tx: Transaction, key: TableKey, session: Session) -> bool:
    # Not `touched_at`: a correction three weeks later must not bring the link back.
    played = [one.recorded_at for one in session.lines if one.recorded_at]
    if session.status not in UNFINISHED:
        return session.status != Status.VOID and any(tx.now - at < GRACE for at in played)
    if session.status == Status.PLANNED or session.date >= tx.tonight:
        return True
    return tx.now - max([key.issued_at, *played]) < live.LIVE_FOR
