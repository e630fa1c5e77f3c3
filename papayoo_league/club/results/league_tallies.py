"""A league's results, added up. Its earlier nights are remembered from one round to the next."""

from collections.abc import Hashable
from functools import lru_cache

from sqlalchemy import ColumnElement, select

from papayoo_league.rules.standings import Rules, Tally, tally
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Player, Result
from papayoo_league.storage.transaction import Transaction

REMEMBERED_LEAGUES = 4


def now_and_before(
    tx: Transaction, league: League, dated: ColumnElement[bool]
) -> tuple[list[Tally], list[Tally]]:
    """Each player's tally, and what it was before the league's latest night."""
    rules, which = league.rules, dated & league.admits(Result.session_id)
    latest = tx.scalar(select(Result.date).where(which).order_by(Result.date.desc()).limit(1))
    if latest is None:
        return [], []
    # Player by player, as SQLite keeps the rows, takes half as long as night by night.
    earlier = which & (Result.date < latest) & Result.player_id.in_(select(Player.id))
    before = _past(tx, league.id, rules, earlier)
    now = dict(before)
    for player, own in results_table.scores(
        tx, rules.scoring, which, Result.date == latest
    ).items():
        settled = before[player].results if player in before else ()
        now[player] = tally(player, [*settled, *own], rules)
    return list(now.values()), list(before.values())


def _past(
    tx: Transaction, league_id: int, rules: Rules, which: ColumnElement[bool]
) -> dict[int, Tally]:
    # The key holds all that the tallies are made from, so nothing has to announce a change.
    key = rules, results_table.digest(tx, which)
    memory = _memory(league_id)
    if (past := memory.get(key)) is None:
        everyone = results_table.scores(tx, rules.scoring, which)
        past = {player: tally(player, own, rules) for player, own in everyone.items()}
        memory.clear()
        memory[key] = past
    return past


@lru_cache(REMEMBERED_LEAGUES)
def _memory(_league_id: int) -> dict[Hashable, dict[int, Tally]]:
    return {}
