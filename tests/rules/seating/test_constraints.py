import random
from itertools import combinations

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.rules.seating import (
    Constraints,
    draw_swiss,
    plan_mixed,
    seat_night,
    table_sizes,
)
from tests.rules.seating.counting import assert_everyone_seated, repeats, respects, seatings

NAMES = {1: "Ana", 2: "Ben", 3: "Chloé", 4: "Dev", 5: "{Eve}"}


def test_a_pin_and_a_pair_kept_apart_need_not_cost_a_repeat():
    constraints = Constraints(pinned={3: 1, 5: 8}, apart=[(7, 8)])
    planned = plan_mixed(range(32), table_sizes(32, 4), 8, seed=1, constraints=constraints)
    assert all(respects(rotation, constraints) for rotation in planned)
    assert repeats(planned) == 0


def test_a_field_of_couples_is_kept_apart_and_still_mixed():
    constraints = Constraints(apart=[(player, player + 1) for player in range(0, 120, 2)])
    planned = plan_mixed(range(120), table_sizes(120, 5), 8, seed=1, constraints=constraints)
    assert all(respects(rotation, constraints) for rotation in planned)
    assert repeats(planned) == 0


def test_constraints_on_someone_who_has_left_are_ignored():
    constraints = Constraints(pinned={9: 5}, apart=[(1, 9)])
    [rotation] = plan_mixed([1, 2, 3], [3], 1, seed=1, constraints=constraints)
    assert_everyone_seated(rotation, [1, 2, 3], [3])


@pytest.mark.parametrize("kind", ["mixed", "swiss", "night"])
def test_a_draw_is_refused_exactly_when_no_seating_meets_the_constraints(kind):
    rng = random.Random(kind)
    refused = 0
    for seed in range(25):
        players = rng.sample(range(100), rng.choice([6, 7, 9]))
        sizes = table_sizes(len(players), 4)
        constraints = Constraints(
            pinned={each: rng.randint(1, len(sizes)) for each in players[: rng.randint(0, 3)]},
            apart=rng.sample(list(combinations(players, 2)), rng.randint(1, len(players))),
        )
        every = list(seatings(players, sizes))
        possible = any(respects(each, constraints) for each in every)
        past, options = [rng.choice(every)], {"seed": seed, "constraints": constraints}
        try:
            if kind == "mixed":
                drawn = plan_mixed(players, sizes, 2, past=past, previous=past, **options)
            elif kind == "swiss":
                drawn = [draw_swiss(players, sizes, past=past, **options)]
            else:
                drawn = [seat_night(players, sizes, tonight=past[0], **options)]
        except Refusal:
            assert not possible
            refused += 1
            continue
        for rotation in drawn:
            assert_everyone_seated(sorted(rotation, key=len, reverse=True), players, sizes)
            assert respects(rotation, constraints)
    assert 3 <= refused <= 22


@pytest.mark.parametrize(
    ("sizes", "pinned", "apart", "players", "sentence"),
    [
        ((4, 4), {1: 3}, [], [1], "Ana must stay at table 3, but the tables are 1 to 2."),
        ((4, 4), {1: 0}, [], [1], "Ana must stay at table 0, but the tables are 1 to 2."),
        ((8,), {5: 2}, [], [5], "{Eve} must stay at table 2, but there is only 1 table."),
        (
            (4, 3),
            {1: 2, 2: 2, 3: 2, 4: 2},
            [],
            [1, 2, 3, 4],
            "Ana, Ben, Chloé and Dev must all stay at table 2, which only seats 3.",
        ),
        (
            (4, 4),
            {1: 1, 2: 1},
            [(2, 1)],
            [1, 2],
            "Ana and Ben must be kept apart, but both must stay at table 1.",
        ),
        (
            (5,),
            {},
            [(1, 2)],
            [1, 2],
            "Ana and Ben cannot be kept apart as asked with only 1 table.",
        ),
        (
            (4, 4),
            {8: 1},
            [(1, 2), (2, 3), (1, 3), (4, 5), (3, 7)],
            [1, 2, 3],
            "Ana, Ben and Chloé cannot be kept apart as asked with only 2 tables.",
        ),
        (
            (4, 4),
            {1: 1, 2: 2},
            [(1, 3), (2, 3)],
            [1, 2, 3],
            "Ana, Ben and Chloé cannot be both kept apart and kept at their tables as asked."
            " Lift one of these constraints, or use more tables.",
        ),
        (
            (4,),
            {},
            [(2, 2)],
            [2],
            "It takes two different players to be kept apart, not Ben twice.",
        ),
    ],
)
def test_a_refusal_names_only_the_players_concerned(sizes, pinned, apart, players, sentence):
    constraints = Constraints(pinned, apart, NAMES)
    with pytest.raises(Refusal) as refusal:
        plan_mixed(range(1, sum(sizes) + 1), sizes, 2, seed=1, constraints=constraints)
    assert refusal.value.code == "draw_impossible"
    assert refusal.value.detail == sentence
    assert refusal.value.facts["player_ids"] == players


def test_constraints_too_tangled_to_decide_are_not_called_impossible():
    rng = random.Random(1)
    apart = [pair for pair in combinations(range(160), 2) if rng.random() < 0.52]
    with pytest.raises(Refusal, match=r"No seating was found .* and 148 others") as refusal:
        plan_mixed(range(160), [8] * 20, 1, seed=1, constraints=Constraints(apart=apart))
    assert refusal.value.facts["reason"] == "too_constrained"
