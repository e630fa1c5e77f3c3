"""Where a player stands in the leagues, for their page."""

from dataclasses import dataclass

from papayoo_league.club.competitions import curtain, leagues
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope, StandingLine, Standings
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class LeagueRank:
    league_id: int
    name: str
    line: StandingLine
    ranked: int


def of(tx: Transaction, player_id: int) -> list[LeagueRank]:
    if curtain.show(tx).hidden:
        return []
    # Publishing asks for every player within one reading.
    if __name__ not in tx.info:
        tx.info[__name__] = _tables(tx)
    return [
        LeagueRank(league, table.title, line, sum(bool(one.rank) for one in table.lines))
        for league, table in tx.info[__name__].items()
        for line in table.lines
        if line.player_id == player_id
    ]


def _tables(tx: Transaction) -> dict[int, Standings]:
    """Of the leagues under way, or else of the one that ended last."""
    ended = [
        (one.last_day, one)
        for one in leagues.search(tx)
        if one.last_day and one.last_day < tx.tonight
    ]
    latest = [one for _day, one in sorted(ended, key=lambda pair: pair[0])[-1:]]
    shown = leagues.search(tx, on=tx.tonight) or latest
    return {one.id: standings.show(tx, Scope(league=one.id)) for one in shown}
