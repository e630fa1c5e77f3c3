"""League tables: adding up results, and ranking them exactly, as fractions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from math import lcm
from typing import NamedTuple

from papayoo_league.rules.scoring import PARTS, Scoring, SessionScore, lead

MAX_SESSIONS = 10_000
PODIUM = 3


class TieBreak(StrEnum):
    WINS = "wins"
    HEAD_TO_HEAD = "head-to-head"
    BEST_SESSION = "best-session"
    PAR = "par"
    AVERAGE = "average"
    SESSIONS = "sessions"


@dataclass(frozen=True)
class Rules:
    scoring: Scoring = Scoring.PAR
    best: int | None = None
    min_sessions: int = 0
    tie_breaks: tuple[TieBreak, ...] = ()
    min_nights: int = 0
    # The challenge's. With no scale the steps are even, and with no `best_nights` half count.
    scale: tuple[int, ...] = ()
    presence: int = 0
    best_nights: int | None = None


class Tally(NamedTuple):
    """A player's results, added up. Only `score` leaves out the `dropped` sessions."""

    player_id: int
    sessions: int
    wins: float
    """Whole, except in a table that release 1.1.0 or an earlier one made final."""
    rounds: int
    points: int
    score: Fraction
    dropped: tuple[int, ...] = ()
    results: Sequence[SessionScore] = ()
    missed: int = 0
    nights: int = 0


class Standing(NamedTuple):
    rank: int | None
    tally: Tally
    decided_by: str | None = None


def tally(player_id: int, results: Sequence[SessionScore], rules: Rules) -> Tally:
    """A penalty from a game that the player had no round in is no session, and is never dropped."""
    games = [result for result in results if result.rounds]
    counted, dropped = list(games), []
    if rules.best is not None and len(games) > rules.best:
        counted.sort(key=lambda result: _order(result.score), reverse=rules.scoring.sign < 0)
        counted, dropped = counted[: rules.best], counted[rules.best :]
    counted += [result for result in results if not result.rounds]
    if rules.scoring is Scoring.AVERAGE:
        score = _average(counted)
    else:
        score = exact_sum(result.score for result in counted)
    return Tally(
        player_id,
        sessions=len(games),
        wins=sum(result.win for result in results),
        rounds=sum(result.rounds for result in results),
        points=sum(result.points for result in results),
        score=score,
        dropped=tuple(sorted(result.session_id for result in dropped)),
        results=results,
    )


def rank(tallies: Iterable[Tally], rules: Rules, guests: Collection[int] = ()) -> list[Standing]:
    """Order a table. Guests, and players short of the minimum, follow it unranked.

    Players whom no tie-break parts share a rank, in the order in which they were given.
    """
    ordered = sorted(tallies, key=lambda tally: _order(tally.score), reverse=rules.scoring.sign < 0)

    def qualifies(tally: Tally) -> bool:
        has_come = tally.sessions >= max(1, rules.min_sessions) and tally.nights >= rules.min_nights
        return has_come and tally.player_id not in guests

    table: list[Standing] = []
    for _score, level in groupby(filter(qualifies, ordered), lambda x: x.score.as_integer_ratio()):
        for equals, decided_by in _break_ties(list(level), rules.tie_breaks, rules.scoring):
            place = len(table) + 1
            table += [Standing(place, tally, decided_by) for tally in equals]
    return table + [Standing(None, tally) for tally in ordered if not qualifies(tally)]


def _order(score: Fraction) -> tuple[float, Fraction]:
    """A score's sort key. Fractions are slow, so they only decide what floats cannot."""
    return score.numerator / score.denominator, score


def _break_ties(
    tied: list[Tally],
    tie_breaks: Sequence[TieBreak],
    scoring: Scoring,
    decided_by: TieBreak | None = None,
) -> Iterator[tuple[list[Tally], TieBreak | None]]:
    if len(tied) == 1 or not tie_breaks:
        yield tied, decided_by
        return
    key = _sort_key(tie_breaks[0], tied, scoring)
    groups = [list(group) for _key, group in groupby(sorted(tied, key=key), key=key)]
    for group in groups:
        decider = tie_breaks[0] if len(groups) > 1 else decided_by
        yield from _break_ties(group, tie_breaks[1:], scoring, decider)


def _sort_key(
    tie_break: TieBreak, tied: Sequence[Tally], scoring: Scoring
) -> Callable[[Tally], Fraction | float]:
    """The value that a tie-break compares, turned so that the lowest is best."""
    match tie_break:
        case TieBreak.WINS:
            return lambda tally: -tally.wins
        case TieBreak.HEAD_TO_HEAD:
            return lambda tally: sum(_behind(tally, other) for other in tied)
        case TieBreak.BEST_SESSION:
            sign = 1 if scoring is Scoring.CHALLENGE else scoring.sign
            return lambda tally: min(sign * one.score for one in tally.results if one.rounds)
        case TieBreak.PAR:
            return lambda tally: sum(result.parts_over_par for result in tally.results)
        case TieBreak.AVERAGE:
            return lambda tally: _average(tally.results)
        case TieBreak.SESSIONS:
            return lambda tally: -tally.sessions


def _behind(one: Tally, other: Tally) -> int:
    """The games that `one` ended behind `other`, less those ahead, by the rounds they shared."""
    theirs = {result.session_id: result for result in other.results}
    shared = ((own, theirs[own.session_id]) for own in one.results if own.session_id in theirs)
    leads = [lead(own.points, own.runs, its.points, its.runs) or 0 for own, its in shared]
    return sum((ahead < 0) - (ahead > 0) for ahead in leads)


def _average(results: Sequence[SessionScore]) -> Fraction:
    over_par = sum(result.parts_over_par for result in results)
    return Fraction(over_par, PARTS * (sum(result.rounds for result in results) or 1))


def exact_sum(values: Iterable[Fraction | int]) -> Fraction:
    """The exact sum, over a common denominator because adding fractions is slow."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{bottom for _top, bottom in ratios})
    return Fraction(sum(top * (common // bottom) for top, bottom in ratios), common)
