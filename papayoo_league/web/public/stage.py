"""The clock and the podium on the public pages, and hiding a final's scores behind the curtain."""

from dataclasses import dataclass, replace

from papayoo_league.club.competitions import curtain, rooms
from papayoo_league.club.play import sessions, timer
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
        podium = curtain.revealed_of(tx, standings.show(tx, rooms.prizes_scope(tx)))
    return Stage(timer.show(tx), podium)


def behind_the_curtain(tx: Transaction, page: Page) -> Page:
    """While the standings are hidden, so are the points of tonight's final, on any page."""
    if not curtain.show(tx).hidden:
        return page

    def without_scores(fact: object) -> object:
        if isinstance(fact, ScoreSheet):
            return curtain.without_scores(fact) if fact.date == tx.tonight else fact
        if isinstance(fact, rooms.Room):
            tables, earlier = (
                tuple(map(curtain.without_scores, x)) for x in (fact.tables, fact.earlier)
            )
            return replace(fact, tables=tables, earlier=earlier)
        if isinstance(fact, list | tuple) and fact and isinstance(fact[0], ScoreSheet):
            return type(fact)(map(without_scores, fact))
        return fact

    # Almost every line of a finalist's page would tell how the final went.
    profile = page.facts.get("profile")
    tonights = [one for one in profile.outings if one.date == tx.tonight] if profile else []
    if any(sessions.show(tx, one.session_id).final for one in tonights):
        return Page("public/withheld.html", page.title, withheld=True)
    facts = {name: without_scores(fact) for name, fact in page.facts.items()}
    return page if facts == page.facts else replace(page, facts=facts, data=None, withheld=True)
