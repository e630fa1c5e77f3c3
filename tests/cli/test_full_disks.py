"""The real program, when its output or its temporary files cannot be written."""

import os
import resource
import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.support.commands import PROGRAM, process

RECORD = "record Ana=62 Ben=0 Chloé=188"
FULL = Path("/dev/full")

pytestmark = pytest.mark.skipif(not FULL.exists(), reason="This system has no /dev/full")
buffered_or_not = pytest.mark.parametrize("unbuffered", ["", "1"])


def run(line, *words, unbuffered="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    env = {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    return process(line, *words, env=env, capture_output=False, **options)


def files_stop_at(size):
    """As a full disk does, this limit lets part of a write through, and binds root too."""
    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))


@pytest.fixture
def full():
    with FULL.open("wb") as device:
        yield device


@buffered_or_not
@pytest.mark.parametrize("line", [RECORD, f"{RECORD} --json"])
def test_a_stored_round_is_a_success_though_its_output_is_lost(cli, full, line, unbuffered):
    done = run(line, stdout=full, unbuffered=unbuffered)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        0,
        "That was done, but its output could not be written: No space left on device.",
    )
    assert cli.json("session show 1")["rounds_played"] == 1


@pytest.mark.parametrize("line", ["backup", "publish", "export rounds --json -o"])
def test_so_is_a_file_that_was_written(cli, full, tmp_path, line):
    assert run(line, tmp_path / "out", stdout=full).returncode == 0
    assert (tmp_path / "out").exists()


@pytest.mark.parametrize("line", ["standings", "--help", f"{RECORD} --dry-run"])
def test_lost_output_fails_a_command_that_changed_nothing(cli, full, line):
    done = run(line, stdout=full)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        1,
        "The output could not be written in full: No space left on device.",
    )
    assert cli.json("session list")["items"] == []


@pytest.mark.parametrize(("line", "status"), [(RECORD, 0), (f"{RECORD}0", 1), ("record -z", 2)])
def test_the_exit_status_holds_when_nothing_at_all_can_be_said(cli, full, line, status):
    assert run(line, stdout=full, stderr=full).returncode == status
    assert len(cli.json("session list")["items"]) == (status == 0)


@buffered_or_not
def test_an_export_that_is_cut_short_fails(cli, tmp_path, unbuffered):
    cli(RECORD)
    with (tmp_path / "rounds.csv").open("ab") as file:
        done = run(
            "export rounds", stdout=file, unbuffered=unbuffered, preexec_fn=files_stop_at(24)
        )
    assert (tmp_path / "rounds.csv").stat().st_size == 24
    assert done.returncode == 1
    assert done.stderr == "The output could not be written in full: File too large.\n"


def test_a_closed_output_is_no_failure(cli):
    done = run(f"{RECORD} --json", preexec_fn=partial(os.close, 1))
    assert (done.returncode, cli.json("session show 1")["rounds_played"]) == (0, 1)


def test_a_pipe_that_does_not_block_gets_all_of_a_long_export(cli):
    rounds = (f"2025-03-07,{number},1,62,8,180" for number in range(1000))
    cli("import -", stdin="\n".join(["date,session,round,Ana,Ben,Dev", *rounds]).encode())
    done = subprocess.run(
        [PROGRAM, "export", "rounds"],
        capture_output=True,
        preexec_fn=partial(os.set_blocking, 1, False),
    )
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 3001)


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("restore --yes club.backup", 0),
        ("restore --yes club.backup", 10_000),
        ("publish site", 0),
        ("demo", 0),
        ("export rounds -o rounds.xlsx", 0),
    ],
)
def test_no_room_in_the_temporary_folder_is_explained(cli, tmp_path, line, room):
    cli("backup", tmp_path / "club.backup")
    cli(RECORD)
    done = run(line, cwd=tmp_path, preexec_fn=files_stop_at(room))
    [said] = done.stderr.splitlines()
    assert (done.returncode, "temporary folder" in said) == (1, True)
    assert cli.json("session show 1")["rounds_played"] == 1
