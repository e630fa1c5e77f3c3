"""Through a real terminal."""

import signal

import pexpect
import pytest

from tests.support.commands import PROGRAM, Cli


class Terminal:
    def __init__(self, *arguments):
        self.child = pexpect.spawn(
            PROGRAM,
            list(arguments),
            encoding="utf-8",
            timeout=60,
            # Tests that a shell started in the background ignore Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    def answer(self, *exchanges):
        for prompt, reply in exchanges:
            self.child.expect_exact(prompt)
            self.child.sendline(reply)
        return self

    def end(self, exit_code=0):
        rest = self.child.read()
        self.child.close()
        assert self.child.exitstatus == exit_code, rest
        return rest


def rounds(cli, session=1):
    return [played["points"] for played in cli.json(f"session show {session}")["rounds"]]


@pytest.fixture
def table(cli):
    cli("record Ana=62 Ben=0 Chloé=188")
    return cli


def test_a_first_round_is_asked_for_and_one_figure_is_fixed_without_retyping(cli):
    shown = (
        Terminal("record")
        .answer(("Who is playing", "Ana, Marie L., Chloé"), ("Ana:", "62"), ("Marie L.:", ""))
        .answer(("has no score", "0"), ("Chloé:", "148"))
        .answer(("Papayoo (40 points) may have been forgotten", "chloe"), ("Chloé [148]:", "188"))
        .end()
    )
    assert "Round 2: Marie L. deals" in shown
    assert rounds(cli) == [[62, 0, 188]]


def test_enter_keeps_what_was_typed_and_the_die_is_asked_for_when_needed(table):
    Terminal("record").answer(
        ("Ana:", "P20+7coeur"),
        ("Ben:", "19"),
        ("Chloé:", "99"),
        ("Which suit", "coeur"),
        ("Whose score is wrong", ""),
        ("Ana [P20+7coeur]:", ""),
        ("Ben [19]:", "91"),
        ("Chloé [99]:", ""),
    ).end()
    assert rounds(table)[1] == [60, 91, 99]


def test_with_two_tables_it_asks_which_and_a_hopeless_round_can_be_annulled(table):
    table("record Dev=100 Éloïse=100 Farid=50")
    Terminal("record").answer(
        ("Which table", "2"),
        ("Dev:", "1"),
        ("Éloïse:", "2"),
        ("Farid:", "100"),
        ("Whose score is wrong", "annul"),
        ("[y/N]", "y"),
    ).end()
    assert rounds(table, 2) == [[100, 100, 50], None]


def test_a_round_that_arrived_meanwhile_is_not_stored_twice(table):
    terminal = Terminal("record").answer(("Ana:", "100"), ("Ben:", "100"))
    table("record 100 100 50")
    assert "already recorded" in terminal.answer(("Chloé:", "50")).end()
    assert len(rounds(table)) == 2


def test_a_repeat_is_stored_only_on_a_yes(table):
    typed = Terminal("record").answer(("Ana:", "62"), ("Ben:", "0"), ("Chloé:", "188"))
    assert "Nothing was changed" in typed.answer(("[y/N]", "")).end(1)
    Terminal("record", "62", "0", "188").answer(("[y/N]", "oui")).end()
    assert len(rounds(table)) == 2


def test_a_mistyped_name_can_be_put_right_at_the_question(table):
    Terminal("record", "Ana=100", "Ben=100", "Chole=50").answer(("Did you mean Chloé?", "y")).end()
    assert rounds(table)[1] == [100, 100, 50]
    assert len(table.json("player list")["items"]) == 3


@pytest.mark.parametrize("key", ["c", "d"])
def test_ctrl_c_or_ctrl_d_at_a_prompt_changes_nothing(table, key):
    terminal = Terminal("record").answer(("Ana:", "100"))
    terminal.child.expect_exact("Ben:")
    terminal.child.sendcontrol(key)
    shown = terminal.end(1)
    assert "Nothing was changed" in shown
    assert "Traceback" not in shown
    assert len(rounds(table)) == 1


def test_a_file_that_reads_two_ways_is_a_question_and_a_script_is_told_the_option(cli, tmp_path):
    file = tmp_path / "totals.csv"
    rows = "date,Lucía,Ben,Cy\r2025-03-14,188,91,221\r2025-03-21,328,301,371\r"
    file.write_bytes(rows.encode("mac-roman"))
    assert "--encoding" in cli.problem("import", file)["hints"][-1]
    assert "--season-totals" in cli.problem("import --encoding mac-roman", file)["hints"][-1]
    stated = "import --dry-run --encoding mac-roman"
    assert cli.json(f"{stated} --no-season-totals", file)["rounds"] == 6
    assert cli.json(f"{stated} --season-totals", file)["rounds"] == 4
    assert "mac-roman → Lucía" in Terminal("import", str(file), "--yes").end(1)
    Terminal("import", str(file)).answer(("2. Lucía", "2"), ("1. Yes. That session", "1")).end()
    assert "Lucía,140" in cli("export rounds").stdout


def test_a_change_of_players_asks_for_a_paper_tables_totals_until_they_add_up(cli):
    cli("session start Ana Ben Chloé Dev")
    asked = ("on paper? [y/n]", "y")
    typed = [("Ana:", "100"), ("Ben:", "100"), ("Chloé:", "100")]
    terminal = Terminal("session", "leave", "Dev").answer(("on paper? [y/n]", ""), asked)
    terminal.answer(*typed, ("Dev:", "190")).answer(("490, not 500", "y"), *typed, ("Dev:", "200"))
    assert "Dev has left." in terminal.end()
    Terminal("session", "join", "Zoë").answer(("since round 2? [y/n]", "n")).end()
    assert cli.json("session show 1")["totals"] == [
        {"number": 1, "last": 2, "points": [100, 100, 100, 200, None]}
    ]


def test_a_first_token_on_a_server_in_utc_asks_for_the_clubs_zone(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    Terminal("token", "create", "Secretary", "--role", "admin").answer(
        ("such as Europe/Paris", "Montréal"), ("is not a time zone", "america/toronto")
    ).end()
    assert Cli(tmp_path / "club.db").json("club show")["timezone"] == "America/Toronto"
