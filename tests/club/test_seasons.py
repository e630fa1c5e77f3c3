"""A season in review."""

import datetime as dt

import pytest

from papayoo_league.club.results import seasons
from papayoo_league.club.results.standings import Scope
from papayoo_league.rules.rating import NEWCOMER, rate


def test_gains_run_from_the_eve_of_its_first_night_to_its_last(club):
    nights = {1: (0, 100, 150), 8: (200, 50, 0), 15: (10, 200, 40), 22: (250, 0, 0)}
    ratings, after = [NEWCOMER] * 3, {}
    for day, points in nights.items():
        typed = "Ana={} Ben={} Dev={}".format(*points)
        club.record(typed, rounds=1, date=dt.date(2026, 2, day), yes=True)
        ratings = after[day] = [update.after for update in rate(ratings, points, 1)]
    season = club.read(seasons.review, Scope(first=dt.date(2026, 2, 8), last=dt.date(2026, 2, 15)))
    due = [end.value - start.value for start, end in zip(after[1], after[15], strict=True)]
    assert [season.gains[player] for player in (1, 2, 3)] == pytest.approx(due)
