"""The night's prompt: it runs each line as a command, and tells what others have entered."""

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click
from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.play.live import with_table
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.presentation import history_words
from papayoo_league.storage.models import HistoryEntry, Session
from papayoo_league.storage.transaction import Transaction

from . import asking, output, running
from .framework import settings

MOST_NEWS = 20
_QUIT = ("q", "quit", "exit", "quitter")
_TRICKS = ("tricks", "plis")
_ON_A_TABLE = ("record", "undo", "correct", "session", "link")


def _words(line: str) -> list[str]:
    """Only double quotes join words, since names have apostrophes and paths backslashes."""
    lexer = shlex.shlex(line + '"' * (line.count('"') % 2), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    return list(lexer)


class Night:
    def __init__(self) -> None:
        self._context = click.get_current_context().find_root()
        self._settings, self._club = settings(), running.database()
        self._seen = self._latest()

    def run(self) -> None:
        for line in self._lines():
            if line.strip().lower() in _QUIT:
                return
            output.tell(*self.news())
            if line.strip() and not line.lstrip().startswith("#"):
                self._carry_out(self.as_command(line))
                output.tell(*self.news(but=running.actor()))

    def _lines(self) -> Iterator[str]:
        if asking.on_terminal():
            from .night_prompt import typed_lines  # prompt_toolkit is slow to import.

            yield from typed_lines(self)
        while not asking.on_terminal() and sys.stdin and (line := sys.stdin.readline()):
            yield line.lstrip("\ufeff")

    def as_command(self, line: str) -> list[str]:
        words = _words(line)
        first, *others = words[words[0] == "papayoo-league" :] or ["help"]
        if "=" in first and not first.startswith("-"):
            return ["record", first, *others]
        if not re.fullmatch(r"[0-9]{1,6}", first):
            return [{"?": "help", "aide": "help"}.get(first, first), *others]
        table = ["--table", first]
        if others and others[0].lower() in _TRICKS:
            die = ["--papayoo", *others[1:]] if others[1:] else []
            return ["record", *table, "--tricks", "-", *die]
        if others and others[0] in self.root.list_commands(self._context):
            return [*others, *table] if others[0] in _ON_A_TABLE else others
        return ["record", *table, *others]

    @property
    def root(self) -> click.Group:
        assert isinstance(self._context.command, click.Group)
        return self._context.command

    def context_arguments(self) -> dict[str, Any]:
        """Each line starts from the options that the night was given."""
        return {"obj": replace(self._settings, at_prompt=True)}

    def _carry_out(self, arguments: list[str]) -> None:
        if arguments[0] == "night":
            output.tell(_("The night is open already."))
            return
        try:
            with self.root.make_context(
                "papayoo-league", arguments, None, **self.context_arguments()
            ) as line:
                line.meta[running.DATABASES] = {self._settings.db: self._club}
                self.root.invoke(line)
        except click.ClickException as error:
            output.tell(error.format_message())
        except (click.exceptions.Exit, click.Abort, SystemExit):
            pass

    def news(self, but: str | None = None) -> list[str]:
        """What was changed since the last call, by anyone `but` this actor."""
        with suppress(Refusal):  # A busy database must not end the night.
            if (latest := self._latest()) != self._seen:
                lines = running.read(lambda tx: _changes(tx, self._seen, but))
                self._seen = latest
                return lines
        return []

    def _latest(self) -> int:
        found = self._club.exists() and self._club.poll("SELECT max(id) FROM history")
        return (found and found[0]) or 0


def _changes(tx: Transaction, seen: int, but: str | None) -> list[str]:
    theirs = select(HistoryEntry.id).where(HistoryEntry.id > seen, HistoryEntry.actor != but)
    if not tx.scalar(theirs.limit(1)):
        return []
    lines = []
    for change in history.search(tx, after=seen, newest_first=True, limit=MOST_NEWS)[::-1]:
        if change.actor != but and (session := tx.by_id(Session, change.session_id or 0)):
            said = with_table(session.table_number, history_words.summary(change))
            lines.append(f"* {said} ({change.actor})")
            for what, _before, after in history_words.differences(change):
                if after:
                    lines.append("    " + _("{what}: {after}").format(what=what, after=after))
    return lines
