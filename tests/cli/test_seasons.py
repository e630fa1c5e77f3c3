"""A season by command."""

import csv

import pytest


@pytest.fixture
def season(cli):
    cli("league create Year --from 2026-01-01 --to 2026-01-31 --weekday vendredi")
    cli("record Ana=0 Ben=100 Chloé=150 --rounds 1 --date 2026-01-02")
    cli("record Ana=100 Ben=0 Dev=150 --rounds 1 --date 2026-01-09")
    cli("record Ana=0 Ben=100 Dev=150 --rounds 1 --date 2026-01-10")
    return cli


def test_the_sheet_has_a_column_for_each_night(season):
    rows = csv.DictReader(season("export standings --league Year --by-night").stdout.splitlines())
    assert {x["name"]: (x["2026-01-02"], x["2026-01-09"], x["score"]) for x in rows} == {
        "Ana": ("20", "11", "20"),
        "Ben": ("11", "20", "20"),
        "Chloé": ("1", "", "1"),
        "Dev": ("", "1", "1"),
    }
    assert "(11)" in season("standings --league current --by-night").stdout
    stood = season.json("standings --league Year --to 2026-01-08")["items"]
    assert [line["score"] for line in stood] == [20, 11, 1]


def test_a_table_for_people_has_movement_guests_and_nights(season):
    season("player edit Dev --guest")
    heading = season("export standings --league Year --readable").stdout.splitlines()[0]
    assert heading == "Rank,Move,Player,Guest,Nights,Sessions,Wins,Rounds,Points,Score"


def test_a_players_side_and_the_race(season):
    own = season.json("player show Ben --league Year")["league"]
    assert (own["rank"], own["nights"][0]) == (
        1,
        {"date": "2026-01-02", "rank": 2, "members": 3, "points": 11, "counted": False}
        | {"tied": False},
    )
    assert "The nights in brackets are dropped." in season("player show Ben").stdout
    race = season.json("predict --league Year --nights-left 1")["items"]
    assert {line["name"] for line in race if line["can_win"]} == {"Ana", "Ben"}
    assert sum(line["title_chance"] for line in race) == pytest.approx(1, abs=0.001)
    assert "can no longer win" in season("predict --league Year --nights-left 1").stdout


def test_a_clubs_own_scale_and_back(season):
    season("league edit Year --scale 25,18,15 --presence 1 --best-nights 2 --weekday all")
    assert season.json("standings --league Year")["items"][0]["score"] == 52
    card = season.json("league edit Year --scale none --best-nights 0")
    assert (card["scale"], card["best_nights"], card["tie_breaks"]) == ([], None, ["par"])
