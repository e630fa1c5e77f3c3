"""Release 1.1.0 split a game at each change of players. make.sh says what was played."""

import datetime as dt
import json
from contextlib import closing
from pathlib import Path

import pytest

from papayoo_league.app import create_app
from papayoo_league.storage.database import Database
from tests.releases.test_releases import as_known_then
from tests.support.commands import Cli

KEPT = Path(__file__).with_name("1.1.0") / "split-games"


def restored(copy, where):
    cli = Cli(where)
    cli("restore", KEPT / f"{copy}.backup")
    return cli


def answer(name):
    return json.loads((KEPT / f"{name}.json").read_text("utf-8"))


def totals(sheet):
    return {seat["name"]: (seat["total"], seat["place"]) for seat in sheet["seats"]}


def played(cli):
    """Each game that counts, by its date and its players' points."""
    return sorted(
        (sheet["date"], sheet["status"], sheet["rounds_played"], sorted(totals(sheet).items()))
        for sheet in cli.json("session list")["items"]
        if sheet["status"] != "void"
    )


def test_each_chain_is_one_sheet(nowhere):
    cli = restored("home", nowhere)
    sheets = {sheet["id"]: sheet for sheet in cli.json("session list")["items"]}
    assert sorted(sheets) == [1, 2, 6, 8, 10, 11, 12, 13, 14, 16, 18]
    assert [line["points"] for line in sheets[1]["rounds"]] == [
        [62, None, 0, 148, 40],
        [100, None, 100, 50, None],
        [10, 200, 20, 20, None],
        [0, 50, 100, 100, None],
    ]
    assert totals(sheets[1]) == {
        "Ana": (172, 1),
        "Zoë": (250, None),
        "Ben": (220 + 20, 2),
        "Chloé": (318, 3),
        "Dev": (40, None),
    }
    on_paper = {"Ana": (300, 2), "Ben": (150, None), "Chloé": (350, 3), "Dev": (200, 1)}
    to_500 = {"Ana": (240, 1), "Ben": (265, 3), "Chloé": (240, 1), "Dev": (5, None)}
    ended_on_paper = {"Ana": (300, 1), "Ben": (300, 1), "Chloé": (400, 3)}
    assert [totals(sheets[own]) for own in (6, 8, 10)] == [on_paper, to_500, ended_on_paper]
    assert (sheets[8]["until"], sheets[8]["status"]) == (500, "finished")
    # A part that was made void stays apart, and counts for nobody.
    assert (sheets[11]["rounds_played"], sheets[12]["status"]) == (1, "void")
    assert (sheets[16]["status"], sheets[16]["rounds_played"]) == ("open", 2)
    cli("verify")


def test_final_tables_and_ratings_do_not_move(nowhere):
    cli = restored("home", nowhere)
    questions = {
        "league": "standings --league Winter",
        "tournament": "standings --tournament Open",
        "ratings": "ratings",
    }
    for name, question in questions.items():
        then = answer(name)
        assert as_known_then(cli.json(question), then) == as_known_then(then, then), name


def test_a_waiting_penalty_counts_once_its_tournament_is_corrected(tmp_path):
    cli = restored("home", tmp_path / "club.db")

    def ben():
        table = cli.json("standings --tournament Open")["items"]
        return next((line["rank"], line["score"]) for line in table if line["name"] == "Ben")

    assert totals(cli.json("session show 14"))["Ben"] == (200, None)
    assert totals(cli.json("session show 18")) == {"Eve": (30, None)}
    assert ben() == (1, pytest.approx(-60.8, abs=0.05))
    cli("correct --session 14 --round 1 85 80 85 --yes")
    assert ben() == (4, pytest.approx(139.2, abs=0.05))


def test_a_printed_link_to_a_later_part_opens_the_game(tmp_path):
    cli = restored("home", tmp_path / "club.db")
    # A link lapses, and this one was printed a few minutes before.
    then = dt.datetime(2027, 1, 2, 11, 20, tzinfo=dt.UTC)
    with closing(Database(cli.db, clock=lambda: then)) as database:
        page = create_app(database).test_client().get(answer("link")["path"], follow_redirects=True)
    assert "Save round 3" in page.text


@pytest.mark.parametrize(("first", "second"), [("home", "away"), ("away", "home")])
@pytest.mark.parametrize("both_upgraded", [True, False])
def test_copies_that_parted_in_mid_game_sync(first, second, both_upgraded, tmp_path):
    cli, other = restored(first, tmp_path / "club.db"), KEPT / f"{second}.backup"
    if both_upgraded:
        other = restored(second, tmp_path / "other.db").db
    cli("sync --yes", other)
    sheet = cli.json("session show 16")
    assert {name: total for name, (total, _place) in totals(sheet).items()} == {
        "Ana": 20 + 50 + 0,
        "Ben": 10 + 100 + 0,
        "Chloé": 30 + 100 + 50,
        "Dev": 190,
        "Eve": 200,
    }
    assert cli.json("conflict list")["items"] == []
    if both_upgraded:
        Cli(other)("sync --yes", cli.db)
        assert played(Cli(other)) == played(cli)
    cli("verify")


def test_a_conflict_in_a_later_part_is_at_the_games_own_round(nowhere):
    cli = restored("disputed", nowhere)
    [conflict] = cli.json("conflict list")["items"]
    [disputed] = [one for one in conflict["versions"] if one["ours"] != one["theirs"]]
    assert (conflict["session_id"], disputed["what"]) == (16, "Round 2")
    cli("conflict resolve --keep theirs", conflict["id"])
    assert cli.json("session show 16")["rounds"][1]["points"] == [60, 90, 100, None]
    cli("verify")


def test_its_export_imports_as_whole_games(cli, tmp_path):
    home = restored("home", tmp_path / "home.db")
    before = played(home)
    home("import --yes", KEPT / "rounds.csv")
    assert played(home) == before
    cli("import --yes", KEPT / "rounds.csv")
    # The export had no row for the penalty that waited for Ben.
    [open_final] = [game for game in before if ("Ben", (200, None)) in game[3]]
    open_final[3].remove(("Ben", (200, None)))
    assert played(cli) == sorted(before)
    cli("verify")
