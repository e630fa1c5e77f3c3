"""Database failures that a user can do something about, as refusals."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from papayoo_league.errors import Unavailable
from papayoo_league.i18n import N_, _
from papayoo_league.storage.location import Location

_SENTENCES = {
    "no_database": N_("There is no club at {place}. Check the path, or record a round there."),
    "no_folder": N_("The folder for {place} does not exist. Check the path, or create it."),
    "not_a_database": N_("{place} is not a papayoo-league database. It was left as it is."),
    "newer_database": N_("{place} was written by a newer papayoo-league. Upgrade to open it."),
    "database_busy": N_("{place} is locked by another program. Try again in a moment."),
    "database_unwritable": N_("Cannot open or write {place}. Check its and its folder's rights."),
    "database_damaged": N_("{place} is damaged. Restore its newest automatic copy, or a backup."),
    "database_unreachable": N_("Cannot reach {place}: {cause}"),
    "disk_full": N_("The disk that holds {place} is full or failing. Free some space and retry."),
}
_SQLITE = {
    "BUSY": "database_busy",
    "LOCKED": "database_busy",
    "READONLY": "database_unwritable",
    "CANTOPEN": "database_unwritable",
    "PERM": "database_unwritable",
    "NOTADB": "not_a_database",
    "CORRUPT": "database_damaged",
    "FULL": "disk_full",
    "IOERR": "disk_full",
}
# Text that is not UTF-8, and a file emptied while in use, are told only by their messages.
_UNNAMED_DAMAGE = ("Could not decode", "no such table")
_POSTGRESQL = {
    "55P03": "database_busy",
    "42501": "database_unwritable",
    "25006": "database_unwritable",
    "53100": "disk_full",
    "42P01": "database_damaged",  # A table is missing.
}


def failure(code: str, location: Location, cause: str = "") -> Unavailable:
    return Unavailable(code, _(_SENTENCES[code]).format(place=location, cause=cause))


def file_failure(error: OSError, location: Location) -> Unavailable:
    codes = {errno.ENOENT: "no_folder", errno.ENOSPC: "disk_full", errno.EDQUOT: "disk_full"}
    return failure(codes.get(error.errno or 0, "database_unwritable"), location)


@contextmanager
def explained(location: Location) -> Iterator[None]:
    """Turn the driver's errors into refusals, but leave those that are bugs."""
    try:
        yield
    except exc.TimeoutError as error:
        raise failure("database_busy", location) from error
    except exc.DBAPIError as error:
        if location.url is None:
            name = getattr(error.orig, "sqlite_errorname", "SQLITE_ERROR")
            damaged = str(error.orig).startswith(_UNNAMED_DAMAGE)
            code = "database_damaged" if damaged else _SQLITE.get(name.split("_")[1])
        else:
            lost = isinstance(error, exc.OperationalError) or error.connection_invalidated
            # With no statement it failed to connect, as for an option with a wrong value.
            lost |= isinstance(error, exc.ProgrammingError) and error.statement is None
            state = getattr(error.orig, "sqlstate", None) or ""
            code = _POSTGRESQL.get(state, "database_unreachable" if lost else None)
        if code is None:
            raise
        raise failure(code, location, str(error.orig).partition("\n")[0]) from error
