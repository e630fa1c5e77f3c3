"""Tokens."""

from collections.abc import Sequence

from papayoo_league.club.access.tokens import NewToken, TokenCard
from papayoo_league.i18n import _, day

from ..output import table


def secret(token: NewToken) -> list[str]:
    """Alone on stdout, so that a script can capture it."""
    return [token.token]


def overview(tokens: Sequence[TokenCard]) -> list[str]:
    if not tokens:
        return [_("There is no token yet, so nothing can be written over HTTP.")]
    rows = [
        (t.id, t.name, t.role, day(t.created_at.date()), t.revoked_at and day(t.revoked_at.date()))
        for t in tokens
    ]
    return table((_("Id"), _("Name"), _("Role"), _("Created"), _("Revoked")), rows, "><<<<")


def revoked(token: TokenCard) -> list[str]:
    return [_("The token {name} is revoked.").format(name=token.name)]
