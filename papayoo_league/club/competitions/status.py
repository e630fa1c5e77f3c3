"""Tonight's tables, and what needs an organiser's attention."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from sqlalchemy import func, select

from papayoo_league.club import settings
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import notices, rooms
from papayoo_league.club.competitions.rooms import Room
from papayoo_league.club.people import merges
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.i18n import _, day, ngettext
from papayoo_league.storage.models import League, StoredConflict, Tournament
from papayoo_league.storage.transaction import Transaction


class Matter(StrEnum):
    CONFLICTS = "conflicts"
    DRAW = "draw"
    UNFINISHED = "unfinished"
    DUPLICATE = "duplicate"
    LEAGUE_OVER = "league_over"
    TIME_ZONE = "time_zone"
    BACKUP = "backup"


@dataclass(frozen=True)
class Attention:
    code: Annotated[Matter, "What kind of thing it is"]
    detail: Annotated[str, "The same in words"]
    id: Annotated[int | None, "Of its tournament, session or league"] = None


@dataclass(frozen=True)
class ClubStatus:
    date: Annotated[dt.date, "Tonight"]
    tables: Annotated[tuple[ScoreSheet, ...], "The latest seating's, and others being played"]
    attention: Annotated[tuple[Attention, ...], "What the caller's role can put right"]
    room: Room


def show(tx: Transaction) -> ClubStatus:
    room, found = rooms.tonight(tx), []
    if count := tx.scalar(select(func.count()).where(StoredConflict.kept.is_(None))):
        sentence = ngettext(
            "{count} conflict waits for someone to choose. Both versions are kept.",
            "{count} conflicts wait for someone to choose. Both versions are kept.",
            count,
        )
        found.append(Attention(Matter.CONFLICTS, sentence.format(count=count)))
    for event in tx.scalars(select(Tournament).where(~Tournament.finished)).all():
        found += (Attention(Matter.DRAW, one.detail, event.id) for one in notices.of(tx, event))
    for sheet in rooms.unfinished_before(tx, room):
        sentence = _("Session {id}, of {date}, was never finished: {names}.")
        detail = sentence.format(id=sheet.id, date=day(sheet.date), names=", ".join(sheet.names))
        found.append(Attention(Matter.UNFINISHED, detail, sheet.id))
    if policy.allows(tx.role, Action.EDIT_CLUB):
        found += _for_an_admin(tx)
    return ClubStatus(tx.tonight, room.tables, tuple(found), room)


def _for_an_admin(tx: Transaction) -> Iterator[Attention]:
    for newer, older in merges.likely_duplicates(tx, most=3):
        sentence = _("{one} and {other} may be the same person.")
        yield Attention(Matter.DUPLICATE, sentence.format(one=newer.name, other=older.name))
    ended = select(League).where(~League.closed, League.last_day < tx.tonight)
    if league := tx.scalar(ended.order_by(League.id.desc()).limit(1)):
        detail = _("The dates of {name} are over.").format(name=league.name)
        yield Attention(Matter.LEAGUE_OVER, detail, league.id)
    if settings.lacks_a_zone(tx):
        detail = _("The club's time zone is UTC, which may cut an evening in two.")
        yield Attention(Matter.TIME_ZONE, detail)
    if settings.needs_a_backup(tx):
        yield Attention(Matter.BACKUP, _("There is no recent backup."))
