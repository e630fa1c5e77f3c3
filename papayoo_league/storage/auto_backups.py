"""The automatic copies of a club: each night, and before a step that is hard to undo."""

import datetime as dt
import logging
import os
import re
import shutil
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import Literal

from papayoo_league.errors import Unavailable
from papayoo_league.i18n import _, cause_of
from papayoo_league.storage import snapshots
from papayoo_league.storage.files import free_name
from papayoo_league.storage.location import Location

Occasion = Literal["night", "migration", "restore", "sync", "quit", "latest"]

KEPT: dict[Occasion, int] = {
    "night": 10,
    "latest": 3,
    "migration": 3,
    "restore": 3,
    "sync": 5,
    "quit": 3,
}
# Whoever tries several backups in turn must still find the club as it was before the first.
_RESTORES_KEPT_SECONDS = 31 * 24 * 3600

_ABANDONED_AFTER_SECONDS = 3600
# Unlike `Path.exists`, it does not raise for a folder that cannot be read.
_is_there = os.path.exists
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
        self,
        location: Location,
        chosen: str | None,
        warn: Callable[[str], None] = _log.warning,
        take: Callable[[Path], None] | None = None,
    ) -> None:
        """`take` fills an empty file with the club. A SQLite club needs none."""
        self._database = location.file
        self._chosen = Path(chosen) if chosen else None
        self._beside = location.beside("backups")
        # It names the chosen folder that last took a copy.
        self._signpost = location.beside("backups.txt")
        self._warn = warn
        self._take = take or partial(snapshots.take, self._database)

    @classmethod
    def of_lost_club(cls, location: Location) -> "AutoBackups":
        """For a club that can no longer be asked which folder it chose."""
        chosen = None
        with suppress(OSError, ValueError):
            chosen = location.beside("backups.txt").read_text("utf-8")
        return cls(location, chosen)

    def for_night(self, night: dt.date, occasion: Literal["night", "latest"]) -> None:
        """The `night` copy is made once, and the `latest` afresh. A failure is only a warning."""
        try:
            self._make(occasion, str(night))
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

    def set_aside(self, today: dt.date) -> Path:
        """Move a lost club's copies to a folder of their own, where a new club's leave them be."""
        aside = free_name(self._beside, f"until-{today}")
        aside.mkdir(0o700)
        for copy in self.copies():
            shutil.move(copy.path, aside)
        self._signpost.unlink(missing_ok=True)
        return aside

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
                    folders = {"chosen": self._chosen, "folder": self._beside}
                    self._warn(sentence.format(cause=cause_of(error), **folders))
        try:
            self._beside.mkdir(0o700, parents=True, exist_ok=True)
            return self._write(fallback, occasion)
        except (OSError, sqlite3.Error) as error:
            sentence = _("No automatic copy of the club could be made in {folder}: {cause}.")
            detail = sentence.format(folder=self._beside, cause=cause_of(error))
            raise Unavailable("copy_failed", detail) from error

    def _write(self, copy: Path, occasion: Occasion) -> Path:
        if occasion == "latest" or not _is_there(copy):
            with snapshots.drafting(copy) as draft:
                self._take(draft)
                # Copies of a damaged file must not push the good ones out.
                if not snapshots.is_sound(draft):
                    sentence = _("{place} is damaged, so it was not copied. Restore a backup.")
                    raise Unavailable("database_damaged", sentence.format(place=self._database))
            self._prune(copy, occasion)
            if copy.parent != self._beside:
                with suppress(OSError, ValueError):
                    self._signpost.write_text(str(copy.parent), "utf-8")
        return copy

    def _prune(self, newest: Path, occasion: Occasion) -> None:
        name = self._pattern(newest.parent, occasion)
        files = sorted(set(newest.parent.iterdir()) - {newest})
        older = [file for file in files if re.fullmatch(name, file.name)]
        # A process that is killed leaves its draft behind.
        drafts = [file for file in files if re.fullmatch(rf"\.{name}\.\d+\.part", file.name)]
        drafts = [draft for draft in drafts if _age(draft) > _ABANDONED_AFTER_SECONDS]
        spare = older[::-1][KEPT[occasion] - 1 :]
        if occasion == "restore":
            spare = [file for file in spare if _age(file) > _RESTORES_KEPT_SECONDS]
        for file in spare + drafts:
            file.unlink(missing_ok=True)

    def _pattern(self, folder: Path, occasion: Occasion) -> str:
        return rf"{re.escape(self._path(folder, occasion, '').stem)}[0-9-]{{10,}}\.db"

    def _path(self, folder: Path, occasion: Occasion, revision: str) -> Path:
        club = self._database.stem
        if folder != self._beside:
            # Two clubs may choose one folder, and both be called club.db.
            club += f"-{zlib.crc32(bytes(self._database)) & 0xFFFF:04x}"
        when = "night" if occasion == "latest" else f"before-{occasion}"
        return folder / f"{club}-{when}-{revision}.db"


def _age(file: Path) -> float:
    return time.time() - file.stat().st_mtime
