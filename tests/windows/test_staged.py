"""What Windows does otherwise, as far as it can be staged here. `make windows` has the rest."""

import os
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from papayoo_cli.main import root
from papayoo_league.storage.location import goes_with_python, windows_folder

STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local"


def test_a_new_club_is_outside_app_data_and_an_existing_one_is_still_found(tmp_path):
    usual, safe = tmp_path / "AppData/Local/papayoo-league", tmp_path / "Papayoo club"
    older, newer = (tmp_path / STORE.format(minor) / "papayoo-league" for minor in (13, 12))
    usual.mkdir(parents=True)  # The launcher's log is there.
    assert windows_folder(tmp_path, usual) == safe
    (usual / "club.db.backups").mkdir()
    assert windows_folder(tmp_path, usual) == usual

    for day, folder in enumerate((older, newer, usual, safe)):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "club.db").touch()
        os.utime(folder / "club.db", (0, day * 86400))
        assert windows_folder(tmp_path, usual) == folder
        assert goes_with_python(folder / "club.db") == (folder in (older, newer))


@pytest.fixture
def held_open(monkeypatch):
    """Names a file that can be neither renamed nor replaced."""
    held, replace = set(), Path.replace

    def refusing(source, target):
        if {str(source), str(target)} & held:
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return lambda file: held.add(str(file))


def test_a_damaged_club_is_restored_while_a_server_holds_it(cli, held_open, tmp_path):
    cli("player add Ana")
    cli("backup", tmp_path / "club.backup")
    Path(cli.db).write_bytes(b"spoilt" * 1000)
    held_open(cli.db)
    cli("restore --yes", tmp_path / "club.backup")
    assert [kept.read_bytes() for kept in tmp_path.glob("*.damaged-*")] == [b"spoilt" * 1000]
    assert "Ana" in cli("player list").stdout


@pytest.mark.parametrize("line", ["export players -o", "backup"])
def test_writing_over_an_open_file_says_to_close_it(cli, held_open, tmp_path, monkeypatch, line):
    cli(line, file := tmp_path / "club.xlsx")
    held_open(file)
    monkeypatch.setattr("sys.platform", "win32")
    assert "is open in another program. Close it" in cli.problem(line, file)["detail"]


def test_a_console_without_styles_gets_no_codes_and_a_qr_code_drawn_in_white(cli, monkeypatch):
    def code():
        words = ["link", "--url", "http://192.168.1.20:8250", "--db", cli.db]
        return CliRunner().invoke(root, words, color=True).stdout.splitlines()[1:]

    cli("seat Ana Ben Chloé")
    styled = code()
    assert "\x1b[" in styled[0]
    monkeypatch.setattr("papayoo_cli.streams.prints_raw_codes", lambda _stream: True)
    assert code() == [
        click.unstyle(line).translate(str.maketrans(" ▀▄█", "█▄▀ ")) for line in styled
    ]
    assert set(code()[0]) == {"█"}
