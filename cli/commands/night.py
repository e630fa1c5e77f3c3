"""`night` and `status`."""

import gc
from collections.abc import Iterator

from papayoo_league.club.competitions import status
from papayoo_league.club.competitions.status import ClubStatus, Matter
from papayoo_league.i18n import N_, _, day
from papayoo_league.presentation import phrases

from .. import asking, output, running, waiting
from ..framework import command, settings
from ..night import Night
from ..output import bold, table

_REMEDIES = {
    Matter.CONFLICTS: "conflict list",
    Matter.UNFINISHED: "session finish {id}",
    Matter.DUPLICATE: "player merge",
    Matter.LEAGUE_OVER: "league close",
    Matter.TIME_ZONE: "club edit --timezone",
    Matter.BACKUP: "backup",
}


@command(N_("Show tonight's tables, and what needs attention."), "status")
def status_command() -> None:
    running.present(running.read(status.show), _lines)


@command(
    N_(
        "Run an evening at one prompt.\n\n"
        "A table's number and its scores record a round: 2 62 0 148 40. The number alone asks for "
        "each score, 2 tricks takes a log a trick at a time, and 2 undo takes a round back. Any "
        "other command works too, such as seat or standings. Tab completes names, and quit leaves."
    ),
    "night",
)
def night() -> None:
    gc.enable()
    waiting.stop()
    if running.database().exists() and not settings().json:
        output.show(_lines(running.read(status.show)))
    if asking.on_terminal():
        output.tell(
            _("Type a table's number and its scores, such as 2 62 0 148 40, or help, or quit.")
        )
    Night().run()


def _lines(shown: ClubStatus) -> Iterator[str]:
    room = shown.room
    seating = phrases.rotation(room.rotation) if room.rotation and room.tournament else None
    yield bold(" · ".join(filter(None, [day(shown.date), room.tournament, seating])))
    rows = [
        (
            sheet.table,
            sheet.id,
            phrases.progress(sheet) if sheet.unfinished else sheet.status.in_words,
            sheet.next_dealer,
            ", ".join(f"{x.name} {x.total}" if sheet.lines else x.name for x in sheet.at_table),
        )
        for sheet in sorted(shown.tables, key=lambda sheet: sheet.table or 0)
    ]
    header = (_("Table"), _("Session"), _("Status"), _("Dealer"), _("Players"))
    yield from table(header, rows, ">><<<") if rows else [_("Nobody is playing yet.")]
    if shown.attention:
        yield from ("", bold(_("Needs attention")))
    for one in shown.attention:
        remedy = _REMEDIES.get(one.code, "").format(id=one.id)
        yield f"- {one.detail}" + f" ({remedy})" * bool(remedy)
