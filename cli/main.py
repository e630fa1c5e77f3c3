"""The entry point, and the list of commands."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click
from click.shell_completion import CompletionItem

from papayoo_league import __version__
from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, using_language

from . import asking, language, output, streams
from .framework import Group, Option

# Each command's module and summary, so that listing them loads none of them.
COMMANDS = {
    "record": ("record", N_("Record a round, or a sheet's final totals")),
    "undo": ("corrections", N_("Remove the last round")),
    "correct": ("corrections", N_("Correct or annul any past round")),
    "conflict": ("sync", N_("Settle what phones or other copies could not store")),
    "session": ("session", N_("Start, show, finish and repair sessions")),
    "standings": ("results", N_("Show the standings")),
    "ratings": ("results", N_("Show everyone's rating")),
    "predict": ("results", N_("Forecast a table")),
    "player": ("player", N_("Add, show, rename and merge players")),
    "league": ("league", N_("Set up and close leagues")),
    "seat": ("seat", N_("Split whoever came into tables")),
    "tournament": ("tournament", N_("Run a tournament")),
    "import": ("importing", N_("Bring in an old spreadsheet")),
    "export": ("export", N_("Write results for a spreadsheet")),
    "history": ("history", N_("Show each change, with before and after")),
    "club": ("club", N_("Show or change the club's settings")),
    "backup": ("backup", N_("Write everything to one file")),
    "restore": ("backup", N_("Put a backup back")),
    "sync": ("sync", N_("Merge with another copy of the club")),
    "verify": ("backup", N_("Check every round and every derived figure")),
    "serve": ("serve", N_("Serve the club's pages and API")),
    "shortcut": ("club", N_("Put Papayoo on the desktop")),
    "link": ("room", N_("Show the link that scores one table from a phone")),
    "curtain": ("room", N_("Hide the standings before the prizes")),
    "timer": ("room", N_("Run the room's clock")),
    "publish": ("publish", N_("Write the public pages as a static site")),
    "demo": ("club", N_("Make a sample club to look around in")),
    "token": ("token", N_("Give and revoke access to the API")),
}


class Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f".commands.{COMMANDS[cmd_name][0]}", __package__)
        commands = (found for found in vars(module).values() if isinstance(found, click.Command))
        # A module's own command comes before any subcommand of the same name.
        return next(command for command in commands if command.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Commands")):
            formatter.write_dl(
                [(name, _(summary)) for name, (_module, summary) in COMMANDS.items()]
            )

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [name for name in COMMANDS if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [CompletionItem(name, help=_(COMMANDS[name][1])) for name in names] + options

    def main(self, args: Sequence[str] | None = None, *rest: Any, **options: Any) -> Any:
        # The language is needed before parsing, for the help and for usage errors.
        chosen = language.chosen(sys.argv[1:] if args is None else args)
        with using_language(chosen), streams.telling_of_loss():
            return super().main(args, *rest, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            asking.report(refusal)
            ctx.exit(1)
        except KeyboardInterrupt:
            output.tell("", _("Interrupted."))
            ctx.exit(130)


def _show_version(ctx: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        click.echo(f"papayoo-league {__version__}")
        ctx.exit()


root = Root(
    "papayoo-league",
    help=N_("Scores, leagues, ratings and tournaments for a Papayoo club."),
    examples=["record Ana=62 Ben=0 Chloé=148 Dev=40", "standings --tonight"],
    params=[
        Option(
            ["--version"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_show_version,
            help=N_("Show the version."),
        )
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def main() -> None:
    # A command is over in a moment, and a third of that went on collecting what imports leave.
    # Commands that run for long switch the collector back on.
    gc.disable()
    streams.set_up()
    try:
        root(prog_name="papayoo-league", windows_expand_args=False)
    finally:
        gc.freeze()  # Spares the interpreter a last collection on its way out.
