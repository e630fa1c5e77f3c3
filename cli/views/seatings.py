"""Seatings and tournaments."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.competitions.brackets import BracketTable
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.play.seatings import RotationLine, Seating, TableLine
from papayoo_league.i18n import _, clauses, day, pgettext
from papayoo_league.presentation import phrases

from ..output import bold, table


def seating(shown: Seating) -> Iterator[str]:
    for rotation in shown.rotations:
        yield from _rotation(rotation)
        yield ""
    if shown.quality:
        yield _("Repeat meetings: {meetings}. Repeated left neighbours: {neighbours}.").format(
            meetings=shown.quality.repeat_meetings, neighbours=shown.quality.repeated_neighbours
        )
    yield _("Seats are clockwise, and the first deals.")


def tournament(shown: TournamentCard) -> Iterator[str]:
    yield bold(", ".join(filter(None, [shown.name, phrases.days(shown), _state(shown)])))
    yield from phrases.tournament_format(shown)
    yield ""
    yield from field(shown)
    for stage in shown.bracket:
        yield from ["", bold(phrases.stage(stage.stage)), *map(_bracket_table, stage.tables)]
    if shown.drawn:
        yield from ["", *_rotation(shown.drawn[-1]), "", phrases.tables_out(shown.tables_out)]
    yield from (notice.detail for notice in shown.notices)


def _bracket_table(one: BracketTable) -> str:
    """A star marks those who go through."""
    seats = (
        f"{seat.name}{'*' * seat.through} {'' if seat.total is None else seat.total}".rstrip()
        for seat in one.seats
    )
    return f"{one.number:>3}  {', '.join(seats) or '…'}"


def field(shown: TournamentCard) -> list[str]:
    if not shown.players:
        return [_("Nobody has entered yet.")]
    rows = [
        (
            number,
            one.name,
            _("guest") if one.guest else _("member"),
            clauses(phrases.marks(one, shown.players)),
        )
        for number, one in enumerate(shown.players, 1)
    ]
    return table((_("No."), _("Player"), "", ""), rows, "><<<")


def overview(tournaments: Sequence[TournamentCard]) -> list[str]:
    if not tournaments:
        return [_("There are no tournaments yet.")]
    rows = [
        (one.id, one.name, one.date and day(one.date), len(one.players), _state(one))
        for one in tournaments
    ]
    return table((_("No."), _("Tournament"), _("Date"), _("Players"), _("Status")), rows, "><<><")


def _state(shown: TournamentCard) -> str:
    if shown.finished:
        return pgettext("tournament", "finished")
    return phrases.rotation(shown.drawn[-1]).lower() if shown.drawn else _("not drawn yet")


def _rotation(rotation: RotationLine) -> list[str]:
    rows = [
        (one.number, _progress(one), ", ".join(p.name for p in one.players))
        for one in rotation.tables
    ]
    header = (_("Table"), _("Status"), _("Players"))
    return [bold(phrases.rotation(rotation)), *table(header, rows, "><<")]


def _progress(one: TableLine) -> str:
    if one.out:
        return _("after round {number}").format(number=one.rounds_played) * bool(one.rounds_played)
    return one.status.in_words if one.status else ""
