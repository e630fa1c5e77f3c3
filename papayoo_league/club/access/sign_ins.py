"""Sign-ins, by which a browser acts for a token, and the one-time links that give them."""

import datetime as dt
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from typing import Annotated

from sqlalchemy import delete, select

from papayoo_league.club import history
from papayoo_league.club.access import tokens
from papayoo_league.club.access.policy import LAPTOP_TOKEN, Role
from papayoo_league.club.access.tokens import Holder
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import MAX_NAME_LENGTH
from papayoo_league.storage.models import SignIn, Token
from papayoo_league.storage.transaction import Transaction

LASTS = dt.timedelta(days=30)
INVITATION_LASTS = dt.timedelta(minutes=5)

_HALF = 32

_VOLUNTEERS_LINK_LASTS = dt.timedelta(days=7)


@dataclass(frozen=True)
class Visitor:
    """`name` and `role` are the token's."""

    token_id: int
    name: str
    role: Role
    until: dt.datetime


def start(tx: Transaction, token: str) -> str:
    """Sign in with a token. Returns a secret for the browser to keep instead of it."""
    return add(tx, holder(tx, token).id)


def holder(tx: Transaction, token: str) -> Holder:
    """Whom a token would sign in."""
    card = tokens.bearer(tx, token.strip())
    if card is None:
        raise Refusal("invalid_token", _("This token is unknown, or was revoked."))
    return card


def invite(tx: Transaction) -> str:
    """A secret that signs one browser in as an admin, by a token whose own secret nobody has."""
    return add(tx, _laptop_token(tx), INVITATION_LASTS, one_time=True)


def start_as_owner(tx: Transaction) -> str:
    """Sign in whoever has just set the club up, as `serve --open` would."""
    return add(tx, _laptop_token(tx))


def invited(tx: Transaction, invitation: str) -> Visitor:
    """Whom an invitation would sign in. It stays unused."""
    found = _find(tx, invitation, one_time=True)
    if found is None:
        raise Refusal(
            "invitation_used",
            _("This link was already used, or is too old."),
            hints=[_("Ask the organiser for a new one.")],
        )
    return found


def accept(tx: Transaction, invitation: str) -> str:
    """Use an invitation up. Returns a secret for the browser to keep."""
    token_id = invited(tx, invitation).token_id
    end(tx, invitation)
    return add(tx, token_id)


def visitor(tx: Transaction, secret: str) -> Visitor | None:
    return _find(tx, secret, one_time=False)


def end(tx: Transaction, secret: str) -> None:
    tx.execute(delete(SignIn).filter_by(digest=tokens.digest(secret)))


def add(
    tx: Transaction, token_id: int, lasts: dt.timedelta = LASTS, *, one_time: bool = False
) -> str:
    """Store a sign-in, or an invitation, and return its secret."""
    tx.execute(delete(SignIn).where(SignIn.expires_at <= tx.now))
    secret = secrets.token_urlsafe(32)
    digest = tokens.digest(secret)
    tx.add(SignIn(digest=digest, token_id=token_id, one_time=one_time, expires_at=tx.now + lasts))
    return secret


def challenge(invitation: str) -> tuple[str, str]:
    """A question and its answer, which only a server of the club that has this invitation knows.

    They are the two halves of its digest, so neither lets anyone in.
    """
    digest = tokens.digest(invitation)
    return digest[:_HALF], digest[_HALF:]


def answer(tx: Transaction, question: str) -> str | None:
    """The answer to a `challenge`."""
    digests = tx.scalars(select(SignIn.digest).where(SignIn.one_time))
    return next((digest[_HALF:] for digest in digests if digest[:_HALF] == question), None)


@contextmanager
def keeping(tx: Transaction, secret: str) -> Iterator[None]:
    """Restore a backup within the block. This browser stays signed in, with its token."""
    signed_in = tx.get_one(SignIn, tokens.digest(secret))
    until, held = signed_in.expires_at, tx.get_one(Token, signed_in.token_id)
    name, role, digest, created_at = held.name, held.role, held.digest, held.created_at
    # The restore reuses ids, so the rows read so far must not stand for the ones that it brings.
    tx.expunge(signed_in)
    tx.expunge(held)
    yield
    token = tx.scalar(select(Token).filter_by(digest=digest))
    if token and token.revoked_at is None:
        token_id = token.id
    elif name == LAPTOP_TOKEN:
        token_id = _laptop_token(tx)
    else:
        token = token or Token(digest=digest, created_at=created_at)
        names = chain([name], (f"{name[: MAX_NAME_LENGTH - 6]} ({n})" for n in count(2)))
        token.name = next(free for free in names if not tokens.in_use(tx, free))
        token.role, token.revoked_at = role, None
        tx.add(token)
        tx.flush()
        token_id = token.id
    end(tx, secret)
    tx.add(
        SignIn(digest=tokens.digest(secret), token_id=token_id, one_time=False, expires_at=until)
    )


def _laptop_token(tx: Transaction) -> int:
    return (tokens.in_use(tx, LAPTOP_TOKEN) or tokens.create(tx, LAPTOP_TOKEN, Role.ADMIN)).id


def _find(tx: Transaction, secret: str, *, one_time: bool) -> Visitor | None:
    query = select(Token.id, Token.name, Token.role, SignIn.expires_at).join(SignIn)
    query = query.where(SignIn.digest == tokens.digest(secret), SignIn.one_time == one_time)
    found = tx.execute(query.where(Token.revoked_at.is_(None), SignIn.expires_at > tx.now)).first()
    return Visitor(found.id, found.name, Role(found.role), found.expires_at) if found else None


@dataclass(frozen=True)
class Invitation:
    """`path` goes after the site's address, and holds the secret."""

    token_id: Annotated[int, "The token that it acts for. Revoking that ends it"]
    name: Annotated[str, "Who is invited"]
    role: Annotated[Role, "What they may do"]
    path: Annotated[str, "Goes after the site's address. It is shown this once"]
    expires_at: Annotated[dt.datetime, "When it lapses, if it is not used"]


def invite_volunteer(tx: Transaction, name: str, role: str) -> Invitation:
    """Invite someone, by a token whose own secret nobody has.

    If that name has that role already, this is a new link for it, and replaces any unused one.
    """
    token = tokens.in_use(tx, name)
    if token and token.role == role:
        tx.execute(delete(SignIn).filter_by(token_id=token.id, one_time=True))
    else:
        token = tokens.create(tx, name, role)
    history.log(tx, "token_invited", None, {"token_id": token.id, "name": token.name})
    key = add(tx, token.id, _VOLUNTEERS_LINK_LASTS, one_time=True)
    until = tx.local(tx.now + _VOLUNTEERS_LINK_LASTS)
    return Invitation(token.id, token.name, token.role, f"/invitation?key={key}", until)


def unused_invitations(tx: Transaction) -> dict[int, dt.date]:
    """The last day of each token's link that is still waiting to be used."""
    waiting = tx.scalars(select(SignIn).where(SignIn.one_time, SignIn.expires_at > tx.now))
    return {link.token_id: link.expires_at.astimezone(tx.zone).date() for link in waiting}
