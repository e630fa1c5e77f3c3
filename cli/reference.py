"""Every command's help as one page: `python -m papayoo_cli.reference > docs/commands.md`."""

from collections.abc import Iterator

import click

from .framework import COMMON_OPTIONS
from .main import root


def every_command(
    command: click.Command = root, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], click.Command]]:
    """Each command with the words that call it, the program itself first."""
    yield path, command
    if isinstance(command, click.Group):
        ctx = click.Context(command)
        for name in command.list_commands(ctx):
            if found := command.get_command(ctx, name):
                yield from every_command(found, (*path, name))


def page() -> str:
    parts = [
        "# Commands",
        "Generated from `--help` by `make docs`. The options of the program itself, such as "
        "`--db`, work before or after any command.",
    ]
    for path, command in every_command():
        words = " ".join(["papayoo-league", *path])
        parts += [f"{'###' if len(path) > 1 else '##'} {' '.join(path) or words}"]
        parts += [f"```text\n{_help(words, command, brief=bool(path))}\n```"]
    return "\n\n".join(parts) + "\n"


def _help(words: str, command: click.Command, *, brief: bool) -> str:
    ctx = click.Context(command, info_name=words, terminal_width=96, help_option_names=[])
    everything = command.params
    command.params = [p for p in everything if not (brief and p.name in COMMON_OPTIONS)]
    try:
        return command.get_help(ctx)
    finally:
        command.params = everything


if __name__ == "__main__":
    click.echo(page().encode(), nl=False)
