"""A game's sessions. When someone leaves or joins, one session ends and its sequel plays on."""

from sqlalchemy import select

from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction


def earlier(tx: Transaction, session: Session) -> Session | None:
    return tx.get(Session, session.continues_id) if session.continues_id else None


def sequel(tx: Transaction, session: Session) -> Session | None:
    """The session that took over from this one, unless that was voided or taken back."""
    continued = select(Session).filter_by(continues_id=session.id)
    return tx.scalar(continued.where(Session.status != Status.VOID).order_by(Session.id.desc()))


def parts(tx: Transaction, session: Session) -> list[Session]:
    """All the sessions of this one's game, void ones too, in played order."""
    while before := earlier(tx, session):
        session = before
    found = [session]
    for part in found:
        found += tx.scalars(select(Session).filter_by(continues_id=part.id)).all()
    return sorted(found, key=lambda part: part.id)


def has_begun(session: Session) -> bool:
    """Whether anything was played in the game, in this session or before it."""
    return bool(session.progress.dealt or session.continues_id)


def split_ids(tx: Transaction) -> dict[int, int]:
    """For each session of a split game, the game's id, which is that of its first session."""
    sequels = select(Session.id, Session.continues_id).where(Session.continues_id > 0)
    game_of: dict[int, int] = {}
    for part, before in sorted(tx.connection().execute(sequels)):
        assert before is not None
        game_of[part] = game_of.setdefault(before, before)
    return game_of
