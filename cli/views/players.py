"""Players: a card, a list, and a profile with its league and its charts."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence

from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.results.members import PlayersLeague
from papayoo_league.club.results.statistics import Outing, Profile
from papayoo_league.i18n import _, day, number, short_number
from papayoo_league.presentation import league_words, phrases
from papayoo_league.rules.dates import period

from ..output import bold, facts, table
from .results import night_points

CHART_HEIGHT = 6
CHART_WIDTH = 60
RIVALS_SHOWN = 10


def card(player: PlayerCard) -> Iterator[str]:
    yield bold(", ".join([player.name, *_marks(player)]))
    if player.aliases:
        yield _("Also goes by: {names}").format(names=", ".join(player.aliases))


def overview(players: Sequence[PlayerCard]) -> list[str]:
    if not players:
        return [_("There are no such players.")]
    rows = [(p.id, p.name, ", ".join(p.aliases), ", ".join(_marks(p))) for p in players]
    return table((_("No."), _("Player"), _("Aliases"), ""), rows, "><<<")


def profile(shown: Profile) -> Iterator[str]:
    yield from card(shown.player)
    yield ""
    if shown.rating is None or shown.against_par is None:
        yield _("No round counts here yet.")
        return
    rating = f"{number(shown.rating.value)} ± {number(shown.rating.uncertainty)}"
    yield from facts(
        [
            (_("Rating"), ", ".join([rating] + [_("provisional")] * shown.rating.provisional)),
            (_("Sessions"), shown.sessions),
            (_("Wins"), short_number(shown.wins)),
            (_("Rounds"), shown.rounds),
            (_("Against par, a round"), number(shown.against_par, 1, signed=True)),
            (_("Rounds at zero"), phrases.share(shown.zeros)),
            (_("Papayoos taken"), phrases.share(shown.papayoos)),
            (_("Best session"), shown.best_session and phrases.outing(shown.best_session)),
            (_("Worst session"), shown.worst_session and phrases.outing(shown.worst_session)),
        ]
    )
    if shown.league and shown.league.nights:
        yield from ["", *_league(shown.league)]
    ratings = [shown.outings[0].rating.before, *(one.rating.after for one in shown.outings)]
    yield from [
        "",
        bold(_("Rating over time")),
        *_chart(ratings, shown.outings[0].date, shown.outings[-1].date),
    ]
    yield from ["", bold(_("Form")), *_form(shown.form)]
    if shown.head_to_head:
        rows = [
            (rival.name, rival.sessions, rival.ahead, rival.level, rival.behind)
            for rival in shown.head_to_head[:RIVALS_SHOWN]
        ]
        header = (_("Opponent"), _("Sessions"), _("Ahead"), _("Level"), _("Behind"))
        yield from ["", bold(_("Head-to-head")), *table(header, rows, "<>>>>")]


def _league(side: PlayersLeague) -> Iterator[str]:
    yield bold(f"{side.name} · {league_words.place(side)}")
    yield from league_words.outlook(side)
    if side.race and side.contender and not side.is_over:
        chance = league_words.chance(side.contender, side.race)
        yield _("In the title race: {chance}.").format(chance=chance)
        yield from league_words.method(side.race)
    rows = [
        (day(x.date), league_words.night_rank(x), night_points(x, side.scoring))
        for x in side.nights
    ]
    total = (_("Score"), "", phrases.points(side.score or 0, side.scoring))
    yield from ["", *table((_("Night"), _("Rank"), _("Points")), rows, "<>>", [total])]
    if not all(night.counted for night in side.nights):
        yield _("The nights in brackets are dropped.")
    if len({one.rank for one in side.ranks}) > 1:
        chart = _chart([-one.rank for one in side.ranks], side.ranks[0].date, side.ranks[-1].date)
        yield from ["", bold(_("Rank through the season")), *chart]


def _marks(player: PlayerCard) -> list[str]:
    return [_("guest")] * player.guest + [_("inactive")] * (not player.active)


def _form(outings: Sequence[Outing]) -> list[str]:
    rows = [
        (
            day(one.date),
            one.session_id,
            f"{one.place or '-'}/{one.table_size}",
            one.points,
            number(one.rating.change, signed=True),
            phrases.rating_reason(one.rating),
        )
        for one in outings
    ]
    header = (_("Date"), _("Session"), _("Place"), _("Points"), _("Rating"), "")
    return table(header, rows, "<>>>><")


def _chart(values: Sequence[float], first: dt.date, last: dt.date) -> Iterator[str]:
    """A column a value, or evenly spaced ones of a long career. It needs only ASCII."""
    if len(values) > CHART_WIDTH:
        step = (len(values) - 1) / (CHART_WIDTH - 1)
        values = [values[round(column * step)] for column in range(CHART_WIDTH)]
    low, span = min(values), max(values) - min(values) or 1
    height = min(CHART_HEIGHT, math.ceil(span) + 1)
    levels = [round((value - low) / span * (height - 1)) for value in values]
    gap = " " * min(3, CHART_WIDTH // len(levels) - 1)
    for level in reversed(range(height)):
        marks = gap.join("*" if at == level else " " for at in levels)
        yield f"{number(abs(low + span * level / (height - 1))):>5} | {marks}".rstrip()
    yield " " * 8 + period(first, last)
