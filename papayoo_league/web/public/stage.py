"""What the room is shown beside its tables, and what the curtain keeps from it."""

from dataclasses import dataclass, replace

from papayoo_league.club.competitions import curtain, rooms
from papayoo_league.club.play import timer
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import StandingLine
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.rendering import Page


@dataclass(frozen=True)
class Stage:
    timer: TimerCard
    podium: list[StandingLine]


def tonight(tx: Transaction) -> Stage:
    podium = []
    if curtain.show(tx).revealed:
        podium = curtain.revealed_of(tx, standings.show(tx, rooms.tonight(tx).scope))
    return Stage(timer.show(tx), podium)


def behind_the_curtain(tx: Transaction, page: Page) -> Page:
    """While the standings are hidden, so are the points of tonight's final, on any page."""
    if not curtain.show(tx).hidden:
        return page

    def veiled(fact: object) -> object:
        if isinstance(fact, ScoreSheet):
            return curtain.veiled(fact) if fact.date == tx.tonight else fact
        if isinstance(fact, rooms.Room):
            return replace(fact, tables=tuple(map(curtain.veiled, fact.tables)))
        if isinstance(fact, list | tuple) and fact and isinstance(fact[0], ScoreSheet):
            return type(fact)(map(veiled, fact))
        return fact

    facts = {name: veiled(fact) for name, fact in page.facts.items()}
    return page if facts == page.facts else replace(page, facts=facts, data=None, withheld=True)
