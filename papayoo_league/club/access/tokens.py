"""Tokens: random secrets that are shown once, and open the API until they are revoked."""

import datetime as dt
import hashlib
import secrets
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from sqlalchemy import bindparam, select

from papayoo_league.club import history
from papayoo_league.club.access.policy import Role
from papayoo_league.club.history import State
from papayoo_league.errors import Conflict, NotFound
from papayoo_league.i18n import _, listing
from papayoo_league.rules import limits
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage.models import Token
from papayoo_league.storage.transaction import Transaction

# It tells whoever finds a token what it is, and keeps one from starting with a hyphen.
PREFIX = "papayoo_"


@dataclass(frozen=True)
class TokenCard:
    id: Annotated[int, "The token"]
    name: Annotated[str, "Who or what holds it. The history shows this"]
    role: Annotated[Role, "What it allows"]
    created_at: Annotated[dt.datetime, "When it was created"]
    revoked_at: Annotated[dt.datetime | None, "Null while it works"]


@dataclass(frozen=True)
class NewToken(TokenCard):
    token: Annotated[str, "The secret. It is shown this once"]


class Holder(NamedTuple):
    """Whom a token lets in."""

    id: int
    name: str
    role: Role


def create(tx: Transaction, name: str, role: str) -> NewToken:
    name = clean_name(name)
    if in_use(tx, name):
        raise Conflict(
            "name_taken",
            _("There is already a token {name}. Revoke it, or choose another name.").format(
                name=name
            ),
        )
    secret = PREFIX + secrets.token_urlsafe(32)
    token = Token(
        name=name, role=limits.one_of(Role, role), digest=digest(secret), created_at=tx.now
    )
    tx.add(token)
    tx.flush()
    history.log(tx, "token_created", None, _state(token))
    return NewToken(**vars(_card(tx, token)), token=secret)


def search(tx: Transaction) -> list[TokenCard]:
    """Every token, revoked ones too, the oldest first."""
    return [_card(tx, token) for token in tx.scalars(select(Token).order_by(Token.id))]


def in_use(tx: Transaction, name: str) -> TokenCard | None:
    """The token of that name that is not revoked."""
    named = _named(tx, clean_name(name))
    return next((_card(tx, token) for token in named if token.revoked_at is None), None)


def revoke(tx: Transaction, ref: int | str) -> TokenCard:
    """By id, or by name. A name that was used again means its latest token."""
    token = _get(tx, ref)
    if token.revoked_at is None:
        token.revoked_at, tx.worth_a_copy = tx.now, True
        history.log(tx, "token_revoked", _state(token), None)
    return _card(tx, token)


_IN_USE = select(Token.id, Token.name, Token.role).filter_by(
    digest=bindparam("digest"), revoked_at=None
)


def bearer(tx: Transaction, secret: str) -> Holder | None:
    """The token with this secret, unless it is unknown or revoked."""
    token = tx.connection().execute(_IN_USE, {"digest": digest(secret)}).first()
    return Holder(token.id, token.name, Role(token.role)) if token else None


def digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _get(tx: Transaction, ref: int | str) -> Token:
    if isinstance(ref, str):
        ref = clean_name(ref)
        if named := _named(tx, ref):
            return max(named, key=lambda token: (token.revoked_at is None, token.id))
    token = tx.by_id(Token, int(ref)) if str(ref).isdecimal() else None
    if token is None:
        names = [card.name for card in search(tx) if card.revoked_at is None]
        hints = [_("The tokens in use are {names}.").format(names=listing(names))] if names else []
        raise NotFound("not_found", _("There is no token {name}.").format(name=ref), hints=hints)
    return token


def _named(tx: Transaction, name: str) -> list[Token]:
    return [token for token in tx.scalars(select(Token)) if name_key(token.name) == name_key(name)]


def _state(token: Token) -> State:
    return {"token_id": token.id, "name": token.name, "role": token.role}


def _card(tx: Transaction, token: Token) -> TokenCard:
    revoked_at = token.revoked_at and tx.local(token.revoked_at)
    return TokenCard(token.id, token.name, Role(token.role), tx.local(token.created_at), revoked_at)
