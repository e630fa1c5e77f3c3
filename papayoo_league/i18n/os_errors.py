"""Why a file or an address could not be used, in the current language."""

from papayoo_league.i18n import N_, _

# Python passes on the system's and SQLite's words in English, whatever the locale.
_USUAL = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("File too large"),
    N_("No space left on device"),
    N_("Disk quota exceeded"),
    N_("Read-only file system"),
    N_("Input/output error"),
    N_("Invalid argument"),
    N_("Address already in use"),
    N_("Cannot assign requested address"),
    N_("Name or service not known"),
    N_("unable to open database file"),
    N_("attempt to write a readonly database"),
    N_("database or disk is full"),
    N_("database is locked"),
    N_("database disk image is malformed"),
    N_("disk I/O error"),
)


def cause_of(error: Exception) -> str:
    """A rare cause stays in the system's own words."""
    cause = getattr(error, "strerror", None) or str(error)
    # A socket's error goes on to repeat the address.
    return next((_(usual) for usual in _USUAL if usual == cause.partition(" (")[0]), cause)
