"""Who is calling, and whether they may."""

from flask import request

from papayoo_league.api.operations import Access
from papayoo_league.club.access import roles, tokens
from papayoo_league.club.access.roles import Role
from papayoo_league.club.access.tokens import TokenCard
from papayoo_league.club.play import changes
from papayoo_league.http.refusals import Forbidden, Unauthorised
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.revision import Revision
from papayoo_league.storage.transaction import Transaction


def admit(access: Access, stamp: Revision) -> TokenCard | None:
    """The caller's token, if any. A bad one is refused even where none is needed."""
    secret = _secret()
    if secret is None:
        if access.role or stamp.private:
            raise Unauthorised(
                "token_needed", _("This needs a token, sent as “Authorization: Bearer TOKEN”.")
            )
        return None
    return _allowed(site().bearer(secret, stamp), access.role or Role.READER)


def admit_to_write(tx: Transaction, access: Access) -> TokenCard:
    """Checked again under the lock, since the token may have been revoked during the wait."""
    return _allowed(tokens.bearer(tx, _secret() or ""), access.role or Role.ADMIN)


def check_session_is_open(tx: Transaction, token: TokenCard, session_id: int) -> None:
    needed = roles.to_change(changes.get(tx, session_id).status)
    if not token.role.covers(needed):
        raise Forbidden(
            "forbidden",
            _("Session {id} is over, so only an admin's token can change it.").format(
                id=session_id
            ),
            role=token.role,
            needed=needed,
        )


def _secret() -> str | None:
    # Other schemes are not ours: a proxy may have its own password.
    scheme, _space, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _allowed(token: TokenCard | None, needed: Role) -> TokenCard:
    if token is None:
        raise Unauthorised("invalid_token", _("This token is unknown, or was revoked."))
    if not token.role.covers(needed):
        raise Forbidden(
            "forbidden",
            _("This needs a token with the role {needed}, not {role}.").format(
                needed=needed, role=token.role
            ),
            role=token.role,
            needed=needed,
        )
    return token
