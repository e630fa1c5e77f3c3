"""Where a club's database is: a SQLite file, or a PostgreSQL URL."""

import os
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")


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


def locate(given: str | os.PathLike[str] | None = None) -> Location:
    """The path or URL given, else `PAPAYOO_DB`, else a file in the user's data folder."""
    text = os.environ.get("PAPAYOO_DB") if given is None else os.fspath(given)
    if given is None and not text:
        from platformdirs import user_data_path

        folder = user_data_path("papayoo-league", appauthor=False)
        return Location(folder / "club.db", is_default=True)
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


def _file(text: str) -> Location:
    # Unlike its pathlib twin, this leaves an unknown ~name alone instead of raising.
    return Location(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111
