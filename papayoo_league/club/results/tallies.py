"""Adding up some sessions' results. Those before the latest night are kept between readings."""

import datetime as dt
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from sqlalchemy import func, select

from papayoo_league.rules.scoring import PARTS
from papayoo_league.rules.seasons import Night, Season
from papayoo_league.rules.standings import Rules, Standing, Tally, rank
from papayoo_league.storage import earlier_nights, results_table
from papayoo_league.storage.models import Result
from papayoo_league.storage.results_table import Query
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction


class Tallies(NamedTuple):
    now: Iterable[Tally]
    before: list[Standing]
    """The table before the latest night."""
    held: int = 0


def of(tx: Transaction, which: Selection, rules: Rules, guests: frozenset[int]) -> Tallies:
    if rules != Rules(min_sessions=rules.min_sessions, min_nights=rules.min_nights):
        whole, before = season(tx, which, rules, guests)
        return Tallies(whole.tallies.values(), before, whole.held)
    # Plain par needs only sums, which the database does far faster than `tally` could.
    latest = _latest(tx, which)
    last_night = sums(tx, which._replace(first=latest, last=latest))
    if which.first == latest:
        return Tallies(last_night.values(), [])

    def earlier() -> list[Standing]:
        less = (_plus(own, last_night.get(p), -1) for p, own in sums(tx, which).items())
        return rank([own for own in less if own.sessions or own.points], rules, guests)

    before = earlier_nights.kept(tx, latest, ("sums", which, rules, guests), earlier, len)
    now = {one.tally.player_id: one.tally for one in before}
    now |= {player: _plus(own, now.get(player)) for player, own in last_night.items()}
    return Tallies(now.values(), before)


def season(
    tx: Transaction, which: Selection, rules: Rules, guests: frozenset[int]
) -> tuple[Season, list[Standing]]:
    """With the table before its latest night."""
    # A table, its members' sides and its race all ask within one reading.
    if (key := (__name__, which, rules, guests, tx.hidden_since)) in tx.info:
        return cast(tuple[Season, list[Standing]], tx.info[key])
    latest = _latest(tx, which)

    def nights(some: Selection) -> list[Night]:
        by_night = results_table.scores(tx, rules.scoring, some.results)
        return [Night(date, results, rules, guests) for date, results in by_night.items()]

    def earlier() -> tuple[Season, list[Standing]]:
        so_far = Season(rules).then(nights(which._replace(last=latest - dt.timedelta(days=1))))
        return so_far, rank(so_far.tallies.values(), rules, guests)

    def rows(kept: tuple[Season, list[Standing]]) -> int:
        return sum(len(one.tally.results) + 1 for one in kept[1])

    so_far, before = earlier_nights.kept(tx, latest, (which, rules, guests), earlier, rows)
    whole = so_far.then(nights(which._replace(first=latest, last=latest))), before
    if not tx.writes:
        tx.info[key] = whole
    return whole


def _latest(tx: Transaction, which: Selection) -> dt.date:
    """With no result, a date that has none."""
    return tx.connection().scalar(_queries(which)[0]) or dt.date(2, 1, 1)


def sums(tx: Transaction, which: Selection) -> Mapping[int, Tally]:
    """Each player's tally under plain par."""
    rows = tx.connection().execute(_queries(which)[1])
    return {
        player: Tally(
            player, games, wins, rounds, points, Fraction(points * PARTS - par, PARTS), nights=n
        )
        for player, games, wins, rounds, points, par, n in rows
    }


@lru_cache(maxsize=128)
def _queries(which: Selection) -> tuple[Query, Query]:
    """For the latest date and for the sums. Building them takes longer than running them."""
    latest = select(Result.date).where(which.results).order_by(Result.date.desc()).limit(1)
    added_up = select(
        Result.player_id,
        func.count().filter(Result.rounds > 0),
        func.count().filter(Result.win),
        func.sum(Result.rounds),
        func.sum(Result.points + Result.penalty),
        func.sum(Result.par),
        func.count(Result.date.distinct()).filter(Result.rounds > 0),
    )
    return latest, added_up.where(which.results).group_by(Result.player_id)


def _plus(one: Tally, other: Tally | None, sign: int = 1) -> Tally:
    keys = ("sessions", "wins", "rounds", "points", "score", "nights") if other else ()
    return one._replace(**{key: getattr(one, key) + sign * getattr(other, key) for key in keys})
