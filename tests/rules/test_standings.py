import random
import statistics
from collections import defaultdict
from fractions import Fraction

import pytest

from papayoo_league.rules.games import Progress, Run
from papayoo_league.rules.scoring import (
    PARTS,
    SESSION_SCORINGS,
    Scoring,
    SessionScore,
    score_of,
    seat_results,
)
from papayoo_league.rules.standings import Rules, TieBreak, rank, tally


def scores(totals, scoring, session_id=1):
    """Of a finished game that everyone played all of."""
    rounds, seats = max(1, sum(totals) // 250), len(totals)
    so_far = Progress(
        rounds, rounds, totals, [rounds] * seats, [Run(rounds, dict(enumerate(totals)))]
    )
    for own in seat_results(so_far, [0] * seats, Fraction(1)):
        over_par = own.points * PARTS - own.par
        score = score_of(scoring, over_par, rounds, own.places_top, own.places_bottom, own.standard)
        yield SessionScore(session_id, own.points, rounds, over_par, own.win, score)


def place_points(totals):
    return [one.score for one in scores(totals, Scoring.PLACES)]


def standard_scores(totals):
    return [one.score for one in scores(totals, Scoring.STANDARD)]


def table(*sessions, guests=(), **rules):
    """Each session is {player: total}. Returns the standings by player, in order."""
    rules, results = Rules(**rules), defaultdict(list)
    for number, totals in enumerate(sessions, 1):
        for player, own in zip(
            totals, scores(list(totals.values()), rules.scoring, number), strict=True
        ):
            results[player].append(own)
    ranked = rank([tally(p, own, rules) for p, own in sorted(results.items())], rules, guests)
    return {standing.tally.player_id: standing for standing in ranked}


def ranks(standings):
    return {player: standing.rank for player, standing in standings.items()}


def test_par_allows_for_the_size_of_the_table():
    shown = table(
        {"a": 80, "b": 85, "c": 85}, dict(zip("defghijk", [40, 0, 0, 0, 0, 0, 0, 210], strict=True))
    )
    assert shown["a"].tally.score == Fraction(-10, 3)
    assert shown["d"].tally.score == Fraction(35, 4)


def test_thirds_that_floats_would_part_are_equal():
    shown = table(
        {"a": 100, "x": 75, "y": 75},
        {"a": 100, "x": 75, "y": 75},
        {"a": 50, "x": 100, "y": 100},
        {"b": 250, "x": 250, "y": 250},
    )
    assert ranks(shown) == {"a": 1, "b": 1, "x": 1, "y": 1}


def test_average_is_per_round():
    shown = table(
        {"a": 200, "b": 400, "c": 400}, {"a": 100, "d": 0, "c": 150}, scoring=Scoring.AVERAGE
    )
    assert shown["a"].tally.score == (300 - Fraction(1250, 3)) / 5


@pytest.mark.parametrize("players", range(3, 9))
def test_places_are_worth_five_on_average_at_any_table_with_any_ties(players):
    rng = random.Random(players)
    for _ in range(20):
        assert sum(place_points([rng.randint(0, 4) for _ in range(players)])) == 5 * players


def test_tied_players_split_their_places_and_the_highest_score_leads():
    assert place_points([10, 10, 100, 130]) == [
        Fraction(25, 3),
        Fraction(25, 3),
        Fraction(10, 3),
        0,
    ]
    assert list(table({"a": 200, "b": 0, "c": 50}, scoring=Scoring.PLACES)) == ["b", "c", "a"]


def test_standard_scores_use_the_population_deviation_to_nine_decimals():
    totals = [123, 163, 467, 247]
    mean, deviation = statistics.mean(totals), statistics.pstdev(totals)
    assert standard_scores(totals) == [Fraction(f"{(t - mean) / deviation:.9f}") for t in totals]
    assert standard_scores([250, 250, 250]) == [0, 0, 0]


@pytest.mark.parametrize("scoring", SESSION_SCORINGS)
def test_best_n_drops_the_worst_sessions(scoring):
    shown = table(
        {"a": 0, "b": 100, "c": 150},
        {"a": 200, "b": 0, "c": 50},
        {"a": 50, "b": 200, "c": 0},
        scoring=scoring,
        best=2,
    )
    assert [shown[p].tally.dropped for p in "abc"] == [(2,), (3,), (1,)]
    assert shown["a"].tally.sessions == 3


def test_guests_and_those_short_of_the_minimum_follow_unranked():
    shown = table(
        {"a": 100, "b": 150, "guest": 0, "once": 0},
        {"a": 100, "b": 150, "guest": 0},
        guests={"guest"},
        min_sessions=2,
    )
    assert list(ranks(shown).items()) == [("a", 1), ("b", 2), ("guest", None), ("once", None)]


# a and b both total 160 over two rounds. b won once, and was ahead when they met.
LEVEL = ({"a": 80, "b": 10, "x": 160}, {"a": 80, "x": 0, "y": 170}, {"b": 150, "x": 100, "y": 0})


@pytest.mark.parametrize("tie_break", [TieBreak.WINS, TieBreak.HEAD_TO_HEAD, TieBreak.BEST_SESSION])
def test_the_first_tie_break_that_parts_them_decides(tie_break):
    shown = table(*LEVEL, tie_breaks=(TieBreak.SESSIONS, tie_break, TieBreak.PAR))
    assert (shown["b"].rank, shown["a"].rank) == (1, 2)
    assert shown["a"].decided_by == shown["b"].decided_by == tie_break
    assert shown["x"].decided_by is None


def test_players_whom_nothing_parts_share_a_rank():
    shown = table(*LEVEL, tie_breaks=(TieBreak.AVERAGE,))
    assert [standing.rank for standing in shown.values()] == [1, 1, 3, 4]
    assert shown["a"].decided_by is None


@pytest.mark.parametrize("tie_break", [TieBreak.PAR, TieBreak.AVERAGE])
def test_points_can_part_equal_places(tie_break):
    shown = table(
        {"a": 50, "x": 60, "y": 140},
        {"b": 0, "x": 200, "y": 50},
        scoring=Scoring.PLACES,
        tie_breaks=(tie_break,),
    )
    assert list(shown)[:2] == ["b", "a"]


def alone(player, points, place):
    """Three rounds against the guests x and y, where par is 250."""
    x = {1: 375 - points // 2, 2: 100}[place]
    return {player: points, "x": x, "y": 750 - points - x}


# In each, a and b are level on points against par, and on places too.
ONE_WIN_OR_TWO_SECONDS = (alone("a", 200, 1), alone("b", 225, 2), alone("b", 225, 2))
UNEVEN_OR_STEADY = ({"a": 150, "b": 250, "x": 350}, {"a": 350, "b": 250, "x": 150})
MET_ONCE = ({"a": 200, "b": 250, "x": 300}, alone("a", 250, 2), alone("b", 200, 1))
# Level on their best session only. In all, a is 100 under par in 9 rounds, and b 90 in 6.
LONG_OR_SHORT = (
    *(alone("a", 200, 1), alone("a", 225, 2), alone("a", 225, 2)),
    *(alone("b", 200, 1), alone("b", 210, 2)),
)
DIRECTIONS = {
    TieBreak.WINS: [(ONE_WIN_OR_TWO_SECONDS, None, "ab")],
    TieBreak.HEAD_TO_HEAD: [(MET_ONCE, None, "ab")],
    TieBreak.BEST_SESSION: [(ONE_WIN_OR_TWO_SECONDS, None, "ab"), (UNEVEN_OR_STEADY, None, "ab")],
    TieBreak.PAR: [(LONG_OR_SHORT, 1, "ab")],
    TieBreak.AVERAGE: [(LONG_OR_SHORT, 1, "ba")],
    TieBreak.SESSIONS: [(ONE_WIN_OR_TWO_SECONDS, None, "ba")],
}


@pytest.mark.parametrize("scoring", [Scoring.PAR, Scoring.PLACES])
@pytest.mark.parametrize("tie_break", TieBreak)
def test_each_tie_break_puts_the_better_player_first(tie_break, scoring):
    for sessions, best, (first, second) in DIRECTIONS[tie_break]:
        rules = {"scoring": scoring, "best": best, "tie_breaks": (tie_break,)}
        shown = table(*sessions, guests={"x", "y"}, **rules)
        assert (shown[first].rank, shown[second].rank) == (1, 2)
        assert shown[first].decided_by == tie_break
