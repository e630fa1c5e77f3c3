"""Who is calling, by their token, and whether the access policy lets them in."""

from flask import request

from papayoo_league.club.access import policy, tokens
from papayoo_league.club.access.policy import ANYONE, Action
from papayoo_league.club.access.tokens import Holder
from papayoo_league.http.refusals import Unauthorised
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.revision import Revision
from papayoo_league.storage.transaction import Transaction


def admit(action: Action, revision: Revision) -> Holder | None:
    """The caller's token, if any. A bad one is refused even where none is needed."""
    secret = _secret()
    if secret is not None:
        with site().limits.trying_secret():
            token = _known(site().bearer(secret, revision))
        return _allowed(token, action)
    if not policy.allows(ANYONE, action, policy.at_the_door(private=revision.private)):
        raise Unauthorised(
            "token_needed", _("This needs a token, sent as “Authorization: Bearer TOKEN”.")
        )
    return None


def admit_to_write(tx: Transaction, action: Action) -> None:
    """Checked again under the lock, since the token may have been revoked during the wait."""
    token = _allowed(_known(tokens.bearer(tx, _secret() or "")), action)
    tx.actor, tx.role = token.name, token.role


def _secret() -> str | None:
    # Other schemes are not ours: a proxy may have its own password.
    scheme, _space, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _known(token: Holder | None) -> Holder:
    if token is None:
        raise Unauthorised("invalid_token", _("This token is unknown, or was revoked."))
    return token


def _allowed(token: Holder, action: Action) -> Holder:
    policy.check(token.role, action, policy.at_the_door(private=True))
    return token
