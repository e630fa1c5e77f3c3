import csv
import random
from functools import cache
from pathlib import Path

import pytest

from papayoo_league.rules.sharing import can_share
from papayoo_league.rules.totals import check_session_totals, check_totals
from tests.support.clubs import refused
from tests.support.play import NAMES, play_round

with (Path(__file__).parent / "cases" / "totals.tsv").open(encoding="utf-8") as file:
    CASES = [(row["totals"], row["verdict"]) for row in csv.DictReader(file, delimiter="\t")]


def check(typed, running=None):
    points = [int(word) for word in typed.split()]
    return check_totals(NAMES[: len(points)], points, running)


def hints(typed, running=None):
    with refused("wrong_total") as caught:
        check(typed, running)
    return caught.value.hints


@pytest.mark.parametrize(("typed", "verdict"), CASES)
def test_totals_with_known_answers(typed, verdict):
    if verdict == "ok":
        assert check(typed) is None
    else:
        with refused(verdict):
            check(typed)


def test_a_wrong_sum_gives_the_total_and_the_gap():
    with refused("wrong_total", "210, not 250: 40 short") as caught:
        check("62 0 108 40")
    assert (caught.value.facts["total"], caught.value.facts["gap"]) == (210, -40)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("62 0 108 40", "Papayoo (40 points) may have been forgotten"),
        ("62 0 148 80", "Papayoo may have been counted twice"),
        ("62 0 148 7", "counted as 7"),
        ("55 0 148 40", "Payoo 7 may not have been counted"),
        ("75 0 148 40", "Payoo 13 may have been counted twice"),
        ("26 0 148 40", "Ana's 26 may be 62"),
        ("65 0 148 40", "Payoo 6 may have been read as a 9"),
        ("59 0 148 40", "Payoo 9 may have been read as a 6"),
        ("92 0 148 40", "Ana's 92 may be 62"),
        ("62 0 14 40", "Chloé's 14 may be 148"),
        ("62 0 1488 40", "Chloé's 1488 may be 148"),
        ("124 0 296 80", "add up to 2 rounds"),
    ],
)
def test_the_likely_cause_is_among_at_most_three_hints(typed, cause):
    found = hints(typed)
    assert len(found) <= 3
    assert any(cause in hint for hint in found), found


def test_running_totals_are_recognised_and_the_round_is_worked_out():
    assert "Ana 30, Ben 100, Chloé 75, Dev 45" in hints("92 100 223 85", [62, 0, 148, 40])[0]


def test_one_players_running_total_is_recognised():
    assert any("Ana's 92" in hint for hint in hints("92 100 75 45", [62, 0, 148, 40]))


def test_a_cause_that_cannot_fit_the_totals_is_not_offered():
    assert not any("twice" in hint for hint in hints("39 39 39 39 39 39 56"))  # room for one 40
    assert not any("Payoo 1 may not" in hint for hint in hints("1 0 248"))  # Ana holds it


def test_an_unexplained_gap_says_how_to_recount():
    assert hints("1 2 100") == [
        "No single slip explains it. Lay out the Payoos from 1 to 20 and the Papayoo "
        "in front of their takers, and count again."
    ]


@pytest.mark.parametrize("players", range(3, 9))
def test_a_card_left_out_of_a_real_round_is_always_named(players):
    rng = random.Random(players)
    for _ in range(25):
        deal = play_round(rng, players)
        rank = rng.randint(1, 20)
        points = [
            p - rank * (f"P{rank}" in pile) for p, pile in zip(deal.points, deal.piles, strict=True)
        ]
        assert any(f"Payoo {rank} may not" in hint for hint in hints(" ".join(map(str, points))))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1 1 248", r"1 \(Ana\) and 1 \(Ben\)"),
        ("36 36 36 36 36 35 35", "40 or more"),
        ("40 30 30 30 30 30 30 30", "someone has 0"),
        ("229 1 2 3 4 5 6 0", "7 tricks"),
    ],
)
def test_impossible_totals_say_why(typed, reason):
    with refused("impossible_totals", reason):
        check(typed)


def test_sharing_agrees_with_trying_every_way_on_a_small_deck():
    cards = (12, 7, 6, 5, 4, 3, 2, 1)

    @cache
    def ways(count):
        if count == 0:
            return {((0, 0),) * 4}
        return {
            tuple(sorted([*way[:i], (points + cards[count - 1], held + 1), *way[i + 1 :]]))
            for way in ways(count - 1)
            for i, (points, held) in enumerate(way)
        }

    for tricks in (3, 4, 5):
        possible = {
            tuple(points for points, _ in way)
            for way in ways(len(cards))
            if sum(-(-held // 3) for _, held in way) <= tricks
        }
        for a in range(11):
            for b in range(a, 14):
                for c in range(b, (40 - a - b) // 2 + 1):
                    totals = (a, b, c, 40 - a - b - c)
                    assert can_share(cards, totals, 3, tricks) == (totals in possible), totals


def test_a_sheets_totals_stand_for_a_whole_number_of_rounds():
    assert check_session_totals(NAMES[:4], [123, 163, 467, 247]) == 4
    with refused("wrong_total", "990, not 1000"):
        check_session_totals(NAMES[:4], [123, 163, 457, 247])
    with refused("wrong_total") as caught:
        check_session_totals(NAMES[:4], [123, 163, 476, 247])
    assert "Chloé's 476 may be 467" in caught.value.hints[0]
    with refused("wrong_total", "1000, not 750"):
        check_session_totals(NAMES[:4], [123, 163, 467, 247], rounds=3)
    with refused("impossible_totals"):
        check_session_totals(NAMES[:3], [1, 1, 248])
    with refused("too_many_rounds"):
        check_session_totals(NAMES[:3], [250_000, 0, 0])
