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

from . import asking, language, output, streams, waiting
from .framework import Group, Option

# Each command's module and summary, by job, so that listing them loads none of them.
JOBS = {
    N_("On the night"): {
        "night": ("night", N_("Run an evening at one prompt")),
        "status": ("night", N_("Show tonight's tables, and what needs attention")),
        "seat": ("seat", N_("Split whoever came into tables")),
        "record": ("record", N_("Record a round, or a sheet's final totals")),
        "undo": ("corrections", N_("Remove the last round")),
        "correct": ("corrections", N_("Correct or annul any past round")),
        "session": ("session", N_("Start, show, finish and repair sessions")),
        "conflict": ("sync", N_("Settle what phones or other copies could not store")),
    },
    N_("Results"): {
        "standings": ("results", N_("Show the standings")),
        "ratings": ("results", N_("Show everyone's rating")),
        "predict": ("results", N_("Forecast a table, or the title race")),
        "export": ("export", N_("Write results for a spreadsheet")),
        "publish": ("publish", N_("Write the public pages as a static site")),
    },
    N_("The club"): {
        "player": ("player", N_("Add, show, rename and merge players")),
        "league": ("league", N_("Set up and close leagues")),
        "tournament": ("tournament", N_("Run a tournament")),
        "club": ("club", N_("Show or change the club's settings")),
        "demo": ("club", N_("Make a sample club to look around in")),
    },
    N_("Phones and the projector"): {
        "serve": ("serve", N_("Serve the club's pages and API")),
        "link": ("room", N_("Show the link that scores one table from a phone")),
        "timer": ("room", N_("Run the room's clock")),
        "curtain": ("room", N_("Hide the standings before the prizes")),
        "token": ("token", N_("Give and revoke access to the API")),
        "shortcut": ("club", N_("Put Papayoo on the desktop")),
    },
    N_("Keeping the records"): {
        "import": ("importing", N_("Bring in an old spreadsheet")),
        "history": ("history", N_("Show each change, with before and after")),
        "backup": ("backup", N_("Write everything to one file")),
        "restore": ("backup", N_("Put a backup back")),
        "sync": ("sync", N_("Merge with another copy of the club")),
        "verify": ("backup", N_("Check every round and every derived figure")),
    },
    N_("Help"): {"help": ("help", N_("Show a command's help"))},
}
COMMANDS = {name: found for job in JOBS.values() for name, found in job.items()}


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

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            raise click.NoSuchCommand(args[0], possibilities=COMMANDS, ctx=ctx) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, job in JOBS.items():
            with formatter.section(_(heading)):
                formatter.write_dl([(name.ljust(width), _(job[name][1])) for name in job])
        click.Command.format_options(self, ctx, formatter)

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
            with waiting.shown():
                return super().invoke(ctx)
        except Refusal as refusal:
            asking.report(refusal)
            ctx.exit(1)
        except KeyboardInterrupt:
            output.tell("", _("Interrupted."))
            ctx.exit(130)


@click.group(
    "papayoo-league",
    cls=Root,
    help=N_("Scores, leagues, ratings and tournaments for a Papayoo club."),
    examples=["night", "record Ana=62 Ben=0 Chloé=148 Dev=40", "help record"],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    __version__, message="papayoo-league %(version)s", cls=Option, help=N_("Show the version.")
)
def root() -> None:
    pass


def main() -> None:
    # A command is over in a moment, and a third of that went on collecting what imports leave.
    # Commands that run for long switch the collector back on.
    gc.disable()
    streams.set_up()
    try:
        root(prog_name="papayoo-league", windows_expand_args=False)
    finally:
        gc.freeze()  # Spares the interpreter a last collection on its way out.
