"""With default settings, no command destroys a file, and a lost club can be had back as it was."""

import datetime as dt
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from papayoo_league.club.play import sessions
from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.clubs import asked
from tests.support.commands import PROJECT, Cli

ASKING = "record Ana=62 Ben=0 Chloé=188 --rounds 1"
GAME = f"{ASKING} --yes"


@pytest.fixture
def cli(cli):
    cli(GAME)
    return cli


@pytest.fixture
def other(tmp_path):
    club = Cli(tmp_path / "other.db")
    club("record Zoë=62 Ben=0 Yann=188 --rounds 1")
    return club


def question(cli, *line):
    return cli.problem(*line)["question"]


def rounds_in(cli, file):
    return Cli(shutil.copy(file, Path(cli.db).with_name("looked-at.db"))).json("club show")[
        "rounds"
    ]


def newest_copy(cli):
    return max(Path(f"{cli.db}.backups").iterdir(), key=lambda copy: copy.stat().st_mtime_ns)


class TestReplacingAFile:
    @pytest.mark.parametrize(
        ("line", "name", "content"),
        [
            ("export players -o", "members.csv", "name,email\r\nAna,ana@example.org\r\n"),
            ("tournament sheets Cup -o", "index.html", "<h1>Our club</h1>"),
            ("backup", "notes.txt", "Minutes"),
        ],
    )
    def test_someones_own_file_is_asked_about(self, cli, tmp_path, line, name, content):
        cli("tournament create Cup Ana Ben Chloé")
        cli("tournament draw Cup")
        file = tmp_path / name
        file.write_bytes(content.encode())
        assert cli.problem(line, file)["code"] == "needs_confirmation"
        assert file.read_bytes() == content.encode()
        cli(f"--yes {line}", file)
        cli("player rename Ana Anna")
        cli(line, file)
        assert b"Anna" in file.read_bytes()

    @pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
    def test_only_the_same_export_of_the_same_club_is_not(self, cli, other, tmp_path, name):
        file = tmp_path / name
        cli("export standings -o", file)
        assert question(cli, "export ratings -o", file) == "replace_file"
        assert question(other, "export standings -o", file) == "replace_file"
        cli(GAME)
        cli("export standings -o", file)

    def test_an_export_that_was_added_to_is(self, cli, tmp_path):
        cli("export players -o", file := tmp_path / "players.csv")
        file.write_bytes(file.read_bytes().replace(b"Ben,", b"Ben,Benny"))
        assert question(cli, "export players -o", file) == "replace_file"

    def test_a_table_that_another_computer_exported_is_not(self, cli, tmp_path):
        cli("export standings -o", tmp_path / "first.csv")
        cli(GAME)
        cli("export standings -o", shutil.copy(tmp_path / "first.csv", tmp_path / "moved.csv"))

    def test_another_clubs_published_site_is(self, cli, other, tmp_path):
        other("publish", tmp_path / "site")
        assert question(cli, "publish", tmp_path / "site") == "overwrite"
        other("publish", tmp_path / "site")

    def test_another_clubs_backup_is(self, cli, other, tmp_path):
        other("backup", file := tmp_path / "club.backup")
        assert question(cli, "backup", file) == "overwrite"
        other("backup", file)

    @pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
    def test_our_backup_from_an_earlier_release_is_not(self, cli, tmp_path, release):
        file = shutil.copy(PROJECT / "tests/releases" / release / "club.backup", tmp_path / "b")
        assert question(cli, "backup", file) == "overwrite"
        upgraded = Cli(tmp_path / "upgraded.db")
        upgraded("restore", file)
        upgraded("backup", file)


class TestALostClub:
    def test_recording_offers_its_copies_first(self, cli):
        Path(cli.db).unlink()
        assert question(cli, ASKING) == "lost_club"
        assert not Path(cli.db).exists()
        cli(GAME)
        assert cli.json("club show")["rounds"] == 2

    def test_a_new_club_leaves_them_and_the_backup_alone(self, cli, tmp_path):
        cli("backup", tmp_path / "club.backup")
        cli(GAME)
        Path(cli.db).unlink()
        cli(f"{GAME} --answer new")
        [aside] = tmp_path.glob("club.db.backups.until-*/club-night-*")
        assert (cli.json("club show")["rounds"], rounds_in(cli, aside)) == (1, 2)
        assert question(cli, "backup", tmp_path / "club.backup") == "overwrite"

    def test_an_older_backup_does_not_push_out_the_only_copy_of_the_last_night(self, cli, tmp_path):
        cli("backup", tmp_path / "old.backup")
        cli(GAME)
        Path(cli.db).unlink()
        assert "is later than this backup" in cli("restore", tmp_path / "old.backup").stderr
        [kept] = tmp_path.glob("club.db.backups/*before-restore*")
        assert rounds_in(cli, kept) == 2

    @pytest.mark.parametrize("damaged", [False, True])
    def test_its_restore_shuts_out_whoever_was(self, cli, tmp_path, damaged):
        (tmp_path / "stick").mkdir()
        cli("token create Odile --role admin")
        cli("backup", tmp_path / "old.backup")
        cli("club edit --backup-folder", tmp_path / "stick")
        cli("club edit --private")
        cli("token revoke Odile")
        Path(cli.db).write_bytes(b"rubbish" * 999) if damaged else Path(cli.db).unlink()
        cli("restore --yes", tmp_path / "old.backup")
        card = cli.json("club show")
        assert (card["private"], card["backup_folder"]) == (True, str(tmp_path / "stick"))
        assert cli.json("token list")["items"][0]["revoked_at"]


