"""What a restore does not take back: whoever was shut out stays out, and anonymised names go."""

import datetime as dt
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import delete, select, update

from papayoo_league.club.competitions import curtain
from papayoo_league.club.play import table_links
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.models import HistoryEntry, Session, SignIn, TableKey, Token
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import anonymisings
from papayoo_league.sync.anonymisings import Known


@contextmanager
def keeping(tx: Transaction, former: Transaction) -> Iterator[None]:
    """Replace the club's records within the block. The stricter of that and `former` then holds."""
    known = Known.of(former)
    with ExitStack() as stack:
        for keep in (_settings, _revocations, _sign_outs, _table_links):
            stack.enter_context(keep(tx, former))
        yield
        tx.expire_all()
    if count := anonymisings.carry_over(tx, known, {}):
        sentence = ngettext(
            "{count} player who was anonymised since this backup stays so.",
            "{count} players who were anonymised since this backup stay so.",
            count,
        )
        tx.note(sentence.format(count=count))


@contextmanager
def _settings(tx: Transaction, former: Transaction) -> Iterator[None]:
    private, findable, folder = former.club.private, former.club.findable, former.club.backup_folder
    is_hidden, drawn = curtain.show(former).hidden, former.club.curtain
    yield
    if private and not tx.club.private:
        tx.club.private = True
        tx.note(_("The club stays private, though it was public in the backup."))
    tx.club.findable &= findable
    tx.club.backup_folder = folder  # It is on this computer, and the backup's may not be.
    if is_hidden and drawn:
        # The backup's tournaments may have other ids.
        tx.club.curtain = drawn | {"night": str(tx.tonight), "tournament_id": None, "revealed": 0}


@contextmanager
def _revocations(tx: Transaction, former: Transaction) -> Iterator[None]:
    revoked = select(Token.digest, Token.revoked_at).where(Token.revoked_at.is_not(None))
    revocations = former.execute(revoked).all()
    yield
    for digest, moment in revocations:
        tx.execute(
            update(Token).filter_by(digest=digest, revoked_at=None).values(revoked_at=moment)
        )


@contextmanager
def _sign_outs(tx: Transaction, former: Transaction) -> Iterator[None]:
    """A sign-in that the club no longer has, for a token that it does have, was ended."""
    tokens = set(former.scalars(select(Token.digest)))
    signed_in = set(former.scalars(select(SignIn.digest)))
    yield
    for digest, token in tx.execute(select(SignIn.digest, Token.digest).join(Token)).all():
        if token in tokens and digest not in signed_in:
            tx.execute(delete(SignIn).filter_by(digest=digest))


@contextmanager
def _table_links(tx: Transaction, former: Transaction) -> Iterator[None]:
    """Each table keeps its latest link."""
    # In another club's backup, or another copy's, the same id is another session.
    keyed = select(TableKey.__table__, Session.started_at).join(Session)
    current, renewals = former.execute(keyed).all(), _renewals(former)
    yield
    started = select(Session.id, Session.started_at).where(Session.started_at.is_not(None))
    restored = dict(tx.execute(started).all())
    keys = {key.session_id: key for key in tx.scalars(select(TableKey))}
    for session_id, key in keys.items():
        # Its successor may have gone with its session since, so it gets one of its own.
        if key.issued_at < renewals.get(session_id, key.issued_at):
            key.secret, key.issued_at = table_links.new_secret(session_id), renewals[session_id]
    for session_id, secret, issued_at, started_at in current:
        newer = session_id not in keys or issued_at >= keys[session_id].issued_at
        if newer and session_id in restored and restored[session_id] == started_at:
            tx.merge(TableKey(session_id=session_id, secret=secret, issued_at=issued_at))


def _renewals(tx: Transaction) -> dict[int | None, dt.datetime]:
    """When each session's link was last replaced."""
    renewed = select(HistoryEntry.session_id, HistoryEntry.at).filter_by(action="link_renewed")
    return dict(tx.execute(renewed.order_by(HistoryEntry.id)).all())
