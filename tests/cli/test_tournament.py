import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from tests.support.commands import Cli
from tests.support.play import play_round

FIELD = [f"Player {number}" for number in range(1, 38)]


def test_a_37_player_event_matches_an_independent_calculation(cli, tmp_path):
    rng, paper = random.Random(37), []
    (tmp_path / "field.txt").write_text("\n".join(FIELD[:36]))

    def play(seating):
        """Odd tables are entered round by round, and even ones as their sheet's totals."""
        [rotation] = seating["rotations"]
        paper.append({})
        for table in rotation["tables"]:
            names, number = [player["name"] for player in table["players"]], table["number"]
            deals = [play_round(rng, len(names)).points for _ in range(2)]
            totals = [sum(column) for column in zip(*deals, strict=True)]
            for points in deals if number % 2 else ():
                cli(f"record --table {number}", *points)
            if not number % 2:
                cli(f"record --table {number} --totals", *totals)
            paper[-1][table["session_id"]] = dict(zip(names, totals, strict=True))
        assert cli.json("tournament show Open")["tables_out"] == []

    cli("tournament create Open --rotations 5 --rounds 2 --table-size 5 --seed 1")
    cli("tournament add Open --file", tmp_path / "field.txt")
    play(cli.json("tournament draw Open"))
    cli("tournament add Open", FIELD[36])
    play(cli.json("tournament draw Open"))
    cli("tournament withdraw Open", FIELD[4])
    play(cli.json("tournament draw Open"))
    cli("tournament withdraw Open", FIELD[11])
    fourth = cli.json("tournament draw Open")
    first_round = cli.json("session show 1")["rounds"][0]["points"]
    cli("correct --session 1 --round 1 250 0 0 0 0")
    for name, was, now in zip(paper[0][1], first_round, [250, 0, 0, 0, 0], strict=True):
        paper[0][1][name] += now - was
    play(fourth)
    play(cli.json("tournament draw Open"))

    scores, points = Counter(), Counter()
    for tables in paper:
        against_par = {
            name: total - Fraction(500, len(table))
            for table in tables.values()
            for name, total in table.items()
        }
        for name in FIELD:
            scores[name] += against_par.get(name, max(against_par.values()))
        for table in tables.values():
            points.update(table)
    qualified = [n for n in sorted(FIELD, key=scores.get) if n not in (FIELD[4], FIELD[11])][:4]
    final = cli.json("tournament final Open --top 4")["rotations"][0]["tables"][0]
    assert {player["name"] for player in final["players"]} == set(qualified)
    cli(
        "record --totals",
        *(f"{n}={p}" for n, p in zip(qualified, [200, 150, 50, 100], strict=True)),
    )
    assert cli.json("tournament finish Open")["finished"]

    others = [name for name in FIELD if name not in qualified]
    ranks = dict(zip(qualified, [4, 3, 1, 2], strict=True))
    ranks |= {name: 5 + sum(scores[o] < scores[name] for o in others) for name in others}
    items = cli.json("standings --tournament Open")["items"]
    assert {i["name"]: (i["rank"], i["points"], i["score"]) for i in items} == {
        name: (ranks[name], points[name], pytest.approx(float(scores[name]), abs=1e-4))
        for name in FIELD
    }
    assert [sum(map(len, tables.values())) for tables in paper] == [36, 37, 36, 35, 35]


def test_a_plan_needs_no_database_and_numbers_its_players(cli, tmp_path):
    missing = tmp_path / "none.db"
    plan = cli.json("tournament plan --players 11 --table-size 4 --rotations 2 --db", missing)
    seats = [p for table in plan["rotations"][1]["tables"] for p in table["players"]]
    assert sorted(seats, key=lambda p: int(p["name"])) == [
        {"player_id": None, "name": str(number)} for number in range(1, 12)
    ]
    assert not missing.exists()


def test_a_dry_run_shows_the_seats_that_are_then_given(cli):
    [shown] = cli.json("seat --dry-run", *FIELD[:11])["rotations"]
    assert cli.json("session list")["items"] == []
    [given] = cli.json("seat", *FIELD[:11])["rotations"]
    assert [t["players"] for t in shown["tables"]] == [t["players"] for t in given["tables"]]
    assert [t["session_id"] for t in (*shown["tables"], *given["tables"])] == [None] * 3 + [1, 2, 3]


def test_show_says_which_tables_are_still_out(cli):
    cli("tournament create Open --rounds 1", *FIELD[:12])
    cli("tournament draw Open")
    cli("record --table 2 62 0 148 40")
    assert "Still playing: tables 1 and 3." in cli("tournament show open").stdout


