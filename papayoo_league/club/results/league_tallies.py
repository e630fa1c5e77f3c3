"""A league's results, added up. Its earlier nights are remembered from one round to the next."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from papayoo_league.club.play import games
from papayoo_league.rules.games import results_by_player
from papayoo_league.rules.standings import Rules, Tally, tally
from papayoo_league.storage import results_table
from papayoo_league.storage.models import League, Player, Result
from papayoo_league.storage.transaction import Transaction

REMEMBERED_LEAGUES = 4


class _Past(NamedTuple):
    tallies: dict[int, Tally]
    split_games: set[int]


def now_and_before(
    tx: Transaction, league: League, dated: ColumnElement[bool]
) -> tuple[list[Tally], list[Tally]]:
    """Each player's tally, and what it was before the league's latest night."""
    rules, which = league.rules, dated & league.admits(Result.session_id)
    game_of = {} if league.counts_parts else games.split_ids(tx)
    latest = tx.scalar(select(Result.date).where(which).order_by(Result.date.desc()).limit(1))
    if latest is None:
        return [], []
    recent = results_table.played(tx, game_of, which, Result.date == latest)
    last_night = {session.session_id for _date, session in recent}
    # Player by player, as SQLite keeps the rows, takes half as long as night by night.
    earlier = which & (Result.date < latest) & Result.player_id.in_(select(Player.id))
    past = _past(tx, league.id, rules, game_of, earlier)
    if any(session.game_id in past.split_games for _date, session in recent):
        # A game that went on into the latest night has one result, so it cannot be added on.
        past, recent = _Past({}, set()), results_table.played(tx, game_of, which)

    now, before = dict(past.tallies), dict(past.tallies)
    for player, own in results_by_player((one for _date, one in recent), rules.scoring).items():
        settled = past.tallies[player].results if player in past.tallies else ()
        now[player] = tally(player, [*settled, *own], rules)
        if older := [result for result in own if result.session_id not in last_night]:
            before[player] = tally(player, [*settled, *older], rules)
    return list(now.values()), list(before.values())


def _past(
    tx: Transaction,
    league_id: int,
    rules: Rules,
    game_of: Mapping[int, int],
    which: ColumnElement[bool],
) -> _Past:
    # The key holds all that the tallies are made from, so nothing has to announce a change.
    key = rules, frozenset(game_of.items()), results_table.digest(tx, which)
    memory = _memory(league_id)
    if (past := memory.get(key)) is None:
        played = [session for _date, session in results_table.played(tx, game_of, which)]
        everyone = results_by_player(played, rules.scoring)
        tallies = {player: tally(player, own, rules) for player, own in everyone.items()}
        memory.clear()
        past = memory[key] = _Past(tallies, {one.game_id for one in played if one.game_id})
    return past


@lru_cache(REMEMBERED_LEAGUES)
def _memory(_league_id: int) -> dict[Hashable, _Past]:
    return {}
