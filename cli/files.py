"""Reading and writing the files that a user names."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.i18n.os_errors import cause_of
from papayoo_league.storage.files import cannot_write, check_not_the_club

from . import running, streams

_DATABASE = b"SQLite format 3\0"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(name: str, limit: int, too_large: Callable[[], Refusal] | None = None) -> bytes:
    """A file's content, or standard input's for `-`. More than `limit` bytes is refused."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        sentence = _("Cannot read {file}: {cause}.")
        raise Refusal(
            "unreadable_file", sentence.format(file=name, cause=cause_of(error))
        ) from None
    if len(data) > limit:
        if too_large:
            raise too_large()
        raise Refusal(
            "file_too_large",
            _("{file} is too large: the limit is {limit} kB.").format(
                file=name, limit=limit // 1000
            ),
            limit=limit,
        )
    return data


def write(name: str, data: bytes, *, never: Path | None = None) -> None:
    """Write the whole file or none of it, and `never` over that one: the club's database."""
    path = Path(name)
    check_not_the_club(name, never)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe, which must not be replaced.
        else:
            if path.exists():
                _confirm_replacing(name)
            _replace(path.resolve(), data)
    except OSError as error:
        raise cannot_write(name, error) from None
    streams.work_is_stored()


def _confirm_replacing(name: str) -> None:
    """Ask before losing what cannot be written again. Text is replaced without a word."""
    with Path(name).open("rb") as file:
        start = file.read(len(_DATABASE))
    if start == _DATABASE:
        doubt = _("{file} is a backup or a database, and would be replaced.")
    elif start.startswith(_WORKBOOKS):
        from papayoo_league.spreadsheets.writing import (
            is_untouched_export,  # `record` never needs it.
        )

        if is_untouched_export(Path(name)):
            return
        doubt = _("{file} was saved by another program, and would be replaced.")
    else:
        return
    question = doubt.format(file=name)
    running.with_questions(lambda: running.answers().confirm("replace_file", question, file=name))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
