"""The refusals shared by everything that writes a file for the user."""

from contextlib import suppress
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
