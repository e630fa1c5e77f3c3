"""The website that a laptop is linked to. It is kept beside the club, so no backup holds it."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace

from papayoo_league.storage.files import OWNER_ONLY, cannot_write
from papayoo_league.storage.location import Location


@dataclass(frozen=True)
class Link:
    """An address, and an admin's token there.

    After a restore it is `paused`, since a sync would bring back what the restore removed.
    """

    url: str
    token: str = field(repr=False)
    paused: bool = False

    @property
    def name(self) -> str:
        return self.url.partition("://")[2]


def read(club: Location) -> Link | None:
    with suppress(OSError, ValueError, TypeError):
        return Link(**json.loads(club.beside("website").read_text("utf-8")))
    return None


def write(club: Location, link: Link) -> None:
    path = club.beside("website")
    try:
        owner_only = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, OWNER_ONLY)
        with open(owner_only, "w", encoding="utf-8") as file:  # noqa: PTH123
            json.dump(vars(link), file)
    except OSError as error:
        raise cannot_write(path, error) from error


def set_paused(club: Location, paused: bool) -> None:
    if link := read(club):
        write(club, replace(link, paused=paused))


def remove(club: Location) -> None:
    club.beside("website").unlink(missing_ok=True)
