"""The club itself: its name, time zone and privacy, and how much it holds."""

import datetime as dt
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import available_timezones

from sqlalchemy import func, select

from papayoo_league.club import history
from papayoo_league.club.history import State
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import MAX_NAME_LENGTH, clean_text
from papayoo_league.storage.models import Base, League, Merge, Player, Round, Session, Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class ClubCard:
    name: str | None
    timezone: str
    private: bool
    tonight: dt.date
    path: str
    backup_folder: str | None
    last_backup: dt.datetime | None
    players: int
    sessions: int
    rounds: int
    leagues: int
    tournaments: int


def show(tx: Transaction) -> ClubCard:
    def count(table: type[Base]) -> int:
        return tx.execute(select(func.count()).select_from(table)).scalar_one()

    club, backed_up = tx.club, tx.club.last_backup_at
    return ClubCard(
        name=club.name,
        timezone=club.timezone,
        private=club.private,
        tonight=tx.tonight,
        path=str(tx.location),
        backup_folder=club.backup_folder,
        last_backup=backed_up and backed_up.astimezone(tx.zone).replace(microsecond=0),
        players=count(Player) - count(Merge),
        sessions=count(Session),
        rounds=count(Round),
        leagues=count(League),
        tournaments=count(Tournament),
    )


def edit(
    tx: Transaction,
    *,
    name: str | None = None,
    timezone: str | None = None,
    private: bool | None = None,
    backup_folder: str | None = None,
) -> ClubCard:
    """Change what is given. An empty name or folder clears it."""
    club, before = tx.club, _state(tx)
    if name is not None:
        club.name = clean_text(name, MAX_NAME_LENGTH) or None
    if timezone is not None:
        club.timezone = _zone_name(clean_text(timezone))
    if private is not None:
        club.private = private
    if backup_folder is not None:
        club.backup_folder = _folder(backup_folder) if backup_folder else None
    history.log(tx, "club_edited", before, _state(tx))
    return show(tx)


def _state(tx: Transaction) -> State:
    return {key: getattr(tx.club, key) for key in ("name", "timezone", "private", "backup_folder")}


def _zone_name(typed: str) -> str:
    for name in available_timezones() - {"localtime"}:
        if name.casefold() == typed.casefold():
            return name
    raise Refusal(
        "unknown_timezone",
        _("“{zone}” is not a time zone. Use a name such as Europe/Paris.").format(zone=typed),
    )


def _folder(typed: str) -> str:
    shown = clean_text(typed)
    if not Path(typed).is_dir():
        raise Refusal("no_folder", _("There is no folder {path}.").format(path=shown))
    return str(Path(typed).absolute())