class TestTheNightsCopy:
    def test_it_is_renewed_when_the_last_open_table_finishes(self, cli):
        cli("session start Ana Ben Chloé --rounds 1")
        cli("session start Xan Yves Zoë --rounds 1")
        cli("record --session 2 62 0 188")
        assert rounds_in(cli, newest_copy(cli)) == 1
        with closing(Database(cli.db)) as database:
            Api(database).post("/sessions/3/rounds", {"scores": [62, 0, 188]})
        assert rounds_in(cli, newest_copy(cli)) == 3

    def test_and_by_a_sync_that_brings_results(self, cli, tmp_path):
        website = Cli(shutil.copy(cli.db, tmp_path / "website.db"))
        website(GAME)
        cli("sync", website.db)
        assert rounds_in(cli, newest_copy(cli)) == 2


class TestRestoring:
    def test_the_club_from_before_the_first_of_many_tries_is_kept(self, cli, tmp_path):
        cli("backup", tmp_path / "old.backup")
        cli(GAME)
        copies = [cli.json("restore --yes", tmp_path / "old.backup")["copy"] for _try in range(5)]
        assert rounds_in(cli, copies[0]) == 2

    def test_either_engine_keeps_a_copy_and_its_folder(self, cli, location, tmp_path):
        (tmp_path / "stick").mkdir()
        club = Cli(location)
        club("backup", tmp_path / "old.backup")
        club("club edit --backup-folder", tmp_path / "stick")
        club(GAME)
        rounds = club.json("club show")["rounds"]
        copy = Path(club.json("restore --yes", tmp_path / "old.backup")["copy"])
        assert (copy.parent, rounds_in(cli, copy)) == (tmp_path / "stick", rounds)
        assert club.json("club show")["backup_folder"] == str(tmp_path / "stick")

    @pytest.mark.parametrize("command", ["restore --yes", "sync"])
    def test_a_file_that_a_crash_left_half_written_is_read_as_it_was(self, cli, tmp_path, command):
        crashed = Cli(shutil.copy(cli.db, tmp_path / "crashed.db"))
        crashed(GAME)
        crash = (
            "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
            "db.execute('PRAGMA cache_size = 1'); db.execute('DELETE FROM rounds');"
            "db.execute('UPDATE history SET reason = hex(zeroblob(99999))'); os._exit(0)"
        )
        subprocess.run([sys.executable, "-c", crash, crashed.db], check=True)
        left = {file: file.read_bytes() for file in tmp_path.glob("crashed.db*") if file.is_file()}
        assert len(left) == 2
        cli(command, crashed.db)
        assert cli.json("club show")["rounds"] == 2
        assert {file: file.read_bytes() for file in left} == left

    @pytest.mark.parametrize("sealed_at", [None, 1])
    def test_another_programs_copy_of_a_copy_is_sound(self, cli, tmp_path, sealed_at):
        """Release 1.1.0 sealed its automatic copies at a count of 1."""
        used = Cli(shutil.copy(newest_copy(cli), tmp_path / "used.db"))
        used(GAME)
        with closing(sqlite3.connect(used.db)) as database:
            if sealed_at:
                database.execute(f"PRAGMA application_id = {sealed_at}")
            database.execute("VACUUM INTO ?", [str(tmp_path / "vacuumed.db")])
        assert cli.json("restore --yes", tmp_path / "vacuumed.db")["contents"]["rounds"] == 2


@pytest.mark.parametrize("engine", ["sqlite"])
class TestOddDates:
    @pytest.mark.parametrize("year", [2001, 2037])
    @pytest.mark.parametrize("has_played", [False, True])
    def test_a_wrong_clock_is_asked_about_once(self, club, clock, year, has_played):
        if has_played:
            club.play("Ana=62 Ben=0 Chloé=188")
        clock.now = clock.now.replace(year=year)
        with asked("odd_clock", str(year)):
            club.record("Ana=61 Ben=1 Chloé=188", new=True, rounds=1)
        club.play("Ana=62 Ben=0 Chloé=188")
        assert club.record("Ana=0 Ben=62 Chloé=188", new=True).date.year == year

    @pytest.mark.parametrize("date", [dt.date(1926, 3, 7), dt.date(2062, 3, 7)])
    def test_so_is_a_slip_in_a_year(self, club, date):
        with asked(f"odd_date:{date}"):
            club.record("Ana=62 Ben=0 Chloé=188", date=date)
        sheet = club.record("Ana=62 Ben=0 Chloé=188", date=dt.date(2016, 3, 7))
        with asked(f"odd_date:{date}"):
            club.write(sessions.edit, sheet.id, sessions.Plan(date=date))
