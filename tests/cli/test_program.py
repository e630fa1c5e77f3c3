"""The program as a whole: help, completion, consoles, and databases that cannot be used."""

import os
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing

import click
import pytest

from papayoo_cli.main import root
from papayoo_cli.reference import every_command
from papayoo_league import __version__
from tests.support.commands import PROGRAM, process

FIRST = "record Ana=62 Ben=0 Chloé=148 Dev=40"


@pytest.mark.parametrize("path", [" ".join(path) for path, _command in every_command()])
def test_every_help_has_an_example_that_parses(cli, path):
    examples = (
        cli(f"{path} --help").stdout.partition("Examples:\n")[2].partition("\n\n")[0].splitlines()
    )
    assert examples
    for example in examples:
        _program, *words = shlex.split(example)
        assert " ".join(words).startswith(path)
        command, ctx = root, click.Context(root)
        while isinstance(command, click.Group):
            command = command.get_command(ctx, words.pop(0))
        command.make_context(path, words, ctx)


def test_version(cli):
    assert cli("--version").stdout == f"papayoo-league {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("stan", ["standings"]),
        ("session re", ["reopen", "replace"]),
        ("record --pa", ["--papayoo"]),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"papayoo-league {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = process("", env={"_PAPAYOO_LEAGUE_COMPLETE": "bash_complete", **words})
    assert done.stdout.split() == [f"plain,{word}" for word in offered]


def loaded(line):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    script += "from papayoo_cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, *line.split()], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_a_command_loads_only_what_it_needs(cli):
    assert not loaded("--help") & {"sqlalchemy", "flask"}
    heavy = {"sqlalchemy", "alembic", "flask", "marshmallow", "throttled"}
    heavy |= {"chardet", "openpyxl", "xlrd", "xlsxwriter"}
    assert loaded(FIRST) & heavy == {"sqlalchemy"}


def test_a_console_that_cannot_show_a_name_still_records_it(cli):
    ascii_only = {"PYTHONIOENCODING": "cp850"}
    done = process("record 李明=62 Ben=0 Dev=188", env=ascii_only, encoding="cp850")
    assert (done.returncode, "??" in done.stdout) == (0, True)
    assert "\\u674e\\u660e" in process("session show 1 --json", env=ascii_only).stdout


def test_a_closed_pipe_is_no_failure_and_the_round_is_stored(cli):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [PROGRAM, *FIRST.split()], stdout=writer, stderr=subprocess.PIPE, text=True
    )
    os.close(writer)
    assert (done.returncode, "Error" in done.stderr) == (0, False)
    assert cli.json("session show 1")["rounds_played"] == 1


class TestUnusableDatabases:
    def refusal(self, cli, path):
        result = cli.run(f"{FIRST} --db", path)
        assert result.exit_code == 1
        [line] = result.stderr.splitlines()
        assert str(path) in line
        return line

    def test_a_file_of_another_kind(self, cli, tmp_path):
        path = tmp_path / "scores.csv"
        path.write_text("date,round\n" * 100)
        assert "is not a papayoo-league database" in self.refusal(cli, path)
        assert path.read_text() == "date,round\n" * 100

    def test_a_folder_or_a_missing_one(self, cli, tmp_path):
        assert "is not a papayoo-league database" in self.refusal(cli, tmp_path)
        assert "does not exist" in self.refusal(cli, tmp_path / "typo" / "club.db")

    def test_a_newer_version(self, cli):
        with closing(sqlite3.connect(cli.db)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
        assert "newer" in self.refusal(cli, cli.db)

    def test_a_locked_file(self, cli, monkeypatch):
        monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
        with closing(sqlite3.connect(cli.db)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            assert "locked" in self.refusal(cli, cli.db)

    def test_a_file_cut_short(self, cli):
        os.truncate(cli.db, 20_000)
        assert "damaged" in self.refusal(cli, cli.db)

    def test_garbled_text(self, cli):
        with closing(sqlite3.connect(cli.db)) as connection, connection:
            connection.execute("UPDATE club SET timezone = CAST(x'ff' AS TEXT)")
        assert "damaged" in self.refusal(cli, cli.db)

    def test_an_unwritable_file(self, cli):
        # Root may write whatever the file's mode, but SQLite obeys this mark in its header.
        with open(cli.db, "r+b") as file:  # noqa: PTH123
            file.seek(18)
            file.write(b"\x03")
        assert "Cannot open or write" in self.refusal(cli, cli.db)
