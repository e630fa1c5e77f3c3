"""What every command has: translated help, examples, and the options that work anywhere."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from papayoo_league.errors import Refusal
from papayoo_league.i18n import LANGUAGES, N_, _
from papayoo_league.rules import dates
from papayoo_league.rules.names import name_key, printable

from . import language

F = TypeVar("F", bound=Callable[..., Any])


@dataclass
class Settings:
    db: str | None = None
    lang: str | None = None
    json: bool = False
    yes: bool = False
    answer: Sequence[str] = ()
    at_prompt: bool = False


COMMON_OPTIONS = ("db", "lang", "json", "yes", "answer")


def settings() -> Settings:
    return click.get_current_context().find_root().ensure_object(Settings)


class Option(click.Option):
    """Its help is translated when it is shown, not when the module is loaded."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        english = self.help
        self.help = english and _(english)
        try:
            return super().get_help_record(ctx)
        finally:
            self.help = english


def option(*names: str, **attributes: Any) -> Callable[[F], F]:
    return click.option(*names, cls=Option, **attributes)


def flag(*names: str, help: str) -> Callable[[F], F]:
    return option(*names, is_flag=True, help=help)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    if value not in (None, False, ()):
        setattr(ctx.find_root().ensure_object(Settings), str(parameter.name), value)


def _common_options() -> list[click.Parameter]:
    def common(*names: str, **attributes: Any) -> Option:
        return Option(names, expose_value=False, callback=_remember, **attributes)

    return [
        common(
            "--db",
            metavar="PATH|URL",
            type=click.Path(readable=False),
            help=N_("The club's database."),
        ),
        common("--lang", type=click.Choice(LANGUAGES), help=N_("The language of messages.")),
        common("--json", is_flag=True, help=N_("Print JSON, for scripts.")),
        common("--yes", "-y", is_flag=True, help=N_("Take it as typed, or take the safe choice.")),
        common("--answer", multiple=True, metavar="TEXT", help=N_("The choice to make, if asked.")),
    ]


# The words that stand for what is to be typed, in usage lines and beside options.
_STAND_INS = (
    N_("COMMAND"),
    N_("DIR"),
    N_("DUPLICATE"),
    N_("FILE"),
    N_("HEADING"),
    N_("KEEP"),
    N_("MEANING"),
    N_("NAME"),
    N_("NEW"),
    N_("OLD"),
    N_("PATH"),
    N_("PLAYER"),
    N_("RIGHT"),
    N_("SUIT"),
    N_("TEXT"),
    N_("WRONG"),
    N_("YYYY-MM-DD"),
)


def _with_stand_ins(usage: str) -> str:
    return re.sub(r"[A-Z][A-Z_-]+", lambda w: _(w[0]) if w[0] in _STAND_INS else w[0], usage)


# Click breaks a line at any hyphen, even that of an option.
_UNBROKEN = "\N{NON-BREAKING HYPHEN}"


class _Formatter(click.HelpFormatter):
    """Translates the parts of a help page that click does not offer for translation."""

    def write_heading(self, heading: str) -> None:
        self.write(" " * self.current_indent + _("{heading}:").format(heading=heading) + "\n")

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, _with_stand_ins(args), prefix)

    def write_text(self, text: str) -> None:
        super().write_text(text.replace("-", _UNBROKEN))

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **options: Any) -> None:
        shown = [(_with_stand_ins(term), text.replace("-", _UNBROKEN)) for term, text in rows]
        super().write_dl(shown, *args, **options)

    def getvalue(self) -> str:
        return super().getvalue().replace(_UNBROKEN, "-")


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    context_class = _Context

    def __init__(self, *args: Any, examples: Sequence[str], **attributes: Any) -> None:
        super().__init__(*args, **attributes)
        self.examples = examples
        self.params += _common_options()

    @property
    def _translated_help(self) -> str:
        return _(self.help) if self.help else ""

    def main(self, *args: Any, **options: Any) -> Any:
        with language.shared_with_click():
            return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.BadParameter as error:
            if isinstance(error.param, click.Argument):
                error.param_hint = _with_stand_ins(error.param.get_error_hint(ctx))
            raise

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        # Click would keep the wording of the first language that it was asked in.
        if found := super().get_help_option(ctx):
            found.help = _("Show this message and exit.")
        return found

    def get_short_help_str(self, limit: int = 45) -> str:
        return self._translated_help.partition("\n")[0].partition(". ")[0].rstrip(".")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self._translated_help)
        with formatter.section(_("Examples")):
            for example in self.examples:
                formatter.write(f"  papayoo-league {example}\n")


class Group(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def subcommand(
        self, help: str, *examples: str
    ) -> Callable[[Callable[..., Any]], click.Command]:
        return self.command(cls=Command, help=help, examples=examples)


def command(help: str, *examples: str) -> Callable[[Callable[..., Any]], Command]:
    """Click names it after its function, less any `_command`."""
    return click.command(cls=Command, help=help, examples=examples)


def group(name: str, help: str, *examples: str) -> Group:
    return Group(name, help=help, examples=examples)


def player_names(ctx: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    """Completes a name, whatever its case and accents. It never creates or upgrades a club."""
    from papayoo_league.club.access.policy import Role
    from papayoo_league.club.people import players
    from papayoo_league.storage.database import Database

    root = ctx.find_root()
    with suppress(Refusal), closing(Database(root.ensure_object(Settings).db)) as club:
        if club.exists() and club.is_current:
            with club.reading(Role.ADMIN) as tx:
                names = [one.name for one in players.search(tx, active=True) if not one.anonymised]
            return [name for name in names if name_key(name).startswith(name_key(start))]
    return []


def players_argument(*names: str, **attributes: Any) -> Callable[[F], F]:
    return click.argument(*names, shell_complete=player_names, **attributes)


def player_option(name: str, help: str) -> Callable[[F], F]:
    return option(name, metavar="NAME", shell_complete=player_names, help=help)


def file_option(*names: str, **attributes: Any) -> Callable[[F], F]:
    path = click.Path(readable=False, allow_dash=True)
    return option(*names, metavar="FILE", type=path, **attributes)


def given(**options: Any) -> dict[str, Any]:
    """The options that were given, out of those that a command takes."""
    return {name: value for name, value in options.items() if value not in (None, ())}


def date_option(*names: str, help: str) -> Callable[[F], F]:
    return option(*names, metavar="YYYY-MM-DD", type=_date, help=help)


def _date(typed: str) -> dt.date:
    if date := dates.read_typed(typed):
        return date
    sentence = _("“{typed}”: {detail}")
    raise click.BadParameter(
        sentence.format(typed=printable(typed[:40]), detail=dates.how_to_type())
    )
