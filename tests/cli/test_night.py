"""An evening at the night's prompt, on a terminal and from a pipe."""

import os
import random
import re
import sqlite3
import subprocess

import pexpect
import pytest

from tests.support.commands import PROGRAM
from tests.support.play import play_round

NAMES = ["Ana", "Ben", "Chloé", "Dev", "Éloïse", "Farid", "Gus", "Hana", "Inès", "Jo", "Kim", "Léa"]
PROMPT = "papayoo>"


class Night:
    def __init__(self, *arguments):
        env = os.environ | {"TERM": "xterm"}
        self.child = pexpect.spawn(
            PROGRAM, ["night", *arguments], encoding="utf-8", timeout=60, env=env
        )
        self.child.delaybeforesend = None
        self.child.expect_exact(PROMPT)

    def type(self, keys, answer, until=PROMPT):
        self.child.send(keys)
        self.child.expect_exact(answer)
        if until:
            self.child.expect_exact(until)


def points(cli, table):
    return [played["points"] for played in cli.json(f"session show --table {table}")["rounds"]]


def piped(*lines):
    typed = "".join(f"{line}\n" for line in lines)
    return subprocess.run([PROGRAM, "night"], input=typed, capture_output=True, encoding="utf-8")


def test_three_tables_through_an_evening(cli):
    cli("player add --yes", *NAMES)
    night = Night()
    night.type(
        f"seat {' '.join(NAMES[:4])} elo\t {' '.join(NAMES[5:])} --rounds 2\r", "the first deals"
    )
    round_ = "2 62 0 148 40\r"
    assert len(round_) <= 16
    night.type(round_, "Round 2: ")
    night.type("1 62 0 108 40\r", "40 short")
    night.type("\x1b[A" + "\x7f" * 6 + "r 40\r", "takes the rest: 148")
    night.type("3 20+13+papayoo 0 P5 r\r", "took Payoo 5")
    night.type("3 undo\r", "Round 1 was removed.")
    night.type("7 1 2 3 244\r", "The tables in play are: 1, 2 and 3.")
    night.type("stadings\r", "standings")

    # Someone else writes while it waits, so it holds no lock.
    cli("record --table 3 100 50 60 40")
    night.type("", "Table 3 · Session 3: round recorded")
    night.type("1 10 20 30 \x03", "Every round is stored.")
    night.type("\x1b[A190\r", "wins with 20")

    night.type("2\r", "(250 left)", until=":")
    night.type("100\r", "(150 left)", until=":")
    night.type("50\r60\r0\r", "Whose score is wrong?", until=":")
    night.type("1\r", "(40 left)", until=":")
    night.type("+40\r", "wins with 40")
    night.type("3 100 50 60 40\r", "The same points were recorded", until="[y/N]")
    night.type("n\r", "Cancelled.")
    night.type("3 0 0 0 250\r", "wins with 50")
    night.type("status\r", "finished")
    night.child.send("quit\r")
    night.child.expect(pexpect.EOF)
    assert [points(cli, table) for table in (1, 2, 3)] == [
        [[62, 0, 148, 40], [10, 20, 30, 190]],
        [[62, 0, 148, 40], [140, 50, 60, 0]],
        [[100, 50, 60, 40], [0, 0, 0, 250]],
    ]


def test_piped_lines_go_on_after_a_refused_one(cli):
    done = piped(
        'Ana=62 "Marie L.=0" Jeanne_d\'Arc=188',
        "1 1 2 3",
        "night",
        "1 --bad",
        "",
        "1 50 r 100",
        "q",
        "1 undo",
    )
    assert (done.returncode, "244 short" in done.stderr) == (0, True)
    assert points(cli, 1) == [[62, 0, 188], [50, 100, 100]]


def test_a_log_is_typed_a_trick_at_a_time(cli):
    cli("session start Ana Ben Chloé Dev")
    played = play_round(random.Random(5), 4)
    first, second, *others = (" ".join(map(str, trick)) for trick in played.tricks)
    done = piped(
        f"1 tricks {played.die}", first, first, "4X 1 2 3", others[0], "undo", second, *others
    )
    assert "“4X” is not a card" in done.stderr
    assert points(cli, 1) == [list(played.points)]


def test_tables_go_by_number(cli):
    cli("record Zoë=0 Yann=100 Xia=150")
    assert "are now table 3" in cli("seat", *NAMES[:8]).stderr
    assert cli.json("record Inès=0 Jo=100 Kim=150")["table"] == 4
    assert cli.json("session finish --table 3")["id"] == 1
    assert cli.json("session penalty --table 4 Jo 5 --reason late")["id"] == 4
    assert cli.json("record Zoë=5 Yann=95 Xia=150")["table"] == 3
    assert cli.json("undo --table 3")["id"] == 5
    assert [sheet["table"] for sheet in cli.json("status")["tables"]] == [1, 2, 4, 3]


