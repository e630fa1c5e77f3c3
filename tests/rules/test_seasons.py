"""The challenge's points, divisions and the title race, with no database."""

import datetime as dt
import random
from fractions import Fraction

import pytest

from papayoo_league.rules import dates, divisions, seasons, title_race
from papayoo_league.rules.rating import NEWCOMER, Rating
from papayoo_league.rules.scoring import PARTS, Scoring, SessionScore
from papayoo_league.rules.seasons import Night, Season
from papayoo_league.rules.standings import Rules, TieBreak, rank

CHALLENGE = Rules(Scoring.CHALLENGE, tie_breaks=(TieBreak.PAR,))
FIRST = dt.date(2026, 1, 2)


def night(number, over_par, rules=CHALLENGE, guests=()):
    results = {
        player: [SessionScore(number, 250 + over, 4, over * PARTS, 0, Fraction(over))]
        for player, over in over_par.items()
    }
    return Night(FIRST + dt.timedelta(weeks=number), results, rules, guests)


def season_of(*nights, rules=CHALLENGE):
    return Season(rules).then([night(at, one, rules) for at, one in enumerate(nights)])


@pytest.mark.parametrize(
    ("members", "points"),
    [(1, [20]), (2, [20, 1]), (3, [20, 11, 1]), (5, [20, 15, 11, 6, 1]), (20, range(20, 0, -1))],
)
def test_even_steps_are_rounded_half_up(members, points):
    assert seasons.place_points(members, CHALLENGE) == list(points)


def test_a_clubs_own_scale_gives_the_others_only_the_points_for_coming():
    assert seasons.place_points(4, Rules(scale=(25, 18), presence=1)) == [26, 19, 1, 1]


def test_a_scale_as_people_type_it():
    typed = ("25, 18, 15", "25-18-15", "25,18,-3", "")
    assert list(map(seasons.read_scale, typed)) == [[25, 18, 15], [25, 18, 15], None, []]


def test_ties_share_their_places_and_guests_take_none():
    scores = night(0, {1: -50, 2: -10, 3: -10, 4: 70, 9: -90}, guests={9}).scores
    assert {p: (one.rank, one.points) for p, one in scores.items()} == {
        1: (1, 20),
        2: (2, Fraction(21, 2)),
        3: (2, Fraction(21, 2)),
        4: (4, 1),
        9: (None, 0),
    }


def test_the_next_night_must_beat_the_last_that_would_count():
    season = season_of({1: 0, 2: 1, 3: 2}, {1: 1, 2: 0, 3: 2}, {1: 2, 3: 0, 4: 1})
    assert [seasons.to_beat(season, season.nights_of(player)) for player in (1, 3, 4)] == [11, 1, 0]
    # A fifth night makes three count, which brings back player 1's dropped night.
    season = season.then([night(3, {2: 0, 3: 1, 4: 2})])
    assert seasons.to_beat(season, season.nights_of(1)) == 1


def test_coming_never_lowers_a_score():
    rng, season = random.Random(31), Season(CHALLENGE)
    for number in range(40):
        came = {player: rng.randint(-9, 9) for player in rng.sample(range(12), rng.randint(3, 9))}
        before, season = season, season.then([night(number, came)])
        assert all(season.tallies[p].score >= own.score for p, own in before.tallies.items())


@pytest.mark.parametrize(
    ("ranks", "moves"),
    [
        ([1, 2, 3, 4, 5], "uu.dd"),
        ([1, 2, 2, 4, 5], "uuudd"),
        ([1, 2, 3, 3, 5], "uu..d"),
        ([4, 7, 9, None, None], "uu.dd"),
        ([4, 7, 9], "uud"),
        ([None, None, None], "..."),
    ],
)
def test_who_goes_promotions(ranks, moves):
    found = divisions.moves(ranks, 2, is_top=False, is_bottom=False)
    assert "".join(one[0] if one else "." for one in found) == moves
    assert not any(divisions.moves(ranks, 2, is_top=True, is_bottom=True))


def test_counting_and_reading_weekdays():
    assert dates.count_days(FIRST, dt.date(2026, 1, 16), ["fri", "tue"]) == 5
    assert dates.count_days(FIRST, dt.date(2026, 1, 1), []) == 0
    typed = ("fri", "Vendredi", "mar", "sam", "m")
    assert list(map(dates.Weekday.read, typed)) == ["fri", "fri", "tue", "sat", "m"]


def race(season, left, ratings=None):
    ratings = dict.fromkeys(season.tallies, NEWCOMER) | (ratings or {})
    return title_race.race(season, ratings, (), left, left)


def test_who_can_win_is_a_matter_of_arithmetic():
    season = season_of(*[{1: 0, 2: 1, 3: 2}] * 4)
    # With 5 or 6 nights three count: 60 for the leader, and at best 20 + 20 + 11 for the second.
    assert [one.can_win for one in race(season, 2).values()] == [True, False, False]
    assert race(season, 2)[1].title == 1
    # With 8 nights four count, and four wins make the leader's 80.
    assert all(one.can_win for one in race(season, 4).values())
    assert [one.title for one in race(season, 0).values()] == [1, 0, 0]


@pytest.mark.parametrize("scoring", list(Scoring))
def test_the_chances_are_seeded_add_up_and_follow_the_ratings(scoring):
    rules = Rules(scoring)
    season = season_of({1: 0, 2: 0, 3: 0, 4: 0}, rules=rules)
    chances = race(season, 3, {2: Rating(1800, 900, 100)})
    assert chances == race(season, 3, {2: Rating(1800, 900, 100)})
    assert sum(one.title for one in chances.values()) == pytest.approx(1)
    assert chances[2].title > 1.5 * max(chances[player].title for player in (1, 3, 4))


def test_nobody_who_was_out_ever_wins(monkeypatch):
    monkeypatch.setattr(title_race, "_MOST_RUNS", 1)
    rng, ruled_out = random.Random(7), 0
    for _season in range(150):
        scale, best = rng.choice([(), (25, 18, 15)]), rng.choice([None, 2, 9])
        rules = Rules(
            Scoring.CHALLENGE, None, 0, (TieBreak.PAR,), rng.choice([0, 3]), scale, 1, best
        )
        season, out = Season(rules), set()
        for number in range(8):
            came = {p: rng.randint(-3, 3) + p for p in rng.sample(range(7), rng.randint(3, 6))}
            season = season.then([night(number, came, rules)])
            out |= {p for p, one in race(season, 7 - number).items() if not one.can_win}
            ruled_out += len(out) * (number < 7)
        table = rank(season.tallies.values(), rules)
        assert not out & {one.tally.player_id for one in table if one.rank == 1}
    assert ruled_out > 500
