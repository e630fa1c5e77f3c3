"""`import` with the options that overrule how a file is read."""

import pytest

from tests.support.commands import PROJECT

PAD = "Lequel,Aller,Retour,Bières\nMimi,62,162,1\nBen,40,90,2\nChloé,148,248,0\n"
OPTIONS = "--date 2025-03-21 --layout pad --running-totals --column Bières=ignore"
NIGHTS = "date,Michel,Michell,Mimi,Ben,Zoë\n" + "".join(
    f"2025-03-1{night},{row}\n"
    for night, row in enumerate(["62,,,40,148", ",10,,40,200", ",,100,50,100"])
)


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "scores.csv").write_text(text, encoding="utf-8")
        return tmp_path / "scores.csv"

    return write


def test_a_script_can_run_the_same_import_twice(cli, sheet):
    cli("player add Michel")
    command = f"import {OPTIONS} --same-player mimi=michel"
    assert "“Mimi” is taken as Michel." in cli(command, sheet(PAD)).stdout
    assert "Michel,100" in cli("export rounds").stdout
    assert "nothing new" in cli(command, sheet(PAD)).stdout
    cli("import --undo 1")
    assert "Mimi" not in cli("player list").stdout


def test_a_name_may_stand_for_one_that_stands_for_another(cli, sheet):
    cli("import --same-player Mimi=Michell --same-player Michell=Michel", sheet(NIGHTS))
    assert cli("export sessions").stdout.count(",Michel,") == 3


@pytest.mark.parametrize(
    ("options", "status", "says"),
    [
        ("--column Ben", 2, "joined by “=”"),
        ("--column Ben=beers", 2, "“player-points”"),
        ("--column Bne=ignore", 1, "these headings: Bne."),
        ("--same-player Momo=Michel", 1, "Nobody in the file is called Momo."),
        ("--same-player Mimi=Momo", 1, "Nobody in the club is called Momo."),
        ("--same-player Mimi=Ben", 1, "Line 4:"),
        ("--same-player Mimi=Michel --same-player Michel=Mimi", 1, "each said to be the other"),
    ],
)
def test_a_wrong_option_is_refused_and_creates_no_club(cli, sheet, tmp_path, options, status, says):
    refused = cli.run(f"import {options}", sheet(NIGHTS), "--db", tmp_path / "new.db")
    assert says in refused.stderr
    assert (refused.exit_code, (tmp_path / "new.db").exists()) == (status, False)


def test_one_player_is_not_made_another(cli, sheet):
    cli("player add Mimi Michel --yes")
    refused = cli.problem("import --same-player Mimi=Michel", sheet(NIGHTS))
    assert refused["detail"] == "There is already a player called Mimi."


def test_an_import_takes_the_clubs_zone_and_a_stated_encoding(cli, tmp_path):
    file = tmp_path / "scores.csv"
    file.write_bytes("date,João,Ben,Cy\n2026-03-07T05:30:00Z,62,0,188\n".encode("mac-roman"))
    cli("player add Ben")
    cli("club edit --timezone America/Montreal")
    assert "--encoding" in cli.run("import", file).stderr
    done = cli.json("import --encoding mac-roman", file)
    assert (done["first"], done["new_players"]) == ("2026-03-06", ["Cy", "João"])


@pytest.mark.parametrize(
    ("sample", "answer", "expected"),
    [
        ("absent-as-zero.csv", "--zero-is-absent", {"sessions": 3}),
        ("perhaps-cumulative.csv", "--season-totals", {"rounds": 8}),
        ("year-first.csv", "--year-first", {"first": "2025-03-14", "last": "2026-01-09"}),
        ("two-ways.csv", "--read-columns B,C,D,E", {"new_players": ["Ana", "Ben", "Cy", "Dev"]}),
    ],
)
def test_a_script_is_refused_with_the_option_that_settles_it(cli, sample, answer, expected):
    file = PROJECT / "tests/spreadsheets/samples" / sample
    assert answer.split()[0] in cli.problem("import --yes", file)["hints"][-1]
    assert cli.json(f"import {answer}", file).items() >= expected.items()