def test_a_bare_seat_offers_those_who_played_last(cli):
    cli("record Ana=0 Ben=100 Chloé=150 --rounds 1 --date 2026-01-02")
    cli("record Ana=0 Dev=100 Zoë=150 --rounds 1 --date 2026-01-09")
    assert cli.problem("seat")["players"] == ["Ana", "Dev", "Zoë"]
    [table] = cli.json("seat --yes")["rotations"][0]["tables"]
    assert sorted(one["name"] for one in table["players"]) == ["Ana", "Dev", "Zoë"]


def test_short_names_beside_their_table_are_asked_about_and_undone_whole(cli):
    cli("session start Anne Bernard Chloé Didier")
    short = "record an=30 be=100 ch=75 di=45"
    assert cli.problem(short)["meant"]["be"] == "Bernard"
    cli(short, "--yes")
    cli("undo --table 2")
    assert [len(cli.json(f"{kind} list")["items"]) for kind in ("player", "session")] == [4, 1]
    night = Night()
    night.type("di=45 an=30 be=100 ch=75\r", "Is it for that table", until="[y/N]")
    night.type("y\r", "Round 2: ")
    assert points(cli, 1) == [[30, 100, 75, 45]]


def test_a_correction_can_add_and_take_away(cli):
    cli("record Ana=62 Ben=P5 Chloé=183")
    assert cli.json("correct --round 1 Ana=+40 Ben=+P3 Chloé=-43")["rounds"][0]["points"] == [
        102,
        8,
        140,
    ]


def test_a_mistyped_first_trick_is_not_taken_for_a_title(cli, tmp_path):
    log = [" ".join(map(str, trick)) for trick in play_round(random.Random(5), 4).tricks]
    (tmp_path / "log.txt").write_text("\n".join(["Round 3", "20 13 5 1O", *log[1:]]))
    problem = cli.problem(
        "record Ana Ben Chloé Dev --papayoo hearts --tricks", tmp_path / "log.txt"
    )
    assert (problem["code"], problem["trick"]) == ("unknown_card", 1)


def test_help_goes_by_job_with_examples_first(cli):
    page = cli("help").stdout
    assert re.findall(r"(?m)^(\S.*):$", page)[:2] == ["Examples", "On the night"]
    page = cli("help session leave").stdout
    assert page.index("Examples:") < page.index("Options:")


def test_the_shell_completes_names(cli):
    cli("player add Éloïse Ben")
    asked = {"_PAPAYOO_LEAGUE_COMPLETE": "bash_complete", "COMP_CWORD": "3"}
    env = os.environ | asked | {"COMP_WORDS": "papayoo-league player show el"}
    assert subprocess.check_output([PROGRAM], env=env, encoding="utf-8") == "plain,Éloïse\n"


@pytest.mark.parametrize("words", ["record Ana=62 Ben=0 Chloé=108 Dev=40", "league create --help"])
def test_a_narrow_terminal_breaks_between_words(words):
    # Readline, which pytest loads, exports a width of its own.
    env = {key: value for key, value in os.environ.items() if key != "COLUMNS"}
    shown = pexpect.spawn(
        PROGRAM, words.split(), encoding="utf-8", dimensions=(24, 60), env=env
    ).read()
    prose = [
        line for line in shown.splitlines() if "papayoo-league" not in line and "|" not in line
    ]
    assert max(map(len, prose)) <= 60
    assert not [line for line in prose if re.search(r"\w-$", line)]


def test_long_work_shows_its_progress(cli):
    with sqlite3.connect(cli.db, isolation_level=None) as other:
        other.execute("BEGIN IMMEDIATE")
        child = pexpect.spawn(PROGRAM, ["player", "add", "Ana"], encoding="utf-8", timeout=60)
        child.expect_exact("Working (2 s)")
        other.execute("ROLLBACK")
        child.expect_exact("New player: Ana.")


def test_a_bare_number_at_the_prompt_may_be_the_tables(cli):
    cli("record Ana=0 Ben=100 Chloé=150 --rounds 1")
    cli("record Ana=5 Ben=100 Chloé=145")
    night = Night()
    night.type("session void 1\r", "Table 1 · Session 2", until="2. Session 1")
    night.type("1\r", "void")
    assert [one["status"] for one in cli.json("session list")["items"]] == ["finished", "void"]


def test_a_bare_seat_counts_a_table_that_was_started_beside_the_seating(cli):
    cli("record Inès=0 Jo=100 Kim=150 --rounds 1")
    cli("seat Ana Ben Dev --rounds 1")
    cli("record Xia=0 Yann=100 Zoë=150 --rounds 1")
    cli("record --table 1 0 100 150")
    assert cli.problem("seat")["players"] == ["Ana", "Ben", "Dev", "Xia", "Yann", "Zoë"]
