"""`help`."""

from collections.abc import Sequence

import click

from papayoo_league.i18n import N_

from ..framework import command, settings


@command(N_("Show a command's help, or list the commands."), "help record", "help session leave")
@click.argument("words", nargs=-1, metavar="[COMMAND]...")
def help_command(words: Sequence[str]) -> None:
    ctx = click.get_current_context().find_root()
    for word in words or ["night"] * settings().at_prompt:
        if not isinstance(ctx.command, click.Group):
            break
        name, found, _rest = ctx.command.resolve_command(ctx, [word])
        assert found
        ctx = found.context_class(found, ctx, name)
    if settings().at_prompt and not words:
        click.echo(ctx.find_root().get_help() + "\n")
    click.echo(ctx.get_help())
