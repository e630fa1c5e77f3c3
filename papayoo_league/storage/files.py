"""Refusals for files that cannot be written, and temporary files and folders."""

import os
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from os import PathLike
from pathlib import Path

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, cause_of
from papayoo_league.storage.location import Location

OWNER_ONLY = 0o600
"""The mode of any file that holds the whole club."""
_SCRATCH = "papayoo-scratch-"
_ABANDONED_AFTER_SECONDS = 24 * 3600


def cannot_write(file: str | PathLike[str], error: OSError) -> Refusal:
    sentence = _("Cannot write {file}: {cause}.")
    if _is_held_open(file, error):
        sentence = _("{file} is open in another program. Close it there, and try again.")
    return Refusal("unwritable_file", sentence.format(file=file, cause=cause_of(error)))


def _is_held_open(file: str | PathLike[str], error: OSError) -> bool:
    """Windows denies access to an open file, just as it does to one that is read-only."""
    if sys.platform != "win32" or not isinstance(error, PermissionError):
        return False
    # Being refused a draft beside the file is a matter of the folder's rights.
    denied = Path(error.filename2 or error.filename or "")
    return denied.name == Path(file).name and denied.is_file() and os.access(file, os.W_OK)


def move_aside(file: Path, aside: Path) -> None:
    """Rename a file. Windows refuses while a server has it open, so it is copied and emptied."""
    try:
        file.replace(aside)
    except PermissionError:
        aside.touch(OWNER_ONLY, exist_ok=False)
        with file.open("r+b") as original, aside.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
            original.truncate(0)


def free_name(path: Path, ending: str) -> Path:
    aside, number = path.with_name(f"{path.name}.{ending}"), 1
    while aside.exists():
        number += 1
        aside = path.with_name(f"{path.name}.{ending}-{number}")
    return aside


def check_not_the_club(file: str | PathLike[str], club: Path | None) -> None:
    with suppress(OSError):
        if club and Path(file).samefile(club):
            detail = _("{file} is the club's database itself.").format(file=file)
            raise Refusal("unwritable_file", detail)


def temporary_folder(prefix: str = "papayoo-") -> Path:
    """A new folder among the system's temporary ones."""
    try:
        return Path(tempfile.mkdtemp(prefix=prefix))
    except OSError as error:
        raise no_temporary_room() from error


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that is removed when the block ends."""
    with suppress(OSError):
        _clear_abandoned(Path(tempfile.gettempdir()))
    folder = temporary_folder(_SCRATCH)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _clear_abandoned(temporary: Path) -> None:
    """A killed program leaves its copy of the club, and Windows seldom empties the folder."""
    for folder in temporary.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(folder)


def upload_prefix(location: Location) -> str:
    """How the temporary files of a club's uploads are named, so that any process finds them."""
    return f"papayoo-upload-{zlib.crc32(bytes(location.file)):08x}-"


def uploads_of(location: Location) -> list[Path]:
    return list(Path(tempfile.gettempdir()).glob(f"{upload_prefix(location)}*"))


def discard_uploads(location: Location) -> None:
    for upload in uploads_of(location):
        with suppress(OSError):
            upload.unlink()


def no_temporary_room() -> Refusal:
    return Refusal(
        "unwritable_file",
        _("The temporary folder is full or cannot be written. Set TMPDIR to another folder."),
    )
