"""What goes on a seating's printed sheets."""

import datetime as dt
from dataclasses import dataclass

from papayoo_league.club.competitions import tournaments
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import score_sheets, seatings
from papayoo_league.club.play.schedules import RotationLine
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _
from papayoo_league.rules.names import list_order
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Rotation
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Printout:
    title: str
    rotation: RotationLine
    date: dt.date
    tables: tuple[ScoreSheet, ...]

    def directory(self, *, by_surname: bool = False) -> list[tuple[str, int | None, int]]:
        """Each name with its table and seat, in alphabetical order.

        A surname is taken to be all but a name's first word.
        """
        seats = [
            (", ".join(reversed(name.split(" ", 1))) if by_surname else name, sheet.table, seat)
            for sheet in self.tables
            for seat, name in enumerate((one.name for one in sheet.at_table), 1)
        ]
        return sorted(seats, key=lambda found: list_order(found[0]))


def of_tournament(tx: Transaction, ref: Ref, number: int | None = None) -> Printout:
    """The sheets of that rotation, or of the latest."""
    drawn = seatings.rotations_of(tx, tournaments.get(tx, ref))
    chosen = [rotation for rotation in drawn if number in (None, rotation.number)]
    if not chosen:
        raise NotFound("not_found", _("That rotation has not been drawn yet."))
    return _printout(tx, chosen[-1])


def of_latest(tx: Transaction) -> Printout:
    """The sheets of the latest seating, of a club night or of a tournament."""
    return _printout(tx, seatings.latest_rotation(tx))


def _printout(tx: Transaction, rotation: Rotation) -> Printout:
    playing = [s for s in seatings.tables(tx, rotation).values() if s.status != Status.VOID]
    title = rotation.tournament.name if rotation.tournament else tx.club.name or _("Club night")
    sheets = tuple(score_sheets.of_all(tx, playing))
    return Printout(title, seatings.line(tx, rotation), rotation.date, sheets)
