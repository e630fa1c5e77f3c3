"""Sign-ins: a browser acts for a token, until it signs out or the token is revoked."""

import datetime as dt
import secrets
from dataclasses import dataclass

from sqlalchemy import delete, select

from papayoo_league.club.access import tokens
from papayoo_league.club.access.policy import Role
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key
from papayoo_league.storage.models.access import Token
from papayoo_league.storage.models.pages import SignIn
from papayoo_league.storage.transaction import Transaction

LASTS = dt.timedelta(days=30)
INVITATION_LASTS = dt.timedelta(minutes=5)
LAPTOP_TOKEN = "serve --open"


@dataclass(frozen=True)
class Visitor:
    """`name` and `role` are the token's."""

    name: str
    role: Role
    until: dt.datetime


def start(tx: Transaction, token: str) -> str:
    """Sign in with a token. Returns a secret for the browser to keep instead of it."""
    card = tokens.bearer(tx, token.strip())
    if card is None:
        raise Refusal("invalid_token", _("This token is unknown, or was revoked."))
    return _add(tx, card.id, one_time=False)


def invite(tx: Transaction) -> str:
    """A secret that signs one browser in as an admin, by a token whose own secret nobody has."""
    theirs = [t for t in tokens.search(tx) if name_key(t.name) == name_key(LAPTOP_TOKEN)]
    token = next((one for one in theirs if one.revoked_at is None), None)
    return _add(tx, (token or tokens.create(tx, LAPTOP_TOKEN, Role.ADMIN)).id, one_time=True)


def accept(tx: Transaction, invitation: str) -> str:
    """Use an invitation up. Returns a secret for the browser to keep."""
    found = _find(tx, invitation, one_time=True)
    if found is None:
        raise Refusal(
            "invitation_used",
            _("This link was already used, or is too old. Run serve --open again for a new one."),
        )
    end(tx, invitation)
    return _add(tx, found[1].id, one_time=False)


def visitor(tx: Transaction, secret: str) -> Visitor | None:
    found = _find(tx, secret, one_time=False)
    return Visitor(found[1].name, Role(found[1].role), found[0].expires_at) if found else None


def end(tx: Transaction, secret: str) -> None:
    tx.execute(delete(SignIn).filter_by(digest=tokens.digest(secret)))


def _find(tx: Transaction, secret: str, *, one_time: bool) -> tuple[SignIn, Token] | None:
    query = select(SignIn, Token).join(Token).where(SignIn.digest == tokens.digest(secret))
    query = query.where(
        SignIn.one_time == one_time, Token.revoked_at.is_(None), SignIn.expires_at > tx.now
    )
    found = tx.execute(query).first()
    return (found[0], found[1]) if found else None


def _add(tx: Transaction, token_id: int, *, one_time: bool) -> str:
    tx.execute(delete(SignIn).where(SignIn.expires_at <= tx.now))
    secret, until = secrets.token_urlsafe(32), tx.now + (INVITATION_LASTS if one_time else LASTS)
    digest = tokens.digest(secret)
    tx.add(SignIn(digest=digest, token_id=token_id, one_time=one_time, expires_at=until))
    return secret
