import json
import random

import pytest

from tests.support.commands import Cli, process
from tests.support.play import play_round

FIRST = "record Ana=62 Ben=0 Chloé=148 Dev=40"


def test_the_first_record_creates_the_database_in_the_data_folder_and_says_so(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("PAPAYOO_DB")
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    done = process(f"{FIRST} --json", env=home)
    [created] = tmp_path.rglob("club.db")
    assert f"Created a new club in {created}" in done.stderr
    assert [seat["total"] for seat in json.loads(done.stdout)["seats"]] == [62, 0, 148, 40]


@pytest.mark.parametrize(
    ("line", "exit_code"),
    [
        (f"{FIRST} --dry-run", 0),
        ("record Ana=62 Ben=0 Chloé=108 Dev=40", 1),
        ("record 62 0 148 40", 1),
        ("standings", 1),
        ("undo", 1),
    ],
)
def test_nothing_else_leaves_a_file_behind(tmp_path, line, exit_code):
    assert Cli(tmp_path / "new.db").run(line).exit_code == exit_code
    assert list(tmp_path.iterdir()) == []


def test_the_sheet_shows_rounds_totals_the_leader_and_the_next_deal(cli):
    cli(f"{FIRST} --date 2026-03-14")
    assert cli("record 30 100 rest 45").stdout.splitlines() == [
        "Table 1 · Session 1, 2026-03-14, 2 rounds of 4",
        "",
        "Round  Dealer  Ana  Ben  Chloé  Dev",
        "-----------------------------------",
        "1      Ana      62    0    148   40",
        "2      Ben      30  100    *75   45",
        "-----------------------------------",
        "Total           92  100    223   85",
        "",
        "* Chloé takes the rest: 75. The sum of 250 cannot check it.",
        "Dev leads with 85.",
        "Round 3: Chloé deals. Pass 5 cards to the left.",
    ]


def test_the_last_round_shows_places_and_rating_changes(cli):
    shown = cli(f"{FIRST} --rounds 1").stdout
    assert "1  Ben          0    1544     +44  expected 62 a round, took 0" in shown
    assert "Ben wins with 0." in shown


def test_the_documents_have_the_published_keys(cli):
    session = cli.json(f"{FIRST} --date 2026-03-14")
    published = {"id": 1, "date": "2026-03-14", "status": "open", "planned_rounds": 4}
    published |= {"rounds_played": 1, "totals_only": False, "next_dealer": "Ben"}
    assert session.items() >= published.items()
    assert (
        session["seats"][0].items()
        >= {"player_id": 1, "name": "Ana", "total": 62, "place": 3}.items()
    )
    first = {"number": 1, "dealer": "Ana", "papayoo": None, "points": [62, 0, 148, 40]}
    assert session["rounds"][0].items() >= first.items()
    ben = {"rank": 1, "player_id": 2, "name": "Ben", "rounds": 1}
    standing = ben | {"sessions": 1, "wins": 0, "points": 0, "score": -62.5}
    assert cli.json("standings")["items"][0].items() >= standing.items()
    rating = ben | {"rating": 1543.7, "uncertainty": 134.2, "provisional": True}
    assert cli.json("ratings")["items"][0].items() >= rating.items()


def test_suits_are_echoed_in_words(cli):
    shown = cli("record Ana=P20,3S,7H,9C Ben=0 Chloé=rest Dev=0 --papayoo coeur").stdout
    assert "Ana took Payoo 20, the 3 of spades, the 7 of hearts and the 9 of clubs." in shown


@pytest.mark.parametrize(
    ("line", "encoding"), [("{cards}\n", "utf-8"), ("{n}. {cards}  # noted\r\n\r\n", "utf-16")]
)
def test_a_log_of_tricks_is_read_from_a_file_or_standard_input(cli, tmp_path, line, encoding):
    deal = play_round(random.Random(3), 3)
    text = "".join(
        line.format(n=n, cards=" ".join(trick)) for n, trick in enumerate(deal.tricks, 1)
    )
    (tmp_path / "round.txt").write_bytes(text.encode(encoding))
    record = f"record Ana Ben Chloé --papayoo {deal.die} --dry-run --tricks"
    for made in (cli.json(record, tmp_path / "round.txt"), cli.json(record, "-", stdin=text)):
        assert made["rounds"][0]["points"] == deal.points
    assert cli.problem(record, tmp_path / "missing.txt")["code"] == "unreadable_file"


def test_a_refusal_is_a_problem_on_stdout_and_a_sentence_on_stderr(cli):
    result = cli.run("record Ana=62 Ben=0 Chloé=108 Dev=40 --json")
    problem = json.loads(result.stdout)
    assert (result.exit_code, problem["status"], problem["code"]) == (1, 422, "wrong_total")
    assert problem["total"] == 210
    assert problem["detail"] in result.stderr
    assert problem["hints"][0] in result.stderr


@pytest.mark.parametrize(
    "line",
    ["record Ana=250 Ben= Dev=0", "record Ana=250 Ben Dev=0", "record Ana Ben Dev", "record"],
)
def test_a_blank_is_never_zero(cli, line):
    assert cli.problem(line)["code"] == "blank_score"


def test_without_a_terminal_a_question_is_a_refusal_and_yes_answers_it(cli):
    cli(FIRST)
    assert cli.problem(FIRST, stdin="y\n")["code"] == "needs_confirmation"
    assert cli.json(f"--yes {FIRST}")["rounds_played"] == 2
    assert cli.json(f"{FIRST} --yes")["rounds_played"] == 3


@pytest.mark.parametrize(
    "options",
    ["--date 14/03/2026", "--date 2026-02-30", "--rounds many", "--new --session 1", "--annul"],
)
def test_a_wrong_option_is_a_usage_error(cli, options):
    assert cli.run(f"{FIRST} {options}").exit_code == 2


def test_names_stay_text_and_wide_ones_keep_the_columns_straight(cli):
    shown = cli("record", "[/x]=62", "=1+1=0", "李明=148", "{0}%s=40").stdout.splitlines()
    assert shown[2] == "Round  Dealer  [/x]  =1+1  李明  {0}%s"
    assert shown[4] == "1      [/x]      62     0   148     40"


@pytest.mark.parametrize(
    ("change", "totals"),
    [
        ("join Zoë --after Eve", {"Eve": 100, "Zoë": 0, "Farid": 90, "Gus": 60}),
        ("swap Eve Gus", {"Eve": 60, "Farid": 90, "Gus": 100}),
        ("replace Gus Zoë", {"Eve": 100, "Farid": 90, "Zoë": 60}),
        ("penalty Farid 20 --reason revoke", {"Eve": 100, "Farid": 110, "Gus": 60}),
    ],
)
def test_a_change_that_names_a_seated_player_finds_their_table(cli, change, totals):
    cli("record Eve=100 Farid=90 Gus=60")
    untouched = cli.json(FIRST)
    for unplaced in ("join Zoë", "join Zoë --after Nobody", "swap Eve Ana"):
        assert cli.problem(f"session {unplaced}")["code"] == "ambiguous_session"
    assert {
        seat["name"]: seat["total"] for seat in cli.json(f"session {change}")["seats"]
    } == totals
    assert cli.json("session show 2")["seats"] == untouched["seats"]


def test_a_slip_is_put_right_and_the_history_shows_before_and_after(cli):
    cli(FIRST)
    cli("record 30 100 75 45")
    cli("correct --session 1 --round 1 Ana=42 Ben=20 --reason 'wrong pile'")
    cli("session swap 1 Chloé Dev --round 2")
    cli("session replace Dev Zoë")
    cli("session penalty Zoë 10 --reason late")
    assert [seat["total"] for seat in cli.json("session show 1")["seats"]] == [72, 120, 193, 125]
    shown = cli("history --session 1").stdout
    assert "Round 1: Ana 62, Ben 0, Chloé 148, Dev 40 (Ana dealt) -> Ana 42, Ben 20," in shown
    assert "Reason: wrong pile" in shown
    assert "Players: Ana, Ben, Chloé, Dev -> Ana, Ben, Chloé, Zoë" in shown
    assert cli.json("undo")["rounds_played"] == 1
    assert cli.json("record --annul")["rounds"][1]["annulled"]
    assert [seat["seated"] for seat in cli.json("session leave Zoë")["seats"]] == [1, 1, 1, 0]
    assert cli.json("session join Farid --after Ana")["seats"][1]["name"] == "Farid"
    assert "At the table: Ana, Ben, Chloé -> Ana, Farid, Ben, Chloé" in cli("history").stdout
    assert cli.json("session void 1")["status"] == "void"
    assert [s["id"] for s in cli.json("session list --player zoe")["items"]] == [1]