def test_sheets_list_everyone_alphabetically_with_dealers_and_cards_to_pass(cli):
    cli(
        "tournament create Open --rounds 4 --table-size 5",
        "Zoë",
        "Éloïse",
        "<b>Al</b>",
        "Fred",
        "dev",
    )
    [table] = cli.json("tournament draw Open --yes")["rotations"][0]["tables"]
    page = cli("tournament sheets Open").stdout
    listed = re.findall("<bdi>(.*?)</bdi>", page)
    assert listed[:5] == ["&lt;b&gt;Al&lt;/b&gt;", "dev", "Éloïse", "Fred", "Zoë"]
    assert listed[5:].index("Zoë") == [player["name"] for player in table["players"]].index("Zoë")
    assert "Pass 4 cards to the left" in page
    assert page.count(">deals<") == 4


@pytest.mark.parametrize(
    "content",
    [
        "Ana Roy\r\n\r\nChloé Roy\r\nBen Roy\r\n".encode("cp1252"),
        "# Field\n1. Ana Roy\n2. Chloé Roy\n3. Ben Roy".encode("utf-16"),
        "Ana Roy, Chloé Roy, Ben Roy".encode(),
        "Inscrits 2026;;\nN°;Nom;Prénom\n1;Roy;Ana\n2;Roy;Chloé\n3;Roy;Ben\n;;".encode("utf-8-sig"),
        'email,Name\na@example.org,"Ana Roy"\n,Chloé Roy\n,Ben Roy'.encode(),
    ],
    ids=["windows", "numbered", "one line", "french excel", "form"],
)
def test_a_field_is_read_from_a_file_as_people_save_it(cli, content):
    made = cli.json("tournament create Open --file -", stdin=content)
    assert [player["name"] for player in made["players"]] == ["Ana Roy", "Chloé Roy", "Ben Roy"]


def test_a_file_whose_names_could_be_in_either_column_is_refused(cli):
    problem = cli.problem("tournament create Open --file -", stdin="Roy,Ana\nRoy,Ben\n")
    assert problem["code"] == "unknown_layout"


def test_an_imported_tournament_does_not_become_the_latest_seating(cli, tmp_path):
    other = Cli(tmp_path / "other.db")
    other("tournament create Old Eve Fay Gus --rounds 1 --date 2025-03-01")
    other("tournament draw Old")
    other("record --table 1 62 0 188")
    other("export rounds -o", tmp_path / "rounds.csv")
    cli("tournament create Open Ana Ben Dev --date 2099-03-01")
    cli("tournament draw Open")
    cli("import", tmp_path / "rounds.csv")
    assert cli.json("record --table 1 62 0 188")["tournament_id"] == 1


def test_once_anyone_checks_in_only_they_and_late_entries_are_drawn(cli):
    def drawn():
        [table] = cli.json("tournament draw Open --yes")["rotations"][0]["tables"]
        return sorted(player["name"] for player in table["players"])

    cli("tournament create Open Ana Ben Chloé Dev Eve --rounds 1 --table-size 8")
    cli("tournament check-in Open Ana Ben Chloé Dev")
    cli("tournament check-in Open Dev --undo")
    assert cli.problem("tournament check-in Open Zoë")["code"] == "unknown_player"
    assert "left out: Dev, Eve." in cli.problem("tournament draw Open")["detail"]
    assert drawn() == ["Ana", "Ben", "Chloé"]
    cli("record --table 1 62 0 188")
    cli("tournament add Open Zoë")
    cli("tournament check-in Open Eve")
    assert drawn() == ["Ana", "Ben", "Chloé", "Eve", "Zoë"]


def test_a_first_check_in_after_a_draw_keeps_those_who_were_seated(cli):
    cli("tournament create Open Ana Ben Chloé Dev")
    cli("tournament draw Open")
    cli("tournament apart Open Ana Ben Dev")
    field = cli.json("tournament check-in Open Ana")["players"]
    assert [(one["checked_in"], len(one["apart_from"])) for one in field] == [
        (True, 2),
        (True, 2),
        (True, 0),
        (True, 2),
    ]


def test_the_list_of_players_goes_out_and_comes_in_again(cli, tmp_path):
    other, file = Cli(tmp_path / "other.db"), tmp_path / "members.csv"
    cli("player add Ana 'Jean-Luc L.' Zoë")
    cli("export players -o", file)
    other("player add Ana")
    assert "1 was already a player" in other("player add --file", file).stderr
    assert [one["name"] for one in other.json("player list")["items"]] == [
        "Ana",
        "Jean-Luc L.",
        "Zoë",
    ]
