"""Standings, ratings, predictions and club records."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.results.races import Race
from papayoo_league.club.results.ratings import Prediction, RatingLine
from papayoo_league.club.results.records import Record
from papayoo_league.club.results.standings import NightResult, StandingLine, Standings
from papayoo_league.club.results.teams import TeamStandings
from papayoo_league.i18n import _, clauses, day, language, number, short_number
from papayoo_league.presentation import league_words, phrases
from papayoo_league.rules.scoring import Scoring

from ..output import bold, table


def standings(shown: Standings) -> Iterator[str]:
    yield bold(shown.title)
    yield ""
    if not shown.lines:
        yield _("No round counts here yet.")
        return
    header = (_("Rank"), _("Move"), _("Player"), _("Nights"))
    figures = (_("Sessions"), _("Wins"), _("Rounds"), _("Points"))
    columns = [f"{date:%d/%m}" if language() == "fr" else f"{date:%m-%d}" for date in shown.dates]
    has_nights = shown.scoring is Scoring.CHALLENGE or shown.rules.min_nights

    def cells(line: StandingLine) -> Sequence[object]:
        nights = {one.date: night_points(one, shown.scoring) for one in line.by_night}
        own = (line.sessions, short_number(line.wins), line.rounds, line.points)
        return [nights.get(date) for date in shown.dates] or own

    rows = [
        (
            line.rank or "-",
            number(line.movement, signed=True) if line.movement else "",
            line.name,
            line.nights if has_nights else None,
            *cells(line),
            phrases.score(line, shown.scoring),
            clauses(filter(None, [line.division, *phrases.remarks(line, shown.scoring)])),
        )
        for line in shown.lines
    ]
    middle = columns or figures
    yield from table((*header, *middle, _("Score"), ""), rows, ">><>" + ">" * len(middle) + "><")
    yield ""
    yield from phrases.rules(shown.rules)
    yield from phrases.what_decides(shown)


def night_points(night: NightResult, scoring: Scoring) -> str:
    """One that is dropped is in brackets, since few terminals strike text through."""
    points = league_words.night_points(night, scoring)
    return points if night.counted else f"({points})"


def race(shown: Race) -> Iterator[str]:
    yield from (bold(shown.title), "")
    if not shown.items:
        yield _("There is no title race yet.")
        return
    rows = [(line.rank or "-", line.name, league_words.chance(line, shown)) for line in shown.items]
    yield from table((_("Rank"), _("Player"), _("Chance of the title")), rows, "><>")
    yield from ("", *league_words.method(shown))


def teams(shown: TeamStandings) -> Iterator[str]:
    yield from (bold(shown.title), "")
    if not shown.items:
        yield _("No team has a result yet. A team is a group of players.")
        return
    rows = [
        (line.rank or "-", line.name, phrases.team_score(line, shown), ", ".join(line.players))
        for line in shown.items
    ]
    yield from table((_("Rank"), _("Team"), _("Score"), _("Players")), rows, "><><")
    yield from ("", *phrases.team_rules(shown))


def ratings(lines: Sequence[RatingLine]) -> list[str]:
    if not lines:
        return [_("Nobody is rated yet.")]
    rows = [
        (
            line.rank or "-",
            line.name,
            number(line.rating),
            number(line.uncertainty),
            line.rounds,
            ", ".join(
                [_("provisional")] * line.provisional
                + [_("guest")] * line.guest
                + [_("inactive")] * (not line.active)
            ),
        )
        for line in lines
    ]
    header = (_("Rank"), _("Player"), _("Rating"), _("Uncertainty"), _("Rounds"), "")
    return table(header, rows, "><>>><")


def predictions(lines: Sequence[Prediction]) -> list[str]:
    rows = [
        (
            line.name,
            number(line.rating),
            number(line.expected_points),
            number(line.expected_total),
            phrases.percent(line.win_chance),
            _("provisional") * line.provisional,
        )
        for line in lines
    ]
    header = (_("Player"), _("Rating"), _("Points a round"), _("Total"), _("Chance of winning"), "")
    return table(header, rows, "<>>>><")


def records(held: Sequence[Record], only_guests: bool) -> list[str]:
    if not held:
        return [phrases.no_records(only_guests)]
    rows = [
        (
            record.title,
            record.name,
            phrases.record_mark(record),
            record.date and day(record.date),
            record.session_id,
        )
        for record in held
    ]
    return table((_("Record"), _("Player"), "", _("Date"), _("Session")), rows, "<<><>")
