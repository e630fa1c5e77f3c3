"""Players and their statistics."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.results.outings import Outing
from papayoo_league.club.results.statistics import Profile
from papayoo_league.i18n import _, day, number, short_number
from papayoo_league.presentation import phrases
from papayoo_league.rules.dates import period

from ..output import bold, facts, table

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
    yield from ["", bold(_("Rating over time")), *_chart(shown.outings)]
    yield from ["", bold(_("Form")), *_form(shown.form)]
    if shown.head_to_head:
        rows = [
            (rival.name, rival.sessions, rival.ahead, rival.level, rival.behind)
            for rival in shown.head_to_head[:RIVALS_SHOWN]
        ]
        header = (_("Opponent"), _("Sessions"), _("Ahead"), _("Level"), _("Behind"))
        yield from ["", bold(_("Head-to-head")), *table(header, rows, "<>>>>")]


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


def _chart(outings: Sequence[Outing]) -> Iterator[str]:
    """A column a session, or evenly spaced ones of a long career. It needs only ASCII."""
    ratings = [outings[0].rating.before, *(one.rating.after for one in outings)]
    if len(ratings) > CHART_WIDTH:
        step = (len(ratings) - 1) / (CHART_WIDTH - 1)
        ratings = [ratings[round(column * step)] for column in range(CHART_WIDTH)]
    low, span = min(ratings), max(ratings) - min(ratings) or 1
    levels = [round((rating - low) / span * (CHART_HEIGHT - 1)) for rating in ratings]
    gap = " " * min(3, CHART_WIDTH // len(levels) - 1)
    for level in reversed(range(CHART_HEIGHT)):
        marks = gap.join("*" if at == level else " " for at in levels)
        yield f"{number(low + span * level / (CHART_HEIGHT - 1)):>5} | {marks}".rstrip()
    yield " " * 8 + period(outings[0].date, outings[-1].date)
