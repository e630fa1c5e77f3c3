"""A result in a few lines of plain text, for a chat, a newsletter, a link's preview or a feed."""

from collections.abc import Iterator

from papayoo_league.club.results.standings import Standings
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.presentation import phrases
from papayoo_league.rules.tournaments import FINAL

LAST_RANK = 5
"""Whoever shares it is listed too."""


def headline(table: Standings) -> str:
    count = len(table.lines)
    came = ngettext("{count} player.", "{count} players.", count).format(count=count)
    if not (first := [line.name for line in table.lines if line.rank == 1]):
        return came
    return came + " " + _("First place: {names}.").format(names=listing(first))


def leaders(table: Standings) -> Iterator[str]:
    # A final orders the top whatever their scores, which would then only puzzle.
    by_final = any(line.decided_by == FINAL for line in table.lines)
    for line in table.lines:
        if line.rank and line.rank <= LAST_RANK:
            score = "" if by_final else f" ({phrases.score(line, table.scoring)})"
            yield f"{line.rank}. {line.name}{score}"


def text(table: Standings) -> str:
    return "\n".join([headline(table), *leaders(table)])
