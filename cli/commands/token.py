"""`token` and its subcommands."""

import click

from papayoo_league.club.access.policy import Role
from papayoo_league.i18n import N_, _

from .. import output, running
from ..framework import group, option, subcommand
from ..views import tokens as tokens_view

token = group(
    "token", N_("Give and revoke access to the API."), 'token create "Table 1" --role scorer'
)


@subcommand(
    token,
    "create",
    N_(
        "Create a token, and show it this once.\n\n"
        "A reader can read a private club, a scorer can also run tonight's tables, and an admin "
        "can do everything. The manual's page on roles has the whole table."
    ),
    'token create "Table 1" --role scorer',
)
@click.argument("name")
@option(
    "--role",
    required=True,
    type=click.Choice([role.value for role in Role]),
    help=N_("What it allows."),
)
def create(name: str, role: str) -> None:
    from papayoo_league.club.access import tokens

    made = running.write(lambda tx: tokens.create(tx, name, role), creates=True)
    output.tell(_("Copy this token now. It cannot be shown again."))
    running.present(made, tokens_view.secret)


@subcommand(token, "list", N_("List the tokens, without their secrets."), "token list")
def list_() -> None:
    from papayoo_league.club.access import tokens

    running.present(running.read(tokens.search), tokens_view.overview)


@subcommand(token, "revoke", N_("Revoke a token, at once and for good."), 'token revoke "Table 1"')
@click.argument("name", metavar="NAME|ID")
def revoke(name: str) -> None:
    from papayoo_league.club.access import tokens

    running.present(running.write(lambda tx: tokens.revoke(tx, name)), tokens_view.revoked)
