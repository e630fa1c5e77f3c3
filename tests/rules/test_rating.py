from math import sqrt
from random import Random

import pytest

from papayoo_league.rules.rating import NEWCOMER, Rating, rate


def random_sessions(count=300):
    rng = Random(250)
    for _ in range(count):
        players, rounds = rng.randint(3, 8), rng.choice([1, 2, 4, 4, 8, 200])
        before = [
            Rating(rng.uniform(1200, 1800), rng.uniform(20, 140) ** 2, rng.randrange(300))
            for _ in range(players)
        ]
        cuts = [0, *sorted(rng.randint(0, 250 * rounds) for _ in range(players - 1)), 250 * rounds]
        yield before, [cuts[seat + 1] - cuts[seat] for seat in range(players)], rounds


def by_the_book(r, v, points, rounds):
    """The documented formula, letter for letter, sharing nothing with the product."""
    n, seats = len(r), range(len(r))
    noise = (400 * (1 + 0.12 * (n - 4))) ** 2 / rounds
    w = [1 / (v[i] + noise) for i in seats]
    k = [v[i] * w[i] for i in seats]
    e = [400 * (1 - n * points[i] / (250 * rounds)) - r[i] for i in seats]
    mean_e = sum(w[i] * e[i] for i in seats) / sum(w)
    return (
        [r[i] + k[i] * (e[i] - mean_e) for i in seats],
        [v[i] * (1 - k[i] * (1 - w[i] / sum(w))) + 5 * rounds for i in seats],
    )


def values(changes):
    return [change.after.value for change in changes]


def test_a_newcomer_starts_provisional_at_1500_give_or_take_140():
    assert (NEWCOMER.value, NEWCOMER.uncertainty, NEWCOMER.rounds) == (1500, 140, 0)
    assert NEWCOMER.provisional


def test_a_first_round_at_zero_among_four_newcomers_gives_the_published_example():
    ben = rate([NEWCOMER] * 4, [62, 0, 148, 40], 1)[1]
    assert round(ben.after.value, 1) == 1543.7
    assert round(ben.after.uncertainty, 1) == 134.2
    assert ben.after.rounds == 1
    assert ben.expected == pytest.approx(62.5)


def test_every_session_follows_the_documented_formula():
    for before, totals, rounds in random_sessions():
        r, v, played = zip(*before, strict=True)
        new_r, new_v = by_the_book(r, v, totals, rounds)
        changes = rate(before, totals, rounds)
        assert values(changes) == pytest.approx(new_r, abs=1e-9)
        assert [change.after.variance for change in changes] == pytest.approx(new_v)
        assert [change.after.rounds for change in changes] == [n + rounds for n in played]


def test_a_rating_rises_exactly_when_fewer_points_are_taken_than_expected():
    for before, totals, rounds in random_sessions():
        for old, total, change in zip(before, totals, rate(before, totals, rounds), strict=True):
            assert (change.after.value > old.value) == (total / rounds < change.expected)


def test_taking_just_what_the_ratings_expect_moves_nobody():
    before = [Rating(1580, 900), Rating(1500, 19600), Rating(1500, 2500), Rating(1420, 400)]
    changes = rate(before, [200, 250, 250, 300], 4)
    assert values(changes) == pytest.approx([1580, 1500, 1500, 1420])
    assert [change.expected for change in changes] == pytest.approx([50, 62.5, 62.5, 75])


def test_the_order_of_the_seats_does_not_move_the_last_digit():
    for before, totals, rounds in random_sessions():
        assert rate(before[::-1], totals[::-1], rounds) == rate(before, totals, rounds)[::-1]


def test_only_the_differences_between_ratings_matter():
    for before, totals, rounds in random_sessions(50):
        raised = [rating._replace(value=rating.value + 300) for rating in before]
        assert values(rate(raised, totals, rounds)) == pytest.approx(
            [value + 300 for value in values(rate(before, totals, rounds))]
        )


def test_equally_certain_players_only_trade_rating_points():
    for before, totals, rounds in random_sessions(50):
        alike = [rating._replace(variance=3600) for rating in before]
        assert sum(values(rate(alike, totals, rounds))) == pytest.approx(
            sum(rating.value for rating in alike)
        )


def test_the_margin_counts_and_not_just_the_place():
    narrow = rate([NEWCOMER] * 3, [320, 330, 350], 4)
    wide = rate([NEWCOMER] * 3, [100, 330, 570], 4)
    assert 1500 < narrow[0].after.value < wide[0].after.value


def test_the_same_result_moves_a_newcomer_further_than_a_regular():
    regular = Rating(1500, 35**2, 200)
    changes = rate([NEWCOMER, regular, regular, regular], [150, 150, 350, 350], 4)
    assert changes[0].after.value - 1500 > 5 * (changes[1].after.value - 1500) > 0


def test_uncertainty_settles_above_zero_so_that_a_rating_can_always_move():
    table = [NEWCOMER] * 4
    for _ in range(500):
        table = [change.after for change in rate(table, [250] * 4, 4)]
    # Where a session's drift of 20 equals what it teaches: 0.75·v² / (v + 40000) = 20.
    settled = (20 + sqrt(20**2 + 4 * 0.75 * 20 * 40000)) / (2 * 0.75)
    assert table[0].variance == pytest.approx(settled)


@pytest.mark.parametrize(("rounds", "provisional"), [(39, True), (40, False)])
def test_a_rating_is_provisional_below_forty_rounds(rounds, provisional):
    assert Rating(rounds=rounds).provisional is provisional


def test_a_missing_total_is_an_error_and_not_a_smaller_table():
    with pytest.raises(ValueError, match="shorter"):
        rate([NEWCOMER] * 4, [100, 100, 50], 1)
