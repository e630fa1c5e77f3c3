"""Where a club's database is: a SQLite file, or a PostgreSQL URL."""

import os
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")
# Where the Microsoft Store's Python really puts what it writes to AppData/Local.
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


@dataclass(frozen=True)
class Location:
    """A database's SQLite `path` or PostgreSQL `url`. With neither, it is in memory."""

    path: Path | None = None
    url: URL | None = None
    is_default: bool = False

    def __str__(self) -> str:
        """The location for display, without any password."""
        if self.url:
            shown = self.url.set(drivername="postgresql").difference_update_query(["password"])
            return shown.render_as_string(hide_password=True)
        return str(self.path or ":memory:")

    @property
    def file(self) -> Path:
        """The SQLite file. For PostgreSQL, a path in the user's data folder that stands for it."""
        if self.path:
            return self.path
        return _default_folder() / f"postgresql-{zlib.crc32(str(self).encode()):08x}"

    def beside(self, ending: str) -> Path:
        """A file or folder that goes with the club, such as `club.db.backups`."""
        return self.file.with_name(f"{self.file.name}.{ending}")


def locate(given: str | os.PathLike[str] | None = None) -> Location:
    """The path or URL given, else `PAPAYOO_DB`, else a file in the user's data folder."""
    text = os.environ.get("PAPAYOO_DB") if given is None else os.fspath(given)
    if given is None and not text:
        return Location(_default_folder() / "club.db", is_default=True)
    if text and "://" not in text:
        return _file(text)
    try:
        url = make_url(text or "")
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername in _POSTGRESQL:
        return Location(url=url.set(drivername="postgresql+psycopg"))
    if url and url.drivername == "sqlite" and url.database:
        return _file(url.database)
    raise Refusal(
        "invalid_database",
        _("The database must be a file's path, or a URL that starts with postgresql://."),
    )


def _default_folder() -> Path:
    from platformdirs import user_data_path

    usual = user_data_path("papayoo-league", appauthor=False)
    return windows_folder(Path.home(), usual) if sys.platform == "win32" else usual


def windows_folder(home: Path, in_app_data: Path) -> Path:
    """The folder that holds a club or its copies already, else a new club's.

    That is in neither AppData, which the Store's Python redirects to a folder that is deleted
    with it, nor Documents, which OneDrive may synchronise in the middle of a write.
    """
    safe = home / "Papayoo club"
    redirected = in_app_data.parent.glob(f"{_STORE_FOLDERS}/{in_app_data.name}/club.db")
    newest_first = sorted(redirected, key=lambda file: -file.stat().st_mtime)
    folders = (safe, in_app_data, *(file.parent for file in newest_first))
    found = (
        one for name in ("club.db", "club.db.backups") for one in folders if (one / name).exists()
    )
    return next(found, safe)


def goes_with_python(path: Path) -> bool:
    """Whether uninstalling the Microsoft Store's Python would delete this file."""
    return any(folder.match(_STORE_FOLDERS) for folder in path.resolve().parents)


def _file(text: str) -> Location:
    # Unlike its pathlib twin, this leaves an unknown ~name alone instead of raising.
    return Location(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111
