"""Writing a file that a user names. Only what the same command wrote for this club is replaced."""

import csv
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import click

from papayoo_league.club.people import roster
from papayoo_league.i18n import _
from papayoo_league.storage.files import cannot_write, check_not_the_club
from papayoo_league.storage.transaction import Transaction

from . import output, running, streams

_LARGEST = 2**28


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
    old = path.read_bytes() if path.stat().st_size < _LARGEST else b"?"
    if old in (b"", new):
        return True
    if _receipt(path).exists():
        return _receipt(path).read_bytes() == _digest(old)
    return _is_the_same_table(old, new)


def _is_the_same_table(old: bytes, new: bytes) -> bool:
    """For a CSV file that was written elsewhere: the same headings, and a player in every row."""
    [heading, *rows], names = old.decode(errors="replace").splitlines(), running.read(_names)
    if not new.startswith(f"{heading}\r\n".encode()):
        return False
    with suppress(csv.Error):
        cells = csv.reader(rows, delimiter=max(",;\t", key=heading.count))
        return all(not names.isdisjoint(row) for row in cells)
    return False


def _names(tx: Transaction) -> set[str]:
    return {*roster.owners(tx), *roster.all_names(tx).values()}


def _confirm_replacing(name: str) -> None:
    sentence = _(
        "{file} holds something other than what this command wrote, and would be replaced."
    )
    question = sentence.format(file=name)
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
