"""Who is asking, by their cookie, and whether a form really came from one of these pages."""

import hashlib
import hmac
from contextlib import nullcontext
from functools import lru_cache

from flask import request

from papayoo_league.club.access import policy, sign_ins
from papayoo_league.club.access.policy import ANYONE, Action, Role
from papayoo_league.club.access.sign_ins import Visitor
from papayoo_league.errors import Forbidden
from papayoo_league.http import cookies
from papayoo_league.http.refusals import Unauthorised
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.database import Database, Revision
from papayoo_league.storage.transaction import Transaction

COOKIE = "papayoo_sign_in"


def secret(cookie: str = COOKIE) -> str:
    return cookies.get(cookie)[:100]


def current(revision: Revision) -> Visitor | None:
    database = site().database
    found = _look_up(database, secret(), revision.number) if secret() else None
    return found if found and found.until > database.clock() else None


@lru_cache(maxsize=256)
def _look_up(database: Database, secret: str, _revision: int) -> Visitor | None:
    """The visitor with this cookie. Signing out or revoking changes the cache's `_revision`."""
    with database.reading() as tx:
        return sign_ins.visitor(tx, secret)


def admit(revision: Revision, action: Action = Action.READ) -> Role | None:
    """The visitor's role, if they are signed in and the access policy lets them in."""
    visitor = current(revision)
    if visitor is None and policy.allows(
        ANYONE, action, policy.precheck_state(private=revision.private)
    ):
        return None
    with site().limits.trying_secret() if secret() and not visitor else nullcontext():
        return _allowed(visitor, action).role


def count_write() -> None:
    """Count a change against the visitor's token, before it waits for the lock."""
    if visitor := current(site().revision()):
        site().limits.write_by_token(visitor.token_id, visitor.role)


def admit_to_write(tx: Transaction, action: Action) -> None:
    """Check access under the lock, since the token may have been revoked during the wait."""
    visitor = _allowed(sign_ins.visitor(tx, secret()), action)
    tx.actor, tx.role = visitor.name, visitor.role


def _allowed(visitor: Visitor | None, action: Action) -> Visitor:
    if visitor is None:
        raise Unauthorised("sign_in_needed", _("Sign in to see this page."))
    policy.check(visitor.role, action, policy.precheck_state(private=True))
    return visitor


def form_token(cookie_value: str) -> str:
    """The CSRF token: a hash of the cookie, which another site can send but cannot read."""
    return hmac.new(cookie_value.encode(errors="replace"), b"form", hashlib.sha256).hexdigest()


def check_form(cookie: str = COOKIE) -> None:
    sent = request.form.get("csrf", "").encode(errors="replace")
    if not (secret(cookie) and hmac.compare_digest(sent, form_token(secret(cookie)).encode())):
        raise Forbidden(
            "stale_form",
            _("This form is out of date, so nothing was changed. Open its page again."),
            hints=[_("Signing in needs cookies.")],
        )
