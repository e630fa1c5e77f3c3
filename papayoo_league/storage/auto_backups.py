"""The automatic copies of a SQLite club: each night, and before a step that is hard to undo."""

import datetime as dt
import logging
import re
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path
from typing import Literal

from papayoo_league.errors import Unavailable
from papayoo_league.i18n import _, cause_of
from papayoo_league.storage import snapshots

Occasion = Literal["night", "migration", "restore", "sync", "quit"]

KEPT: dict[Occasion, int] = {"night": 10, "migration": 3, "restore": 3, "sync": 5, "quit": 3}

_ABANDONED_AFTER_SECONDS = 3600
# A warning names the computer's folders, so it is not for whoever sent a request.
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Copy:
    path: Path
    occasion: Occasion
    made_at: dt.datetime


class AutoBackups:
    """Makes automatic backups in the club's chosen folder, or else beside the database."""

    def __init__(
        self, database: Path, chosen: str | None, warn: Callable[[str], None] = _log.warning
    ) -> None:
        self._database = database
        self._chosen = Path(chosen) if chosen else None
        self._beside = usual_folder(database)
        self._warn = warn

    @classmethod
    def of_lost_club(cls, database: Path) -> "AutoBackups":
        """For a club that can no longer be asked which folder it chose."""
        chosen = None
        with suppress(OSError, ValueError):
            chosen = _signpost(database).read_text("utf-8")
        return cls(database, chosen)

    def once_for(self, night: dt.date) -> None:
        """Copy the database unless that night's copy is there. A failure is only a warning."""
        try:
            self._make("night", str(night))
        except Unavailable as refusal:
            self._warn(refusal.detail)

    def before(self, occasion: Occasion, now: dt.datetime) -> Path:
        """Copy the database, or refuse: what follows would leave no way back."""
        moment = f"{now.astimezone(dt.UTC):%Y-%m-%d-%H%M%S}"
        folders = [folder for folder in (self._chosen, self._beside) if folder]
        stamps = (f"{moment}-{number}" for number in count(1))
        free = (
            s for s in stamps if not any(_is_there(self._path(f, occasion, s)) for f in folders)
        )
        return self._make(occasion, next(free))

    def copies(self) -> list[Copy]:
        """This club's copies in the folders that can be read, the newest first."""
        found = []
        for folder, occasion in product({self._chosen or self._beside, self._beside}, KEPT):
            with suppress(OSError):
                for file in folder.iterdir():
                    if re.fullmatch(self._pattern(folder, occasion), file.name):
                        made_at = dt.datetime.fromtimestamp(file.stat().st_mtime, dt.UTC)
                        found.append(Copy(file, occasion, made_at))
        return sorted(found, key=lambda copy: copy.made_at, reverse=True)

    def _make(self, occasion: Occasion, revision: str) -> Path:
        fallback = self._path(self._beside, occasion, revision)
        if self._chosen:
            try:
                return self._write(self._path(self._chosen, occasion, revision), occasion)
            except (OSError, sqlite3.Error) as error:
                if not _is_there(fallback):
                    sentence = _(
                        "The automatic copy could not go to {chosen} ({cause}), "
                        "so it goes to {folder}."
                    )
                    self._warn(
                        sentence.format(
                            chosen=self._chosen, cause=cause_of(error), folder=self._beside
                        )
                    )
        try:
            self._beside.mkdir(0o700, exist_ok=True)
            return self._write(fallback, occasion)
        except (OSError, sqlite3.Error) as error:
            sentence = _("No automatic copy of the club could be made in {folder}: {cause}.")
            detail = sentence.format(folder=self._beside, cause=cause_of(error))
            raise Unavailable("copy_failed", detail) from error

    def _write(self, copy: Path, occasion: Occasion) -> Path:
        if not _is_there(copy):
            with snapshots.drafting(copy) as draft:
                snapshots.take(self._database, draft)
                # Copies of a damaged file must not push the good ones out.
                if not snapshots.is_sound(draft):
                    sentence = _("{place} is damaged, so it was not copied. Restore a backup.")
                    raise Unavailable("database_damaged", sentence.format(place=self._database))
            self._prune(copy, occasion)
            if copy.parent != self._beside:
                with suppress(OSError, ValueError):
                    _signpost(self._database).write_text(str(copy.parent), "utf-8")
        return copy

    def _prune(self, newest: Path, occasion: Occasion) -> None:
        name = self._pattern(newest.parent, occasion)
        files = sorted(set(newest.parent.iterdir()) - {newest})
        older = [file for file in files if re.fullmatch(name, file.name)]
        # A process that is killed leaves its draft behind.
        drafts = [file for file in files if re.fullmatch(rf"\.{name}\.\d+\.part", file.name)]
        drafts = [d for d in drafts if time.time() - d.stat().st_mtime > _ABANDONED_AFTER_SECONDS]
        for file in older[::-1][KEPT[occasion] - 1 :] + drafts:
            file.unlink(missing_ok=True)

    def _pattern(self, folder: Path, occasion: Occasion) -> str:
        return rf"{re.escape(self._path(folder, occasion, '').stem)}[0-9-]{{10,}}\.db"

    def _path(self, folder: Path, occasion: Occasion, revision: str) -> Path:
        club = self._database.stem
        if folder != self._beside:
            # Two clubs may choose one folder, and both be called club.db.
            club += f"-{zlib.crc32(bytes(self._database)) & 0xFFFF:04x}"
        return folder / f"{club}-before-{occasion}-{revision}.db"


def usual_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def _signpost(database: Path) -> Path:
    """A file that names the chosen folder that last took a copy."""
    return database.with_name(f"{database.name}.backups.txt")


def _is_there(copy: Path) -> bool:
    try:
        return copy.exists()
    except OSError:
        return False
