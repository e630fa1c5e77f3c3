"""Invitations: one-time links that sign a volunteer in, so that nobody types a token."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import delete, select

from papayoo_league.club import history
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.access.policy import Role
from papayoo_league.storage.models.pages import SignIn
from papayoo_league.storage.transaction import Transaction

LASTS = dt.timedelta(days=7)


@dataclass(frozen=True)
class Invitation:
    """`path` goes after the site's address, and holds the secret."""

    token_id: Annotated[int, "The token that it acts for. Revoking that ends it"]
    name: Annotated[str, "Who is invited"]
    role: Annotated[Role, "What they may do"]
    path: Annotated[str, "Goes after the site's address. It is shown this once"]
    expires_at: Annotated[dt.datetime, "When it lapses, if it is not used"]


def create(tx: Transaction, name: str, role: str) -> Invitation:
    """Invite someone, by a token whose own secret nobody has.

    If that name has that role already, this is a new link for it, and replaces any unused one.
    """
    token = tokens.in_use(tx, name)
    if token and token.role == role:
        tx.execute(delete(SignIn).filter_by(token_id=token.id, one_time=True))
    else:
        token = tokens.create(tx, name, role)
    history.log(tx, "token_invited", None, {"token_id": token.id, "name": token.name})
    key = sign_ins.add(tx, token.id, LASTS, one_time=True)
    until = tx.local(tx.now + LASTS)
    return Invitation(token.id, token.name, token.role, f"/invitation?key={key}", until)


def unused(tx: Transaction) -> dict[int, dt.date]:
    """The last day of each token's link that is still waiting to be used."""
    waiting = tx.scalars(select(SignIn).where(SignIn.one_time, SignIn.expires_at > tx.now))
    return {link.token_id: link.expires_at.astimezone(tx.zone).date() for link in waiting}
