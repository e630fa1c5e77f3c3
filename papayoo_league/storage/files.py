"""What everything that writes a file for the user shares: its refusals, and a scratch folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.i18n.os_errors import cause_of


def cannot_write(file: str | PathLike[str], error: OSError) -> Refusal:
    detail = _("Cannot write {file}: {cause}.").format(file=file, cause=cause_of(error))
    return Refusal("unwritable_file", detail)


def check_not_the_club(file: str | PathLike[str], club: Path | None) -> None:
    with suppress(OSError):
        if club and Path(file).samefile(club):
            detail = _("{file} is the club's database itself.").format(file=file)
            raise Refusal("unwritable_file", detail)


def temporary_folder() -> Path:
    """A new folder among the system's temporary ones."""
    try:
        return Path(tempfile.mkdtemp(prefix="papayoo-"))
    except OSError as error:
        raise no_temporary_room() from error


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that is removed when the block ends."""
    folder = temporary_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def no_temporary_room() -> Refusal:
    return Refusal(
        "unwritable_file",
        _("The temporary folder is full or cannot be written. Set TMPDIR to another folder."),
    )
