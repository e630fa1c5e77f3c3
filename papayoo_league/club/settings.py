"""The club itself: its name, time zone and privacy, and how much it holds."""

import datetime as dt
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated
from zoneinfo import available_timezones

from sqlalchemy import func, select

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.history import State
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import MAX_NAME_LENGTH, clean_text
from papayoo_league.storage.models import (
    Base,
    HistoryEntry,
    League,
    Merge,
    Player,
    Result,
    Round,
    Session,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction

BACKUP_EVERY = dt.timedelta(days=31)


@dataclass(frozen=True)
class ClubCard:
    """`path` and `backup_folder` are None for those who may not see the server's paths."""

    name: Annotated[str | None, "The club's name"]
    timezone: Annotated[str, "Decides which night a session belongs to"]
    private: Annotated[bool, "Whether reading needs a token"]
    findable: Annotated[bool, "Whether search engines may list its public pages"]
    tonight: Annotated[dt.date, "The date that a session started now would get"]
    path: Annotated[str | None, "Where the database is; shown to admins only"]
    backup_folder: Annotated[str | None, "Where automatic copies go, if chosen"]
    last_backup: Annotated[dt.datetime | None, "When a backup was last written"]
    players: Annotated[int, "How many players there are"]
    sessions: Annotated[int, "How many sessions"]
    rounds: Annotated[int, "How many rounds"]
    leagues: Annotated[int, "How many leagues"]
    tournaments: Annotated[int, "How many tournaments"]


@dataclass(frozen=True, kw_only=True)
class ClubChanges:
    """None keeps a setting. An empty name or folder clears it."""

    name: str | None = None
    timezone: str | None = None
    private: bool | None = None
    findable: bool | None = None
    backup_folder: str | None = None


def show(tx: Transaction) -> ClubCard:
    def count(table: type[Base]) -> int:
        return tx.execute(select(func.count()).select_from(table)).scalar_one()

    club, backed_up = tx.club, tx.club.last_backup_at
    paths = policy.allows(tx.role, Action.EDIT_CLUB)
    return ClubCard(
        name=club.name,
        timezone=club.timezone,
        private=club.private,
        findable=club.findable,
        tonight=tx.tonight,
        path=str(tx.location) if paths else None,
        backup_folder=club.backup_folder if paths else None,
        last_backup=backed_up and tx.local(backed_up),
        players=count(Player) - count(Merge),
        sessions=count(Session),
        rounds=tx.scalar(select(func.count()).where(Round.totals_of.is_(None))) or 0,
        leagues=count(League),
        tournaments=count(Tournament),
    )


def edit(tx: Transaction, changes: ClubChanges) -> ClubCard:
    club, before = tx.club, _state(tx)
    if changes.name is not None:
        club.name = clean_text(changes.name, MAX_NAME_LENGTH) or None
    if changes.timezone is not None:
        club.timezone = _zone_name(clean_text(changes.timezone))
        if before["timezone"] == club.timezone and lacks_a_zone(tx):
            history.log(tx, "zone_chosen", None, {"timezone": club.timezone})
    if changes.private is not None:
        club.private = changes.private
    if changes.findable is not None:
        club.findable = changes.findable
    if changes.backup_folder is not None:
        club.backup_folder = _folder(changes.backup_folder) if changes.backup_folder else None
    history.log(tx, "club_edited", before, _state(tx))
    tx.worth_a_copy |= before != _state(tx)
    return show(tx)


def _state(tx: Transaction) -> State:
    return {one.name: getattr(tx.club, one.name) for one in fields(ClubChanges)}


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


def needs_a_backup(tx: Transaction) -> bool:
    """Whether results were entered since the last backup, and that is over a month old."""
    last = tx.club.last_backup_at
    if last and tx.now - last < BACKUP_EVERY:
        return False
    changed = select(HistoryEntry.at).order_by(HistoryEntry.id.desc()).limit(1)
    played = select(Result.date).where(Result.date < tx.tonight).limit(1)
    return bool(tx.scalar(played)) and (last is None or (tx.scalar(changed) or last) > last)


def lacks_a_zone(tx: Transaction) -> bool:
    """Whether it is in UTC, as most servers are, without anyone having chosen that."""
    if tx.club.timezone not in ("UTC", "Etc/UTC"):
        return False
    return not tx.scalar(select(HistoryEntry.id).filter_by(action="zone_chosen").limit(1))
