"""Score sheets."""

from collections.abc import Iterable, Iterator
from itertools import repeat

from papayoo_league.club.play.live import with_table
from papayoo_league.club.play.score_sheets import RoundLine, ScoreSheet, SeatLine
from papayoo_league.i18n import _, day, number
from papayoo_league.presentation import phrases
from papayoo_league.rules.cards import Suit, cards_in_words, parse_card
from papayoo_league.rules.sessions import Status

from ..output import Row, bold, table


def lines(sheet: ScoreSheet, detailed: int | None = None) -> Iterator[str]:
    """The whole sheet, with the cards of round `detailed` spelled out."""
    yield bold(heading(sheet))
    yield ""
    yield from _rounds(sheet)
    yield ""
    remarks = list(_remarks(sheet, detailed))
    yield from remarks
    if sheet.status == Status.FINISHED and sheet.leaders:
        yield from [""] * bool(remarks)
        yield from _places(sheet)
    if sheet.leaders and sheet.status != Status.VOID:
        yield phrases.leaders(sheet)
    yield from next_deal(sheet)


def heading(sheet: ScoreSheet) -> str:
    parts = [_("Session {id}").format(id=sheet.id), day(sheet.date)]
    return with_table(sheet.table, ", ".join([*parts, phrases.progress(sheet), *_marks(sheet)]))


def next_deal(sheet: ScoreSheet) -> list[str]:
    if not sheet.next_dealer:
        return []
    seated = _("At the table: {names}.").format(names=", ".join(one.name for one in sheet.at_table))
    return [seated] * (len(sheet.at_table) < len(sheet.seats)) + [phrases.next_deal(sheet)]


def overview(sheets: Iterable[ScoreSheet]) -> list[str]:
    rows = [
        (
            sheet.id,
            day(sheet.date),
            sheet.table,
            ", ".join(_marks(sheet)) or sheet.status.in_words,
            sheet.rounds_played,
            ", ".join(f"{seat.name} {seat.total}" for seat in sheet.seats),
        )
        for sheet in sheets
    ]
    if not rows:
        return [_("There are no such sessions.")]
    return table(
        (_("Session"), _("Date"), _("Table"), _("Status"), _("Rounds"), _("Players")),
        rows,
        "><><><",
    )


def _marks(sheet: ScoreSheet) -> list[str]:
    marks = [] if sheet.unfinished else [sheet.status.in_words]
    return marks + [_("friendly")] * sheet.friendly


def _rounds(sheet: ScoreSheet) -> list[str]:
    def score(points: object, inferred: bool) -> str:
        return "." if points is None else f"*{points}" if inferred else str(points)

    rows: list[Row] = [
        (
            played.label,
            "" if played.is_totals else played.dealer,
            *(
                score(points, name == played.inferred and not played.is_totals)
                for name, points in zip(sheet.names, played.points or repeat("-"), strict=False)
            ),
            _("annulled") if played.annulled else _suit(played),
        )
        for played in sheet.lines
    ]
    if sheet.penalties:
        rows.append((_("Penalty"), "", *(seat.penalty or "" for seat in sheet.seats), ""))
    total = (_("Total"), "", *(score(seat.total, seat.inferred) for seat in sheet.seats), "")
    header = (_("Round"), _("Dealer"), *sheet.names, "")
    if not rows or (len(rows) == 1 and sheet.totals_only and not sheet.unfinished):
        return table(("", *sheet.names), [(total[0], *total[2:-1])], "<" + ">" * len(sheet.seats))
    return table(header, rows, "<<" + ">" * len(sheet.seats) + "<", [total])


def _suit(played: RoundLine) -> str:
    return Suit(played.papayoo).in_words if played.papayoo else ""


def _remarks(sheet: ScoreSheet, detailed: int | None) -> Iterator[str]:
    yield from phrases.attendance(sheet)
    played = next((one for one in sheet.rounds if one.number == detailed), None)
    if played and played.cards:
        yield from _cards(sheet, played)
    if played and played.inferred and played.points:
        yield _("* {name} takes the rest: {points}. The sum of 250 cannot check it.").format(
            name=played.inferred, points=played.points[sheet.names.index(played.inferred)]
        )
    elif any(one.inferred for one in sheet.rounds) or any(seat.inferred for seat in sheet.seats):
        yield _("* Entered as the rest, not counted from the cards.")
    for penalty in sheet.penalties:
        yield _("Penalty {id}: {points} for {name} ({reason}).").format(**vars(penalty))


def _cards(sheet: ScoreSheet, played: RoundLine) -> Iterator[str]:
    """Suits are echoed in words, so that a 7C meant as cœur is noticed."""
    die = Suit(played.papayoo) if played.papayoo else None
    for name, pile in zip(sheet.names, played.cards or (), strict=True):
        cards = [parse_card(card).under(die) for card in pile or ()]
        if shown := [card for card in cards if card.points(die) or not played.tricks]:
            yield _("{name} took {cards}.").format(name=name, cards=cards_in_words(shown))


def _places(sheet: ScoreSheet) -> list[str]:
    rows = [(seat.place or "-", seat.name, seat.total, *_rating(seat)) for seat in sheet.by_place]
    header = (_("Place"), _("Player"), _("Points"), _("Rating"), _("Change"), "")
    return [*table(header, rows, "><>>><"), ""]


def _rating(seat: SeatLine) -> Row:
    if seat.rating is None:
        return "", "", ""
    change = number(seat.rating.change, signed=True)
    return number(seat.rating.after), change, phrases.rating_reason(seat.rating)
