from collections import Counter
from math import sqrt
from random import Random

import pytest

from papayoo_league.rules.forecast import chance_ahead, forecast
from papayoo_league.rules.rating import NEWCOMER, Rating, rate

MIXED_TABLE = [Rating(1620, 35**2), Rating(1520, 140**2), Rating(1480, 60**2), Rating(1380, 40**2)]


def random_tables(spread):
    rng = Random(40)
    for _ in range(100):
        table = [
            Rating(1500 + rng.uniform(-spread, spread), rng.uniform(25, 140) ** 2)
            for _ in range(rng.randint(3, 8))
        ]
        yield table, rng.choice([1, 4, 8, 200])


@pytest.mark.parametrize("players", range(3, 9))
def test_equals_expect_par_and_share_the_chance_of_winning(players):
    assert (
        forecast([NEWCOMER] * players, 4) == [pytest.approx((250 / players, 1 / players))] * players
    )


@pytest.mark.parametrize("spread", [150, 3000])
def test_points_sum_to_250_and_chances_to_one_with_none_negative(spread):
    for table, rounds in random_tables(spread):
        points, wins = zip(*forecast(table, rounds), strict=True)
        assert sum(points) == pytest.approx(250)
        assert sum(wins) == pytest.approx(1)
        assert min(*points, *wins) >= 0


def test_a_hundred_above_the_table_is_a_quarter_fewer_points_than_par():
    table = [Rating(1600), Rating(1500), Rating(1500), Rating(1500), Rating(1400)]
    assert [seat.points for seat in forecast(table, 4)] == pytest.approx([37.5, 50, 50, 50, 62.5])


def test_a_session_that_goes_as_forecast_moves_no_rating():
    totals = [round(8 * seat.points) for seat in forecast(MIXED_TABLE, 8)]
    after = [change.after.value for change in rate(MIXED_TABLE, totals, 8)]
    assert after == pytest.approx([rating.value for rating in MIXED_TABLE])


def test_of_equally_certain_players_the_higher_rated_expects_fewer_points_and_more_wins():
    for table, rounds in random_tables(150):
        weakest_first = sorted(rating._replace(variance=2500) for rating in table)
        points, wins = zip(*forecast(weakest_first, rounds), strict=True)
        assert list(points) == sorted(points, reverse=True)
        assert list(wins) == sorted(wins)


def test_a_longer_session_favours_the_favourite():
    short, usual, long = (forecast(MIXED_TABLE, rounds)[0] for rounds in (1, 4, 12))
    assert 0.25 < short.win < usual.win < long.win
    assert short.points == long.points


def test_the_order_of_the_seats_does_not_matter():
    assert forecast(MIXED_TABLE[::-1], 4)[::-1] == list(
        map(pytest.approx, forecast(MIXED_TABLE, 4))
    )


@pytest.mark.parametrize("rounds", [1, 4, 200])
def test_winning_chances_agree_with_drawing_the_showings_at_random(rounds):
    rng, draws, wins = Random(7), 20_000, Counter()
    curves = [
        (400 / 0.75 * (1 - (value - 1500) / 400) ** 0.75, sqrt(variance + 400**2 / rounds))
        for value, variance, _ in MIXED_TABLE
    ]
    for _ in range(draws):
        wins[min(range(4), key=lambda seat: rng.gauss(*curves[seat]))] += 1
    assert [seat.win for seat in forecast(MIXED_TABLE, rounds)] == pytest.approx(
        [wins[seat] / draws for seat in range(4)], abs=0.01
    )


def test_a_lead_of_one_standard_deviation_finishes_ahead_84_times_in_100():
    # Four rounds at a table of four: 2 · 200² of luck and 2 · 5000 of doubt make 300².
    assert chance_ahead(Rating(1800, 5000), Rating(1500, 5000), 4, 4) == pytest.approx(0.8413, 1e-4)


def test_the_two_sides_of_a_pair_sum_to_one():
    for (one, other, *rest), rounds in random_tables(150):
        table = (2 + len(rest), rounds)
        assert chance_ahead(one, other, *table) + chance_ahead(other, one, *table) == (
            pytest.approx(1)
        )


def test_doubt_a_crowd_and_a_short_session_each_bring_a_pair_closer_to_even():
    strong, weak = Rating(1600, 900), Rating(1450, 900)
    usual = chance_ahead(strong, weak, 4, 4)
    assert 0.5 < chance_ahead(strong, weak._replace(variance=19600), 4, 4) < usual
    assert 0.5 < chance_ahead(strong, weak, 8, 4) < usual
    assert 0.5 < chance_ahead(strong, weak, 4, 1) < usual
