"""BG Stats exports, with made-up plays."""

import datetime as dt
import json

import pytest

from papayoo_league.spreadsheets.reading import bg_stats
from tests.spreadsheets.reading.support import SAMPLES, notes, played, refusal

NIGHT = (dt.date(2026, 3, 6), ("Ana", "Ben", "Cy"), (162, 50, 288))
ANONYMOUS = 4


def play(scores=("162", "50", "288"), players=(1, 2, 3), at="2026-03-06 21:00:00", **more):
    seats = [{"playerRefId": who, "score": own} for who, own in zip(players, scores, strict=True)]
    return {"playDate": at, "gameRefId": 1, "rounds": 0, "playerScores": seats} | more


def export(*plays):
    players = [{"id": number, "name": name} for number, name in enumerate(NIGHT[1], 1)]
    players.append({"id": ANONYMOUS, "name": "Anonymous", "isAnonymous": True})
    games = [{"id": 1, "name": "PAPAYOO (2010)"}, {"id": 2, "name": "Hearts"}]
    return json.dumps({"players": players, "games": games, "plays": plays}).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_shared_play_gives_its_final_totals(encoding):
    text = (SAMPLES / "night.bgsplay").read_text(encoding="utf-8")
    assert played(text.encode(encoding)) == [NIGHT]


@pytest.mark.parametrize(
    "one",
    [
        play(("100 + 70 - 8", 50, "288.0")),
        play(("-162", "-25-25", "-288")),
        play(at="2026-03-07 00:40:00"),
        play(at="2026-03-06 00:00:00"),
        play(rounds=2),
    ],
)
def test_a_play_is_read_however_it_was_typed(one):
    assert played(export(one, play(gameRefId=2, scores=("x", None, "3")))) == [NIGHT]


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"ignored": True}, "marked as ignored"),
        ({"scores": ("250", "", "250")}, "has no score"),
        ({"scores": (None, None, None)}, "has no score"),
        ({"scores": ("0", "0", "0")}, "nobody took a point"),
        ({"players": (1, ANONYMOUS, ANONYMOUS)}, "anonymous player"),
    ],
)
def test_what_is_left_out_is_listed(more, says):
    data = export(play(), play(at="2026-03-13 20:30:00", **more))
    assert played(data) == [NIGHT]
    assert f"{says} were left out: play of 2026-03-13 20:30." in notes(data)


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"scores": ("162", "50", "248")}, "wrong_total"),
        ({"rounds": 3}, "wrong_total"),
        ({"scores": ("248", "1", "1")}, "impossible_totals"),
        ({"scores": ("162", "5*10", "288")}, "unreadable_score"),
        ({"scores": ("250", "250"), "players": (1, 2)}, "table_size"),
        ({"players": (1, 1, 2)}, "duplicate_player"),
    ],
)
def test_a_play_passes_the_same_checks(more, code):
    data = export(play(), play(at="2026-03-13 20:30:00", **more))
    refused = refusal(data)
    assert [fault["code"] for fault in refused.facts["faults"]] == [code]
    assert refused.hints[0].startswith("Play of 2026-03-13 20:30: ")
    assert played(data, annul_faulty=True) == [NIGHT]


def test_a_play_counts_once_and_its_twin_counts_too():
    assert played(export(play(uuid="a"), play(uuid="a"), play(uuid="b"))) == [NIGHT, NIGHT]


def test_rising_totals_are_separate_plays():
    plays = [
        play((str(162 * n), str(50 * n), str(288 * n)), at=f"2026-03-0{n} 21:00:00")
        for n in (1, 2, 3)
    ]
    assert played(export(*plays))[2][2] == (486, 150, 864)


def test_a_file_with_no_papayoo_or_cut_short_says_so():
    assert "no play of Papayoo" in refusal(export(play(gameRefId=2))).detail
    assert "BG Stats file is damaged" in refusal(export(play())[:-20]).detail


def with_another_ana(*plays):
    log = json.loads(export(play(), *plays))
    log["players"].append({"id": 5, "name": "ana"})
    return json.dumps(log).encode()


def test_namesakes_are_a_question_in_an_import_and_come_twice_in_a_list():
    data = with_another_ana(play(players=(5, 2, 3), at="2026-03-13 20:30:00"))
    assert (refusal(data).code, refusal(data).option) == ("ambiguous_players", "repeated")
    assert [players[0] for _date, players, _ in played(data, repeated="once")] == ["Ana", "Ana"]
    assert "share a name in BG Stats were taken as one: Ana." in notes(data, repeated="once")
    assert played(data, repeated="namesakes")[1][1][0] == "Ana (2)"
    assert bg_stats.players(data, None) == ["Ana", "Ben", "Cy", "ana"]


def test_namesakes_who_shared_a_table_are_two_people():
    data = with_another_ana(play(players=(1, 5, 3), at="2026-03-13 20:30:00"))
    assert played(data)[1][1] == ("Ana", "Ana (2)", "Cy")


def test_a_sum_may_end_with_a_plus():
    first, _second = played((SAMPLES / "bg-trailing-plus.json").read_bytes())
    assert first[2] == (162, 50, 288)


def test_a_play_that_was_moved_back_to_its_evening_is_not_moved_again():
    found = played((SAMPLES / "bg-back-dated.json").read_bytes())
    assert [(str(date), totals[0]) for date, _players, totals in found] == [
        ("2023-10-13", 100),
        ("2023-10-13", 62),
    ]
