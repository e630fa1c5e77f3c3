"""`token` and its subcommands."""

from collections.abc import Sequence
from contextlib import suppress

import click

from papayoo_league.club import settings as club_settings
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.access.policy import Role
from papayoo_league.club.access.tokens import NewToken, TokenCard
from papayoo_league.club.settings import ClubChanges
from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, day

from .. import asking, output, running
from ..framework import group, option, settings
from ..output import table
from . import room

token = group(
    "token",
    N_("Give and revoke access to the API and the pages."),
    'token create "Table 1" --role scorer',
)

_role = option(
    "--role",
    required=True,
    type=click.Choice([role.value for role in Role]),
    help=N_("What it allows."),
)


@token.subcommand(
    N_(
        "Create a token, and show it this once.\n\n"
        "A reader can read a private club, a scorer can also run tonight's tables, and an admin "
        "can do everything. The manual's page on roles has the whole table."
    ),
    'token create "Table 1" --role scorer',
)
@click.argument("name")
@_role
def create(name: str, role: str) -> None:
    made = running.write(lambda tx: tokens.create(tx, name, role), creates=True)
    output.tell(_("Copy this token now. It cannot be shown again."))
    running.present(made, _secret)
    if asking.on_terminal() and not settings().yes and running.read(club_settings.lacks_a_zone):
        with suppress(Refusal):  # Ctrl-C leaves it for later.
            asking.until_accepted(_ask_for_the_zone)


def _ask_for_the_zone() -> None:
    """A first token is how a club begins on a server, whose own zone is seldom the club's."""
    if typed := asking.ask(_("The club's time zone, such as Europe/Paris (Enter for later):")):
        running.write(lambda tx: club_settings.edit(tx, ClubChanges(timezone=typed)))


@token.subcommand(
    N_(
        "Make a link, and its QR code, that signs someone in to the pages.\n\n"
        "It works once, within seven days. For a name that has that role already, it is a new link."
    ),
    "token invite Odile --role scorer --url https://example.org/papayoo",
)
@click.argument("name")
@_role
@room.site_url
def invite(name: str, role: str, url: str | None) -> None:
    made = running.write(lambda tx: sign_ins.invite_volunteer(tx, name, role))
    running.present(made, lambda made: room.with_qr_code(url, made.path))


@token.subcommand(N_("List the tokens, without their secrets."), "token list")
def list_command() -> None:
    running.present(running.read(tokens.search), _overview)


@token.subcommand(N_("Revoke a token, at once and for good."), 'token revoke "Table 1"')
@click.argument("name", metavar="NAME|ID")
def revoke(name: str) -> None:
    running.present(running.write(lambda tx: tokens.revoke(tx, name)), _revoked)


def _secret(token: NewToken) -> list[str]:
    """Alone on stdout, so that a script can capture it."""
    return [token.token]


def _overview(tokens: Sequence[TokenCard]) -> list[str]:
    if not tokens:
        return [_("There is no token yet, so nothing can be written over HTTP.")]
    rows = [
        (t.id, t.name, t.role, day(t.created_at.date()), t.revoked_at and day(t.revoked_at.date()))
        for t in tokens
    ]
    return table((_("Id"), _("Name"), _("Role"), _("Created"), _("Revoked")), rows, "><<<<")


def _revoked(token: TokenCard) -> list[str]:
    return [_("The token {name} is revoked.").format(name=token.name)]
