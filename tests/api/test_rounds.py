import random

import pytest

from tests.support.play import play_round

FIRST = {"number": 1, "scores": [62, 0, 148, 40]}


def test_a_round_is_stored_once_however_often_its_number_is_sent(api):
    session = api.seat(planned_rounds=1)
    stored = api.post(f"{session}/rounds", FIRST, role="scorer", status=201)
    assert stored["status"] == "finished"
    assert stored["rounds"][0]["points"] == [62, 0, 148, 40]
    assert api.post(f"{session}/rounds", FIRST, role="scorer", status=200) == stored
    other = api.problem("POST", f"{session}/rounds", {"number": 1, "scores": [0, 62, 148, 40]})
    assert (other["status"], other["code"]) == (409, "round_conflict")
    assert api.get(session) == stored


def test_a_gap_in_the_numbers_is_a_conflict(api):
    refusal = api.problem("POST", f"{api.seat()}/rounds", FIRST | {"number": 2})
    assert (refusal["status"], refusal["code"], refusal["next_number"]) == (
        409,
        "round_conflict",
        1,
    )


def test_a_repeat_without_a_number_needs_confirmation(api):
    rounds, body = f"{api.seat()}/rounds", {"scores": FIRST["scores"]}
    api.post(rounds, body)
    doubt = api.problem("POST", rounds, body)
    assert (doubt["status"], doubt["code"]) == (409, "needs_confirmation")
    assert "confirm" in doubt["advice"]
    assert api.post(rounds, body | {"confirm": True}, status=201)["rounds_played"] == 2


def test_every_form_of_entry_gives_the_same_points(api):
    session = api.seat(planned_rounds=6)
    deal = play_round(random.Random(3), 4)
    forms = [
        {"scores": deal.points},
        {"scores": [float(deal.points[0]), "rest", *deal.points[2:]]},
        {"scores": deal.piles, "papayoo": deal.die},
        {"scores": ["+".join(pile) or 0 for pile in deal.scoring_piles], "papayoo": deal.die},
        {"tricks": deal.tricks, "papayoo": deal.die, "dealer": 1},
        {"players": [4, 3, 2, 1], "scores": deal.points[::-1]},
    ]
    for number, form in enumerate(forms, 1):
        sheet = api.post(f"{session}/rounds", form | {"number": number}, status=201)
    assert [played["points"] for played in sheet["rounds"]] == [deal.points] * 6


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"scores": [62, 0, 148, 0]}, "wrong_total"),
        ({"scores": [62, 188]}, "table_size"),
        ({"scores": [-12, 74, 148, 40]}, "invalid_score"),
        ({"scores": [12.7, 50, 148, 40]}, "invalid_request"),
        ({"scores": ["12.7", 50, 148, 40]}, "invalid_score"),
        ({"scores": [True, 61, 148, 40]}, "invalid_request"),
        ({"scores": [None, 62, 148, 40]}, "invalid_request"),
        ({"scores": [[True], "rest", 148, 40]}, "invalid_request"),
        ({"scores": [[12.7], "rest", 148, 40]}, "invalid_request"),
        ({"scores": [1e300, "rest", 148, 40]}, "invalid_score"),
        ({"scores": [["P20"], ["P20"], "rest", 0]}, "duplicate_card"),
        ({"scores": [["7H"], "rest", 0, 0]}, "papayoo_needed"),
        (FIRST | {"number": "1"}, "invalid_request"),
        (FIRST | {"number": True}, "invalid_request"),
        (FIRST | {"nubmer": 1}, "invalid_request"),
        (FIRST | {"annulled": True}, "invalid_entry"),
        ({}, "invalid_entry"),
    ],
)
def test_a_faulty_round_is_refused_and_stores_nothing(sqlite_api, body, code):
    session = sqlite_api.seat()
    refusal = sqlite_api.problem("POST", f"{session}/rounds", body)
    assert (refusal["status"], refusal["code"]) == (422, code)
    assert sqlite_api.get(session)["rounds"] == []


def test_a_dry_run_validates_and_stores_nothing(api, club):
    session = api.seat()
    revision = club.revision()
    tried = api.post(f"{session}/rounds?dry_run=true", {"scores": [62, 0, "rest", 40]}, status=200)
    assert tried["rounds"][0]["points"] == [62, 0, 148, 40]
    miscount = api.problem("POST", f"{session}/rounds?dry_run=true", {"scores": [62, 0, 148, 0]})
    assert miscount["total"] == 210
    assert miscount["hints"]
    assert api.problem("POST", f"{session}/rounds?dryrun=true", FIRST)["code"] == "invalid_request"
    assert club.revision() == revision


def test_a_resent_undo_removes_no_second_round(api):
    session = api.seat()
    api.post(f"{session}/rounds", FIRST)
    api.post(f"{session}/rounds", {"scores": [0, 62, 148, 40]})
    assert api.problem("DELETE", f"{session}/rounds/1")["code"] == "round_conflict"
    assert api("DELETE", f"{session}/rounds/2")["rounds_played"] == 1
    assert api.problem("DELETE", f"{session}/rounds/2")["status"] == 404
    assert api.problem("DELETE", f"{session}/totals")["status"] == 404
    assert api.get(session)["rounds_played"] == 1


@pytest.mark.parametrize("body", [{}, {"reason": "why"}, FIRST | {"number": 2}])
def test_a_correction_says_what_to_correct_and_names_no_other_round(sqlite_api, body):
    session = sqlite_api.seat()
    sqlite_api.post(f"{session}/rounds", FIRST)
    assert sqlite_api.problem("PUT", f"{session}/rounds/1", body)["code"] == "invalid_entry"
