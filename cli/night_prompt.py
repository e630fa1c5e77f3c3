"""The night's prompt on a terminal, with its history and its completion."""

import asyncio
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from click.shell_completion import ShellComplete
from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from papayoo_league.i18n import _

from . import output

if TYPE_CHECKING:
    from .night import Night

SECONDS_BETWEEN_LOOKS = 1


def typed_lines(night: "Night") -> Iterator[str]:
    """Until Ctrl-D, or Ctrl-C twice. A line that Ctrl-C clears is kept in the history."""
    screen = create_output()
    screen.enable_cpr = False  # type: ignore[attr-defined]
    session: PromptSession[str] = PromptSession(
        "papayoo> ",
        completer=_Completer(night),
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        output=screen,
    )

    async def watch() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if lines := night.news():
                await run_in_terminal(partial(output.tell, *lines))

    def start_watching() -> None:
        session.app.create_background_task(watch())

    was_interrupted = False
    while True:
        try:
            line = session.prompt(pre_run=start_watching)
        except EOFError:
            return
        except KeyboardInterrupt:
            if typed := session.default_buffer.text:
                session.history.append_string(typed)
            elif was_interrupted:
                return
            was_interrupted = True
            output.tell(_("Every round is stored. To leave, type quit, or press Ctrl-C again."))
        else:
            was_interrupted = False
            yield line


class _Completer(Completer):
    """The shell's completion, for the command that the line stands for."""

    def __init__(self, night: "Night") -> None:
        self._night = night

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        begun = text.rindex('"') if text.count('"') % 2 else text.rfind(" ") + 1
        night, start = self._night, text[begun:].lstrip('"')
        before = night.as_command(text[:begun]) if text[:begun].strip() else []
        shell = ShellComplete(night.root, night.context_arguments(), "", "")
        found = [one.value for one in shell.get_completions(before, start) if one.type == "plain"]
        if not before:
            found += [one.value for one in shell.get_completions(["record"], start) if start]
        for word in found:
            yield Completion(f'"{word}"' if " " in word else word, begun - len(text))
