"""A question that guards a result is asked by the command line, the API and the pages alike."""

import pytest

from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.pages import Website


@pytest.fixture
def api(cli):
    database = Database(cli.db)
    yield Api(database)
    database.close()


@pytest.fixture
def table_of_four(cli):
    cli("tournament create Open Ana Ben Chloé Dev")
    cli("tournament draw Open")
    cli("record --table 1 62 0 148 40")


def withdrawn(cli):
    return [one["name"] for one in cli.json("tournament show Open")["players"] if one["withdrawn"]]


@pytest.mark.usefixtures("table_of_four")
class TestGoingHome:
    @pytest.mark.parametrize(
        ("answer", "gone"), [("--yes", []), ("--answer back", []), ("--answer home", ["Dev"])]
    )
    def test_by_command(self, cli, answer, gone):
        assert "--answer home" in cli.run("session leave Dev").stderr
        cli(f"session leave Dev {answer}")
        assert withdrawn(cli) == gone

    @pytest.mark.parametrize(("answer", "gone"), [("confirm=true", []), ("answer=home", ["Dev"])])
    def test_by_the_api(self, cli, api, answer, gone):
        question = api.problem("POST", "/sessions/1/leave", {"players": [4]})
        assert list(question["choices"]) == ["back", "home"]
        api.post(f"/sessions/1/leave?{answer}", {"players": [4]})
        assert withdrawn(cli) == gone

    def test_a_mistyped_choice_is_not_taken_for_the_first(self, cli):
        assert cli.problem("session leave Dev --answer hom --yes")["question"] == "gone"

    def test_they_can_come_back(self, cli):
        assert "Dev was withdrawn" in cli("session leave Dev --answer home").stderr
        assert "Dev was withdrawn" in cli.problem("session join Dev")["detail"]
        cli("session join Dev --yes")
        assert withdrawn(cli) == []

    def test_a_scorer_cannot_withdraw_and_is_not_asked(self, cli, api):
        api.post("/sessions/1/leave?answer=home", {"players": [4]}, role="scorer")
        assert withdrawn(cli) == []


@pytest.mark.usefixtures("table_of_four")
@pytest.mark.parametrize("command", ["session join Zoë", "session replace Dev Zoë"])
def test_a_walk_in_is_entered_on_request(cli, command):
    assert cli.problem(command)["question"] == "walk_in:Zoë"
    assert "Zoë" in [seat["name"] for seat in cli.json(f"{command} --yes")["seats"]]
    assert cli.json("tournament show Open")["players"][-1]["name"] == "Zoë"


@pytest.mark.parametrize(("answer", "takes_more"), [("--yes", True), ("--answer keep", False)])
def test_closing_a_league_early_leaves_later_nights_free_unless_told(cli, answer, takes_more):
    cli("league create Year --from 2020-01-01 --to 2099-12-31")
    assert cli.problem("league close Year")["question"] == "not_over"
    cli(f"league close Year {answer}")
    later = cli.run("record Ana=62 Ben=0 Dev=188 --date 2099-01-01")
    assert (later.exit_code == 0) == takes_more


def test_a_league_that_is_closed_early_keeps_its_sessions_that_are_dated_ahead(cli):
    cli("league create Year")
    cli("record Ana=62 Ben=0 Dev=188 --date 2099-01-01 --rounds 1")
    assert cli.json("league close Year --yes")["to"] == "2099-01-01"


def test_only_a_button_asks_before_deleting(cli, api):
    cli("league create One")
    cli("league create Two")
    cli("league delete Two")
    admin = Website(api.database, api.app).visitor("admin")
    page = admin.post(
        "/organiser/leagues/1/delete", admin.get("/organiser/leagues/1").forms[-1].fields
    )
    assert len(cli.json("league list")["items"]) == 1
    admin.press(page, "Delete for good")
    assert cli.json("league list")["items"] == []


def test_a_night_is_seated_differently_on_request(cli):
    def seats(option):
        tables = cli.json(f"seat Ana Ben Chloé Dev Eve Farid {option}")["rotations"][0]["tables"]
        return [[one["name"] for one in table["players"]] for table in tables]

    assert seats("") == seats("--redraw") != seats("--different")


@pytest.mark.usefixtures("table_of_four")
def test_a_walk_in_who_looks_like_an_entrant_is_asked_about_as_a_slip(cli):
    cli("session leave Ana --yes")
    assert cli.problem("session join Anna")["suggestions"] == ["Ana"]


def test_a_league_that_has_not_begun_keeps_its_dates_when_closed(cli):
    cli("league create Next --from 2099-04-01 --to 2099-06-30")
    assert cli.json("league close Next --yes")["to"] == "2099-06-30"


def test_a_script_is_told_what_confirming_does(cli, api):
    cli("record Ana=62 Ben=0 Dev=188")
    assert "End the game" in cli.run("session leave Dev").stderr
    assert "End the game" in api.problem("POST", "/sessions/1/leave", {"players": [3]})["advice"]


@pytest.mark.usefixtures("table_of_four")
def test_a_question_does_not_get_the_advice_of_the_problem_of_its_name(cli):
    assert "--yes" in cli.run("curtain --reveal").stderr
