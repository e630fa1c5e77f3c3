"""`sync FILE`, with the real command, on both engines."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from papayoo_league.sync import syncing
from tests.support.commands import PROJECT, Cli, kill_after

FIRST = "record Ana=62 Ben=0 Chloé=148 Dev=40"
RELEASED = PROJECT / "tests/releases/1.0.0"


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "stick.backup"


@pytest.fixture
def hall(cli, tmp_path):
    """A laptop's club, with a round."""
    laptop = Cli(shutil.move(cli.db, tmp_path / "hall.db"))
    laptop(FIRST)
    return laptop


@pytest.fixture
def other(hall, tmp_path, stick):
    """A plain copy of its file, with a second round, backed up on the stick."""
    copy = Cli(shutil.copy(hall.db, tmp_path / "other.db"))
    copy("record 10 20 30 190")
    copy("backup", stick)
    return copy


def seen(cli):
    lines = cli.json("standings")["items"] + cli.json("ratings")["items"]
    return [{key: value for key, value in line.items() if key != "player_id"} for line in lines]


def edited(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def test_a_night_on_each_copy_and_a_conflict_settled_on_one(hall, nowhere, stick):
    site = Cli(nowhere)
    hall("backup", stick)
    site("restore", stick)
    site("correct --session 1 --round 1 Ana=52 Ben=10")
    site("record Ana=5 Ben=205 Zoë=40 --date 2026-03-07 --rounds 1")
    site("session penalty 2 Zoë 10 --reason late")
    hall("correct --session 1 --round 1 Ana=42 Ben=20")
    hall("--yes record Dev=100 Zoë=100 Gus=50 --date 2026-03-07 --rounds 1")
    hall("tournament create Open Ana Ben Dev Gus --seed 1")
    hall("tournament draw Open")
    hall("backup", stick)

    before = seen(site)
    preview = site.json("sync --dry-run", stick)
    assert (seen(site), site.json("conflict list")["items"]) == (before, [])
    done = site.json("sync", stick)
    assert done | {"copy": None} == preview
    assert (done["conflicts"], done["new_players"], done["same_players"]) == (1, ["Gus"], ["Zoë"])
    # The open session gave its table's number to the draw.
    assert [done["sessions"][step] for step in ("added", "changed", "removed")] == [2, 1, 0]
    assert done["rounds"] == 1
    [conflict] = site.json("conflict list")["items"]
    assert [conflict["versions"][0][side][:6] for side in ("ours", "theirs")] == [
        "Ana 52",
        "Ana 42",
    ]
    assert "Ana 42, Ben 20" in site("conflict list").output
    assert site.json(f"conflict resolve {conflict['id']} --keep theirs")["kept"] == "theirs"

    site("backup", stick)
    assert hall.json("sync", stick)["conflicts"] == 0
    assert seen(hall) == seen(site)
    for cli in (hall, site):
        cli("verify")
        assert cli.json("--yes record Ana=1 Ben=2 Yusuf=247 --new")["id"] > 4


def test_the_club_as_it_was_is_copied_first_and_only_if_anything_changes(hall, other, stick):
    before = seen(hall)
    copy = hall.json("sync", stick)["copy"]
    assert hall.json("sync", stick)["copy"] is None
    assert "has nothing that is new here" in hall("sync", stick).output
    hall("--yes restore", copy)
    assert seen(hall) == before != seen(other)


@pytest.mark.parametrize("statement", ["INSERT INTO rounds", "UPDATE club SET revision"])
def test_a_kill_leaves_the_club_as_it_was(hall, other, stick, statement):
    before = seen(hall)
    kill_after(statement, hall.db, "sync", stick)
    hall("verify")
    assert seen(hall) == before
    hall("sync", stick)
    assert seen(hall) == seen(other)


@pytest.mark.parametrize(
    ("spoil", "code", "words"),
    [
        (
            "UPDATE rounds SET points = '[10,20,30,180]' WHERE number = 2",
            "invalid_records",
            "round 2: The points add up to 240",
        ),
        (
            "UPDATE rounds SET points = '[250]' WHERE number = 2",
            "invalid_records",
            "Session 1, round 2",
        ),
        ("UPDATE sessions SET planned_rounds = 900", "invalid_records", "1 to 200 rounds"),
        ("UPDATE stamps SET stamps = '[' WHERE kind = 'sessions'", "invalid_records", "Verify"),
        ("UPDATE stamps SET kind = 'cats' WHERE kind = 'sessions'", "invalid_records", "Verify"),
        (
            "UPDATE players SET name = char(27) || 'x' WHERE id = 1; "
            "UPDATE stamps SET stamps = '{\"name\":\"1\"}' WHERE kind = 'players'",
            "invalid_records",
            "cannot be shown",
        ),
        *(
            (
                "INSERT INTO penalties (session_id, player_id, points, reason) "
                f"VALUES (1, 1, {points}, {reason})",
                "invalid_records",
                words,
            )
            for points, reason, words in [
                (-500, "'x'", "1 to 5000"),
                (20, "char(27)", "cannot be shown"),
            ]
        ),
        ("UPDATE alembic_version SET version_num = '9999'", "newer_backup", "newer"),
        ("UPDATE club SET uid = 'x', name = 'Lyon'; DELETE FROM history", "other_club", "Lyon"),
    ],
)
def test_a_file_that_cannot_be_taken_is_refused_by_name(hall, other, stick, spoil, code, words):
    for statement in spoil.split(";"):
        edited(stick, statement)
    before = hall.json("history")
    problem = hall.problem("sync", stick)
    assert problem["code"] == code
    assert "stick.backup" in problem["detail"]
    assert words in " ".join([problem["detail"], *problem.get("hints", ())])
    assert hall.json("history") == before


def test_a_damaged_cut_or_huge_file_is_refused(hall, other, stick):
    whole = stick.read_bytes()
    for content, code in [
        (whole.replace(b"[10,20,30,190]", b"[20,10,30,190]"), "damaged_backup"),
        (whole[:-5000], "damaged_backup"),
        (b"date,round\n", "not_a_backup"),
    ]:
        stick.write_bytes(content)
        assert hall.problem("sync", stick)["code"] == code
    with stick.open("wb") as file:
        file.truncate(syncing.MAX_BYTES + 1)
    assert hall.problem("sync", stick)["code"] == "file_too_large"


def test_a_blank_club_becomes_a_copy_but_no_club_is_made_by_a_sync(other, stick, tmp_path):
    blank = Cli(tmp_path / "blank.db")
    assert blank.problem("sync", stick)["code"] == "no_database"
    blank("club edit --timezone Pacific/Noumea")
    blank("sync", stick)
    assert (seen(blank), blank.json("club show")["timezone"]) == (seen(other), "Europe/Paris")


def test_two_copies_that_were_equal_under_1_0_0_sync(nowhere, tmp_path, stick):
    laptop, site = Cli(shutil.copy(RELEASED / "club.db", tmp_path / "laptop.db")), Cli(nowhere)
    site("restore", RELEASED / "club.backup")
    laptop("--yes record Ana=62 Ben=0 Dev=188 --new --date 2026-03-07")
    assert laptop.json("sync", RELEASED / "club.backup")["history"] == 0
    laptop("backup", stick)
    taken = site.json("sync", stick)["sessions"]
    assert taken == {"added": 1, "changed": 0, "removed": 0, "altered": []}
    assert seen(site) == seen(laptop)


@pytest.mark.parametrize("changed", [["ours"], ["theirs"], ["ours", "theirs"]])
def test_two_copies_that_parted_under_1_0_0_are_refused(tmp_path, changed):
    files = {
        side: shutil.copy(RELEASED / "club.db", tmp_path / side) for side in ("ours", "theirs")
    }
    for side in changed:
        edited(files[side], f"UPDATE players SET guest = 1 WHERE id = {len(side) - 3}")
        moment = f"2026-12-0{len(side)} 20:00:00.000000"
        edited(
            files[side],
            f"INSERT INTO history (at, actor, action) VALUES ('{moment}', 'x', 'player_edited')",
        )
    problem = Cli(files["ours"]).problem("sync", files["theirs"])
    assert problem["code"] == "other_club"


def test_a_session_is_moved_by_command(hall):
    hall("--yes record Ana=5 Ben=205 Dev=40 --new")
    assert [one["id"] for one in hall.json("session move 2 --before 1")["items"]] == [2, 1]
    assert [one["id"] for one in hall.json("session list")["items"]] == [2, 1]
    assert hall.run("session move 2").exit_code == 2


def test_restoring_another_copys_backup_points_to_sync(hall, other, stick):
    hall("player add Yusuf")
    assert "A sync would keep both" in " ".join(hall.problem("restore", stick)["hints"])


PRINT_SEEN = """
import sys
from papayoo_league.storage.database import Database
from papayoo_league.sync import settling

with Database(sys.argv[1]).reading("admin") as tx:
    [card] = settling.search(tx)
print(card.seen)
"""


def test_a_conflicts_form_is_good_for_any_process_of_the_website(cli, tmp_path):
    cli("league create Spring --from 2026-01-01")
    other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
    cli("league edit Spring --min-sessions 2")
    other("league edit Spring --min-sessions 3")
    cli("sync", str(other.db))
    program = [sys.executable, "-c", PRINT_SEEN, str(cli.db)]
    first, second = (
        subprocess.check_output(program, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first == second
