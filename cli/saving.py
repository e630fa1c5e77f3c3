"""Writing a file that a user names. Only what the same command wrote for this club is replaced."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import is_zipfile

import click

from papayoo_league.club.people import roster
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import unguarded
from papayoo_league.spreadsheets.writing import is_untouched_export
from papayoo_league.storage.files import cannot_write, check_not_the_club
from papayoo_league.storage.transaction import Transaction

from . import output, running, streams


def save(name: str, data: bytes) -> None:
    """Write the whole file or none of it."""
    path = Path(name)
    check_not_the_club(name, running.database().location.path)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe, which must not be replaced.
        else:
            path = path.resolve()
            if path.exists() and not _is_ours(path, data):
                _confirm_replacing(name)
            _replace(path, data)
            with suppress(OSError):  # The next run then asks.
                _receipt(path).parent.mkdir(0o700, parents=True, exist_ok=True)
                _receipt(path).write_bytes(_digest(data))
    except OSError as error:
        raise cannot_write(name, error) from None
    streams.work_is_stored()
    output.tell(_("Wrote {file}.").format(file=name))


def _receipt(path: Path) -> Path:
    """Where the digest of what was last written to `path` is kept."""
    return running.database().location.beside("written") / sha256(bytes(path)).hexdigest()[:16]


def _digest(data: bytes) -> bytes:
    ctx = click.get_current_context()
    kind = f"{ctx.parent and ctx.parent.command.name} {ctx.command.name}"
    return sha256(f"{running.read(lambda tx: tx.club.uid)} {kind} ".encode() + data).digest()


def _is_ours(path: Path, new: bytes) -> bool:
    old = path.read_bytes() if path.stat().st_size < limits.MAX_BYTES else b"?"
    if old in (b"", new):
        return True
    if _receipt(path).exists():
        return _receipt(path).read_bytes() == _digest(old)
    return (not is_zipfile(path) or is_untouched_export(path)) and _is_the_same_table(old, new)


def _is_the_same_table(old: bytes, new: bytes) -> bool:
    """For a file that was written elsewhere: the same headings, and a player in every row."""

    from papayoo_league.spreadsheets.files.opening import open_file  # Seldom needed.

    def rows(data: bytes) -> Iterator[list[str]]:
        for sheet, its in open_file(data).sheets:
            yield from ([unguarded(cell, sheet) for cell in row] for _line, row in its)

    names = running.read(_names)
    with suppress(Refusal):
        same_headings = next(theirs := rows(old), None) == next(rows(new), None)
        return same_headings and not any(map(names.isdisjoint, theirs))
    return False


def _names(tx: Transaction) -> set[str]:
    return {*roster.owners(tx), *roster.all_names(tx).values()}


def _confirm_replacing(name: str) -> None:
    sentence = _(
        "{file} holds something other than what this command wrote, and would be replaced."
    )
    question = sentence.format(file=name)
    running.with_questions(lambda answers: answers.confirm("replace_file", question, file=name))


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
