"""The room tonight: which tables are playing, and which have played."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from papayoo_league.club import live, score_sheets, seatings
from papayoo_league.club.score_sheets import ScoreSheet
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.schedules import RotationLine
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Room:
    """`tables` are the current seating's, and then any other session still being played."""

    rotation: RotationLine | None
    tournament_id: int | None
    tournament: str | None
    tables: tuple[ScoreSheet, ...]
    earlier: tuple[ScoreSheet, ...]

    @property
    def tables_out(self) -> list[int]:
        return (
            [table.number for table in self.rotation.tables if table.out] if self.rotation else []
        )

    @property
    def present(self) -> set[int]:
        """Everyone who has had a seat."""
        return {seat.player_id for sheet in self.tables + self.earlier for seat in sheet.seats}


def tonight(tx: Transaction) -> Room:
    """On a night with no session, a tournament that is under way still has its tables."""
    query = select(Session).where(Session.date == tx.tonight, Session.status != Status.VOID)
    played = tx.scalars(query.order_by(Session.id).options(*Session.in_full())).all()
    drawn = [session.rotation for session in played if session.rotation]
    rotation = max(drawn, key=lambda one: one.id, default=None) if played else _under_way(tx)
    seated = seatings.tables(tx, rotation).values() if rotation else ()
    tables = [session for session in seated if session.status != Status.VOID]
    tables += [s for s in played if s.status in UNFINISHED and s not in tables]
    tournament = rotation.tournament if rotation else None
    return Room(
        seatings.line(tx, rotation) if rotation else None,
        tournament.id if tournament else None,
        tournament.name if tournament else None,
        tuple(score_sheets.of_all(tx, tables)),
        tuple(score_sheets.of_all(tx, [s for s in reversed(played) if s not in tables])),
    )


def confirm_free(tx: Transaction, players: Collection[int]) -> None:
    """A form that is sent twice must not seat everyone twice."""
    playing = [player for session in live.sessions(tx, tx.tonight) for player in session.players]
    if busy := list(dict.fromkeys(player.name for player in playing if player.id in players)):
        tx.answers.confirm(
            "busy",
            ngettext(
                "{names} is still at a table.", "{names} are still at a table.", len(busy)
            ).format(names=listing(busy)),
            hints=[_("If you have just seated them, there is nothing more to do.")],
        )


def _under_way(tx: Transaction) -> Rotation | None:
    query = select(Rotation).join(Tournament).where(~Tournament.finished)
    return tx.scalar(query.order_by(Rotation.id.desc()).limit(1))
