"""A league's title race: who can still win, by arithmetic, and how likely it is, by simulation."""

from collections.abc import Collection, Mapping, Sequence
from math import fsum, sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from papayoo_league.rules import seasons
from papayoo_league.rules.limits import MAX_PLAYERS, MIN_PLAYERS, ROUND_POINTS
from papayoo_league.rules.rating import SCALE, Rating, luck
from papayoo_league.rules.scoring import FIRST_PLACE_POINTS, PARTS, Scoring
from papayoo_league.rules.seasons import Season
from papayoo_league.rules.standings import exact_sum, rank

MOST_NIGHTS_LEFT = 100

# The seasons simulated are as many as fit in so many draws, within these bounds.
_DRAWS, _FEWEST_RUNS, _MOST_RUNS = 900_000, 60, 1000


class Chance(NamedTuple):
    can_win: bool
    title: float


class _Game(NamedTuple):
    """The league's usual one, and how far luck spreads a showing in it, in rating points."""

    players: int
    rounds: float
    spread: float


def race(
    season: Season,
    ratings: Mapping[int, Rating],
    inactive: Collection[int],
    nights_left: int,
    at_most: int,
) -> dict[int, Chance]:
    """For the members, whose `ratings` these are. `can_win` allows for `at_most` more nights."""
    if not at_most:
        table = rank((season.tallies[player] for player in ratings), season.rules)
        champions = [one.tally.player_id for one in table if one.rank == 1]
        return {
            p: Chance(p in champions, (p in champions) / (len(champions) or 1)) for p in ratings
        }
    alive = may_win(season, ratings, at_most)
    titles = _titles(season, ratings, inactive, nights_left)
    whole = fsum(titles[player] for player in alive) or 1
    return {p: Chance(p in alive, titles[p] / whole * (p in alive)) for p in ratings}


def may_win(season: Season, members: Collection[int], nights_left: int) -> set[int]:
    """Those who could lead by winning every night, while nobody else comes again.

    Only the challenge limits what a night can give.
    """
    rules, tallies = season.rules, season.tallies
    may_qualify = {p for p in members if tallies[p].nights + nights_left >= rules.min_nights}
    if rules.scoring is not Scoring.CHALLENGE:
        return may_qualify
    count = seasons.nights_that_count(season.held + nights_left, rules)
    points = {
        p: [night.points for night in seasons.best_first(season.nights_of(p))] for p in members
    }
    ranked = (
        one.tally.player_id for one in rank(map(tallies.__getitem__, members), rules) if one.rank
    )
    to_reach = max((exact_sum(points[p][:count]) for p in ranked), default=0)
    wins = seasons.place_points(1, rules) * min(nights_left, count)
    return {p for p in may_qualify if exact_sum([*wins, *points[p]][:count]) >= to_reach}


def _titles(
    season: Season, ratings: Mapping[int, Rating], inactive: Collection[int], nights_left: int
) -> dict[int, float]:
    """How many simulated seasons each player wins.

    Each draws everyone's strength from their rating, and how often they come from their
    attendance. Then it plays the nights.
    """
    rules, rng, players = season.rules, Random(0), sorted(ratings)
    tallies = [season.tallies[player] for player in players]
    is_challenge = rules.scoring is Scoring.CHALLENGE
    nights, sessions, rounds = (
        sum(getattr(one, key) for one in tallies) or 1 for key in ("nights", "sessions", "rounds")
    )
    a_night = max(1, round(sessions / nights))
    # What is scored and may be dropped is a night under the challenge, and otherwise a session.
    if is_challenge:
        so_far = [[float(night.points) for night in season.nights_of(player)] for player in players]
        count: int | None = seasons.nights_that_count(season.held + nights_left, rules)
    else:
        so_far = [[float(x.score) for x in one.results if x.rounds] for one in tallies]
        count = rules.best
    games, length = (1, rounds / nights) if is_challenge else (a_night, rounds / sessions)
    par = sum(x.points - x.parts_over_par / PARTS for one in tallies for x in one.results) / rounds
    size = min(MAX_PLAYERS, max(MIN_PLAYERS, round(ROUND_POINTS / (par or 1))))
    usual = _Game(size, length, sqrt(luck(size, 1) / length))
    places = [seasons.place_points(n, rules)[::-1] for n in range(len(players) + 1) if is_challenge]
    draws = len(players) * (nights_left * games + 4)
    titles = dict.fromkeys(players, 0.0)
    for _run in range(min(_MOST_RUNS, max(_FEWEST_RUNS, _DRAWS // (draws or 1)))):
        field = []
        for at, (player, own) in enumerate(zip(players, tallies, strict=True)):
            if player not in inactive:
                skill = rng.gauss(ratings[player].value, ratings[player].uncertainty)
                often = rng.betavariate(own.nights + 1, season.held - own.nights + 1)
                field.append((at, skill, often))
        scores = [list(own) for own in so_far]
        for _night in range(nights_left):
            present = [one for one in field if rng.random() < one[2]]
            for _game in range(games if present else 0):
                shown = sorted(
                    [(rng.gauss(skill, usual.spread), at) for at, skill, _often in present]
                )
                earned = places[len(shown)] if places else _worth(shown, rules.scoring, usual, rng)
                for (_showing, at), points in zip(shown, earned, strict=True):
                    scores[at].append(points)
        ends = {}
        for own, its, before in zip(tallies, scores, so_far, strict=True):
            came = (len(its) - len(before)) // games
            is_short = own.sessions + came * a_night < rules.min_sessions
            if its and not is_short and own.nights + came >= rules.min_nights:
                best = sorted(its, reverse=rules.scoring.sign < 0)[:count]
                score = fmean(best) if rules.scoring is Scoring.AVERAGE else sum(best)
                ends[own.player_id] = rules.scoring.sign * score
        lowest = min(ends.values(), default=0)
        level = [player for player, score in ends.items() if score == lowest]
        for player in level:
            titles[player] += 1 / len(level)
    return titles


def _worth(
    shown: Sequence[tuple[float, int]], scoring: Scoring, game: _Game, rng: Random
) -> list[float]:
    """A session's score for each showing."""
    showings, others = [showing for showing, _at in shown], game.players - 1
    level = fmean(showings)
    if scoring is Scoring.PLACES:
        odds = map(NormalDist(level, game.spread).cdf, showings)
        beaten = (sum(rng.random() < own for _other in range(others)) for own in odds)
        return [FIRST_PLACE_POINTS * count / others for count in beaten]
    a_round = ROUND_POINTS / game.players / SCALE
    units = {Scoring.PAR: a_round * game.rounds, Scoring.AVERAGE: a_round}
    return [units.get(scoring, 1 / game.spread) * (level - showing) for showing in showings]
