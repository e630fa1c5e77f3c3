"""Whether two databases are copies of one club."""

from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import select, update

from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage.models import Club, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync.records import Kind


@dataclass(frozen=True)
class Identity:
    """A `blank` club never had a player, a session, a league or a tournament."""

    club: Annotated[str, "The same in every copy of one club"]
    blank: Annotated[bool, "It never held anything, and can become any club's copy"]
    revision: Annotated[str, "It changes with every write"]


def of(tx: Transaction) -> Identity:
    return Identity(tx.club.uid, _is_blank(tx), str(tx.club.revision))


def _is_blank(tx: Transaction) -> bool:
    return not tx.scalar(select(Stamps.uid).where(Stamps.kind != Kind.CLUB).limit(1))


def check_same_club(tx: Transaction, source: Transaction, name: str) -> bool:
    """Returns True for a blank club, which now becomes a copy of the other."""
    if tx.club.uid == source.club.uid:
        return False
    if _is_blank(tx) and not _is_blank(source) and tx.club.name in (None, source.club.name):
        tx.execute(update(Club).values(uid=source.club.uid))
        tx.note(_("This club was empty. It is now a copy of the other."))
        return True
    sentence = _("{file} is another club's, so it cannot be merged with this one.")
    called = _("It is called “{name}”.").format(name=printable(source.club.name or ""))
    advice = _("To make a second copy of this club, restore its backup on the other computer.")
    hints = [called, advice] if source.club.name else [advice]
    raise Conflict("other_club", sentence.format(file=name), hints=hints)
